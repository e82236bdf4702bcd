//! What other languages write after a number.

use super::surroundings::{Surroundings, is_word_character, trailing};
use crate::diagnostic::{Code, Problem, quoted};
use crate::syntax::words::ModifierWord;

/// In `50% over 1`, the word `over` was read as what to divide by.
pub(super) fn percentage(here: &Surroundings) -> Option<Problem> {
    let before = match ModifierWord::parse(here.previous().0) {
        Some(_) => here.earlier(),
        None => here.before.trim_end(),
    };
    let digits = trailing(before.strip_suffix('%')?, |it| it.is_ascii_digit() || it == '.');
    let fraction: f64 = format!("{digits}e-2").parse().ok()?;
    let span = here.bytes(before.len() - digits.len() - 1..before.len());
    if here.token == ":" {
        let problem = Problem::new(Code::Syntax, "a key's value comes before its time");
        return Some(problem.at(span).help(format!("write `VALUE at {digits}%`")));
    }
    let problem = Problem::new(Code::Syntax, "a value is never a percentage: the whole is 1");
    Some(problem.at(span).replace_with(fraction.to_string()))
}

/// A word after a number, such as `2 seconds`.
pub(super) fn detached_unit(here: &Surroundings) -> Option<Problem> {
    const NEEDLESS: &[&str] =
        &["sec", "secs", "second", "seconds", "°", "deg", "degrees", "times", "px", "pixels"];
    let number = trailing(here.before.trim_end(), |it| it == '.' || is_word_character(it));
    number.parse::<f64>().ok()?;
    let message = format!("unexpected {}", quoted(here.token));
    let problem = here.around(here.space_before(), here.token.len(), message);
    match here.translated(&[(&["s"], "s"), (&["ms", "msec", "millis", "milliseconds"], "ms")]) {
        Some(unit) => Some(
            problem.help(format!("a unit touches its number: `{number}{unit}`")).replace_with(unit),
        ),
        None => here.is(NEEDLESS).then(|| {
            let help = "the number is enough: times are in seconds, and angles in degrees";
            problem.help(help).replace_with("")
        }),
    }
}
