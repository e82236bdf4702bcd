//! Calling the game: its functions and its loader.

use std::ffi::c_void;
use std::io;
use std::sync::{Mutex, PoisonError};

use animscript::LoadedFile;

use crate::input::{CText, array, required};
use crate::lend::{Bump, Text};
use crate::objects::{self, Object};
use crate::status::{Outcome, Status, guard};
use crate::value::{List, Value};

/// A function of the game's. It gives nothing, unless it calls `animscript_reply_value` or
/// `animscript_reply_error`. What it is passed lasts until it returns.
///
/// It runs inside a call on a runtime, which refuses all others meanwhile. Like every callback, it
/// must not throw or `longjmp` out.
pub type Function = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        args: *const Value,
        count: usize,
        reply: *mut Reply,
    ),
>;

/// Finds what `import "path"` means in the file that is named `importer`. There is no such file,
/// unless it calls `animscript_reply_file` or `animscript_reply_error`.
pub type Loader = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        importer: *const Text,
        path: *const Text,
        reply: *mut Reply,
    ),
>;

/// Called once, when a callback will never be called again, on the thread that let go of it last.
pub type Release = Option<unsafe extern "C" fn(user_data: *mut c_void)>;

/// What the game wants passed to a callback, which is released when this is dropped.
pub struct UserData {
    pub pointer: *mut c_void,
    pub release: Release,
}

// SAFETY: The header says that callbacks run on whichever threads the game calls from.
unsafe impl Send for UserData {}
// SAFETY: As above.
unsafe impl Sync for UserData {}

impl Drop for UserData {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: The game gave these two together.
            unsafe { release(self.pointer) };
        }
    }
}

impl UserData {
    pub fn call(
        &self,
        function: Function,
        args: &[animscript::Value],
    ) -> Result<Option<animscript::Value>, String> {
        let arena = Bump::new();
        let List { items, count } = List::new(&arena, args);
        // SAFETY: The game gave the function along with this data.
        let call = |reply| function.map(|it| unsafe { it(self.pointer, items, count, reply) });
        match ask(Asker::Function, call) {
            Some(Answer::Value(value)) => Ok(Some(value)),
            Some(Answer::Error(message)) => Err(message),
            _ => Ok(None),
        }
    }

    pub fn load(&self, loader: Loader, importer: &str, path: &str) -> io::Result<LoadedFile> {
        let arena = Bump::new();
        let (importer, path) = (Text::new(&arena, importer), Text::new(&arena, path));
        // SAFETY: The game gave the loader along with this data.
        let call = |reply| loader.map(|it| unsafe { it(self.pointer, &importer, &path, reply) });
        match ask(Asker::Loader, call) {
            Some(Answer::File(file)) => Ok(file),
            Some(Answer::Error(message)) => Err(io::Error::other(message)),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// Where a callback leaves its answer, of which the last counts. It is stale once that returns.
pub struct Reply {
    asker: Asker,
    answer: Mutex<Option<Answer>>,
}

impl Object for Reply {
    const NOUN: &str = "reply";
}

#[derive(PartialEq)]
enum Asker {
    Function,
    Loader,
}

enum Answer {
    Value(animscript::Value),
    File(LoadedFile),
    Error(String),
}

fn ask<T>(asker: Asker, callback: impl FnOnce(*mut Reply) -> T) -> Option<Answer> {
    let handle = objects::add(Reply { asker, answer: Mutex::new(None) });
    callback(handle);
    let reply = objects::get(handle).ok()?;
    objects::remove(handle).ok()?;
    reply.answer.lock().unwrap_or_else(PoisonError::into_inner).take()
}

fn answer(reply: *mut Reply, answer: Answer) -> Outcome {
    let reply = objects::get(reply)?;
    match (&reply.asker, &answer) {
        (Asker::Function, Answer::File(_)) => {
            Err(Status::Invalid.because("a function replies with a value, not a file"))
        }
        (Asker::Loader, Answer::Value(_)) => {
            Err(Status::Invalid.because("a loader replies with a file, not a value"))
        }
        _ => {
            *reply.answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
            Ok(())
        }
    }
}

/// Gives a function's result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_reply_value(
    reply: *mut Reply,
    value: Option<&Value>,
) -> Status {
    // SAFETY: The header's rules.
    guard(|| answer(reply, Answer::Value(unsafe { required(value, "value")?.read() }?)))
}

/// Gives the file that a loader has found. `name` shows in diagnostics and identifies the file:
/// give the same one whichever path led to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_reply_file(
    reply: *mut Reply,
    name: CText,
    bytes: *const c_void,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: The header's rules.
        let bytes = unsafe { array(bytes.cast::<u8>(), length, "bytes") }?;
        answer(reply, Answer::File(LoadedFile::new(name.read("name")?, bytes)))
    })
}

/// Fails a function or a loader. The message is reported at the call or the import in the script.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_reply_error(reply: *mut Reply, message: CText) -> Status {
    guard(|| answer(reply, Answer::Error(message.read("message")?.to_owned())))
}
