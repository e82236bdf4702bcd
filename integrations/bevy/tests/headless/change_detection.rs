use bevy::prelude::*;
use bevy_animscript::prelude::*;

use crate::game::{Game, HOME};

/// In how many frames of the next second the entity's `C` is marked as changed.
pub fn changes<C: Component>(game: &mut Game, entity: Entity) -> usize {
    let mut is_changed = |_: &u32| {
        let before = game.entity(entity).get_ref::<C>().unwrap().last_changed();
        game.frame(0.125);
        game.entity(entity).get_ref::<C>().unwrap().last_changed() != before
    };
    (0..8).filter(|frame| is_changed(frame)).count()
}

#[test]
fn a_component_is_marked_only_in_the_frames_in_which_it_differs() {
    for (script, expected) in [
        ("tween position.x to 8", 8),
        ("tween position.x to 8 over 0.25; wait forever", 2),
        ("wait 0.5; set position.x = 8", 1),
        ("tween position.x to 8 ease steps(2)", 2),
        ("tween position.x to 0", 0),
        ("loop { set scale = 1; set rotation = 0; wait 0.1 }", 0),
        ("tween alpha to 0", 0),
    ] {
        let mut game = Game::new(script);
        let entity = game.start(Sprite::default());
        assert_eq!(changes::<Transform>(&mut game, entity), expected, "{script}");
    }
}

#[test]
fn starting_marks_nothing_and_rounds_nothing() {
    let mut game = Game::new("wait 9; tween rotation to 5, position.x to 5, color to #000");
    let transform = Transform::from_rotation(Quat::from_rotation_x(0.3));
    let sprite = Sprite::from_color(Color::hsl(123.0, 0.4, 0.3), Vec2::ONE);
    let entity = game.start((transform, sprite));
    let entity = game.entity(entity);
    let (transform, sprite) = (entity.get_ref::<Transform>(), entity.get_ref::<Sprite>());
    let (transform, sprite) = (transform.unwrap(), sprite.unwrap());
    assert_eq!(
        (transform.last_changed(), sprite.last_changed()),
        (transform.added(), sprite.added())
    );
}

#[test]
fn a_frozen_tween_marks_nothing() {
    let mut game = Game::new("tween position.x to 8 loop");
    let [paused, other] = [(); 2].map(|()| game.start(HOME));
    game.animator(paused).pause();
    assert_eq!(changes::<Transform>(&mut game, paused), 0);
    game.world().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(changes::<Transform>(&mut game, other), 0);
}

#[test]
fn an_integer_is_marked_only_when_it_steps() {
    #[derive(Component)]
    struct Score(u32);

    let mut game = Game::new("tween score to 2");
    game.app.bind_property("score", |score: &mut Score| &mut score.0);
    let entity = game.start(Score(0));
    assert_eq!(changes::<Score>(&mut game, entity), 2);
}

#[test]
fn an_animator_is_not_marked_while_it_plays() {
    let mut game = Game::new("loop { tween position.x by 1 over 0.1; emit step }");
    let entity = game.start(HOME);
    assert_eq!(changes::<Animator>(&mut game, entity), 0);
}
