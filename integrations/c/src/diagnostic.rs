//! Errors and warnings that point into a script.

use crate::lend::{ArrayOutput, Bump, Text, lend, record};
use crate::status::{Status, guard, last_diagnostics};

/// An error or a warning, with its place in the source. Later releases may add fields.
#[repr(C)]
pub struct Diagnostic {
    /// All in one line: `file:line:column: message`.
    summary: Text,
    /// The kind of fault, such as `unknown-ease`.
    code: Text,
    /// What is wrong.
    message: Text,
    /// How to put it right, or empty.
    help: Text,
    /// What is probably meant in place of the bytes at fault, if `has_replacement`.
    replacement: Text,
    /// The file's name, as given to the compiler or by the loader.
    file: Text,
    /// Counted from 1.
    line: usize,
    /// Counted in characters from 1.
    column: usize,
    /// The first byte of the file that is at fault.
    start: usize,
    /// The byte after the last that is at fault.
    end: usize,
    /// False for a warning.
    is_error: bool,
    has_replacement: bool,
}

impl Diagnostic {
    pub fn lent(arena: &Bump, diagnostic: &animscript::Diagnostic) -> *const Self {
        let text = |text: &str| Text::new(arena, text);
        let lent = Self {
            summary: text(&diagnostic.to_string()),
            code: text(diagnostic.code()),
            message: text(diagnostic.message()),
            help: diagnostic.help().map_or(Text::EMPTY, text),
            replacement: diagnostic.replacement().map_or(Text::EMPTY, text),
            file: text(diagnostic.file()),
            line: diagnostic.line(),
            column: diagnostic.column(),
            start: diagnostic.span().start,
            end: diagnostic.span().end,
            is_error: diagnostic.is_error(),
            has_replacement: diagnostic.replacement().is_some(),
        };
        record(arena, lent)
    }
}

/// The errors and warnings behind this thread's latest failure, in source order. There are none
/// unless a script was the cause.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_last_diagnostics(
    diagnostics: Option<&mut *const *const Diagnostic>,
    count: Option<&mut usize>,
) -> Status {
    guard(|| {
        let output = ArrayOutput::new(diagnostics, count, "diagnostics")?;
        let last = last_diagnostics();
        lend!(|arena| output.fill(arena, last.iter().map(|it| Diagnostic::lent(arena, it))))
    })
}
