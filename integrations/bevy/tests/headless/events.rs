use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_animscript::ScriptActors;
use bevy_animscript::animscript::{Actor, Ending, Value};
use bevy_animscript::prelude::*;

use crate::game::{Game, HOME};

pub fn messages<M: Message>(game: &mut Game) -> Vec<M> {
    game.world().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn an_emit_is_a_message_with_its_arguments_and_its_exact_time() {
    let mut game = Game::new(r#"actor hat; wait 0.1; with hat { emit lost(3, "wind") }"#);
    let hero = game.start((HOME, children![Name::new("hat")]));
    game.frame(0.25);
    let [event] = &messages::<ScriptEvent>(&mut game)[..] else { panic!("not one event") };
    assert_eq!((event.entity, event.actor), (hero, game.get::<Children>(hero)[0]));
    assert_eq!((&*event.name, event.time.as_secs()), ("lost", 0.1));
    assert_eq!(event.args[..], [Value::from(3), Value::from("wind")]);
}

#[test]
fn an_entitys_observer_hears_only_that_entity() {
    let mut game = Game::new("wait 0.5; emit step");
    let [watched, other] = [(); 2].map(|()| game.start(HOME));
    game.entity(watched).observe(|event: On<ScriptEvent>, mut all: Query<&mut Transform>| {
        all.get_mut(event.entity).unwrap().translation.x += 1.0;
    });
    game.run(1.0);
    assert_eq!([game.x(watched), game.x(other)], [1.0, 0.0]);
}

#[test]
fn an_ending_says_which_anim_and_why() {
    let mut game = Game::new(
        "prop zero = 0; anim brief { wait 0.1 }; anim long { wait 9 }; anim bad { set x = 1 / zero }",
    );
    let entity = game.idle(HOME);
    game.animator(entity).play("brief").play("long").play("bad").stop("long");
    game.frame(0.25);
    let endings = messages::<AnimEnded>(&mut game);
    let endings: Vec<_> = endings.iter().map(|it| (it.entity, &*it.anim, it.reason)).collect();
    let expected =
        [("long", Ending::Stopped), ("bad", Ending::Failed), ("brief", Ending::Finished)];
    assert_eq!(endings, expected.map(|(anim, reason)| (entity, anim, reason)));
    game.assert_logged(&["ERROR", "main.anim:1:"]);
}

#[test]
fn a_signal_from_a_system_is_heard_in_that_frame_with_its_arguments() {
    let mut game = Game::new("when push(way, far) { set position = way * far }");
    let entity = game.start(HOME);
    let push = move |mut commands: Commands| {
        commands.entity(entity).signal(Call::new("push").arg(Vec3::NEG_Y).arg(3));
    };
    game.world().run_system_once(push).unwrap();
    game.frame(0.0);
    assert_eq!(game.position(entity), Vec3::new(0.0, -3.0, 0.0));
}

#[test]
fn a_property_needs_no_field() {
    let mut game = Game::new("prop hovered = false; wait until hovered; emit seen");
    let entity = game.start(());
    game.run(1.0);
    assert!(game.heard().is_empty());
    game.entity(entity).set_property("hovered", true);
    game.frame(0.0);
    assert_eq!(game.heard(), ["seen"]);

    game.entity(entity).set_property("hovered", "very");
    game.frame(0.0);
    game.assert_logged(&["hovered"]);
}

#[test]
fn a_function_of_the_games_reaches_the_world() {
    let script = "tween position.x to double(4) over 0.5 on finish { lift(actor, 3) }
                  tween position.x to 0";
    let mut game = Game::with_plugin(&[("main.anim", script)], |app: &mut App| {
        app.add_script_function("double", |number: f64| number * 2.0);
        app.add_script_function("lift", |world: &mut World, actor: Actor, height: f32| {
            let entity = world.resource::<ScriptActors>().entity(actor).unwrap();
            world.get_mut::<Transform>(entity).unwrap().translation.y = height;
        });
    });
    let entity = game.start(HOME);
    game.run(1.0);
    assert_eq!(game.position(entity), Vec3::new(4.0, 3.0, 0.0));
}

#[test]
fn scripts_learn_what_a_function_wrote_beside_a_moving_field() {
    let script =
        "fork tween position.x to 8; wait 0.1; rhai { grow() }; wait until scale.x == 2; emit seen";
    let mut game = Game::with_plugin(&[("main.anim", script)], |app: &mut App| {
        app.add_script_function("grow", |world: &mut World| {
            world.query::<&mut Transform>().single_mut(world).unwrap().scale.x = 2.0;
        });
    });
    game.start(HOME);
    game.run(0.25);
    assert_eq!(game.heard(), ["seen"]);
}

#[test]
fn one_fault_of_many_entities_is_logged_once() {
    let mut game = Game::new("anim jump { wait 1 }");
    for _ in 0..3 {
        game.spawn(Animator::playing(game.script(), "jmup"));
    }
    let log = game.log();
    assert_eq!(log.matches("ERROR").count(), 1, "{log}");
    assert!(log.contains("`jmup`") && log.contains("`jump`"), "{log}");
}
