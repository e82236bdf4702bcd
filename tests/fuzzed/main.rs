//! What the fuzzers in `fuzz/` have found, and their checks on a few seeded inputs.

mod findings;
mod harness;
mod rhai;
mod seeded;
