//! The wording of syntax errors. Most are habits from other languages, and are answered as such,
//! with a replacement wherever one can be told.

mod character;
mod leftover;
mod line_start;
mod punctuation;
mod surroundings;

pub(super) use character::{foreign_character, narrowed};
pub(super) use leftover::after_statement;
pub(super) use line_start::statement;
pub(super) use surroundings::Surroundings;

use super::{Keyword, Rule};
use crate::diagnostic::{Code, Problem, closest, quoted};
use leftover::{detached_unit, not_a_modifier, percentage};
use punctuation::{BLOCK_HELP, foreign_punctuation};
use surroundings::leading;

const TWEEN_EXAMPLE: &str = "tween x from 0 to 10 over 0.5 ease QuadOut";

pub(super) fn expected(what: &str, here: &Surroundings) -> Problem {
    let problem = foreign_punctuation(here).or_else(|| percentage(here));
    let problem = problem.unwrap_or_else(|| match (here.token, here.previous()) {
        ("", ("", _)) => here.problem(Code::Syntax, format!("expected {what}")),
        ("", (previous, span)) => {
            Problem::new(Code::Syntax, format!("expected {what} after {}", quoted(previous)))
                .at(span)
        }
        _ => found_instead(what, here),
    });
    match example(here.context) {
        Some(example) => problem.help(format!("for example: `{example}`")),
        None => problem,
    }
}

fn found_instead(what: &str, here: &Surroundings) -> Problem {
    let found = |text: &str| {
        here.around(0, text.len(), format!("expected {what}, but found {}", quoted(text)))
    };
    let word = leading(here.statement(), |it| !it.is_whitespace());
    match what.trim_matches('`') {
        _ if here.token == "{" => found(here.token),
        meant @ ("=" | "in" | "at") if here.is(&["to", "of", "is", "be", "=", ":", "@"]) => {
            found(here.token).replace_with(meant)
        }
        meant @ ("=" | "in" | "at")
            if here.space_before() > 0 && word.ends_with(char::is_alphanumeric) =>
        {
            found(word).replace_with(format!("{meant} {word}"))
        }
        _ if here.context == Rule::import && !here.statement().contains(['"', '\\']) => {
            found(here.statement()).replace_with(format!("\"{}\"", here.statement()))
        }
        _ => found(here.token),
    }
}

pub(super) fn between_items(closer: char, here: &Surroundings) -> Problem {
    if here.token == ":" {
        let problem = here.problem(Code::Syntax, "unexpected `:`");
        let problem = problem.help("an argument is named with `=`, and has no type");
        let is_type =
            here.context == Rule::anim && here.following().starts_with(char::is_alphabetic);
        return match leading(here.statement(), |it| !matches!(it, ',' | ')' | '=')) {
            annotation if is_type => here
                .around(0, annotation.len(), "a type is not written")
                .help("remove it: a parameter takes any value")
                .replace_with(""),
            _ => problem.replace_with(" ="),
        };
    }
    expected(&format!("`,` or `{closer}`"), &Surroundings { context: Rule::file, ..*here })
}

pub(super) fn before_block(here: &Surroundings) -> Problem {
    let modifiers: &[&str] = match here.context {
        Rule::anim => &["slot", "realtime"],
        Rule::for_ => &["stagger"],
        Rule::when => &["queued", "final"],
        _ => &[],
    };
    if let Some(meant) = closest(here.token, modifiers.iter().copied()) {
        not_a_modifier(here).replace_with(meant)
    } else if here.context == Rule::loop_ && here.token.is_empty() {
        let problem = Problem::new(Code::Syntax, "this `loop` has no block");
        problem.at(here.previous().1).help("write `loop { … }` around what is to be repeated")
    } else if here.is(&["then", "do"]) {
        let problem = found_instead("`{`", here).help(BLOCK_HELP);
        if here.following().starts_with('{') { problem.replace_with("") } else { problem }
    } else {
        detached_unit(here).unwrap_or_else(|| expected("`{`", here))
    }
}

fn example(context: Rule) -> Option<&'static str> {
    Some(match context {
        Rule::tween => TWEEN_EXAMPLE,
        Rule::set => "set visible = true",
        Rule::shake => "shake position by 4 over 0.3",
        Rule::punch => "punch scale by 0.2 over 0.3",
        Rule::spring => "spring x to 10",
        Rule::play => "play jump speed 2",
        Rule::base => "base { walk if moving; idle }",
        Rule::wait => "wait 0.5",
        Rule::let_ => "let height = 2",
        Rule::emit => "emit hit(10)",
        Rule::signal => "signal go(10)",
        Rule::run => "run pop(size = 2)",
        Rule::forward | Rule::reverse | Rule::toggle | Rule::reset => "toggle open",
        Rule::import => "import \"common.anim\"",
        Rule::prop => "prop hp = 100",
        Rule::curve => "curve snap = bezier(0.2, 0, 0, 1)",
        Rule::clip => "clip attack 0.6",
        Rule::mark => "mark hit at 0.25",
        Rule::actor => "actor coins[8]",
        Rule::anim => "anim pop(size = 1.2) { … }",
        Rule::if_ => "if hp > 0 { … } else { … }",
        Rule::loop_ => "loop 3 { … }",
        Rule::for_ => "for coin in coins { … }",
        Rule::with => "with door { … }",
        Rule::when => "when click { … }",
        Rule::fork => "fork play jump",
        Rule::at => "at 0.5 emit hit",
        Rule::weight => "weight 3 play idle",
        Rule::hook => "on finish { print(\"done\") }",
        _ => return None,
    })
}
