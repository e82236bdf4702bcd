//! From text to a syntax tree. No other module names `pest`.

pub(crate) mod ast;
mod braces;
mod expression;
mod keyword;
mod literal;
mod near_miss;
mod reader;
mod recovery;
mod statement;
mod token;

use std::borrow::Cow;

use pest::Parser;
use pest::iterators::Pairs;

pub(crate) use keyword::Keyword;
pub(crate) use token::{Token, TokenKind};

use crate::diagnostic::{Code, Fallible, Problem, Span};
use crate::limits::LONGEST_NAME;
use grammar::{Grammar, Rule};
use reader::Reader;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/animscript.pest"]
    pub(super) struct Grammar;
}

/// How deep brackets may nest, as `too_deep` in the grammar has it. The same bound holds for the
/// `fork`, `at` and `weight` around a statement.
const MAX_NESTING: usize = 64;

/// Whatever the game allows. Spans count bytes in 32 bits, and the parser needs up to 150 times a
/// file's size in memory.
const MAX_FILE_SIZE: usize = 64 << 20;

/// How many errors are worth reading, and how many warnings.
pub(crate) const MAX_PROBLEMS: usize = 100;

/// What could be read of a file.
#[derive(Default)]
pub(crate) struct Parsed {
    pub statements: Vec<ast::Statement>,
    /// In source order.
    pub problems: Vec<Problem>,
    /// The parts of statements that have a syntax error. Other errors in them would be its echoes.
    pub damaged: Vec<Span>,
    /// Whether the file's structure is lost, so that `statements` says little of what was meant.
    pub is_garbled: bool,
}

pub(crate) fn parse(text: &str, file: u32) -> Parsed {
    recovery::parse(text, file)
}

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

/// The words, texts and symbols of a piece of Rhai.
pub(crate) fn rhai_tokens(code: &str) -> Vec<&str> {
    match pairs(Rule::rhai_tokens, code, 0) {
        Ok(pairs) => pairs.map(|pair| pair.as_str()).filter(|token| !token.is_empty()).collect(),
        Err(_) => vec![code],
    }
}

/// Rhai knows only ASCII's spaces. Any other between its tokens becomes as many as it has bytes,
/// which keeps every offset.
pub(crate) fn with_ascii_spaces(code: &str) -> Cow<'_, str> {
    let is_foreign = |it: char| it.is_whitespace() && !it.is_ascii();
    if !code.contains(is_foreign) {
        return code.into();
    }
    let mut plain = String::with_capacity(code.len());
    for token in rhai_tokens(code).into_iter().chain([&code[code.len()..]]) {
        for character in code[plain.len()..token.as_ptr().addr() - code.as_ptr().addr()].chars() {
            match is_foreign(character) {
                true => plain.extend(std::iter::repeat_n(' ', character.len_utf8())),
                false => plain.push(character),
            }
        }
        plain += token;
    }
    plain.into()
}

/// The error for a character at `offset` that only looks like the one that is meant.
pub(crate) fn lookalike(text: &str, file: u32, offset: usize) -> Option<Problem> {
    text.get(offset..)?.chars().next().filter(|character| !character.is_ascii())?;
    near_miss::foreign_character(&near_miss::Surroundings::new(text, file, offset, Rule::code))
}

pub(crate) fn check_size(text: &str) -> Fallible {
    if text.len() <= MAX_FILE_SIZE {
        return Ok(());
    }
    let message = format!("this file is larger than {} MiB", MAX_FILE_SIZE >> 20);
    Err(Problem::new(Code::Limit, message))
}

/// Runs the grammar, and refuses a text whose end was swallowed unread.
fn pairs(rule: Rule, text: &str, file: u32) -> Fallible<Pairs<'_, Rule>> {
    check_size(text).map_err(|problem| problem.at(Span::new(file, 0..0)))?;
    let too_deep = |opener| {
        Problem::new(Code::Limit, format!("brackets nest more than {MAX_NESTING} deep here"))
            .at(Span::new(file, opener))
            .help("move the inner part into an `anim` or a `let` of its own")
    };
    // The grammar accepts everything, so pest fails only when it runs short of stack.
    let pairs = Grammar::parse(rule, text).map_err(|_| {
        Problem::new(Code::Limit, "this file nests too deep for the stack of this thread")
            .at(Span::new(file, 0..0))
    })?;
    for pair in pairs.clone().flatten().rev().take(2) {
        let start = pair.as_span().start();
        match pair.as_rule() {
            Rule::too_deep => return Err(too_deep(start - 1..start)),
            Rule::open_comment => {
                return Err(Problem::new(Code::Unclosed, "this comment is never closed")
                    .at(Span::new(file, start - 2..start))
                    .help("end it with `*/`"));
            }
            _ => {}
        }
    }
    refuse_long_names(text, &pairs, file).map(|()| pairs)
}

fn refuse_long_names(text: &str, pairs: &Pairs<'_, Rule>, file: u32) -> Fallible {
    // Such a word would fill one of these pieces, and it is quick to see that none does.
    let ends_word = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_';
    if text.as_bytes().chunks_exact(LONGEST_NAME / 2).all(|piece| piece.iter().any(ends_word)) {
        return Ok(());
    }
    let mut names = pairs.clone().flatten().filter(|pair| pair.as_rule() == Rule::name);
    let Some(name) = names.find(|name| name.as_str().len() > LONGEST_NAME) else { return Ok(()) };
    let message = format!("this name is longer than {LONGEST_NAME} bytes");
    let bytes = name.as_span().start()..name.as_span().end();
    Err(Problem::new(Code::Limit, message).at(Span::new(file, bytes)))
}
