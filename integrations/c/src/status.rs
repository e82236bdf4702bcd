//! The edge of the library, where errors and panics become statuses.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use animscript::{CompileError, Diagnostic, Error, SaveError};

/// How a call went. Anything but 0 is a failure.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It worked.
    Ok = 0,
    /// A pointer is NULL.
    NullPointer = 1,
    /// A handle's object is gone, or it never was a handle of this type.
    StaleHandle = 2,
    /// A text is not UTF-8.
    BadUtf8 = 3,
    /// An argument is out of range, not finite, no value of its enum, or one too many or too few.
    Invalid = 4,
    /// A property is of another type than the call needs.
    WrongType = 5,
    /// A name means nothing.
    NotFound = 6,
    /// A script does not compile, or something in it is in the way. There are diagnostics.
    Script = 7,
    /// A save cannot be loaded.
    BadSave = 8,
    /// The runtime is in another call: that of a function of the game's, or another thread's.
    Busy = 9,
    /// The library has a bug. If a runtime was in use, it can now only be freed.
    Internal = 10,
}

#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: CString,
    diagnostics: Vec<Diagnostic>,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Status {
    #[cold]
    pub fn because(self, message: impl ToString) -> Failure {
        let message = CString::new(message.to_string().replace('\0', "\\0")).unwrap_or_default();
        Failure { status: self, message, diagnostics: Vec::new() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, diagnostics) = match &error {
            Error::StaleActor | Error::StaleProperty | Error::StalePlayback => {
                (Status::StaleHandle, &[][..])
            }
            Error::WrongType(_) => (Status::WrongType, &[][..]),
            Error::NotFound(_) => (Status::NotFound, &[][..]),
            Error::Script(diagnostic) => (Status::Script, std::slice::from_ref(diagnostic)),
            Error::Compile(error) => (Status::Script, error.diagnostics()),
            Error::Save(SaveError::Script(error)) => (Status::BadSave, error.diagnostics()),
            Error::Save(_) => (Status::BadSave, &[][..]),
            _ => (Status::Invalid, &[][..]),
        };
        Self { diagnostics: diagnostics.to_vec(), ..status.because(&error) }
    }
}

impl From<CompileError> for Failure {
    fn from(error: CompileError) -> Self {
        Error::from(error).into()
    }
}

thread_local!(static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) });

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Outcome) -> Status {
    // What a panic leaves half done is behind a mutex, which it poisons.
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => explain(&*panic),
    };
    let status = failure.status;
    // The destructors of C++ globals run after the thread's storage has gone.
    let _ = LAST.try_with(|last| last.replace(Some(failure)));
    status
}

fn explain(panic: &(dyn Any + Send)) -> Failure {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    let what = panic.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message");
    Status::Internal.because(format!("this is a bug in animscript: {what}"))
}

fn read_last<T>(read: impl FnOnce(&Failure) -> T) -> Option<T> {
    LAST.try_with(|last| last.borrow().as_ref().map(read)).ok().flatten()
}

pub fn last_diagnostics() -> Vec<Diagnostic> {
    read_last(|failure| failure.diagnostics.clone()).unwrap_or_default()
}

/// What was wrong with this thread's latest call that failed, or "" if none has. It lasts until
/// the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_last_error() -> *const c_char {
    read_last(|failure| failure.message.as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let message = || read_last(|failure| failure.message.clone()).unwrap();
        assert_eq!(guard(|| panic!("plain")), Status::Internal);
        assert_eq!(message(), c"this is a bug in animscript: plain");
        assert_eq!(guard(|| panic!("with {}", '\0')), Status::Internal);
        assert_eq!(message(), c"this is a bug in animscript: with \\0");
    }
}
