//! A piece of Rhai source, and the way back from Rhai's positions to the bytes of its file.

use std::iter::Peekable;
use std::ops::Range;
use std::str::Chars;

use rhai::{InputStream, Position, Token, TokenizeState};

use crate::diagnostic::{Code, Fallible, Problem, Span};

/// Rhai counts lines and columns in 16 bits.
const MAX_LINES: usize = u16::MAX as usize;
/// Longer lines are broken up, early enough that the statement in progress fits too.
const LONG_LINE: usize = 16_384;
/// Rhai's parser compares each name with the variables, parameters or keys before it.
const MAX_NAMES: usize = 8_192;

pub(super) struct Block {
    text: String,
    span: Span,
    /// Where each line that Rhai sees begins in `text`.
    line_starts: Vec<usize>,
    /// For each edit, where its text is in `text`, and where what it replaced ends in `span`.
    edited: Vec<(Range<usize>, usize)>,
}

/// Puts `text` in place of some bytes of a block.
pub(super) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Block {
    pub fn new(text: &str, span: Span) -> Fallible<Self> {
        let unmarked = text.trim_start_matches('\u{feff}');
        let span = span.part(text.len() - unmarked.len()..text.len());
        // Only a line feed ends a line in Rhai. Both replacements keep every offset.
        let text = unmarked.split("\r\n").map(|part| part.replace('\r', "\n"));
        let text = text.collect::<Vec<_>>().join("\r\n");

        if text.len() > MAX_NAMES && count_names(&text) > MAX_NAMES {
            let message = format!("this Rhai has more than {MAX_NAMES} names and texts");
            return Err(Problem::new(Code::Limit, message).at(span).help("split it up"));
        }
        Self::with_lines(text, span, Vec::new())
    }

    /// The block with `edits`, which are in order. Its positions still lead to the file's bytes.
    pub fn edited(&self, edits: Vec<Edit>) -> Fallible<Self> {
        let (mut text, mut edited, mut copied) = (String::new(), Vec::new(), 0);
        for edit in edits {
            text += &self.text[copied..edit.range.start];
            copied = edit.range.end;
            edited.push((text.len()..text.len() + edit.text.len(), copied));
            text += &edit.text;
        }
        text += &self.text[copied..];
        Self::with_lines(text, self.span, edited)
    }

    fn with_lines(text: String, span: Span, edited: Vec<(Range<usize>, usize)>) -> Fallible<Self> {
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        if text.lines().any(|line| line.len() > LONG_LINE) {
            line_starts.extend(safe_breaks(&text));
            line_starts.sort_unstable();
        }
        if line_starts.len() > MAX_LINES {
            let message = format!("this Rhai has more than {MAX_LINES} lines");
            return Err(Problem::new(Code::Limit, message).at(span).help("split it up"));
        }
        Ok(Self { text, span, line_starts, edited })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text to give to Rhai.
    pub fn source(&self) -> String {
        let mut source = String::with_capacity(self.text.len());
        for line in 0..self.line_starts.len() {
            if line > 0 && !source.ends_with('\n') {
                source.push('\n');
            }
            source += self.line(line);
        }
        source
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// The bytes of the longest text that is written out in it.
    pub fn longest_text(&self) -> usize {
        let length = |(token, _)| match token {
            Token::StringConstant(text) | Token::InterpolatedString(text) => text.len(),
            _ => 0,
        };
        tokens(&self.text).map(length).max().unwrap_or(0)
    }

    /// The whole block, without the blanks around it.
    pub fn span(&self) -> Span {
        let end = self.text.trim_end().len();
        self.part(end - self.text.trim().len()..end)
    }

    /// The word, text or symbol at `position`, or the last one if the block has ended there.
    pub fn locate(&self, position: Position) -> Span {
        let line = position.line().map(|line| line - 1);
        let Some(line) = line.filter(|&line| line < self.line_starts.len()) else {
            return self.span();
        };
        let before = self.line(line).chars().take(position.position().unwrap_or(1) - 1);
        let start = self.line_starts[line] + before.map(char::len_utf8).sum::<usize>();
        let code = self.text.trim_end();
        let start = start.min(code.floor_char_boundary(code.len().saturating_sub(1)));
        // What an edit has added stands for the token after it.
        let start =
            self.edited.iter().fold(start, |start, (edit, _)| match edit.contains(&start) {
                true => self.text.len() - self.text[edit.end..].trim_start().len(),
                false => start,
            });
        self.part(start..start + token_length(&self.text[start..]))
    }

    /// Where some bytes of `text` are in the file.
    fn part(&self, bytes: Range<usize>) -> Span {
        let as_written = |offset: usize| {
            let passed = self.edited.partition_point(|(edit, _)| edit.start <= offset);
            let latest = self.edited[..passed].last();
            latest.map_or(offset, |(edit, end)| end + offset.saturating_sub(edit.end))
        };
        self.span.part(as_written(bytes.start)..as_written(bytes.end))
    }

    fn line(&self, line: usize) -> &str {
        let end = self.line_starts.get(line + 1).copied().unwrap_or(self.text.len());
        &self.text[self.line_starts[line]..end]
    }
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn token_length(text: &str) -> usize {
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let is_operator = |character| "+-*/%=!<>&|^".contains(character);
    match text.chars().next() {
        None => 0,
        Some('"') => text[1..].find(['"', '\r', '\n']).map_or(1, |end| end + 2),
        Some(first) if is_word_character(first) => run(is_word_character),
        Some(first) if is_operator(first) => run(is_operator),
        Some(first) => first.len_utf8(),
    }
}

fn count_names(text: &str) -> usize {
    tokens(text)
        .filter(|(token, _)| {
            matches!(token, Token::Identifier(_) | Token::StringConstant(_) | Token::Reserved(_))
        })
        .count()
}

/// Offsets, about [`LONG_LINE`] apart, at which a line break changes nothing.
fn safe_breaks(text: &str) -> Vec<usize> {
    let mut breaks = Vec::new();
    for (token, end) in tokens(text) {
        if matches!(token, Token::SemiColon | Token::Comma)
            && end > breaks.last().unwrap_or(&0) + LONG_LINE
        {
            breaks.push(end);
        }
    }
    breaks
}

/// Each token up to the first fault, with the offset at which it ends.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, usize)> {
    let mut input = Input { characters: text.chars().peekable(), put_back: None, offset: 0 };
    let mut state = TokenizeState::default();
    let mut position = Position::START;
    // For each open brace, whether it began an interpolation in a backtick string.
    let mut braces = Vec::new();
    let mut interpolating = false;
    std::iter::from_fn(move || {
        let (token, _) = rhai::get_next_token(&mut input, &mut state, &mut position);
        match token {
            Token::EOF | Token::LexError(_) => return None,
            Token::InterpolatedString(_) => interpolating = true,
            Token::LeftBrace | Token::MapStart => braces.push(std::mem::take(&mut interpolating)),
            Token::RightBrace if braces.pop() == Some(true) => {
                state.is_within_text_terminated_by = Some("`".into());
            }
            _ => {}
        }
        Some((token, input.offset))
    })
}

/// Feeds Rhai's tokenizer, and knows how far it has read.
struct Input<'a> {
    characters: Peekable<Chars<'a>>,
    put_back: Option<char>,
    offset: usize,
}

impl InputStream for Input<'_> {
    fn unget(&mut self, character: char) {
        self.offset -= character.len_utf8();
        self.put_back = Some(character);
    }

    fn get_next(&mut self) -> Option<char> {
        let character = self.put_back.take().or_else(|| self.characters.next())?;
        self.offset += character.len_utf8();
        Some(character)
    }

    fn peek_next(&mut self) -> Option<char> {
        self.put_back.or_else(|| self.characters.peek().copied())
    }
}
