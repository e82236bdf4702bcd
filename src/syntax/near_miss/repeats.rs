//! How other tools count repeats, and say to go there and back.

use super::foreign_words::{COUNTS, RETURNS, is_foreign_modifier};
use super::setting::Setting;
use super::surroundings::{Surroundings, is_word_character, leading};
use crate::diagnostic::Problem;
use crate::syntax::words::ModifierWord;

/// How far the other half of `repeat: 1, yoyo: true` is looked for, in bytes.
const REACH: usize = 256;

enum Passes {
    Endless,
    Exactly(u32),
    Computed,
}

/// The token is one of [`COUNTS`] or [`RETURNS`]. The two make one modifier, so one fix has both.
pub(super) fn translate(here: &Surroundings, problem: Problem) -> Problem {
    let first = Setting::read(here.rest);
    let is_count = here.is(COUNTS);
    let token = here.span(0, here.token.len());
    if first.is(&["false"]) {
        let problem = problem.at(here.span(0, first.length));
        return problem.help("remove it: that is the default").replace_with("");
    }
    let second = find(here.rest, first.length, if is_count { RETURNS } else { COUNTS });
    let Some((start, second)) = second else {
        return match (is_count, passes(&first)) {
            (true, Passes::Endless) => problem.at(here.span(0, first.length)).replace_with("loop"),
            (true, Passes::Exactly(count)) => problem
                .at(here.span(0, first.length))
                .help(format!("write `loop {count}`: it counts all the passes, the first too"))
                .replace_with(format!("loop {count}")),
            (true, Passes::Computed) if counts_repeats(&first) => {
                problem.at(token).help("write `loop`, and add 1: it counts the first pass too")
            }
            (true, Passes::Computed) => problem.at(token).replace_with("loop"),
            (false, _) => problem
                .at(here.span(0, if first.is(&["true"]) { first.length } else { here.token.len() }))
                .help("`pingpong` goes there and back for ever, and `pingpong 1` once")
                .replace_with("pingpong"),
        };
    };
    let pingpong = match passes(if is_count { &first } else { &second }) {
        Passes::Endless => "pingpong".to_owned(),
        Passes::Exactly(count) if count % 2 == 0 => format!("pingpong {}", count / 2),
        Passes::Exactly(count) => {
            return problem.at(token).help(format!(
                "these are {count} passes, and `pingpong` counts round trips: \
                 write `pingpong {}`, and then the tween once more",
                count / 2
            ));
        }
        Passes::Computed => {
            return problem.at(token).help("write `pingpong N`, where N is half the passes");
        }
    };
    let between = here.rest[first.length..start].trim_end_matches([',', ' ', '\t', '\r', '\n']);
    problem
        .at(here.span(0, start + second.length))
        .help(format!("write `{pingpong}` for both: it counts round trips, of two passes each"))
        .replace_with(format!("{pingpong}{between}"))
}

/// As a key, `repeat` leaves out the first pass. As a plain word it does not, as in Ren'Py.
fn counts_repeats(count: &Setting) -> bool {
    count.is_key && count.word.eq_ignore_ascii_case("repeat")
}

fn passes(count: &Setting) -> Passes {
    if count.is(&["true", "-1", "forever", "infinite", "infinity"]) || count.is_alone() {
        return Passes::Endless;
    }
    let written = count.value.parse::<u32>().ok();
    let passes = written.and_then(|it| it.checked_add(counts_repeats(count).into()));
    passes.map_or(Passes::Computed, Passes::Exactly)
}

/// The first of `words` that is switched on in the statement, after `from` bytes of `text`.
fn find<'s>(text: &'s str, from: usize, words: &[&str]) -> Option<(usize, Setting<'s>)> {
    let reach = &text[..text.floor_char_boundary(from + REACH)];
    let mut at = from;
    while let Some(character) = reach[at..].chars().next() {
        let word = leading(&reach[at..], is_word_character);
        if words.iter().any(|it| it.eq_ignore_ascii_case(word)) {
            return Some((at, Setting::read(&text[at..]))).filter(|it| !it.1.is(&["false"]));
        }
        let goes_on = || {
            let next = leading(reach[at..].trim_start(), is_word_character);
            ModifierWord::parse(next).is_some() || is_foreign_modifier(next)
        };
        let is_comment = reach[at..].starts_with("//");
        if is_comment || matches!(character, ';' | '{' | '}') || character == '\n' && !goes_on() {
            return None;
        }
        at += word.len().max(character.len_utf8());
    }
    None
}
