//! What things cost besides the workloads that peers can do. `docs/performance.md` has the method.

#[path = "../common/mod.rs"]
mod common;
mod features;
mod fighters;
mod growth;
mod scene;
mod soak;
mod starts;
mod steps;

use std::hint::black_box;

use animscript::{Actor, Color, EventKind, PropertyType, Quat, Runtime, Script};
use common::{Object, TICK, is_wanted, median, race, steady, tick_numbers};

fn main() {
    let parts: [(&str, fn()); _] = [
        ("counts", counts),
        ("sleepers", sleepers),
        ("compile", compile),
        ("features", features::measure),
        ("starts", starts::measure),
        ("scene", scene::measure),
        ("fighters", fighters::measure),
        ("rollback", scene::measure_rollback),
        ("steps", steps::measure),
        ("growth", growth::measure),
        ("soak", soak::measure),
    ];
    for (name, measure) in parts.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        measure();
    }
}

/// The median time of one call, in nanoseconds.
fn time(calls: usize, mut call: impl FnMut()) -> f64 {
    median(race(&mut [&mut call], 15, calls).remove(0))
}

fn counts() {
    for count in [1_000, 10_000, 100_000, 1_000_000] {
        let (mut runtime, mut objects) =
            (steady::<f32>(count, "100"), vec![Object::default(); count]);
        runtime.tick(0.0).unwrap();
        let tick = time(2_000_000 / count, || tick_numbers(&mut runtime, black_box(&mut objects)));
        println!(
            "{count:>9} tweens {:6.2} ns each, {:8.3} ms a tick",
            tick / count as f64,
            tick / 1e6
        );
    }
}

fn sleepers() {
    // Where a runtime happens to lie in memory is worth a few percent, so one pair is not enough.
    let ratio = median((0..9).map(|_| cost_of_sleepers()));
    println!("100,000 sleeping playbacks add {:+.1}% to a tick of steady", (ratio - 1.0) * 100.0);
}

fn cost_of_sleepers() -> f64 {
    let script = Script::compile(
        "sleep.anim",
        "anim doze(n) { wait 1e6 + n }; anim listen(n) { wait for wake; emit woke(n) }",
    )
    .unwrap();
    let mut ticks = [0, 100_000].map(|sleepers| {
        let (mut runtime, mut objects) =
            (steady::<f32>(10_000, "100"), vec![Object::default(); 10_000]);
        for index in 0..sleepers {
            let (anim, actor) =
                (script.anim(["doze", "listen"][index % 2]).unwrap(), runtime.add_actor());
            runtime.start_with(&anim, actor, &[(index as f64).into()]).unwrap();
        }
        runtime.tick(TICK).unwrap();
        move || tick_numbers(&mut runtime, black_box(&mut objects))
    });
    let times = race(&mut ticks.each_mut().map(|tick| tick as &mut dyn FnMut()), 61, 50);
    median(times[0].iter().zip(&times[1]).map(|(awake, with_sleepers)| with_sleepers / awake))
}

fn compile() {
    const ANIM: &str = "// Pops the button up, lets it settle and tells the game.
anim NAME(size = 1.2, delay = 0) slot pose {
    wait delay
    parallel {
        tween scale from 1 to size over 0.15 ease BackOut
        tween color to #ffcc00, alpha to 1 over 0.1
    }
    if size > 1 and visible { shake position by (2, 1) over 0.2 }
    loop 2 { play idle fade 0.1; wait 0.25 }
    emit settled(size * 2)
}
";
    let headline =
        "play jump; wait 0.5; play attack; tween rotation from 0 to 360 ease BounceOut pingpong";
    let compile = |source: &str, calls| {
        time(calls, || drop(black_box(Script::compile("bench.anim", source).unwrap())))
    };
    for anims in [40, 4_000] {
        let source: String =
            (0..anims).map(|index| ANIM.replace("NAME", &format!("pop{index}"))).collect();
        let speed = source.len() as f64 * 1e3 / compile(&source, 4_000 / anims);
        println!("{speed:.1} MB/s on {} kB", source.len() / 1000);
    }
    println!("{:.1} µs for the headline", compile(headline, 100) / 1e3);
    println!(
        "{:.1} µs for a line with a hook",
        compile("wait 1 on finish { emit(\"done\", time) }", 100) / 1e3
    );
}

/// Ticks, and reads all that a game would.
fn frame(runtime: &mut Runtime) {
    fn read<T: PropertyType + Clone>(runtime: &mut Runtime) {
        runtime.changed::<T>().for_each(|change| drop(black_box((change.tag(), change.value()))));
    }
    runtime.tick(TICK).unwrap();
    read::<f32>(runtime);
    read::<[f32; 2]>(runtime);
    read::<Color>(runtime);
    read::<Quat>(runtime);
    for event in runtime.drain_events() {
        assert!(!matches!(event.kind, EventKind::Diagnostic(_)), "{event:?}");
    }
}

/// Watches every property that [`frame`] reads.
fn watch_all(runtime: &mut Runtime) {
    fn watch<T: PropertyType>(runtime: &mut Runtime, actor: Actor, name: &str) {
        if let Ok(property) = runtime.existing_property::<T>(actor, name) {
            runtime.watch(property, 0).unwrap();
        }
    }
    for actor in runtime.actors().collect::<Vec<_>>() {
        for name in runtime.properties(actor).unwrap().map(str::to_owned).collect::<Vec<_>>() {
            watch::<f32>(runtime, actor, &name);
            watch::<[f32; 2]>(runtime, actor, &name);
            watch::<Color>(runtime, actor, &name);
            watch::<Quat>(runtime, actor, &name);
        }
    }
}
