//! Why a save is refused.

use crate::script::CompileError;

/// The format version of a save that has sections.
pub(super) const NEWEST_VERSION: u32 = 2;

/// Why a save was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    #[error("this is not an animscript save")]
    NotASave,
    /// A later release wrote the save.
    #[error("{}", describe_newer(*version, *section))]
    #[non_exhaustive]
    Newer {
        /// The save's format version.
        version: u32,
        /// The tag of a section that this release does not know, if that is the cause.
        section: Option<u32>,
    },
    /// The end of the save is missing.
    #[error("this save is cut short: it ends after {length} bytes")]
    #[non_exhaustive]
    Cut {
        /// How many bytes there are.
        length: usize,
    },
    /// The save was changed after it was written.
    #[error("this save is damaged: {0}")]
    Damaged(String),
    /// The save holds more than the runtime's [`Limits`](crate::Limits) allow.
    #[error("this save holds more than `Limits::{field}` allows")]
    #[non_exhaustive]
    Limit {
        /// The name of the limit.
        field: &'static str,
    },
    /// A script in the save does not compile, most likely for want of a function of the game's.
    #[error("a script in this save does not compile: {0}")]
    Script(CompileError),
}

pub(super) type Loaded<T> = Result<T, SaveError>;

pub(super) fn damaged(what: &str) -> SaveError {
    SaveError::Damaged(what.to_owned())
}

pub(super) fn ensure(holds: bool, what: &str) -> Loaded<()> {
    if holds { Ok(()) } else { Err(damaged(what)) }
}

pub(super) fn within(holds: bool, field: &'static str) -> Loaded<()> {
    if holds { Ok(()) } else { Err(SaveError::Limit { field }) }
}

fn describe_newer(version: u32, section: Option<u32>) -> String {
    match section {
        Some(tag) => {
            format!("this save holds state that only a later release can read, in section {tag}")
        }
        None => format!(
            "this save is of format version {version}, and this release reads up to version {NEWEST_VERSION}"
        ),
    }
}

pub(super) fn unreadable(error: postcard::Error) -> SaveError {
    SaveError::Damaged(error.to_string())
}
