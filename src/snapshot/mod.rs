//! Saves and checksums.
//!
//! A save is a header and then `schema::Save` in postcard's encoding. The header is the eight
//! bytes of [`MAGIC`], the format version (u32), the length of the rest (u64) and its CRC-32 (u32),
//! all little-endian.

mod data;
mod decode;
mod decode_chains;
mod encode;
mod encode_chains;
mod schema;
#[cfg(test)]
mod tests;

use crate::limits::Limits;
use crate::script::{CompileError, Compiler};
use crate::world::{Library, View, World};

const MAGIC: &[u8; 8] = b"ANIMSAVE";
const VERSION: u32 = 1;

/// Why a save was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    #[error("this is not an animscript save")]
    NotASave,
    /// A later release wrote it.
    #[error(
        "this save is of format version {version}, and this release reads up to version {VERSION}"
    )]
    #[non_exhaustive]
    Newer {
        /// The save's format version.
        version: u32,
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
    /// The save holds more than the runtime's [`Limits`] allow.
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

type Loaded<T> = Result<T, SaveError>;

fn damaged(what: &str) -> SaveError {
    SaveError::Damaged(what.to_owned())
}

fn ensure(holds: bool, what: &str) -> Loaded<()> {
    if holds { Ok(()) } else { Err(damaged(what)) }
}

fn within(holds: bool, field: &'static str) -> Loaded<()> {
    if holds { Ok(()) } else { Err(SaveError::Limit { field }) }
}

fn to_bytes(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("the schema has only sequences of known length")
}

pub(crate) fn save(view: View<'_>) -> Vec<u8> {
    let body = to_bytes(&encode::whole(view));
    let (length, checksum) = (body.len() as u64, crc32fast::hash(&body));
    [MAGIC, &VERSION.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), &body]
        .concat()
}

pub(crate) fn load(bytes: &[u8], compiler: &Compiler, limits: &Limits) -> Loaded<(World, Library)> {
    if bytes.is_empty() || !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return Err(SaveError::NotASave);
    }
    let cut = || SaveError::Cut { length: bytes.len() };
    let (version, rest) =
        bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut)?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(damaged("there is no format version 0")),
        version => return Err(SaveError::Newer { version }),
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(cut)?;
    if (body.len() as u64) < u64::from_le_bytes(*length) {
        return Err(cut());
    }
    ensure(body.len() as u64 == u64::from_le_bytes(*length), "there are more bytes after its end")?;
    ensure(crc32fast::hash(body) == u32::from_le_bytes(*checksum), "its checksum does not match")?;
    decode::whole(
        &postcard::from_bytes(body).map_err(|error| damaged(&error.to_string()))?,
        compiler,
        limits,
    )
}

/// FNV-1a over the saved state. Peers compare it, so it must not follow a dependency's hash.
pub(crate) fn checksum(view: View<'_>) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    to_bytes(&encode::state(view)).iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
