//! Between byte offsets and the protocol's lines and columns.

use animscript::editor::File;
use gen_lsp_types::{Position, Range};

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    pub fn columns(self, text: &str) -> u32 {
        text.chars().map(|character| self.width(character)).sum::<usize>() as u32
    }

    /// A position that is past the end of its line or file, or inside a character, moves back.
    pub fn offset(self, file: &File, position: Position) -> usize {
        let Some(line) = file.line(position.line as usize) else { return file.text().len() };
        let mut columns = 0;
        let is_past = |character| {
            columns += self.width(character);
            columns > position.character as usize
        };
        file.text()[line.clone()].find(is_past).map_or(line.end, |length| line.start + length)
    }

    pub fn position(self, file: &File, offset: usize) -> Position {
        let offset = file.text().floor_char_boundary(offset);
        let line = file.line_of(offset);
        let bytes = file.line(line).unwrap_or_default();
        Position::new(line as u32, self.columns(&file.text()[bytes.start..offset.min(bytes.end)]))
    }

    pub fn range(self, file: &File, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(file, bytes.start), self.position(file, bytes.end))
    }

    pub fn bytes(self, file: &File, range: Range) -> std::ops::Range<usize> {
        let start = self.offset(file, range.start);
        start..self.offset(file, range.end).max(start)
    }
}
