//! Telling scripts from the animation clips of game engines, which end in `.anim` too.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use animscript::tools::is_unity_clip;

/// Enough for every header.
const HEAD_BYTES: u64 = 64;

/// The engine whose clip begins with these bytes.
pub fn engine_of(bytes: &[u8]) -> Option<&'static str> {
    if is_unity_clip(bytes) || is_unity_binary(bytes) {
        Some("Unity")
    } else {
        is_godot_binary(bytes).then_some("Godot")
    }
}

/// A regular file that cannot be read is no clip, so that whoever reads it next reports why.
pub fn is_at(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && engine_of(&head).is_some()
}

/// The header has no magic number. Its third big-endian word is the format's version, and Unity's
/// own version follows the header as text. Format 22 made the header longer.
fn is_unity_binary(bytes: &[u8]) -> bool {
    let header_length = match bytes.get(8..12) {
        Some([0, 0, 0, 9..22]) => 20,
        Some([0, 0, 0, 22..=u8::MAX]) => 48,
        _ => return false,
    };
    bytes.get(header_length).is_some_and(u8::is_ascii_digit)
}

/// A resource, plain or compressed: a magic number, and then a small number in four bytes.
fn is_godot_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'R', b'S', b'R' | b'C', b'C', _, 0, 0, ..])
}
