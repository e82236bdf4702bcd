//! Compiling, with the game's loader and functions.

use std::ffi::{c_char, c_void};
use std::io;
use std::sync::{Mutex, PoisonError};

use animscript::UntypedFunction;

use crate::callback::{Function, Loader, Release, UserData};
use crate::input::{CText, array, required};
use crate::objects::{self, Object};
use crate::script::Script;
use crate::status::{Outcome, Status, guard};

/// Compiles scripts that import files or call the game's functions.
pub struct Compiler(Mutex<animscript::Compiler>, Mutex<animscript::Limits>);

impl Object for Compiler {
    const NOUN: &str = "compiler";
}

/// A copy of the compiler, so that no lock is held while the game's loader runs. Null gives a
/// plain one.
pub fn copy_of(compiler: *const Compiler) -> Outcome<animscript::Compiler> {
    if compiler.is_null() {
        return Ok(plain());
    }
    Ok(objects::get(compiler)?.0.lock().unwrap_or_else(PoisonError::into_inner).clone())
}

/// Without a loader, the library's advice would be in Rust.
fn plain() -> animscript::Compiler {
    let no_loader = |_: &str, _: &str| Err(io::Error::other("the compiler was given no loader"));
    animscript::Compiler::new().loader(no_loader)
}

fn amend(
    compiler: *mut Compiler,
    change: impl FnOnce(animscript::Compiler) -> animscript::Compiler,
) -> Outcome {
    let compiler = objects::get(compiler)?;
    let mut current = compiler.0.lock().unwrap_or_else(PoisonError::into_inner);
    let _old = current.clone();
    *current = change(std::mem::take(&mut current));
    // Dropping the old one may call the game's `release`, which must find the lock free.
    drop(current);
    Ok(())
}

pub fn change_limits(
    compiler: *mut Compiler,
    change: impl FnOnce(&mut animscript::Limits) -> Outcome,
) -> Outcome {
    let object = objects::get(compiler)?;
    let mut limits = object.1.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut limits)?;
    amend(compiler, |compiler| compiler.limits(limits.clone()))
}

/// Makes a compiler with no loader and no functions.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_compiler_new(compiler: Option<&mut *mut Compiler>) -> Status {
    guard(|| {
        let output = required(compiler, "compiler")?;
        *output = objects::add(Compiler(Mutex::new(plain()), Mutex::default()));
        Ok(())
    })
}

/// Lets go of a compiler, which may be NULL. Its scripts keep their functions.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_compiler_free(compiler: *mut Compiler) -> Status {
    guard(|| objects::remove(compiler))
}

/// Says where imported files come from. The library opens none by itself.
///
/// `user_data` and `release` may be NULL. `release` is called even if this fails.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_compiler_set_loader(
    compiler: *mut Compiler,
    loader: Loader,
    user_data: *mut c_void,
    release: Release,
) -> Status {
    guard(|| {
        let data = UserData { pointer: user_data, release };
        required(loader, "loader")?;
        let load = move |importer: &str, path: &str| data.load(loader, importer, path);
        amend(compiler, |compiler| compiler.loader(load))
    })
}

/// Lets the scripts that are compiled from now on call `function` with `arity` arguments, up to
/// 255. It replaces any of the same name and arity.
///
/// `user_data` and `release` may be NULL. `release` is called even if this fails.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_compiler_add_function(
    compiler: *mut Compiler,
    name: CText,
    arity: u32,
    function: Function,
    user_data: *mut c_void,
    release: Release,
) -> Status {
    guard(|| {
        let data = UserData { pointer: user_data, release };
        let name = name.read("name")?;
        required(function, "function")?;
        let arity = u8::try_from(arity).map_err(|_| {
            Status::Invalid
                .because(format!("`{name}` cannot have {arity} arguments, only up to 255"))
        })?;
        let call = UntypedFunction::new(arity, move |_, args| data.call(function, args));
        amend(compiler, |compiler| compiler.function(name, call))
    })
}

/// Compiles `length` bytes of source. `name` is what diagnostics, the loader and
/// `animscript_reload` know the file by. `compiler` may be NULL for a script that stands alone.
///
/// The source is UTF-8 or UTF-16, as it was saved. If it is at fault, its encoding included,
/// `animscript_last_diagnostics` has all that is wrong with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_compile(
    compiler: *const Compiler,
    name: CText,
    source: *const c_char,
    length: usize,
    script: Option<&mut *mut Script>,
) -> Status {
    guard(|| {
        let (name, output) = (name.read("name")?, required(script, "script")?);
        // SAFETY: The header's rules.
        let source = unsafe { array(source.cast::<u8>(), length, "source") }?;
        *output = objects::add(Script(copy_of(compiler)?.compile_bytes(name, source)?));
        Ok(())
    })
}
