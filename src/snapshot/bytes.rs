//! The bytes of a save.
//!
//! | part | encoding |
//! |---|---|
//! | header | [`MAGIC`], the format version (u32), the length of the rest (u64) and its CRC-32 (u32), little-endian |
//! | body | `schema::Save`, in postcard's encoding |
//! | sections, in version 2 only | one or more `Section`s, in postcard's encoding and in order of tag |

use super::error::{Loaded, NEWEST_VERSION, SaveError, damaged, ensure, unreadable};
use super::schema::{Save, encode};
use super::sections::{self, Section};

const MAGIC: &[u8; 8] = b"ANIMSAVE";

/// A save says the oldest version that can hold it, so that the first release reads all that it can.
fn version_for(sections: &[Section]) -> u32 {
    if sections.is_empty() { 1 } else { NEWEST_VERSION }
}

pub(super) fn write(mut save: Save) -> Vec<u8> {
    let sections = sections::take_from(&mut save);
    with_header(version_for(&sections), &followed_by(encode(&save), &sections))
}

fn followed_by(mut body: Vec<u8>, sections: &[Section]) -> Vec<u8> {
    body.extend(sections.iter().flat_map(encode));
    body
}

#[cfg(not(target_family = "wasm"))]
fn crc32(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// The tables of `crc32fast` would add 16 kB to every download.
#[cfg(target_family = "wasm")]
fn crc32(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

pub(super) fn with_header(version: u32, rest: &[u8]) -> Vec<u8> {
    let (length, checksum) = (rest.len() as u64, crc32(rest));
    [MAGIC, &version.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), rest]
        .concat()
}

pub(super) fn read(bytes: &[u8]) -> Loaded<Save> {
    let (version, rest) = check_header(bytes)?;
    let (mut save, mut rest) = postcard::take_from_bytes(rest).map_err(unreadable)?;
    let mut sections = Vec::<Section>::new();
    while !rest.is_empty() {
        let (section, after) = postcard::take_from_bytes::<Section>(rest).map_err(unreadable)?;
        ensure(version == NEWEST_VERSION, "there are more bytes after its end")?;
        if !sections::is_known(section.tag) {
            return Err(SaveError::Newer { version, section: Some(section.tag) });
        }
        ensure(
            sections.last().is_none_or(|last| last.tag < section.tag),
            "its sections are out of order",
        )?;
        sections.push(section);
        rest = after;
    }
    ensure(version == version_for(&sections), "its sections are missing")?;
    sections::put_into(&mut save, &sections).map(|()| save)
}

/// The format version, and all that follows the header.
fn check_header(bytes: &[u8]) -> Loaded<(u32, &[u8])> {
    if bytes.is_empty() || !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return Err(SaveError::NotASave);
    }
    let cut = || SaveError::Cut { length: bytes.len() };
    let (version, rest) =
        bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut)?;
    let version = match u32::from_le_bytes(*version) {
        0 => return Err(damaged("there is no format version 0")),
        version @ 1..=NEWEST_VERSION => version,
        version => return Err(SaveError::Newer { version, section: None }),
    };
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (checksum, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    if (rest.len() as u64) < u64::from_le_bytes(*length) {
        return Err(cut());
    }
    ensure(rest.len() as u64 == u64::from_le_bytes(*length), "there are more bytes after its end")?;
    ensure(crc32(rest) == u32::from_le_bytes(*checksum), "its checksum does not match")?;
    Ok((version, rest))
}
