//! The words and symbols of any text, however unfinished.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    Number,
    Color,
    Text,
    Comment,
    LineBreak,
    /// What is between the braces of a hook or of `rhai`.
    Rhai,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text) && self.class != Class::Rhai
    }

    /// Whether what is typed at `offset` becomes a part of the token.
    pub fn takes(&self, offset: usize) -> bool {
        let is_closed = match self.class {
            Class::Text => self.text.len() > 1 && self.text.ends_with('"'),
            Class::Comment => self.text.starts_with("/*") && self.text.ends_with("*/"),
            Class::LineBreak | Class::Symbol => true,
            Class::Rhai => return (self.start..=self.range().end).contains(&offset),
            Class::Word | Class::Number | Class::Color => false,
        };
        self.start < offset && offset < self.range().end + usize::from(!is_closed)
    }
}

/// Close to Unicode's `XID_CONTINUE`: with the combining marks, and without space or punctuation.
pub(super) fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric() || matches!(character, '\u{300}'..='\u{36f}')
}

/// `rhai` holds the places of the blocks of Rhai, in order.
pub(super) fn tokens<'t>(
    text: &'t str,
    rhai: &'t [Range<usize>],
) -> impl Iterator<Item = Token<'t>> {
    let (mut at, mut rhai) = (0, rhai.iter().peekable());
    std::iter::from_fn(move || {
        while rhai.next_if(|code| code.start < at).is_some() {}
        if let Some(code) = rhai.next_if(|code| code.start == at) {
            at = code.end;
            return Some(Token {
                class: Class::Rhai,
                text: &text[code.clone()],
                start: code.start,
            });
        }
        let rest = text[at..].trim_start_matches(is_blank);
        let start = text.len() - rest.len();
        let (class, length) = first_token(rest)?;
        at = start + length;
        Some(Token { class, text: &rest[..length], start })
    })
}

fn is_blank(character: char) -> bool {
    !matches!(character, '\n' | '\r')
        && (character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'))
}

fn first_token(text: &str) -> Option<(Class, usize)> {
    let word_end = |from: usize| {
        text[from..].find(|it| !is_word_character(it)).map_or(text.len(), |length| from + length)
    };
    let line_end = || text.find(['\n', '\r']).unwrap_or(text.len());
    Some(match text.as_bytes() {
        [b'\n' | b'\r', ..] => (Class::LineBreak, 1),
        [b'/', b'/', ..] => (Class::Comment, line_end()),
        [b'/', b'*', ..] => (Class::Comment, text[2..].find("*/").map_or(text.len(), |it| it + 4)),
        [b'"', ..] => (Class::Text, text_length(text)),
        [b'#', ..] => (Class::Color, word_end(1)),
        [b'.', b'.', ..] | [b'=' | b'!' | b'<' | b'>', b'=', ..] => (Class::Symbol, 2),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let whole = word_end(1);
            let has_fraction = text[whole..].starts_with('.') && !text[whole..].starts_with("..");
            (Class::Number, if has_fraction { word_end(whole + 1) } else { whole })
        }
        _ => match text.chars().next()? {
            first if is_word_character(first) => (Class::Word, word_end(0)),
            first => (Class::Symbol, first.len_utf8()),
        },
    })
}

/// Up to the closing quote, or else to the end of the line.
fn text_length(text: &str) -> usize {
    let mut is_escaped = true;
    for (index, character) in text.char_indices() {
        match character {
            '\n' | '\r' => return index,
            '"' if !is_escaped => return index + 1,
            _ => is_escaped = !is_escaped && character == '\\',
        }
    }
    text.len()
}
