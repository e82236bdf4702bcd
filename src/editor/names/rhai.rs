//! The script's names in Rhai, found in tokens so that the code need not compile.

use std::ops::Range;

use super::found::Kind;
use crate::editor::token::is_word_character;
use crate::editor::vocabulary;
use crate::syntax::rhai_tokens;
use crate::syntax::words::Expected;

const KEYWORDS: [&str; 9] =
    ["if", "while", "for", "in", "switch", "return", "throw", "catch", "until"];

/// Each text is a slice of the code.
pub(super) enum Mention<'f> {
    /// `fn NAME`, with its head and its end counted from the start of the code.
    Definition(&'f str, Range<usize>, usize),
    /// A function that is called, or a name in the text that `emit`, `signal` or `start` takes.
    Named(Kind, &'f str),
    /// The text that `get` or `set` takes.
    Path(&'f str),
    Variable(&'f str),
    OtherText(&'f str),
}

pub(super) fn mentions(code: &str) -> Vec<Mention<'_>> {
    let mut tokens = Vec::new();
    add_tokens(code, &mut tokens);
    let token = |index: usize| tokens.get(index).copied().unwrap_or_default();
    let offset = |token: &str| token.as_ptr().addr() - code.as_ptr().addr();
    let mention = |(index, &text): (usize, &'_ &str)| {
        let before = |count: usize| token(index.wrapping_sub(count));
        let next = token(index + 1);
        let text: &str = &code[offset(text)..][..text.len()];
        if let Some(inside) = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            let is_first_argument = before(1) == "(" && matches!(next, "," | ")");
            return Some(in_text(if is_first_argument { before(2) } else { "" }, inside));
        }
        if !text.starts_with(|it: char| it == '_' || it.is_alphabetic()) || KEYWORDS.contains(&text)
        {
            return None;
        }
        let is_field = before(1) == "." && before(2) != ".";
        match (before(1), next) {
            ("fn", _) => {
                let end_of = |pair| closer(&tokens[index..], pair).map(|it| offset(it) + 1);
                let head = offset(before(1))..end_of(["(", ")"])?;
                Some(Mention::Definition(text, head, end_of(["{", "}"]).unwrap_or(code.len())))
            }
            (_, "(") => Some(Mention::Named(Kind::Function, text)),
            _ if is_field || next == ":" => None,
            _ => Some(Mention::Variable(text)),
        }
    };
    tokens.iter().enumerate().filter_map(mention).collect()
}

/// What a text names as the first argument of `function`.
fn in_text<'f>(function: &str, text: &'f str) -> Mention<'f> {
    let word = vocabulary::RHAI.iter().find(|word| word.spelling == function);
    let is_plain = !text.is_empty() && text.chars().all(is_word_character);
    match word.map(|word| word.next) {
        Some(Expected::Property) => Mention::Path(text),
        Some(Expected::Event) if is_plain => Mention::Named(Kind::Event, text),
        Some(Expected::Signal) if is_plain => Mention::Named(Kind::Signal, text),
        Some(Expected::Anim) if is_plain => Mention::Named(Kind::Anim, text),
        None if function == "Fn" && is_plain => Mention::Named(Kind::Function, text),
        _ => Mention::OtherText(text),
    }
}

/// The bracket that closes the first one that opens.
fn closer<'f>(tokens: &[&'f str], [open, close]: [&str; 2]) -> Option<&'f str> {
    let mut depth = 0;
    tokens.iter().copied().find(|&token| {
        depth += i32::from(token == open) - i32::from(token == close);
        token == close && depth == 0
    })
}

/// The tokens of `code`, and in place of a template those of its `${…}`s.
fn add_tokens<'f>(code: &'f str, tokens: &mut Vec<&'f str>) {
    // A stack, since templates nest. The tokens on top come first in the text.
    let mut pending = vec![rhai_tokens(code).into_iter()];
    while let Some(innermost) = pending.last_mut() {
        match innermost.next() {
            Some(template) if template.starts_with('`') => {
                pending.extend(
                    interpolations(template)
                        .into_iter()
                        .rev()
                        .map(|it| rhai_tokens(it).into_iter()),
                );
            }
            Some(token) => tokens.push(token),
            None => drop(pending.pop()),
        }
    }
}

/// Each `{…}` that follows a `$`.
fn interpolations(template: &str) -> Vec<&str> {
    let (mut interpolations, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, brace) in template.match_indices(['{', '}']) {
        let before = &template[..index];
        match (brace, depth) {
            ("{", 0) if before.ends_with('$') && !before.ends_with("\\$") => {
                (start, depth) = (index, 1)
            }
            (_, 0) => {}
            ("{", _) => depth += 1,
            _ => {
                depth -= 1;
                interpolations.extend((depth == 0).then(|| &template[start..=index]));
            }
        }
    }
    interpolations
}
