//! Lets the `animscript` command read its own files as the compiler reads scripts. This is no part
//! of the public API, and may change in any release.

use crate::diagnostic;

/// The text of a file without its byte order mark, or why it cannot be read.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    match diagnostic::decode(bytes) {
        Ok(text) => Ok(text.strip_prefix('\u{feff}').unwrap_or(&text).to_owned()),
        Err(fault) => Err(format!("it {}; save it with the encoding UTF-8", fault.cause)),
    }
}
