//! Actors, properties and playbacks by their handles, and the calls that are refused.

use animscript::{Color, Compiler, Error, Property, Quat, Runtime, Script, Snapshot, Value};

use crate::{Scene, compile};

#[test]
fn a_refused_call_changes_nothing() {
    let mut scene =
        Scene::new("clip jump 1; anim hop(height) { tween y to height }; tween x to 10");
    let (hop, actor) = (scene.script.anim("hop").unwrap(), scene.actor);
    let runtime = &mut scene.at(0.5).runtime;
    let (x, gone) = (runtime.property::<f32>(actor, "x").unwrap(), runtime.add_actor());
    let lost = runtime.property::<f32>(gone, "x").unwrap();
    let ended = runtime.start_with(&hop, gone, &[1.into()]).unwrap();
    runtime.remove_actor(gone).unwrap();
    // The new ones take the slots of the old.
    let heir = runtime.add_actor();
    runtime.property::<f32>(heir, "x").unwrap();
    runtime.start_with(&hop, heir, &[1.into()]).unwrap();
    let before = runtime.checksum();

    let refusals = [
        (runtime.tick(-0.1), "a tick of -0.1 is impossible: it must be a time of 0 or more"),
        (runtime.tick(f32::NAN), "a tick of NaN is impossible: it must be a time of 0 or more"),
        (
            runtime.tick(f64::INFINITY),
            "a tick of inf would take the clock past its end, after 200 years",
        ),
        (runtime.get(lost).map(drop), "this property's actor has been removed"),
        (runtime.set(lost, 1.0), "this property's actor has been removed"),
        (runtime.stop(ended), "this playback has ended"),
        (runtime.remove_actor(gone), "this actor has been removed"),
        (runtime.signal(gone, "go", &[]), "this actor has been removed"),
        (runtime.bind(actor, "door", gone), "this actor has been removed"),
        (runtime.set(x, f32::NAN), "this comes to NaN, which is not finite"),
        (runtime.property::<bool>(actor, "x").map(drop), "`x` is a number, not a boolean"),
        (
            runtime.get(Property::<Color>::from_bits(x.to_bits())).map(drop),
            "this property is a number, not a colour",
        ),
        (runtime.set_value(actor, "x", "far"), "`x` is a number, but this is a text"),
        (
            runtime.set_value(actor, "fresh", f64::INFINITY),
            "this comes to inf, which is not finite",
        ),
        (runtime.value(actor, "z").map(drop), "this actor has no property `z`: it has `x` and `y`"),
        (runtime.start(&hop, actor).map(drop), "`hop` needs a value for `height`"),
        (
            runtime.start_with(&hop, actor, &[1.into(), 2.into()]).map(drop),
            "too many arguments for `hop`: it takes 1, but was given 2",
        ),
        (
            runtime.play_clip(actor, "jmup").map(drop),
            "there is no clip `jmup`: did you mean `jump`?",
        ),
        (
            runtime.set_time_scale(-1.0),
            "a speed must be from 0 to 1000000, but this is -1; only timelines go backward",
        ),
    ];
    for (outcome, message) in refusals {
        assert_eq!(outcome.unwrap_err().to_string(), message);
    }
    assert_eq!(runtime.checksum(), before);
    assert_eq!(runtime.get(x).unwrap(), 5.0);
}

#[test]
fn every_type_goes_in_and_comes_out() {
    fn round_trip<T: animscript::PropertyType + Clone + PartialEq + std::fmt::Debug>(value: T) {
        let mut runtime = Runtime::new();
        let actor = runtime.add_actor();
        let property = runtime.property::<T>(actor, "it").unwrap();
        runtime.watch(property, 7).unwrap();
        runtime.set(property, value.clone()).unwrap();
        assert_eq!(runtime.get(property).unwrap(), value);
        assert_eq!(
            runtime.changed::<T>().map(|it| (it.tag(), it.value())).collect::<Vec<_>>(),
            [(7, value)]
        );
        assert_eq!(runtime.changed::<T>().count(), 0);
    }
    round_trip(0.1f32);
    round_trip([0.1f32, -2.0]);
    round_trip([0.1f32, -2.0, 3e30]);
    round_trip([0.1f32, -2.0, 3.0, 4.0]);
    round_trip(Color { r: 0.1, g: 0.2, b: 0.3, a: 0.4 });
    round_trip(Quat { x: 0.0, y: 0.6, z: 0.0, w: 0.8 });
    round_trip(true);
    round_trip("名前".to_owned());
}

#[test]
fn the_games_type_beats_the_scripts_and_a_prop_fills_in_the_value() {
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    let (scale, hp) = (
        runtime.property::<[f32; 3]>(actor, "scale").unwrap(),
        runtime.property::<f32>(actor, "hp").unwrap(),
    );
    runtime.set_value(actor, "mana", 5).unwrap();
    runtime
        .start(&compile("prop hp = 100; prop mana = 50; tween scale to 3").main().unwrap(), actor)
        .unwrap();
    runtime.tick(0.5).unwrap();
    assert_eq!((runtime.get(scale).unwrap(), runtime.get(hp).unwrap()), ([2.0; 3], 100.0));
    assert_eq!(runtime.value(actor, "mana").unwrap(), 5.into());

    let other = runtime.add_actor();
    runtime.property::<bool>(other, "hp").unwrap();
    let clash = runtime.start(&compile("wait 1\nprop hp = 100").main().unwrap(), other);
    assert!(matches!(clash, Err(Error::Script(diagnostic)) if diagnostic.line() == 2));
}

#[test]
fn a_property_takes_the_type_of_an_argument_that_only_the_game_knows() {
    let (script, mut runtime) =
        (compile("anim go(target) { tween position to target }"), Runtime::new());
    let actor = runtime.add_actor();
    runtime.start_with(&script.main().unwrap(), actor, &[[4.0, 8.0].into()]).unwrap();
    runtime.tick(0.25).unwrap();
    assert_eq!(runtime.value(actor, "position").unwrap(), Value::Vec2([1.0, 2.0]));
}

#[test]
fn the_last_value_of_a_tween_is_reported_however_late_the_game_asks() {
    let mut scene = Scene::new("tween x to 8");
    let x = scene.runtime.property::<f32>(scene.actor, "x").unwrap();
    scene.runtime.watch(x, 0).unwrap();
    let changes =
        |scene: &mut Scene| scene.runtime.changed::<f32>().map(|it| it.value()).collect::<Vec<_>>();
    assert_eq!(changes(scene.at(0.5)), [4.0]);
    assert_eq!(changes(scene.at(1.0).at(2.0).at(3.0)), [8.0]);
    assert!(changes(scene.at(4.0)).is_empty());
}

#[test]
fn a_write_from_the_game_cancels_the_tween_and_its_hook_runs_at_the_time_of_the_call() {
    let mut scene = Scene::new("tween x to 10 over 2 on cancel { print(get(\"x\")) }; emit after");
    scene.at(0.5);
    scene.runtime.set_value(scene.actor, "x", -1).unwrap();
    assert_eq!(scene.at(3.0).log(), "0.5 -1.0, 2 after, 2 Finished");
}

#[test]
fn removing_an_actor_stops_its_playbacks_and_others_keep_their_timing() {
    let mut scene =
        Scene::new("actor door { clip open 0.75 }; tween door.x to 5; play door.open; emit done");
    let door = scene.runtime.cast(scene.actor).unwrap().next().unwrap().actor;
    scene
        .runtime
        .start(&compile("wait 9 on cancel { print(\"creak\") }").main().unwrap(), door)
        .unwrap();
    scene.at(0.5).runtime.remove_actor(door).unwrap();
    assert_eq!(scene.at(5.0).log(), "0.5 creak, 0.5 Stopped, 1.75 done, 1.75 Finished");
}

#[test]
fn the_game_binds_groups_of_its_own_size_before_or_after_the_start() {
    let mut scene = Scene::new(
        "actor coins[8] { prop y = 1 }; for coin, i in coins { set coin.y = coin.y + i }",
    );
    let coins = [(); 2].map(|()| scene.runtime.add_actor());
    scene.runtime.bind_group(scene.actor, "coins", &coins).unwrap();
    scene.at(0.0);
    assert_eq!(coins.map(|coin| scene.runtime.value(coin, "y").unwrap()), [1.into(), 2.into()]);
    assert_eq!(scene.runtime.actors().count(), 3);
}

#[test]
fn a_function_of_the_games_changes_its_state_during_a_tick() {
    let compiler =
        Compiler::new().function("score", |points: &mut Vec<f64>, more: f64| points.push(more));
    let script = compiler
        .compile("test.anim", "loop 2 { tween x by 4 on finish { score(get(\"x\")) } }")
        .unwrap();
    let (mut runtime, mut points) = (Runtime::new(), Vec::<f64>::new());
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick_with(5.0, &mut points).unwrap();
    assert_eq!(points, [4.0, 8.0]);
}

#[test]
fn all_of_it_can_go_to_another_thread() {
    fn can_be_shared<T: Send + Sync>() {}
    can_be_shared::<(Runtime, Script, Snapshot, Compiler, Error, animscript::Event)>();
}

#[test]
fn equipping_declares_and_starts_nothing() {
    let script = compile("prop hp = 3; actor door { prop angle = 90 }; set hp = 0");
    let mut runtime = Runtime::new();
    let [hero, door, gone] = [(); 3].map(|()| runtime.add_actor());
    runtime.bind(hero, "door", door).unwrap();
    runtime.equip(hero, &script).unwrap();
    runtime.tick(1.0).unwrap();
    assert_eq!(runtime.value(hero, "hp").unwrap(), 3.into());
    assert_eq!(runtime.value(door, "angle").unwrap(), 90.into());

    runtime.remove_actor(gone).unwrap();
    assert!(runtime.equip(gone, &script).is_err());
}

#[test]
fn only_properties_with_offsets_have_a_value_beneath() {
    let mut scene = Scene::new("parallel { tween x to 8, y to 8; shake y by 5 over 0.5 }");
    for (tag, name) in ["x", "y"].into_iter().enumerate() {
        let property = scene.runtime.property::<f32>(scene.actor, name).unwrap();
        scene.runtime.watch(property, tag).unwrap();
    }
    let beneath = |scene: &Scene| -> Vec<_> {
        scene.runtime.beneath_offsets::<f32>().map(|it| (it.tag(), it.value())).collect()
    };
    assert_eq!(beneath(scene.at(0.25)), [(1, 2.0)]);
    assert_ne!(scene.number("y"), 2.0);
    assert_eq!(beneath(scene.at(0.75)), []);
}
