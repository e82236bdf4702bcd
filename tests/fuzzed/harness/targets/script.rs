//! The compiler, followed by a short run.

use std::path::Path;

use animscript::{Diagnostic, Value};

use crate::harness::scripts::{self, COMPILER, NAME};
use crate::harness::{Target, game, mutate_script};

pub const SCRIPT: Target = Target { seeds, mutate: mutate_script::mutate, check };

pub(super) fn seeds(repository: &Path) -> Vec<Vec<u8>> {
    scripts::sources(repository).into_iter().map(String::into_bytes).collect()
}

fn check(input: &[u8]) -> bool {
    if let Some((_, last)) = String::from_utf8_lossy(input).rsplit_once('=') {
        let _ = last.parse::<Value>().map(|value| value.to_string());
    }
    let script = match COMPILER.compile_bytes(NAME, input) {
        Ok(script) => script,
        Err(error) => {
            assert!(error.diagnostics().iter().any(Diagnostic::is_error), "{error:?}");
            check_places(error.diagnostics(), input);
            return false;
        }
    };
    check_places(script.warnings(), input);
    script.anims().for_each(|anim| drop((anim.outline(), anim.inputs())));
    game::play_both_ways(&[], &script, &game::plan(input.len() % 64));
    true
}

/// A tool must be able to cut the source at a diagnostic's span.
fn check_places(diagnostics: &[Diagnostic], input: &[u8]) {
    // With a zero it may have been read as UTF-16.
    let Some(source) = str::from_utf8(input).ok().filter(|it| !it.contains('\0')) else { return };
    for diagnostic in diagnostics.iter().filter(|it| it.file() == NAME) {
        assert!(source.get(diagnostic.span()).is_some(), "{diagnostic:?} is out of place");
        assert!(diagnostic.line() > 0 && diagnostic.column() > 0, "{diagnostic:?}");
    }
}
