//! The runtime's state as a whole: hot reload, snapshots and saves.

use std::ffi::c_void;

use crate::compiler::{Compiler, copy_of};
use crate::input::{array, required};
use crate::lend::lend;
use crate::objects::{self, Object};
use crate::runtime::{Runtime, give, with};
use crate::script::Script;
use crate::status::{Status, guard};

/// A runtime's state at one moment, in memory, for rolling back to.
pub struct Snapshot(animscript::Snapshot);

impl Object for Snapshot {
    const NOUN: &str = "snapshot";
}

/// Puts `script` in the place of every earlier script of the same name. A playback whose code is
/// unchanged goes on, one whose code has changed starts again, and one whose anim is gone stops.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_reload(runtime: *mut Runtime, script: *const Script) -> Status {
    with(runtime, |runtime| Ok(runtime.reload(&objects::get(script)?.0)?))
}

/// Copies the state. Events that are waiting are no part of it.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_snapshot(
    runtime: *const Runtime,
    snapshot: Option<&mut *mut Snapshot>,
) -> Status {
    give(runtime, snapshot, "snapshot", |runtime| Ok(objects::add(Snapshot(runtime.snapshot()))))
}

/// Frees a snapshot, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_snapshot_free(snapshot: *mut Snapshot) -> Status {
    guard(|| objects::remove(snapshot))
}

/// Goes back to a snapshot, of this runtime or another. The actors, playbacks and properties of
/// that moment are valid again, and every watched property is reported as changed.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_restore(runtime: *mut Runtime, snapshot: *const Snapshot) -> Status {
    with(runtime, |runtime| {
        runtime.restore(&objects::get(snapshot)?.0);
        Ok(())
    })
}

/// A hash of the state that is the same on every machine, and however time was cut into ticks.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_checksum(
    runtime: *const Runtime,
    checksum: Option<&mut u64>,
) -> Status {
    give(runtime, checksum, "checksum", |runtime| Ok(runtime.checksum()))
}

/// The state as bytes that every later release can load. They hold the scripts' sources too.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_save(
    runtime: *const Runtime,
    bytes: Option<&mut *const u8>,
    length: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let (bytes, length) = (required(bytes, "bytes")?, required(length, "length")?);
        let save = runtime.save();
        lend!(|arena| (*bytes, *length) = (arena.alloc_slice_copy(&save).as_ptr(), save.len()))
    })
}

/// Replaces the state with a saved one, as `animscript_restore` does. `compiler` has the functions
/// that the save's scripts call, and may be NULL if they call none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_load(
    runtime: *mut Runtime,
    compiler: *const Compiler,
    bytes: *const c_void,
    length: usize,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let save = unsafe { array(bytes.cast(), length, "bytes") }?;
        Ok(runtime.load_with(save, &copy_of(compiler)?)?)
    })
}
