//! From a path to an anim.

use std::path::Path;

use animscript::{Anim, CompileError, Script};

use super::failure::{Failure, Outcome};
use super::files::{self, DiskLoader};
use super::{project, report};

/// Fails only if the file cannot be read.
pub fn compile(path: &Path, loader: DiskLoader) -> Outcome<Result<Script, CompileError>> {
    let name = files::name_of(path);
    let bytes = files::read(path)?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let cause = if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            "it is UTF-16".to_owned()
        } else {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line} is in another encoding")
        };
        Failure::Call(format!("cannot read {name}: {cause}; save it as UTF-8"))
    })?;
    Ok(project::compiler(path)?.loader(loader).compile(&name, text))
}

/// Compiles the script, and shows its errors and warnings.
pub fn script(path: &Path) -> Outcome<Script> {
    let script = compile(path, DiskLoader::new(path))?.map_err(|error| {
        error.diagnostics().iter().for_each(report::show);
        Failure::Script
    })?;
    script.warnings().iter().for_each(report::show);
    Ok(script)
}

/// The anim that `--anim` names, or else the script's main one.
pub fn anim(script: &Script, name: Option<&str>) -> Outcome<Anim> {
    name.map_or_else(|| script.main(), |name| script.anim(name)).map_err(|diagnostic| {
        let help = diagnostic.help().map(|help| format!("; {help}")).unwrap_or_default();
        Failure::Call(format!("--anim: {}{help}", diagnostic.message()))
    })
}
