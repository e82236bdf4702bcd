//! The limits for a stranger's scripts.

use std::fs;

use animscript::{Compiler, EventKind, Limits, Playback, Runtime, Script, ScriptSteps, Time};

use crate::trial::{first_error, limits, words};

const GREEDY: &str = "loop 1e9 { set x = 1 }";

fn compile(name: &str, source: &str) -> Script {
    Compiler::new().limits(Limits::for_mods()).compile(name, source).unwrap()
}

fn for_mods() -> Runtime {
    let mut runtime = Runtime::new();
    runtime.set_limits(Limits::for_mods());
    runtime
}

fn start(runtime: &mut Runtime, script: &Script) -> Playback {
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap()
}

fn errors(runtime: &mut Runtime) -> Vec<String> {
    let error = |kind| match kind {
        EventKind::Diagnostic(found) if found.is_error() => Some(words(&found)),
        _ => None,
    };
    runtime.drain_events().filter_map(|event| error(event.kind)).collect()
}

#[test]
fn every_showcase_runs_ten_times_at_once() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts")).unwrap() {
        let path = entry.unwrap().path();
        if path.to_string_lossy().ends_with(".test.anim") {
            continue;
        }
        let (script, mut runtime) =
            (compile("a.anim", &fs::read_to_string(&path).unwrap()), for_mods());
        (0..10).for_each(|_| _ = start(&mut runtime, &script));
        let inputs = script.main().unwrap();
        for input in inputs.inputs().iter().cycle().take(12) {
            runtime.tick(0.4).unwrap();
            for actor in runtime.actors().collect::<Vec<_>>() {
                runtime.signal(actor, input.name, &[]).unwrap();
            }
        }
        runtime.tick(10.0).unwrap();
        assert_eq!(errors(&mut runtime), [""; 0], "{path:?}");
    }
}

#[test]
fn any_number_of_playbacks_share_one_frame() {
    let most = u64::from(Limits::for_mods().steps_per_frame);
    let tidying = "anim main { loop 1e9 { set x = 1 } } on cancel { for i in 0..999 { } }";
    let in_a_layout = "anim long { loop 1e9 { set x = 1 } }; forward long";
    for source in [GREEDY, tidying, in_a_layout, "loop { rhai { for i in 0..999 { } }; wait 1e-4 }"]
    {
        let (script, mut runtime) = (compile("mod.anim", source), for_mods());
        let playbacks = [(); 500].map(|()| start(&mut runtime, &script));
        runtime.tick(0.016).unwrap();
        let ScriptSteps { script: name, steps, .. } = runtime.drain_steps().next().unwrap();
        // Each of the others takes a step or two to fail.
        assert!(
            name == "mod.anim" && (most..2 * most + 1_000).contains(&steps),
            "{steps}: {source}"
        );
        assert!(!playbacks.iter().any(|&playback| runtime.is_running(playback)));
        assert!(errors(&mut runtime).iter().all(|it| it.contains("Limits::steps_per_frame")));
    }
}

#[test]
fn a_modest_script_outlives_greedy_ones_and_the_game_learns_which_they_were() {
    let mut runtime = for_mods();
    for number in 0..20 {
        start(&mut runtime, &compile(&format!("greedy{number}.anim"), GREEDY));
    }
    let modest = start(&mut runtime, &compile("modest.anim", "loop { tween x by 1 over 0.005 }"));
    runtime.tick(0.016).unwrap();
    assert!(runtime.is_running(modest));
    assert_eq!(errors(&mut runtime).len(), 20);

    let spent: Vec<_> = runtime.drain_steps().map(|it| (it.script, it.steps)).collect();
    assert_eq!((spent[0].0, spent[20].0), ("greedy0.anim", "modest.anim"));
    let total: u64 = spent.iter().map(|it| it.1).sum();
    assert!(total < 4 * u64::from(Limits::for_mods().steps_per_frame), "{total}");
    assert_eq!(runtime.drain_steps().len(), 0);
}

#[test]
fn a_frame_has_the_same_steps_however_it_is_cut_or_saved() {
    let script = compile("mod.anim", "loop { loop n { set x = 1 }; set n = n + 9; wait 0.003 }");
    let ends = [(1, false), (40, false), (40, true)].map(|(ticks, saves)| {
        let mut runtime = for_mods();
        start(&mut runtime, &script);
        let mut events = Vec::new();
        for _ in 0..ticks {
            runtime.tick(Time::from_flicks(Time::SECOND.flicks() / 2 / ticks)).unwrap();
            events.extend(runtime.drain_events().map(|event| event.time));
            if saves {
                let save = runtime.save();
                runtime = for_mods();
                runtime.load(&save).unwrap();
            }
        }
        assert!(runtime.is_idle());
        (events, runtime.checksum())
    });
    assert!(ends[0] == ends[1] && ends[1] == ends[2], "{ends:?}");
}

#[test]
fn the_short_way_counts_a_script_s_steps_too() {
    let source =
        "anim main(n = 3) { parallel { tween x to n over 0.1; loop { tween y to 1; wait 1 } } }";
    let (script, mut runtime) = (compile("a.anim", source), Runtime::new());
    start(&mut runtime, &script);
    runtime.tick(199.5).unwrap();
    let steps = runtime.drain_steps().next().unwrap().steps;
    assert!((300..320).contains(&steps), "{steps}");
}

#[test]
fn formulas_are_counted_together() {
    let source = |count| format!("actor g[{count}]; tween g.x = t + 1 over 9");
    let few = limits(|limits| limits.formula_steps = 100);
    assert_eq!(first_error(&source(100), &few), None);
    assert!(first_error(&source(130), &few).unwrap().contains("Limits::formula_steps"));
}

#[test]
fn a_mod_s_formula_cannot_grow_dear_after_it_has_started() {
    let source = format!(
        "fork tween a = max({}0) over 2; wait 1; tween b = max({}0) over 9",
        "b, ".repeat(30),
        "t, ".repeat(30)
    );
    assert_eq!(first_error(&source, &Limits::default()), None);
    assert!(
        first_error(&source, &Limits::for_mods()).unwrap().contains("more than 256 operations")
    );
}

#[test]
fn a_new_limit_on_formulas_is_the_same_for_a_running_and_a_loaded_game() {
    let source = format!("tween x = max({}0) over 2", "t, ".repeat(300));
    let (script, mut running) = (Script::compile("a.anim", &source).unwrap(), Runtime::new());
    let actor = running.add_actor();
    running.start(&script.main().unwrap(), actor).unwrap();
    running.tick(1.0).unwrap();
    let (save, snapshot, free) = (running.save(), running.snapshot(), running.value(actor, "x"));

    let mut runtimes = [running, Runtime::new(), Runtime::new()];
    runtimes.iter_mut().for_each(|runtime| runtime.set_limits(Limits::for_mods()));
    runtimes[1].load(&save).unwrap();
    runtimes[2].restore(&snapshot);
    let [running, loaded, restored] = runtimes.map(|runtime| runtime.value(actor, "x").ok());
    assert_ne!(running, free.ok());
    assert_eq!([&loaded, &restored], [&running; 2]);
}
