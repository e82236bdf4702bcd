//! Characters that come from word processors and input methods.

use super::surroundings::{Surroundings, is_word_character, leading};
use crate::diagnostic::{Code, Problem, quoted};

/// Characters that can open a text elsewhere, and the closers of each.
const QUOTES: [(&str, &str); 6] = [
    ("“”„＂", "”“＂\""),
    ("'‘’‚＇", "'’‘＇"),
    ("«", "»"),
    ("「『", "」』"),
    ("`", "`"),
    ("´", "´"),
];

const LOOKALIKES: [(&str, &str); 10] = [
    ("−–—‐‑", "-"),
    ("×", "*"),
    ("÷", "/"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("、", ","),
    ("。", "."),
    ("【〔", "["),
    ("】〕", "]"),
];

pub(in crate::syntax) fn foreign_character(here: &Surroundings) -> Option<Problem> {
    let first = here.rest.chars().next().filter(|_| !here.token.is_empty())?;
    if let Some((_, closers)) = QUOTES.iter().find(|(openers, _)| openers.contains(first)) {
        return Some(foreign_quotes(here, first, closers));
    }
    if let Some((_, native)) = LOOKALIKES.iter().find(|(foreign, _)| foreign.contains(first)) {
        let message = format!("`{first}` is written `{native}` here");
        return Some(here.around(0, first.len_utf8(), message).replace_with(*native));
    }
    if is_invisible(first) {
        let message = format!("there is an invisible character here, U+{:04X}", u32::from(first));
        let (help, space) = match first.is_whitespace() {
            true => ("put a plain line break in its place", "\n"),
            false => ("remove it", ""),
        };
        return Some(here.around(0, first.len_utf8(), message).help(help).replace_with(space));
    }
    let wide = leading(here.rest, |it| narrowed(it).is_some());
    let narrow: String = wide.chars().filter_map(narrowed).collect();
    let message = match narrow.len() {
        0 => return None,
        1 => format!("`{wide}` is a full-width character"),
        _ => format!("{} is in full-width characters", quoted(wide)),
    };
    Some(here.around(0, wide.len(), message).replace_with(narrow))
}

/// The ASCII character of which this is the full-width form.
pub(in crate::syntax) fn narrowed(character: char) -> Option<char> {
    let distance = u32::from('！') - u32::from('!');
    char::from_u32(u32::from(character).checked_sub(distance)?).filter(char::is_ascii_graphic)
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

fn foreign_quotes(here: &Surroundings, opener: char, closers: &str) -> Problem {
    const MESSAGE: &str = "a text goes in straight double quotes";
    let line = leading(&here.rest[opener.len_utf8()..], |it| !matches!(it, '\n' | '\r'));
    // A closer that a letter follows is an apostrophe.
    let mut closers = line.match_indices(|it| closers.contains(it));
    match closers.find(|(at, closer)| !line[at + closer.len()..].starts_with(is_word_character)) {
        Some((at, closer)) => here
            .around(0, opener.len_utf8() + at + closer.len(), MESSAGE)
            .replace_with(format!("\"{}\"", line[..at].replace('"', "\\\""))),
        None => here.problem(Code::Syntax, MESSAGE).help("write it as `\"text\"`"),
    }
}
