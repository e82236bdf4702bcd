//! Running the grammar, within the limits on size and nesting.

use pest::Parser;
use pest::iterators::Pairs;

use crate::diagnostic::{Code, Fallible, Problem, Span};
use crate::limits::LONGEST_NAME;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/animscript.pest"]
struct Grammar;

pub(super) type Pair<'s> = pest::iterators::Pair<'s, Rule>;

/// How deep brackets may nest, as in the grammar's `too_deep`. The same bound holds for the
/// `fork`, `at` and `weight` around a statement.
pub(super) const MAX_NESTING: usize = 64;

/// The most bytes in a file, whatever the game allows. Spans count bytes in 32 bits, and the parser
/// needs up to 150 times a file's size in memory.
const MAX_FILE_SIZE: usize = 64 << 20;

pub(crate) fn check_size(text: &str) -> Fallible {
    if text.len() <= MAX_FILE_SIZE {
        return Ok(());
    }
    let message = format!("this file is larger than {} MiB", MAX_FILE_SIZE >> 20);
    Err(Problem::new(Code::Limit, message))
}

/// Runs the grammar, and refuses a text whose end was swallowed unread.
pub(super) fn pairs(rule: Rule, text: &str, file: u32) -> Fallible<Pairs<'_, Rule>> {
    check_size(text).map_err(|problem| problem.at(Span::new(file, 0..0)))?;
    let too_deep = |opener| {
        Problem::new(Code::Limit, format!("brackets nest more than {MAX_NESTING} deep here"))
            .at(Span::new(file, opener))
            .help("move the inner part into an `anim` or a `let` of its own")
    };
    // The grammar accepts everything, so pest fails only for lack of stack.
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
    // A name that long would fill one of these pieces, which is quick to rule out.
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
