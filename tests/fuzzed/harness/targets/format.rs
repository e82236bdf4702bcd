//! The formatter.

use animscript::tools::format_bytes;
use fastrand::Rng;

use crate::harness::scripts::{COMPILER, NAME};
use crate::harness::{Target, mutate_script};

pub const FORMAT: Target = Target { seeds: super::script::seeds, mutate, check };

fn mutate(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let change = if rng.u32(..4) == 0 { mutate_script::mutate } else { mutate_script::respace };
    change(input, rng)
}

fn check(input: &[u8]) -> bool {
    let compiles = |bytes| COMPILER.compile_bytes(NAME, bytes).is_ok();
    let formatted = match format_bytes(NAME, input) {
        Ok(formatted) => formatted,
        Err(error) => {
            assert!(!compiles(input), "it compiles, but cannot be formatted: {error}");
            return false;
        }
    };
    let shown = String::from_utf8_lossy(&formatted);
    let again = format_bytes(NAME, &formatted).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    assert!(again == formatted, "{shown:?} becomes\n{:?}", String::from_utf8_lossy(&again));
    assert!(compiles(&formatted) || !compiles(input), "it no longer compiles as\n{shown}");
    true
}
