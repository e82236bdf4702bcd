//! Scripts that are nearly right, and scripts that are half written.

mod near_misses;
mod recovery;

use animscript::{Diagnostic, Script};

fn diagnostics(source: &str) -> Vec<Diagnostic> {
    match Script::compile("a.anim", source) {
        Ok(script) => script.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}
