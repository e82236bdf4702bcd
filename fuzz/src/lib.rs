//! Connects the harness of the test suite to libFuzzer.

#[path = "../../tests/fuzzed/harness/mod.rs"]
pub mod harness;
mod survey;

use fastrand::Rng;
pub use survey::check;

use crate::harness::Target;

/// Defines the entry points of a fuzzer for one of [`harness::targets`].
#[macro_export]
macro_rules! fuzz {
    ($target:ident) => {
        use $crate::harness::targets::$target;

        libfuzzer_sys::fuzz_target!(|input: &[u8]| $crate::check(&$target, input));
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(&$target, buffer, size, most, seed)
        });
    };
}

/// Changes the first `size` bytes of `buffer`, and returns their new number. One change in four is
/// left to libFuzzer, which works on bytes and uses the dictionary.
pub fn mutate(target: &Target, buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    if rng.u32(..4) > 0
        && let Some(mutant) = (target.mutate)(&buffer[..size], &mut rng)
        && mutant.len() <= most
    {
        buffer[..mutant.len()].copy_from_slice(&mutant);
        return mutant.len();
    }
    libfuzzer_sys::fuzzer_mutate(buffer, size, most)
}
