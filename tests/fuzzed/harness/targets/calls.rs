//! Sequences of calls. An input's first byte picks a script, and the rest are the calls.

use std::path::Path;

use fastrand::Rng;

use crate::harness::choices::Call;
use crate::harness::scripts::GENERATED;
use crate::harness::{Target, game};

pub const CALLS: Target = Target { seeds, mutate, check };

fn seeds(_repository: &Path) -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(0);
    let seed = |_| (0..1 + 20 * size_of::<Call>()).map(|_| rng.u8(..)).collect();
    (0..60).map(seed).collect()
}

fn mutate(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (script, calls) = input.split_first()?;
    let mut calls: Vec<Call> = calls.as_chunks().0.to_vec();
    let at = rng.usize(..=calls.len());
    match rng.u32(..4) {
        0 if at < calls.len() => _ = calls.remove(at),
        1 => calls.insert(at, *rng.choice(&calls)?),
        _ => calls.insert(at, Call::default().map(|_| rng.u8(..))),
    }
    Some([&[*script], calls.as_flattened()].concat())
}

fn check(input: &[u8]) -> bool {
    let Some((&script, calls)) = input.split_first() else { return false };
    let first = &GENERATED[usize::from(script) % GENERATED.len()];
    game::play_both_ways(&GENERATED, first, calls.as_chunks().0);
    true
}
