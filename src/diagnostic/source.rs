//! Source files and places in them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A run of bytes in one of a script's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: u32, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// A part of this span, counted in bytes from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        let start = self.start as usize;
        Self::new(self.file, start + bytes.start..start + bytes.end)
    }
}

/// A stable sort into source order. It sorts the places apart from the items, so that lists of all
/// types share the code of one sort.
pub(crate) fn sort_by_place<T, P: Into<Option<Span>>>(items: &mut [T], place: impl Fn(&T) -> P) {
    items.sort_by_cached_key(|item| -> Option<Span> { place(item).into() });
}

/// The text of a `.anim` or `.rhai` file.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub name: Arc<str>,
    pub text: Arc<str>,
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters come before each multiple of [`STRIDE`] bytes.
    milestones: OnceLock<Vec<usize>>,
}

const STRIDE: usize = 1024;

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}

impl SourceFile {
    pub fn new(name: &str, text: Arc<str>) -> Self {
        Self { name: name.into(), text, line_starts: OnceLock::new(), milestones: OnceLock::new() }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line that holds the byte at `offset`, counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line break.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts().get(line)?;
        let end = self.line_starts().get(line + 1).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// It takes no longer for a long line, on which a script can cause any number of errors.
    pub fn characters_in(&self, bytes: Range<usize>) -> usize {
        let count = |bytes: Range<usize>| {
            bytes.filter(|&offset| self.text.is_char_boundary(offset)).count()
        };
        if bytes.len() <= STRIDE {
            return count(bytes);
        }
        let milestones = self.milestones.get_or_init(|| {
            let strides = (0..=self.text.len()).step_by(STRIDE);
            let running = strides.scan(0, |sum, start| {
                Some(std::mem::replace(sum, *sum + count(start..start + STRIDE)))
            });
            running.collect()
        });
        let before = |end: usize| milestones[end / STRIDE] + count(end - end % STRIDE..end);
        before(bytes.end) - before(bytes.start)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
        })
    }
}
