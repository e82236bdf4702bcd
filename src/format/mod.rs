//! The formatter, which sets indentation, spacing and the places of braces. The author decides where
//! lines break.

mod piece;
mod printer;

use crate::diagnostic::{Code, Problem, Span};
use crate::syntax::{self, Token, TokenKind};

pub(crate) fn format(text: &str) -> Result<String, Vec<Problem>> {
    let tokens = syntax::tokens(text)?;
    let line_break = tokens.iter().find(|token| token.kind == TokenKind::LineBreak);
    let line_break = line_break.map_or("\n", |token| token.text);
    let byte_order_mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let formatted = [byte_order_mark, &printer::print(&piece::of(&tokens), line_break)].concat();
    match first_change(&tokens, &formatted) {
        None => Ok(formatted),
        Some(offset) => Err(vec![
            Problem::new(Code::Syntax, "formatting would change how this is read")
                .at(Span::new(0, offset..offset))
                .help("fix the errors that `animscript check` reports first"),
        ]),
    }
}

/// Where the parser first reads `formatted` otherwise than the original. Nobody reviews what a
/// formatter writes, so the result is checked every time.
fn first_change(original: &[Token], formatted: &str) -> Option<usize> {
    let matters = |it: &&Token| !matches!(it.kind, TokenKind::LineBreak | TokenKind::Semicolon);
    let Ok(formatted) = syntax::tokens(formatted) else { return Some(0) };
    let mut formatted = formatted.iter().filter(matters);
    let is_kept = |old: &Token, new: &Token| {
        (old.kind, old.starts_statement) == (new.kind, new.starts_statement)
            && printer::spelling(old) == new.text
    };
    let mut original = original.iter().filter(matters);
    let changed = original.find(|old| formatted.next().is_none_or(|new| !is_kept(old, new)));
    changed.map(|token| token.offset)
}
