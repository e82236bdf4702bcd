//! Animating from code.

use bevy::prelude::*;
use bevy_animscript::prelude::*;
use bevy_animscript::{Ease, Ending, Spring, ToValue, Tween};

use crate::game::{Game, HOME};
use crate::mixing::hero;
use crate::model::{assert_near, assert_turned};

fn slide() -> Tween<f32> {
    Tween::to("position.x", 8.0, 1.0)
}

/// How each animation ended, and the entity's x at the time.
#[derive(Resource, Default)]
struct Ends(Vec<(Ending, Option<f32>)>);

fn animate_and_note(game: &mut Game, entity: Entity, tween: Tween<f32>) {
    game.world().commands().entity(entity).animate_then(tween, move |world, ending| {
        let x = world.get::<Transform>(entity).map(|it| it.translation.x);
        world.get_resource_or_init::<Ends>().0.push((ending, x));
    });
    game.world().flush();
}

fn ends(game: &mut Game) -> Vec<(Ending, Option<f32>)> {
    std::mem::take(&mut game.world().get_resource_or_init::<Ends>().0)
}

#[test]
fn a_tween_needs_no_script_and_starts_in_its_frame_from_the_entitys_values() {
    let mut game = Game::new("");
    let glass = Sprite::from_color(Color::srgba(1.0, 1.0, 1.0, 0.5), Vec2::ONE);
    let mut card = game.world().spawn((Transform::from_xyz(2.0, 3.0, 4.0), glass));
    card.animate(slide().ease(Ease::QuadIn).and(Tween::to("alpha", 0.0, 1.0)));
    let card = card.id();
    game.run(0.5);
    assert_eq!(game.position(card), Vec3::new(3.5, 3.0, 4.0));
    assert_eq!(game.get::<Sprite>(card).color.alpha(), 0.25);
}

#[test]
fn bevys_types_are_values_again_and_again() {
    let mut game = Game::new("");
    let card = game.spawn((HOME, Sprite::default()));
    for step in [1.0, 2.0] {
        let (turn, color) = (Quat::from_rotation_y(step), Color::srgb(step - 1.0, 0.0, 1.0));
        game.entity(card)
            .animate(Tween::to("position", Vec2::splat(step), 0.5))
            .animate(Tween::to("rotation", turn, 0.5).and(Tween::to(
                "color",
                color.to_value(),
                0.5,
            )))
            .animate(Spring::to("scale", step + 1.0).period(0.1));
        game.run(1.0);
        let transform = *game.get::<Transform>(card);
        assert_eq!(transform.translation, Vec3::new(step, step, 0.0));
        assert_turned(transform.rotation, turn);
        assert_near(transform.scale, Vec3::splat(step + 1.0), 1e-5);
        assert_eq!(game.get::<Sprite>(card).color, color);
    }
}

#[test]
fn commands_take_effect_in_their_order() {
    let mut game = Game::new("");
    let card = game.spawn(HOME);
    game.entity(card).set_property("position.x", 4).animate(slide());
    game.run(0.5);
    assert_eq!(game.x(card), 6.0);
    game.entity(card).stop_animating().animate(Tween::by("position.y", 8.0, 1.0));
    game.run(0.5);
    assert_eq!(game.position(card), Vec3::new(6.0, 4.0, 0.0));
}

#[test]
fn a_tween_takes_over_from_a_script_and_keeps_its_animators_pace() {
    let mut game = Game::new("tween position to (-8, 8)");
    let card = game.start(HOME);
    game.animator(card).set_speed(0.5);
    game.run(1.0);
    game.entity(card).animate(slide());
    game.run(1.0);
    assert_eq!(game.position(card), Vec3::new(2.0, 8.0, 0.0));
}

#[test]
fn an_actors_speed_holds_from_its_first_tween_and_through_a_reset() {
    let mut game = Game::new("");
    let card = game.spawn((HOME, ActorSpeed(0.5)));
    for _ in 0..2 {
        game.entity(card).animate(slide());
        game.run(1.0);
        assert_eq!(game.x(card), 4.0);
        game.entity(card).reset_actor();
    }
}

#[test]
fn a_tween_outlasts_the_script_that_had_its_entity_in_its_cast() {
    let mut game = Game::new("actor card; wait 9");
    let card = game.spawn(HOME);
    let dealer = game.spawn(Animator::new(game.script()).with_actor("card", card));
    game.entity(card).animate(slide());
    game.run(0.5);
    game.entity(dealer).despawn();
    game.run(0.5);
    assert_eq!(game.x(card), 8.0);
}

#[test]
fn a_tween_ends_with_its_entitys_animator_unless_it_comes_in_that_frame() {
    let mut game = Game::new("wait 9");
    let card = game.start(HOME);
    animate_and_note(&mut game, card, slide());
    game.run(0.5);
    game.entity(card).remove::<Animator>().animate(Tween::to("position.y", 8.0, 1.0));
    game.run(1.0);
    assert_eq!(game.position(card), Vec3::new(4.0, 8.0, 0.0));
    assert_eq!(ends(&mut game), [(Ending::Stopped, Some(4.0))]);
}

#[test]
fn the_closure_is_called_once_however_it_ends() {
    let mut game = Game::new("");
    let card = game.spawn(HOME);
    animate_and_note(&mut game, card, slide());
    game.run(2.0);
    assert_eq!(ends(&mut game), [(Ending::Finished, Some(8.0))]);

    animate_and_note(&mut game, card, Tween::to("position.x", f32::NAN, 1.0));
    game.run(2.0);
    assert_eq!(ends(&mut game), [(Ending::Failed, Some(8.0))]);
    game.assert_logged(&["ERROR"]);

    animate_and_note(&mut game, card, slide());
    game.run(0.5);
    animate_and_note(&mut game, card, slide());
    game.entity(card).despawn();
    animate_and_note(&mut game, card, slide());
    game.run(2.0);
    assert_eq!(ends(&mut game), [(Ending::Stopped, None); 3]);
}

#[test]
fn an_anim_can_be_stopped_whoever_started_it() {
    let mut game = Game::new("anim drift { tween position.x to 8 }; run drift; emit done");
    let card = game.start(HOME);
    game.run(0.5);
    game.entity(card).stop_anim("drift");
    game.run(0.25);
    assert_eq!((game.x(card), game.heard()), (4.0, vec!["done".to_owned()]));
}

#[test]
fn a_clip_can_be_played_from_code() {
    let mut game = hero().game("base Walk");
    let hero = game.start_model(HOME);
    let name = String::from("Wave");
    game.entity(hero).play_clip_with(name, |clip| clip.track(1).mask("chest"));
    game.run(0.5);
    game.assert_at("leg", [4.0, 0.0, 0.0]);
    game.assert_at("chest", [0.0, 0.0, 4.0]);
}

#[test]
fn a_clip_that_is_loading_is_waited_for_and_not_overtaken() {
    for (is_stopped, x) in [(false, 4.0), (true, 0.0)] {
        let mut game = hero().game("");
        let walk = game.world().resource::<AssetServer>().load("hero.glb#Animation0");
        let model = (game.scene(), ScriptClips::from_iter([("walk", walk)]));
        let mut hero = game.world().spawn(model);
        hero.play_clip("walk");
        if is_stopped {
            hero.stop_animating();
        }
        // Without `PreUpdate`, the loaded clip does not reach the `Assets`.
        game.world().run_schedule(PostUpdate);
        (0..3).for_each(|_| game.settle());
        game.run(0.5);
        game.assert_at("leg", [x, 0.0, 0.0]);
    }
}

#[test]
fn a_reset_entity_plays_as_a_new_one_does() {
    let mut game = Game::new(
        "prop hp = 3; actor wing { prop beats = 1 }
         set hp = hp - 1; set wing.beats = wing.beats + 1
         tween position.x by hp, scale to 4, wing.position.x by wing.beats",
    );
    let wing = (Name::new("wing"), Transform::from_xyz(1.0, 0.0, 0.0));
    let bat = game.start((HOME.with_scale(Vec3::splat(2.0)), children![wing]));
    let wing = game.get::<Children>(bat)[0];
    for start in [0.0, 10.0, 20.0] {
        game.run(0.5);
        assert_eq!((game.x(bat), game.x(wing)), (start + 1.0, 2.0));
        assert_eq!(game.get::<Transform>(bat).scale, Vec3::splat(3.0));
        game.entity(bat).reset_actor();
        game.get_mut::<Transform>(bat).translation.x = start + 10.0;
    }
}

#[test]
fn a_member_that_is_reset_alone_gets_what_its_owner_declares() {
    let mut game = Game::new(
        "prop flaps = 0; actor wing { prop beats = 3 }
         when flap {
             set flaps = flaps + 1; set wing.beats = wing.beats + 1
             set wing.position.x = wing.beats; set wing.position.y = flaps
         }",
    );
    let bat = game.start((HOME, children![(Name::new("wing"), HOME)]));
    let wing = game.get::<Children>(bat)[0];
    for flaps in [1.0, 2.0] {
        game.entity(bat).signal("flap");
        game.frame(0.125);
        assert_eq!(game.position(wing), Vec3::new(4.0, flaps, 0.0));
        game.entity(wing).reset_actor();
    }
}

#[test]
fn the_log_says_what_an_actor_waits_for() {
    let mut game = Game::new("wait for key");
    let chest = game.start(HOME);
    game.entity(chest).log_actor();
    game.frame(0.0);
    game.assert_logged(&["main.anim:1", "key"]);
}
