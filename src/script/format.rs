//! The formatter's public face.

use super::CompileError;
use super::compiler::{check_size, text_of};
use crate::diagnostic::Encoding;
use crate::limits::Limits;

/// Lays a script out in the one style, as `animscript fmt` does. `name` is for errors.
///
/// Comments, Rhai, a byte order mark and the kind of line break are kept. No imports are followed
/// and no names looked up, so the only errors are those of syntax, and a source that is larger than
/// the default `Limits::source_size`.
///
/// ```
/// let tidy = animscript::format("hop.anim", "TWEEN y by-4   over 0.2;")?;
/// assert_eq!(tidy, "tween y by -4 over 0.2\n");
/// # Ok::<(), animscript::CompileError>(())
/// ```
pub fn format(name: &str, source: &str) -> Result<String, CompileError> {
    check_size(name, source.len(), &Limits::default())?;
    crate::format::format(source).map_err(|problems| CompileError::in_file(name, source, problems))
}

/// [`format()`] for a script as it was saved, in UTF-8 or UTF-16. The result has the same encoding.
pub fn format_bytes(name: &str, bytes: &[u8]) -> Result<Vec<u8>, CompileError> {
    Ok(Encoding::of(bytes).encode(format(name, &text_of(name, bytes, &Limits::default())?)?))
}
