//! How long a step of a playback's budget takes, by how it is spent. `ALL=1` prints every way.

mod rhai;
mod statements;

use std::time::Instant;

use animscript::{EventKind, Limits, Runtime, Script};

use crate::common::median;

const PLAINEST: &str = "loop 1e9 { set x = 1 }";
const BUDGET: u32 = 5_000;
/// The ways that seem dearest after one try are tried again, so many times.
const ROUNDS: usize = 5;

/// A name, and a script that spends all that it may.
type Way = (String, String);

pub fn measure() {
    let plainest = compile(PLAINEST);
    let usual = median((0..101).map(|_| step_of(&plainest)));
    println!("{usual:.0} ns for a step of `{PLAINEST}`");
    let parts = [
        ("statements", statements::ways()),
        ("Rhai's syntax and failures", rhai::syntax()),
        ("Rhai's functions", rhai::functions()),
    ];
    for (part, ways) in parts {
        let ratio = |(name, source): &Way| {
            let script = compile(source);
            let ratio = |_| step_of(&script) / step_of(&plainest);
            let first = step_of(&script) / usual;
            (if first > 4.0 { median((0..ROUNDS).map(ratio)) } else { first }, name.clone())
        };
        let mut ratios: Vec<_> = ways.iter().map(ratio).collect();
        ratios.sort_by(|one, other| other.0.total_cmp(&one.0));
        println!(
            "{part}: {} ways, with a median of {:.1}",
            ratios.len(),
            ratios[ratios.len() / 2].0
        );
        let shown = if std::env::var_os("ALL").is_some() { ratios.len() } else { 5 };
        ratios[..shown].iter().for_each(|(ratio, name)| println!("{ratio:7.1} times: {name}"));
    }
}

fn compile(source: &str) -> Script {
    Script::compile("bench.anim", source).unwrap_or_else(|error| panic!("{source:.300}: {error}"))
}

/// In nanoseconds.
fn step_of(script: &Script) -> f64 {
    let (mut runtime, mut limits) = (Runtime::new(), Limits::default());
    limits.steps_per_second = BUDGET;
    runtime.set_limits(limits);
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    let began = Instant::now();
    runtime.tick(0.9).unwrap();
    let time = began.elapsed().as_nanos() as f64;
    let errors = runtime.drain_events().filter_map(|event| match event.kind {
        EventKind::Diagnostic(error) => Some(error),
        _ => None,
    });
    let last = errors.last();
    let steps: u64 = runtime.drain_steps().map(|it| it.steps).sum();
    assert!(steps > BUDGET.into(), "it has ended after {steps} steps, with {last:#?}");
    time / steps as f64
}
