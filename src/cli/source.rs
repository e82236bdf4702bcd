//! From a path to a script.

use std::path::Path;

use animscript::{CompileError, Script};

use super::failure::{Failure, Outcome};
use super::files::{self, DiskLoader};
use super::{project, report};

/// Fails only if the file cannot be read.
pub fn compile(path: &Path, loader: DiskLoader) -> Outcome<Result<Script, CompileError>> {
    let bytes = files::read_script(path)?;
    project::watch(path, &loader.watchlist);
    Ok(project::compiler(path)?.loader(loader).compile_bytes(&files::name_of(path), &bytes))
}

/// Compiles the script, and shows its errors and warnings.
pub fn script(path: &Path, loader: DiskLoader) -> Outcome<Script> {
    let script = compile(path, loader)?.map_err(|error| {
        error.diagnostics().iter().for_each(report::show);
        Failure::Script
    })?;
    script.warnings().iter().for_each(report::show);
    Ok(script)
}
