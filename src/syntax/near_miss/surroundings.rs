//! The place of an error, and the text on both sides.

use std::ops::Range;

use crate::diagnostic::{Code, Problem, Span};
use crate::syntax::grammar::Rule;

#[derive(Clone, Copy)]
pub(in crate::syntax) struct Surroundings<'s> {
    pub text: &'s str,
    pub file: u32,
    pub offset: usize,
    pub before: &'s str,
    /// From the token at fault to the end of the file.
    pub rest: &'s str,
    /// A word or one character, and empty where the statement ends.
    pub token: &'s str,
    /// The kind of statement.
    pub context: Rule,
}

impl<'s> Surroundings<'s> {
    pub fn new(text: &'s str, file: u32, offset: usize, context: Rule) -> Self {
        let rest = text[offset..].trim_start_matches(is_blank);
        let offset = text.len() - rest.len();
        let word = leading(rest, is_word_character).len();
        let length = if ends_statement(rest) { 0 } else { word.max(rest.ceil_char_boundary(1)) };
        Self { text, file, offset, before: &text[..offset], rest, token: &rest[..length], context }
    }

    /// A problem with the token.
    pub fn problem(&self, code: Code, message: impl AsRef<str>) -> Problem {
        Problem::new(code, message).at(self.span(0, self.token.len()))
    }

    /// A syntax error from `back` bytes before the token's start to `on` bytes after that.
    pub fn around(&self, back: usize, on: usize, message: impl AsRef<str>) -> Problem {
        Problem::new(Code::Syntax, message).at(self.span(back, on))
    }

    pub fn span(&self, back: usize, on: usize) -> Span {
        self.bytes(self.offset - back..self.offset + on)
    }

    pub fn bytes(&self, bytes: Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    /// The word or character before the token, and its place.
    pub fn previous(&self) -> (&'s str, Span) {
        let before = self.before.trim_end();
        let word = before.trim_end_matches(is_word_character).len();
        let start = word.min(before.floor_char_boundary(before.len().saturating_sub(1)));
        (&before[start..], self.bytes(start..before.len()))
    }

    /// What is before [`Self::previous`], without the space between them.
    pub fn earlier(&self) -> &'s str {
        self.before[..self.previous().1.start as usize].trim_end()
    }

    /// How many bytes of space there are before the token, on its line.
    pub fn space_before(&self) -> usize {
        trailing(self.before, is_blank).len()
    }

    pub fn following(&self) -> &'s str {
        self.rest[self.token.len()..].trim_start_matches(is_blank)
    }

    /// From the token to where the statement seems to end.
    pub fn statement(&self) -> &'s str {
        let end = self.rest.char_indices().find(|&(at, _)| ends_statement(&self.rest[at..]));
        end.map_or(self.rest, |(end, _)| &self.rest[..end]).trim_end()
    }

    pub fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.token))
    }

    pub fn translated(&self, table: &[(&[&str], &'static str)]) -> Option<&'static str> {
        table.iter().find(|(foreign, _)| self.is(foreign)).map(|&(_, native)| native)
    }
}

pub(super) fn leading(text: &str, is_wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(is_wanted).len()]
}

pub(super) fn trailing(text: &str, is_wanted: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(is_wanted).len()..]
}

pub(super) fn ends_statement(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\n', '\r', ';', '}']) || rest.starts_with("//")
}

pub(crate) fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

pub(super) fn is_path_character(character: char) -> bool {
    is_word_character(character) || matches!(character, '.' | '[' | ']')
}

/// The grammar takes only `\n` and `\r` for line breaks, and none of Unicode's for space.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        && !matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
