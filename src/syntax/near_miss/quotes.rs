//! Names that need quotes, as those from a modelling program often do.

use super::surroundings::{Surroundings, is_word_character, leading, trailing};
use crate::diagnostic::{Code, Problem};
use crate::syntax::grammar::Rule;
use crate::syntax::words::ModifierWord;

const MESSAGE: &str = "such a name goes in quotes";

/// A name as a script must write it.
pub(crate) fn as_name(name: &str) -> String {
    let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(is_word_character);
    if is_word { name.to_owned() } else { format!("{name:?}") }
}

fn unbroken(text: &str) -> &str {
    leading(text, |it| !it.is_whitespace() && !matches!(it, ',' | '"' | '\\' | '{'))
}

/// `play 1H_Chop`.
pub(in crate::syntax) fn name_with_digit_first(here: &Surroundings) -> Option<Problem> {
    const BEFORE_A_NAME: [&str; 7] = ["play", "base", "clip", "mark", "emit", "signal", "when"];
    let (previous, _) = here.previous();
    let starts_rule = here.context == Rule::base
        && here.before.trim_end_matches([' ', '\t']).ends_with(['{', ';', '\n']);
    let is_name = here.token.starts_with(|it: char| it.is_ascii_digit())
        && (starts_rule || BEFORE_A_NAME.iter().any(|it| it.eq_ignore_ascii_case(previous)));
    let name = is_name.then(|| leading(unbroken(here.statement()), |it| it != '('))?;
    Some(here.around(0, name.len(), MESSAGE).replace_with(format!("\"{name}\"")))
}

/// In `clip walk-left 0.5`, `-left` was read as the length.
pub(super) fn hyphenated_declaration(here: &Surroundings) -> Option<Problem> {
    let before = here.before.trim_end();
    let name = trailing(before, |it| it == '-' || is_word_character(it));
    let start = before.len() - name.len();
    let keyword = trailing(before[..start].trim_end(), is_word_character);
    (keyword.eq_ignore_ascii_case("clip") && name.contains('-')).then(|| {
        let problem = Problem::new(Code::Syntax, MESSAGE).at(here.bytes(start..before.len()));
        problem.replace_with(format!("\"{name}\""))
    })
}

/// `play walk-left` and `play Jump Start`.
pub(super) fn broken_clip_name(here: &Surroundings) -> Option<Problem> {
    if !matches!(here.context, Rule::play | Rule::base | Rule::clip) {
        return None;
    }
    let start = trailing(here.before, is_word_character);
    let (back, end) = if start.is_empty() {
        let keyword = trailing(here.earlier(), is_word_character).to_lowercase();
        let is_part = |word: &&str| {
            word.starts_with(|it: char| it.is_uppercase())
                && word.chars().all(is_word_character)
                && ModifierWord::parse(word).is_none()
        };
        let words = here.statement().split(' ').take_while(is_part);
        let length = words.map(|word| word.len() + 1).sum::<usize>().checked_sub(1)?;
        let back = here.offset - here.previous().1.start as usize;
        ["play", "base"].contains(&&*keyword).then_some((back, length))?
    } else {
        let is_sign = matches!(here.token, "-" | "." | "/" | "|" | "@")
            || here.token == ":" && ModifierWord::parse(start).is_none();
        let end = unbroken(here.statement()).len();
        (is_sign && end > 1).then_some((start.len(), end))?
    };
    let name = format!("{}{}", &here.before[here.offset - back..], &here.rest[..end]);
    Some(here.around(back, end, MESSAGE).replace_with(format!("\"{name}\"")))
}
