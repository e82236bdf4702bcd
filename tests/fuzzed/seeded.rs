//! Each target on mutants of its seeds. `SEEDS=5000` tries more.

use std::panic::catch_unwind;
use std::path::Path;

use fastrand::Rng;

use crate::harness::Target;
use crate::harness::targets::{ASSETS, CALLS, FORMAT, SAVE, SCRIPT};

fn try_mutants(target: &Target, usual: u64) {
    let count = std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap());
    let (seeds, mut accepted) = ((target.seeds)(Path::new(env!("CARGO_MANIFEST_DIR"))), 0);
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let mut input = rng.choice(&seeds).unwrap().clone();
        for _ in 0..rng.u32(1..3) {
            input = (target.mutate)(&input, &mut rng).unwrap_or(input);
        }
        let outcome = catch_unwind(|| (target.check)(&input));
        accepted +=
            u64::from(outcome.unwrap_or_else(|_| panic!("on b\"{}\"", input.escape_ascii())));
    }
    assert!(accepted > count / 8, "only {accepted} of {count} inputs got inside");
}

#[test]
fn a_changed_script_is_refused_or_keeps_the_promises() {
    try_mutants(&SCRIPT, 200);
}

#[test]
fn a_changed_script_formats_once_and_for_all_and_still_compiles() {
    try_mutants(&FORMAT, 200);
}

#[test]
fn a_changed_asset_is_refused_or_its_clips_play() {
    try_mutants(&ASSETS, 400);
}

#[test]
fn a_save_with_a_changed_field_is_refused_or_runs() {
    try_mutants(&SAVE, 200);
}

#[test]
fn calls_with_any_arguments_keep_the_promises() {
    try_mutants(&CALLS, 40);
}
