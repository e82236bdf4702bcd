//! What a project says of its game.

use std::path::Path;

use animscript::Compiler;

use super::failure::Outcome;

/// The compiler for the script at `path`.
pub fn compiler(_path: &Path) -> Outcome<Compiler> {
    Ok(Compiler::new())
}
