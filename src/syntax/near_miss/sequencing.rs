//! How other tools place tweens in time: staggers, positions and labels.

use super::setting::Setting;
use super::surroundings::{Surroundings, is_blank, is_path_character, is_word_character, leading};
use crate::diagnostic::{Code, Problem, quoted};
use crate::syntax::grammar::Rule;

/// How far the end of a stagger's options is looked for, in bytes.
const REACH: usize = 256;

/// GSAP's `stagger: { amount: 1, from: "center" }`.
pub(super) fn stagger_options(here: &Surroundings) -> Option<Problem> {
    here.previous().0.eq_ignore_ascii_case("stagger").then_some(())?;
    let inside =
        here.rest.trim_start_matches(':').trim_start_matches(is_blank).strip_prefix('{')?;
    let (options, _) = inside[..inside.floor_char_boundary(REACH)].split_once('}')?;
    Setting::read(options.trim_start()).is_key.then_some(())?;
    let length = here.rest.len() - inside.len() + options.len() + 1;
    let problem = here.around(0, length, "a `stagger` takes modifiers, and no braces");
    Some(match stagger_modifiers(options) {
        Some(ours) if here.context == Rule::for_ => {
            problem.help(format!("write `stagger {ours}`")).replace_with(format!(" {ours}"))
        }
        Some(ours) => problem.help(format!("write `for item in GROUP stagger {ours} {{ … }}`")),
        None => problem.help(
            "write `for item in GROUP stagger over T from center grid COLUMNS ease EASE { … }`, \
             where the last item starts at T",
        ),
    })
}

/// What follows `stagger`, if it starts every item when GSAP does.
fn stagger_modifiers(options: &str) -> Option<String> {
    let (mut each, mut amount, mut origin, mut columns) = (None, None, None, None);
    let mut rest = options.trim();
    while !rest.is_empty() {
        let (key, after) = rest.split_once(':')?;
        let after = after.trim_start();
        let end = match after.starts_with('[') {
            true => after.find(']')? + 1,
            false => after.find(',').unwrap_or(after.len()),
        };
        let value = after[..end].trim_end().trim_matches(['"', '\'']);
        match key.trim() {
            "each" => each = Some(time(value)?),
            "amount" => amount = Some(time(value)?),
            "from" if ["start", "end", "center", "edges", "random"].contains(&value) => {
                origin = Some(value);
            }
            "grid" => {
                columns = Some(value.strip_suffix(']')?.split_once(',')?.1.trim().parse().ok()?);
            }
            _ => return None,
        }
        rest = after[end..].trim_start_matches(|it: char| it == ',' || it.is_whitespace());
    }
    // GSAP scales `each` by the size of the group, unless the items simply follow each other.
    let is_in_turn = columns.is_none() && !matches!(origin, Some("center" | "edges"));
    let spacing = match (amount, each) {
        // It measures the `end` of a grid from a point beyond the last item.
        _ if columns.is_some() && origin == Some("end") => return None,
        (Some(amount), None) => format!("over {amount}"),
        (None, Some(each)) if is_in_turn => each.to_string(),
        _ => return None,
    };
    let origin = origin.map(|origin| format!(" from {origin}")).unwrap_or_default();
    let grid = columns.map(|columns: u32| format!(" grid {columns}")).unwrap_or_default();
    Some(format!("{spacing}{origin}{grid}"))
}

fn time(text: &str) -> Option<f64> {
    text.parse().ok().filter(|time: &f64| time.is_finite() && time.is_sign_positive())
}

/// In `stagger amount 1`, the word `amount` was read as the time.
pub(super) fn stagger_key(here: &Surroundings) -> Option<Problem> {
    let (key, span) = here.previous();
    let has_value = here.token.starts_with(|it: char| it == ':' || it.is_ascii_digit());
    (has_value && here.earlier().ends_with("stagger")).then_some(())?;
    let problem = Problem::new(Code::Modifier, format!("{} is not a modifier", quoted(key)));
    match key {
        "amount" => Some(problem.at(span).replace_with("over")),
        "each" if ["center", "edges", "grid"].iter().any(|it| here.statement().contains(it)) => {
            Some(problem.at(span).help(
                "write `stagger over T`; in GSAP, T is `each` times the items less 1, or times \
                 the longer side of a grid",
            ))
        }
        "each" => Some(problem.at(span).help("the time follows `stagger` itself").replace_with("")),
        _ => None,
    }
}

/// A place in a timeline, such as `"-=0.2"`. Ours goes on another statement, so nothing replaces it.
pub(super) fn position(here: &Surroundings) -> Option<Problem> {
    let quote = here.rest.trim_start_matches(',').trim_start_matches(is_blank);
    let inside = quote.strip_prefix(['"', '\''])?;
    let written = leading(inside, |it| it.is_ascii_digit() || "<>+-=.".contains(it));
    inside[written.len()..].starts_with(['"', '\'']).then_some(())?;
    let (sign, number) = written.split_at(leading(written, |it| "<>+-=".contains(it)).len());
    // anime.js counts milliseconds.
    let unit = if time(number).is_some_and(|it| it >= 50.0) { "ms" } else { "" };
    let help = match (sign, number) {
        ("<" | "<<", "") => "to start with the statement before, `fork` that one".to_owned(),
        (">", "") => "remove it: a statement starts when the one before ends".to_owned(),
        (_, "") => return None,
        ("-=" | ">-" | ">-=", _) => {
            format!("write `overlap {number}{unit}` on the statement before")
        }
        ("+=" | ">" | ">+=", _) => format!("write `wait {number}{unit}` before this statement"),
        ("<" | "<+=" | "<<+=", _) => {
            format!("`fork` the statement before, and give this one `delay {number}{unit}`")
        }
        _ => return None,
    };
    let length = here.rest.len() - inside.len() + written.len() + 1;
    Some(here.around(0, length, "a statement takes no position").help(help))
}

/// In `tween x to 1 -=0.2`, the `-` was read as a subtraction.
pub(super) fn bare_position(here: &Surroundings) -> Option<Problem> {
    let is_offset = here.context == Rule::tween && here.token == "=" && here.before.ends_with('-');
    let help = "to start early, give the statement before an `overlap`; for a distance, write `by`";
    is_offset.then(|| here.around(1, 1, "there is no `-=`").help(help))
}

/// A call such as `tl.addLabel("shown")`, with or without its timeline.
pub(super) fn timeline_method(here: &Surroundings) -> Option<Problem> {
    let path = leading(here.rest, is_path_character);
    let method = path.rsplit('.').next()?;
    let arguments = here.statement().get(path.len()..)?.strip_prefix('(')?;
    let only = arguments.strip_suffix(')').map(|it| it.trim_matches(['"', '\'']));
    let name = only.filter(|it| it.starts_with(char::is_alphabetic));
    let name = name.filter(|it| it.chars().all(is_word_character));
    let unknown =
        Problem::new(Code::UnknownStatement, format!("{} is not a statement", quoted(path)));
    let unknown = unknown.at(here.span(0, here.statement().len()));
    Some(match (method, name) {
        ("addLabel" | "label", Some(name)) => unknown.replace_with(format!("mark {name}")),
        ("addLabel" | "label", None) => unknown.help("write `mark NAME`, or `at T mark NAME`"),
        ("tweenTo", _) => unknown.help(format!(
            "write `forward ANIM to {0}`, or `reverse ANIM to {0}` to go back",
            name.unwrap_or("PLACE")
        )),
        ("seek" | "Goto", _) => {
            unknown.help(format!("write `seek ANIM to {}`", name.unwrap_or("PLACE")))
        }
        ("kill" | "Kill" | "DOKill" | "killTweensOf", _) => {
            unknown.help("put what is to be stopped in an anim, and write `stop ANIM`")
        }
        _ => return None,
    })
}
