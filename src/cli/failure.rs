//! The ways in which a command ends badly.

use std::io;
use std::process::ExitCode;

use animscript::studio::text::printable;

use super::terminal::{ERROR, tell};

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A script has errors, which have been shown.
    Script,
    /// A wrong call, or a file that cannot be read or written.
    Call(String),
    /// Whoever read the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn report(&self) -> ExitCode {
        match self {
            Self::Script => ExitCode::from(1),
            Self::Call(cause) => {
                tell(format_args!("{ERROR}error:{ERROR:#} {}", printable(cause)));
                ExitCode::from(2)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

/// For standard output. Errors on files are worded where their paths are known.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Call(format!("cannot write the output: {error}")),
        }
    }
}

impl From<animscript::Error> for Failure {
    fn from(error: animscript::Error) -> Self {
        Self::Call(error.to_string())
    }
}

impl From<animscript::studio::Error> for Failure {
    fn from(error: animscript::studio::Error) -> Self {
        Self::Call(error.to_string())
    }
}
