//! A word where a modifier belongs, which is another tool's.

use super::foreign_words::{DIFFERENCES, FOREIGN_MODIFIERS, WITHOUT_A_TWIN, is_foreign_modifier};
use super::repeats;
use super::setting::Setting;
use super::surroundings::Surroundings;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::syntax::words::ModifierWord;

/// How far back the statement's keyword is looked for, in bytes.
const REACH: usize = 256;

pub(super) fn not_a_modifier(here: &Surroundings) -> Problem {
    unplaced(here).at(here.span(0, here.token.len()))
}

fn unplaced(here: &Surroundings) -> Problem {
    Problem::new(Code::Modifier, format!("{} is not a modifier", quoted(here.token)))
}

pub(super) fn foreign_modifier(here: &Surroundings) -> Option<Problem> {
    let problem = not_a_modifier(here);
    if let Some(help) = here.translated(WITHOUT_A_TWIN) {
        return Some(problem.help(help));
    }
    let (native, setting) = (here.translated(FOREIGN_MODIFIERS)?, Setting::read(here.rest));
    let whole = || unplaced(here).at(here.span(0, setting.length));
    Some(match native {
        "loop" | "pingpong" => repeats::translate(here, unplaced(here)),
        "round" if setting.is(&["true"]) => whole().replace_with(native),
        "hold" if setting.is(&["true"]) => whole().replace_differing(
            native,
            Some("It goes with a `delay`, or after the `stagger` of a `for`"),
        ),
        "round" | "hold" | "facing" if setting.is(&["false"]) => {
            whole().help("remove it: that is the default").replace_with("")
        }
        "speed" if !is_in(here, "play") && !is_in(here, "base") => problem
            .help("divide the time after `over` by it; a tween's `speed` is in units a second"),
        "rate" => {
            // `vibrato` and a shake's `rate` count turns, and the others swings of two turns.
            let (factor, why) = match (here.is(&["vibrato"]), is_in(here, "shake")) {
                (true, false) => (0.5, "half as much, as a punch counts swings there and back"),
                (false, true) => (2.0, "twice as much, as a shake counts each turn"),
                _ => return Some(problem.replace_with(native)),
            };
            match setting.number().map(|number| format!("rate {}", number * factor)) {
                Some(rate) => whole().help(format!("write `{rate}`: {why}")).replace_with(rate),
                None => problem.help(format!("write `rate`, with {why}")),
            }
        }
        "facing" if setting.is(&["true"]) || setting.is_alone() => {
            whole().replace_with("facing rotation")
        }
        "facing" => match setting.number() {
            Some(turn) => whole().replace_with(format!("facing rotation + {turn}")),
            None => problem.help("write `facing rotation`, with the property to turn"),
        },
        "through" if !here.following().trim_start_matches([':', ' ']).starts_with('[') => {
            problem.help("each property has its own, as in `tween x through [1, 2 at 80%, 0]`")
        }
        "bounce" if here.is(&["bounciness"]) => {
            problem.help("write `bounce`, which goes from 0, for none, to just below 1")
        }
        "bounce" => match setting.number().filter(|&ratio| ratio > 0.0 && ratio <= 1.0) {
            Some(ratio) => whole().replace_with(format!("bounce {}", (1.0 - ratio) as f32)),
            None => problem.help("write `bounce`, with 1 minus the ratio"),
        },
        "over" if is_in(here, "spring") || is_in(here, "follow") => {
            problem.help("a spring lasts until it rests; `period` is the time of one swing")
        }
        "over" | "delay" | "fade" | "gap" => {
            problem.replace_differing(native, setting.milliseconds())
        }
        _ => problem.replace_differing(native, here.translated(DIFFERENCES)),
    })
}

/// In `tween x to 1, duration: 2`, the word after the comma is read as a property.
pub(in crate::syntax) fn modifier_after_comma(here: &Surroundings) -> Option<Problem> {
    let is_ours = || ModifierWord::parse(here.token).is_some();
    let is_modifier = match here.following().chars().next()? {
        ':' => is_ours() || is_foreign_modifier(here.token),
        next => next.is_ascii_digit() && is_ours(),
    };
    let (previous, span) = here.previous();
    (is_modifier && previous == ",").then(|| stray_comma(span))
}

pub(super) fn stray_comma(comma: Span) -> Problem {
    let problem = Problem::new(Code::Syntax, "a comma leads to another property");
    problem.at(comma).help("modifiers are separated by spaces").replace_with(" ")
}

/// Whether `keyword` starts the nearest statement with modifiers, which may be on a line above.
fn is_in(here: &Surroundings, keyword: &str) -> bool {
    let start = here.before.ceil_char_boundary(here.before.len().saturating_sub(REACH));
    let mut words = here.before[start..].rsplit([' ', '\t', '\n', '\r', ';', '{']);
    let keywords = ["tween", "shake", "punch", "spring", "follow", "play", "base"];
    let nearest = words.find(|word| keywords.iter().any(|it| it.eq_ignore_ascii_case(word)));
    nearest.is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}
