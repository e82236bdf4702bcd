//! Each test is an input that once broke a promise, cut down to its cause.

use animscript::{Actor, Limits, Runtime, Script, Time};

fn compile(source: &str) -> Script {
    Script::compile("test.anim", source).unwrap()
}

fn loaded_copy(runtime: &Runtime) -> Runtime {
    let mut copy = Runtime::new();
    copy.load(&runtime.save()).unwrap();
    copy
}

fn length_of_open(runtime: &mut Runtime, door: Actor) -> f64 {
    runtime.play_clip(door, "open").unwrap();
    runtime.tick(Time::ZERO).unwrap();
    runtime.clips(door).unwrap().next().unwrap().length.as_secs()
}

#[test]
fn a_script_brings_its_clips_back_whether_or_not_the_game_was_loaded() {
    let (own, hero_script) = (compile("clip open 1"), compile("actor door { clip open 2 }"));
    let mut runtime = Runtime::new();
    let [hero, door] = [(); 2].map(|()| runtime.add_actor());
    runtime.bind(hero, "door", door).unwrap();
    let length_after = |runtime: &mut Runtime, script: &Script, actor: Actor| {
        runtime.equip(actor, script).unwrap();
        length_of_open(runtime, door)
    };
    for (script, actor, length) in [(&own, door, 1.0), (&hero_script, hero, 2.0)].repeat(2) {
        let mut loaded = loaded_copy(&runtime);
        assert_eq!(length_after(&mut runtime, script, actor), length);
        assert_eq!(length_after(&mut loaded, script, actor), length);
        assert_eq!(loaded.checksum(), runtime.checksum());
    }
}

#[test]
fn reloading_the_running_version_does_the_same_after_a_load() {
    let running = compile("clip open 2; wait forever");
    let mut runtime = Runtime::new();
    let door = runtime.add_actor();
    runtime.start(&running.main().unwrap(), door).unwrap();
    runtime.equip(door, &Script::compile("other.anim", "clip open 1").unwrap()).unwrap();
    for mut runtime in [loaded_copy(&runtime), runtime] {
        runtime.reload(&running).unwrap();
        assert_eq!(length_of_open(&mut runtime, door), 2.0);
    }
}

#[test]
fn a_bound_actor_gets_the_clips_of_the_youngest_playback() {
    let [old, young] =
        [1, 2].map(|it| compile(&format!("actor door {{ clip open {it} }}; wait 9")));
    let mut runtime = Runtime::new();
    let [hero, door, bystander] = [(); 3].map(|()| runtime.add_actor());
    // The runtime meets the scripts in another order than a loaded one will.
    runtime.equip(bystander, &young).unwrap();
    for script in [&old, &young] {
        runtime.start(&script.main().unwrap(), hero).unwrap();
    }
    for mut runtime in [loaded_copy(&runtime), runtime] {
        runtime.bind(hero, "door", door).unwrap();
        assert_eq!(length_of_open(&mut runtime, door), 2.0);
    }
}

#[test]
fn a_tween_that_was_saved_in_its_delay_ends_with_the_same_checksum() {
    let script = compile(
        "parallel { tween y from 3 to 5 over 0 hold delay 1; tween z from 7 hold delay 1; wait 9 }",
    );
    for saved_at in [0.5, 1.5] {
        let mut runtime = Runtime::new();
        let actor = runtime.add_actor();
        runtime.start(&script.main().unwrap(), actor).unwrap();
        runtime.tick(saved_at).unwrap();
        let mut loaded = loaded_copy(&runtime);
        [&mut runtime, &mut loaded].into_iter().for_each(|it| it.tick(1.75).unwrap());
        assert_eq!(loaded.checksum(), runtime.checksum(), "saved at {saved_at} s");
    }
}

#[test]
fn old_steps_do_not_count_again_after_136_years() {
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&compile("set x = 1; wait forever").main().unwrap(), actor).unwrap();
    runtime.tick(2e9).unwrap();
    let mut loaded = loaded_copy(&runtime);
    let rest = f64::from(u32::MAX) + 1.5 - 2e9;
    [&mut runtime, &mut loaded].into_iter().for_each(|it| it.tick(rest).unwrap());
    assert_eq!(loaded.checksum(), runtime.checksum());
}

#[test]
fn a_load_does_not_refill_the_steps_of_base_rules_that_have_failed() {
    let mut limits = Limits::default();
    limits.steps_per_second = 100;
    let script = compile("clip blink 0.001 { mark shut at 0.0005 }; clip idle 9; base blink");
    let mut runtime = Runtime::new();
    runtime.set_limits(limits.clone());
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(0.5).unwrap();
    let mut loaded = loaded_copy(&runtime);
    loaded.set_limits(limits);
    for mut runtime in [loaded, runtime] {
        for (wait, is_idle) in [(0.0, false), (0.5, true)] {
            runtime.tick(wait).unwrap();
            runtime.set_base_clip(actor, "idle").unwrap();
            runtime.tick(0.0).unwrap();
            assert_eq!(runtime.clips(actor).unwrap().any(|clip| clip.name == "idle"), is_idle);
        }
    }
}
