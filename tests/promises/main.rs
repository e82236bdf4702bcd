//! The runtime's promises, tried on generated scripts under generated calls from a game.
//!
//! Each test runs the seeds from 0 up. `SEEDS=5000` runs more, and `SEEDS=17..18` just one.

mod declarations;
mod endings;
mod everyday;
mod fades;
mod from_code;
mod game;
mod generate;
mod played;
mod reloads;
mod saves;
mod shortcuts;
mod tick_size;
mod timelines;
mod watching;
mod words;

use std::ops::Range;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(wanted) = std::env::var("SEEDS") else { return 0..usual };
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    first.parse().unwrap()..end.parse().unwrap()
}

/// Like `assert_eq`, but shows only the first line that differs.
#[track_caller]
fn assert_same(expected: &[String], found: &[String], context: &dyn std::fmt::Display) {
    let line = (0..expected.len().max(found.len())).find(|&at| expected.get(at) != found.get(at));
    if let Some(line) = line {
        panic!("{context}\nexpected {:?}\n   found {:?}", expected.get(line), found.get(line));
    }
}
