use bevy::prelude::*;
use bevy_animscript::animscript::{Limits, Runtime, Script};
use bevy_animscript::prelude::*;
use bevy_animscript::{ScriptLimits, ScriptRuntime};

use crate::game::{Game, HOME};

#[test]
fn one_component_plays_a_file() {
    let mut game = Game::new("tween position.x to 8");
    let entity = game.start(HOME);
    game.run(0.25);
    assert_eq!(game.x(entity), 2.0);
    assert_eq!(game.get::<GlobalTransform>(entity).translation().x, 2.0, "in the same frame");
}

#[test]
fn imports_are_relative_to_their_file_and_may_nest() {
    let mut game = Game::with_files(&[
        ("main.anim", r#"import "lib/moves.anim"; run slide"#),
        ("lib/moves.anim", r#"import "../far.rhai"; anim slide { tween position.x to far() }"#),
        ("far.rhai", "fn far() { 40.0 }"),
    ]);
    let entity = game.start(HOME);
    game.run(0.5);
    assert_eq!(game.x(entity), 20.0);
}

#[test]
fn a_file_may_be_saved_as_windows_does() {
    let mut game = Game::with_files(&[]);
    let text = "\u{feff}set position.x = 3\r\nset position.y = 4\r\n";
    game.save("main.anim", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let entity = game.start(HOME);
    assert_eq!(game.position(entity), Vec3::new(3.0, 4.0, 0.0));
}

#[test]
fn an_error_is_logged_with_its_place_and_fails_the_load() {
    let mut game = Game::new("wait 1\ntween position.x to 8 ease QaudOut");
    let (script, entity) = (game.script(), game.start(HOME));
    game.run(2.0);
    game.assert_logged(&["main.anim:2:", "QaudOut", "QuadOut"]);
    assert!(game.world().resource::<AssetServer>().load_state(&script).is_failed());
    assert_eq!(game.x(entity), 0.0);
}

#[test]
fn a_missing_import_is_named() {
    let mut game = Game::new(r#"import "gone.anim"; wait 1"#);
    game.start(HOME);
    game.assert_logged(&["main.anim:1:", "gone.anim"]);
}

#[test]
fn an_import_cannot_leave_the_assets() {
    let mut game = Game::new(r#"import "../secret.anim"; wait 1"#);
    game.start(HOME);
    game.assert_logged(&["outside the folder of the assets"]);
}

#[test]
fn a_circle_of_imports_is_an_error() {
    let mut game = Game::with_files(&[
        ("main.anim", r#"import "other.anim"; wait 1"#),
        ("other.anim", r#"import "main.anim"; anim rest { wait 1 }"#),
    ]);
    game.start(HOME);
    game.assert_logged(&["other.anim:1:"]);
}

#[test]
fn warnings_are_logged_and_the_script_plays() {
    let mut game = Game::new("let spare = 1; set position.x = 2");
    let entity = game.start(HOME);
    game.assert_logged(&["WARN", "spare"]);
    assert_eq!(game.x(entity), 2.0);
}

#[test]
fn a_script_needs_no_file() {
    let mut game = Game::with_files(&[]);
    let script = Script::compile("inline", "tween position.x to 8").unwrap();
    let script = game.world().resource_mut::<Assets<AnimScript>>().add(script);
    let entity = game.world().spawn((Animator::new(script), HOME)).id();
    game.frame(0.25);
    assert_eq!(game.x(entity), 2.0);
}

#[test]
fn what_is_sent_while_it_loads_waits_for_it() {
    let mut game =
        Game::new("prop armour = 0; anim guard { when hit(by) { set position.x = by + armour } }");
    let mut animator = Animator::idle(game.script());
    animator.play("guard");
    let mut entity = game.world().spawn((animator, HOME));
    let entity = entity.set_property("armour", 10).signal(Call::new("hit").arg(3)).id();
    // Without `PreUpdate`, the loaded script does not reach the `Assets`.
    game.world().run_schedule(PostUpdate);
    assert_eq!(game.x(entity), 0.0);
    game.settle();
    assert_eq!(game.x(entity), 13.0);
}

#[test]
fn limits_reach_the_compiler_and_a_runtime_that_comes_later() {
    let files = [("main.anim", "loop 10000 { set x = x + 1 }"), ("crowd.anim", "actor ants[1001]")];
    let mut game = Game::with_plugin(&files, |app: &mut App| {
        app.add_plugins(ScriptLimits(Limits::for_mods()))
            .insert_resource(ScriptRuntime(Runtime::with_seed(7)));
    });
    game.spawn(Animator::idle(game.load("crowd.anim")));
    game.assert_logged(&["crowd.anim:1:", "group_size"]);
    game.start(HOME);
    game.assert_logged(&["main.anim:1:", "steps_per_frame"]);
}
