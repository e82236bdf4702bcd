//! What is left over when a statement is complete.

use super::expected::expected;
use super::modifier::{foreign_modifier, not_a_modifier, stray_comma};
use super::number::{detached_unit, percentage};
use super::punctuation::foreign_punctuation;
use super::quotes::broken_clip_name;
use super::sequencing::{position, stagger_options};
use super::surroundings::{Surroundings, ends_statement, is_word_character, leading, trailing};
use crate::diagnostic::{Code, Problem, closest, quoted};
use crate::ease::Ease;
use crate::syntax::grammar::Rule;
use crate::syntax::words::{ModifierWord, Operand, StatementWord};

pub(in crate::syntax) fn after_statement(here: &Surroundings) -> Problem {
    let explanations = [
        broken_clip_name,
        modifier_taken_as_count,
        percentage,
        keyword_taken_as_operand,
        missing_to,
        missing_preposition,
        stagger_options,
        position,
        foreign_punctuation,
        detached_unit,
    ];
    if let Some(problem) = explanations.iter().find_map(|explain| explain(here)) {
        return problem;
    }
    let unexpected = here.problem(Code::Syntax, format!("unexpected {}", quoted(here.token)));
    match here.token {
        "," if ends_statement(here.following()) => here
            .problem(Code::Syntax, "nothing follows this `,`")
            .help("remove it")
            .replace_with(""),
        "," if ModifierWord::parse(leading(here.following(), is_word_character)).is_some() => {
            unexpected.help("modifiers are separated by spaces").replace_with(" ")
        }
        "," if here.context == Rule::tween => {
            unexpected.help("a comma leads to another property; a vector is written `(1, 2)`")
        }
        "," => unexpected.help("statements are separated by `;`, and modifiers by spaces"),
        ")" | "]" => unexpected.help("no bracket is open here").replace_with(""),
        "{" => unexpected.help("this statement takes no block; a hook is `on finish { … }`"),
        _ if here.is(&["if"]) => unexpected.help("put the statement inside `if … { }`"),
        _ if here.is(&["then"]) => unexpected
            .help("write `;`: statements run in order, except straight inside `parallel` or `race`")
            .replace_with(";"),
        _ if here.token.starts_with(char::is_alphabetic) => unknown_modifier(here),
        _ => expected("the end of the statement", here),
    }
}

fn unknown_modifier(here: &Surroundings) -> Problem {
    let is_about_ease = here.context == Rule::tween;
    if let Some(problem) = foreign_modifier(here).filter(|_| is_about_ease || !here.is(&["with"])) {
        return problem;
    }
    if StatementWord::at_start(here.token).is_some() {
        return here
            .problem(Code::Syntax, format!("expected `;` before {}", quoted(here.token)))
            .help("two statements on one line need a `;` between them")
            .replace_with(format!("; {}", here.token));
    }
    let (previous, span) = here.previous();
    if trailing(here.earlier(), is_word_character).eq_ignore_ascii_case("ease")
        && let Some(ease) = Ease::parse(&format!("{previous}{}", here.token))
    {
        let back = here.offset - span.start as usize;
        return here
            .around(back, here.token.len(), "an ease is one word")
            .replace_with(ease.name());
    }
    if is_about_ease && Ease::parse(here.token).is_some() {
        return not_a_modifier(here).replace_with(format!("ease {}", here.token));
    }
    match closest(here.token, ModifierWord::ALL.iter().map(|word| word.spelling())) {
        Some(meant) => not_a_modifier(here).replace_with(meant),
        None => expected("a modifier or the end of the statement", here),
    }
}

/// In `pingpong duration: 2`, the word `duration` was read as the count.
fn modifier_taken_as_count(here: &Surroundings) -> Option<Problem> {
    let counted = ModifierWord::parse(trailing(here.earlier(), is_word_character))?;
    let has_value = here.token.starts_with(|it: char| it == ':' || it.is_ascii_digit());
    let start = here.previous().1.start as usize;
    let word = Surroundings::new(here.text, here.file, start, here.context);
    foreign_modifier(&word).filter(|_| has_value && counted.operand() == Operand::Optional)
}

/// Keywords are not reserved, so in `tween x to over 2` the word `over` was read as the value.
fn keyword_taken_as_operand(here: &Surroundings) -> Option<Problem> {
    let ((previous, span), earlier) = (here.previous(), here.earlier());
    ModifierWord::parse(previous)?;
    if here.context == Rule::tween && earlier.ends_with(',') {
        return Some(stray_comma(here.bytes(earlier.len() - 1..earlier.len())));
    }
    needed_after(previous)?;
    let what = match earlier.split_whitespace().next_back()? {
        word if word.eq_ignore_ascii_case("tween") => "a property",
        word => needed_after(word)?,
    };
    let message = format!("expected {what} before {}", quoted(previous));
    Some(Problem::new(Code::Syntax, message).at(span))
}

/// What must follow `word`, if it is a modifier that needs an operand.
fn needed_after(word: &str) -> Option<&'static str> {
    match ModifierWord::parse(word)?.operand() {
        Operand::Needed(what) => Some(what),
        Operand::Optional | Operand::Absent => None,
    }
}

fn missing_to(here: &Surroundings) -> Option<Problem> {
    let introducer = here.before.split_whitespace().nth_back(1)?;
    let is_after_property = match here.context {
        Rule::tween => introducer.eq_ignore_ascii_case("tween") || introducer.ends_with(','),
        Rule::spring => introducer.eq_ignore_ascii_case("spring"),
        Rule::follow => introducer.eq_ignore_ascii_case("follow"),
        _ => false,
    };
    let digits = here.rest.trim_start_matches(['-', '.']);
    let is_value = digits.starts_with(|it: char| it.is_ascii_digit())
        || here.rest.strip_prefix('#').is_some_and(|it| it.starts_with(is_word_character));
    let value = leading(here.statement(), |it| !it.is_whitespace() && it != ',');
    (is_after_property && is_value && here.space_before() > 0).then(|| {
        here.around(0, value.len(), format!("expected `to` before {}", quoted(value)))
            .replace_with(format!("to {value}"))
    })
}

/// `mark hit 0.5`, `seek open 0.5` and `hold 0.5`.
fn missing_preposition(here: &Surroundings) -> Option<Problem> {
    let value = leading(here.statement(), |it| !it.is_whitespace());
    let is_number = value.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit());
    let follows =
        |keyword| trailing(here.earlier(), is_word_character).eq_ignore_ascii_case(keyword);
    let is_alone = value == here.statement() && value == here.token;
    let meant = match here.context {
        Rule::mark if is_number && follows("mark") => "at",
        Rule::seek if (is_number || is_alone) && follows("seek") => "to",
        Rule::tween if is_number && here.previous().0.eq_ignore_ascii_case("hold") => "delay",
        _ => return None,
    };
    let message = format!("expected `{meant}` before {}", quoted(value));
    (here.space_before() > 0 && !value.is_empty())
        .then(|| here.around(0, value.len(), message).replace_with(format!("{meant} {value}")))
}
