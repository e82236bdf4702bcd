//! What to feed the library, and what must hold whatever it is fed. The fuzzers in `fuzz/` are built
//! from this folder too.

mod calls;
mod choices;
mod game;
#[allow(dead_code)]
#[path = "../../promises/generate.rs"]
mod generate;
mod mutate_json;
mod mutate_script;
mod properties;
#[path = "../../support/rig.rs"]
mod rig;
mod saves;
mod scripts;
pub mod targets;

use std::path::Path;

use fastrand::Rng;

/// One way into the library.
pub struct Target {
    /// Inputs to start from, given the repository's folder.
    pub seeds: fn(&Path) -> Vec<Vec<u8>>,
    /// A change that knows the input's form, so that most results get past the first check.
    pub mutate: fn(&[u8], &mut Rng) -> Option<Vec<u8>>,
    /// Panics if a promise is broken. Otherwise, says whether the library accepted the input.
    pub check: fn(&[u8]) -> bool,
}
