//! From text to a syntax tree. No other module names `pest`.

// Each module imports only from those listed before it.
mod grammar;
pub mod words;

pub(crate) mod ast;
mod braces;
mod near_miss;
mod rhai;
mod token;

mod literal;
mod parsed;
mod reader;

mod color_names;
mod expression;
mod recovery;

mod modifier;

mod clip;
mod statement;

pub(crate) use color_names::named_color;
pub(crate) use grammar::check_size;
pub(crate) use near_miss::{as_name, is_word_character};
pub(crate) use parsed::{MAX_PROBLEMS, Parsed};
pub(crate) use recovery::parse;
pub(crate) use rhai::{rhai_tokens, with_ascii_spaces};
pub(crate) use token::{Token, TokenKind};

use crate::diagnostic::{Fallible, Problem};
use grammar::{Rule, pairs};
use reader::Reader;

/// All that is written in a script, or else its syntax errors.
pub(crate) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Vec<Problem>> {
    let problems = parse(text, 0).problems;
    if !problems.is_empty() {
        return Err(problems);
    }
    Ok(token::of(text, pairs(Rule::file, text, 0).map_err(|problem| vec![problem])?))
}

/// Reads a text that is one expression and nothing else.
pub(crate) fn parse_value(text: &str) -> Fallible<ast::Expr> {
    Reader::new(text, 0).lone_value(pairs(Rule::lone_value, text, 0)?)
}

/// The error for a character at `offset` that only looks like the one that is meant.
pub(crate) fn lookalike(text: &str, file: u32, offset: usize) -> Option<Problem> {
    text.get(offset..)?.chars().next().filter(|character| !character.is_ascii())?;
    near_miss::foreign_character(&near_miss::Surroundings::new(text, file, offset, Rule::code))
}
