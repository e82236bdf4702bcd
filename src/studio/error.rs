//! Why a run cannot be made.

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A run was asked for that cannot be made. A script's own errors are records of its run instead.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

impl From<animscript::Error> for Error {
    fn from(error: animscript::Error) -> Self {
        Self(error.to_string())
    }
}
