//! What a game can ask of a compiled script.

use animscript::Anim;

use crate::diagnostic::Diagnostic;
use crate::input::{CText, required};
use crate::lend::{ArrayOutput, Text, lend};
use crate::objects::{self, Object};
use crate::status::{Outcome, Status, guard};

/// A compiled `.anim` file. It never changes, and serves any number of runtimes and threads.
pub struct Script(pub animscript::Script);

impl Object for Script {
    const NOUN: &str = "script";
}

/// The anim of this name, or for null the main one.
pub fn find_anim(script: *const Script, name: &CText) -> Outcome<Anim> {
    let Script(script) = &*objects::get(script)?;
    let anim = name.read_optional("anim")?.map_or_else(|| script.main(), |name| script.anim(name));
    anim.map_err(|unknown| {
        let help = unknown.help().map(|help| format!(": {help}")).unwrap_or_default();
        Status::NotFound.because(format!("{}: {}{help}", script.name(), unknown.message()))
    })
}

/// Lets go of a script, which may be NULL. What is running goes on.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_script_free(script: *mut Script) -> Status {
    guard(|| objects::remove(script))
}

/// What is legal in the script but probably wrong, in source order.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_script_warnings(
    script: *const Script,
    warnings: Option<&mut *const *const Diagnostic>,
    count: Option<&mut usize>,
) -> Status {
    guard(|| {
        let Script(script) = &*objects::get(script)?;
        let output = ArrayOutput::new(warnings, count, "warnings")?;
        let warnings = script.warnings().iter();
        lend!(|arena| output.fill(arena, warnings.map(|it| Diagnostic::lent(arena, it))))
    })
}

/// The names of the anims that the script declares or imports.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_script_anims(
    script: *const Script,
    names: Option<&mut *const Text>,
    count: Option<&mut usize>,
) -> Status {
    guard(|| {
        let Script(script) = &*objects::get(script)?;
        let output = ArrayOutput::new(names, count, "names")?;
        lend!(|arena| output.fill(arena, script.anims().map(|it| Text::new(arena, it.name()))))
    })
}

/// The name of the main anim, which is the top-level statements or else the file's only anim.
/// Wherever a function takes an `anim`, NULL means this one.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_script_main(script: *const Script, name: Option<&mut Text>) -> Status {
    guard(|| {
        let (anim, name) = (find_anim(script, &CText::NULL)?, required(name, "name")?);
        lend!(|arena| *name = Text::new(arena, anim.name()))
    })
}

/// The names of an anim's parameters, in order.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_script_parameters(
    script: *const Script,
    anim: CText,
    names: Option<&mut *const Text>,
    count: Option<&mut usize>,
) -> Status {
    guard(|| {
        let (anim, output) = (find_anim(script, &anim)?, ArrayOutput::new(names, count, "names")?);
        lend!(|arena| output.fill(arena, anim.parameters().map(|name| Text::new(arena, name))))
    })
}
