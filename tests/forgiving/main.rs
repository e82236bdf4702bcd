//! Scripts that are nearly right, and scripts that are half written.

#[cfg(feature = "aseprite")]
mod false_alarms;
#[cfg(feature = "aseprite")]
mod motion;
mod near_misses;
mod recovery;
#[cfg(feature = "aseprite")]
mod warnings;

use animscript::{Compiler, Diagnostic, LoadedFile};

/// Every import is a sheet with the clips `Running` and `Idle`, of 0.4 s each.
fn compiler() -> Compiler {
    const SHEET: &str = r#"{"frames": [{"duration": 400}, {"duration": 400}], "meta": {"frameTags":
        [{"name": "Running", "from": 0, "to": 0}, {"name": "Idle", "from": 1, "to": 1}]}}"#;
    Compiler::new().loader(|_: &str, path: &str| Ok(LoadedFile::new(path, SHEET)))
}

fn diagnostics(source: &str) -> Vec<Diagnostic> {
    match compiler().compile("a.anim", source) {
        Ok(script) => script.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}
