use bevy::prelude::*;
use bevy_animscript::prelude::*;
use bevy_animscript::{ScriptActors, ScriptRuntime};

use crate::game::{Game, HOME};

fn is_empty(game: &mut Game) -> bool {
    game.world().resource::<ScriptRuntime>().is_empty()
}

#[test]
fn nothing_is_left_of_a_despawned_entity_and_its_cast() {
    let mut game = Game::new("actor hat; loop { tween hat.position.x by 1 over 0.1; emit step }");
    let hero = game.start((HOME, children![(Name::new("hat"), HOME)]));
    game.run(0.5);
    assert!(!is_empty(&mut game) && !game.heard().is_empty());
    game.entity(hero).despawn();
    game.run(0.5);
    assert!(is_empty(&mut game) && game.heard().is_empty());
    assert_eq!(game.world().resource::<ScriptActors>().actor(hero), None);
}

#[test]
fn removing_the_animator_stops_it_and_frees_its_cast() {
    let mut game = Game::new("actor hat; tween position.x to 8, hat.position.x to 8");
    let hat = game.spawn(HOME);
    let hero = game.spawn((Animator::new(game.script()).with_actor("hat", hat), HOME));
    game.run(0.5);
    game.entity(hero).remove::<Animator>();
    game.run(0.5);
    assert_eq!([game.x(hero), game.x(hat)], [4.0, 4.0]);
    assert!(is_empty(&mut game));
}

#[test]
fn a_new_animator_goes_on_from_where_the_old_one_was() {
    let mut game =
        Game::new("anim right { tween position.x by 8 }; anim up { tween position.y by 8 }");
    let entity = game.spawn((Animator::playing(game.script(), "right"), HOME));
    game.run(0.5);
    let up = Animator::playing(game.script(), "up");
    game.entity(entity).insert(up);
    game.run(0.25);
    assert_eq!(game.position(entity), Vec3::new(4.0, 2.0, 0.0));
}

#[test]
fn a_script_keeps_its_timing_when_a_member_is_despawned() {
    let mut game = Game::new("actor hat; tween hat.position.x to 8; emit done");
    let hero = game.start((HOME, children![(Name::new("hat"), HOME)]));
    game.run(0.5);
    game.entity(hero).despawn_children();
    game.run(0.375);
    assert!(game.heard().is_empty());
    game.run(0.125);
    assert_eq!(game.heard(), ["done"]);
}

#[test]
fn a_newcomer_inherits_nothing() {
    let mut game =
        Game::new("anim slide { tween position.x by 8 loop }; anim rest { wait forever }");
    let script = game.script();
    let old = game.spawn((Animator::playing(script.clone(), "slide"), HOME));
    game.run(0.5);
    game.entity(old).despawn();
    let new = game.spawn((Animator::playing(script, "rest"), HOME));
    game.run(0.25);
    assert_eq!(game.x(new), 0.0);
}

#[test]
fn a_clone_plays_by_itself() {
    let mut game = Game::new("tween position.x by 8");
    let original = game.start(HOME);
    game.run(0.5);
    let clone = game.entity(original).clone_and_spawn();
    game.entity(original).despawn();
    game.run(1.0);
    assert_eq!(game.x(clone), 12.0);
}

#[test]
fn an_observer_or_a_function_may_despawn_its_entity() {
    for script in ["wait 0.1; emit gone; emit late", "wait 0.1; rhai { vanish() }; emit late"] {
        let mut game = Game::new(&format!("fork tween position.x by 1; {script}"));
        let entity = game.spawn(HOME);
        game.app.add_script_function("vanish", move |world: &mut World| _ = world.despawn(entity));
        let animator = Animator::new(game.script());
        game.entity(entity).insert(animator).observe(
            |event: On<ScriptEvent>, mut commands: Commands| {
                commands.entity(event.entity).despawn();
            },
        );
        game.settle();
        game.run(0.25);
        assert!(is_empty(&mut game) && !game.heard().contains(&"late".to_owned()), "{script}");
    }
}

#[test]
fn what_is_sent_to_a_despawned_entity_is_dropped() {
    let mut game = Game::new("when hit { emit hurt }");
    let entity = game.start(HOME);
    game.entity(entity).signal("hit").set_property("hp", 1);
    game.entity(entity).despawn();
    game.world().commands().entity(entity).signal("hit");
    game.world().flush();
    game.settle();
    assert!(is_empty(&mut game) && game.heard().is_empty());
}
