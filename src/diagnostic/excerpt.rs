//! The few lines of source that a diagnostic shows.
//!
//! miette counts columns in bytes, never shortens a line, panics on a label past column 65,535
//! and prints control characters as they are. So it is handed this in place of the file.

use std::ops::Range;
use std::sync::Arc;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::source::SourceFile;
use super::suggest::{printable, visible};

/// How many characters of a line are shown before the place at fault, and from it on.
const WINDOW: usize = 80;

pub(super) struct Excerpt {
    pub file: Arc<str>,
    pub shown_file: String,
    pub line: usize,
    pub column: usize,
    /// The bytes of `text` to underline.
    pub marked: Range<usize>,
    text: String,
    first_line: usize,
}

impl Excerpt {
    pub fn new(file: &SourceFile, span: Range<usize>) -> Self {
        let line = file.line_of(span.start);
        let bytes = file.line(line).unwrap_or_default();
        let start = file.text.floor_char_boundary(span.start.clamp(bytes.start, bytes.end));
        let end = file.text.floor_char_boundary(span.end.clamp(start, bytes.end));
        let before = &file.text[bytes.start..start];
        let before = before.strip_prefix('\u{feff}').unwrap_or(before);
        let neighbour = |line: Option<usize>| {
            let text = head(&file.text[file.line(line?)?]);
            (!text.trim().is_empty()).then(|| text + "\n")
        };

        let mut text = neighbour(line.checked_sub(1)).unwrap_or_default();
        let first_line = line - usize::from(!text.is_empty());
        text += &tail(before);
        let marked_start = text.len();
        text += &head(&file.text[start..end]);
        let marked_end = text.len();
        text += &head(&file.text[end..bytes.end]);
        // An empty label shows only if there is a character under it.
        text += if marked_start == text.len() { " \n" } else { "\n" };
        text += &neighbour(Some(line + 1)).unwrap_or_default();
        Self {
            file: file.name.clone(),
            shown_file: printable(&file.name),
            line,
            column: file.characters_in(start - before.len()..start),
            marked: marked_start..marked_end,
            text,
            first_line,
        }
    }
}

fn head(text: &str) -> String {
    let mut characters = text.chars().map(visible);
    let mut shown: String = characters.by_ref().take(WINDOW).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}

fn tail(text: &str) -> String {
    match text.char_indices().nth_back(WINDOW - 1) {
        Some((start, _)) if start > 0 => format!("…{}", head(&text[start..])),
        _ => head(text),
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // Renderers ask without context for the position in their header.
        let (bytes, line, column) = match lines_before {
            0 => (self.marked.clone(), self.line, self.column),
            _ => (0..self.text.len(), self.first_line, 0),
        };
        let shown = &self.text[bytes.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            self.shown_file.clone(),
            shown.as_bytes(),
            bytes.into(),
            line,
            column,
            shown.lines().count(),
        )))
    }
}
