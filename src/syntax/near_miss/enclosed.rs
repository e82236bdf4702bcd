//! What stands in the way inside brackets, and before a block.

use super::expected::{expected, found_instead};
use super::modifier::not_a_modifier;
use super::number::detached_unit;
use super::punctuation::BLOCK_HELP;
use super::sequencing::stagger_key;
use super::surroundings::{Surroundings, leading};
use crate::diagnostic::{Code, Problem, closest};
use crate::syntax::grammar::Rule;
use crate::syntax::words::{Form, ModifierWord, StatementWord};

pub(in crate::syntax) fn between_items(closer: char, here: &Surroundings) -> Problem {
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

pub(in crate::syntax) fn before_block(here: &Surroundings) -> Problem {
    let statement = StatementWord::of_rule(here.context).filter(|it| it.form() == Form::Compound);
    // A `when` may be an arm of `states`.
    let modifiers = statement.into_iter().flat_map(|it| it.modifiers(it == StatementWord::When));
    if let Some(problem) = stagger_key(here) {
        problem
    } else if let Some(meant) = closest(here.token, modifiers.map(ModifierWord::spelling)) {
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
