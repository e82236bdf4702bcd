//! Reading on past what is half written.
//!
//! An open brace, an open comment or an operator at the end of a line swallows the statements that
//! follow. Where that has led to an error, the grammar is run again on a mended copy of the text.
//! The copy keeps every offset, and a text without errors is never mended.

use std::borrow::Cow;
use std::ops::Range;

use super::braces;
use super::grammar::{Rule, pairs};
use super::near_miss::is_word_character;
use super::parsed::Parsed;
use super::reader::Reader;
use super::rhai::rhai_tokens;
use super::words::{ModifierWord, StatementWord};
use crate::diagnostic::{Code, Span, sort_by_place};

/// Each repair costs a run of the grammar.
const MAX_OPENERS: usize = 8;
const MAX_ROUNDS: usize = 3;
/// A file that is larger gets fewer repairs, in proportion.
const FULLY_REPAIRED_BYTES: usize = 32 << 10;

fn repairs(most: usize, text: &str) -> usize {
    most * FULLY_REPAIRED_BYTES / text.len().max(FULLY_REPAIRED_BYTES)
}

pub(crate) fn parse(text: &str, file: u32) -> Parsed {
    let mut mended = Cow::Borrowed(text);
    let mut parsed = past_openers(text, mended.clone(), file);
    for _ in 0..repairs(MAX_ROUNDS, text) {
        let ends: Vec<_> = parsed.damaged.iter().flat_map(|&it| loose_ends(&mended, it)).collect();
        if ends.is_empty() {
            break;
        }
        for gap in ends {
            let separator = ";".repeat(gap.len());
            mended.to_mut().replace_range(gap, &separator);
        }
        let again = past_openers(text, mended.clone(), file);
        if !again.problems.is_empty() {
            parsed = again;
        }
    }
    sort_by_place(&mut parsed.problems, |problem| problem.span);
    parsed
}

/// Reads `mended`, and begins afresh after each comment or block that is never closed.
fn past_openers(text: &str, mut mended: Cow<str>, file: u32) -> Parsed {
    let mut parsed = Parsed::default();
    for _ in 0..=repairs(MAX_OPENERS, text).max(1) {
        let done = match pairs(Rule::file, &mended, file) {
            Ok(whole) => {
                let end = braces::unclosed(&whole).and_then(|(statement, braces)| {
                    let depth = braces::indentation(text, statement.as_span().start());
                    next_line(&mended, braces.as_span().start(), |indentation, line| {
                        indentation <= depth && starts_statement(line)
                    })
                });
                let part =
                    end.and_then(|end| Some((end, pairs(Rule::file, &mended[..end], file).ok()?)));
                let Some((end, part)) = part else {
                    return Reader::new(text, file).file(whole, parsed);
                };
                parsed = Reader::new(text, file).file(part, parsed);
                0..end
            }
            Err(problem) => {
                let (code, start) = (problem.code, problem.span.unwrap_or_default().range().start);
                parsed.problems.push(problem);
                if code != Code::Unclosed {
                    break;
                }
                let is_code = |_, line: &str| line.starts_with('}') || starts_statement(line);
                start..next_line(&mended, start, is_code).unwrap_or(text.len())
            }
        };
        let blank = |byte| if matches!(byte, b'\n' | b'\r') { '\n' } else { ' ' };
        let blanks: String = mended[done.clone()].bytes().map(blank).collect();
        mended.to_mut().replace_range(done, &blanks);
    }
    Parsed { is_garbled: true, ..parsed }
}

/// The start of the first line after `offset` whose indentation and content are wanted.
fn next_line(text: &str, offset: usize, is_wanted: impl Fn(usize, &str) -> bool) -> Option<usize> {
    let line = text[offset..].split(['\n', '\r']).skip(1).find(|line| {
        let content = line.trim_start();
        is_wanted(line.len() - content.len(), content)
    });
    line.map(|line| offset_in(text, line))
}

fn starts_statement(line: &str) -> bool {
    line.split(|it| !is_word_character(it)).next().is_some_and(is_statement_word)
}

fn is_statement_word(word: &str) -> bool {
    StatementWord::at_start(word).is_some()
}

/// The gaps in `damaged` between a line that ends too soon and a statement on the next.
fn loose_ends(text: &str, damaged: Span) -> Vec<Range<usize>> {
    const OPEN_ENDED: [&str; 15] =
        ["+", "-", "*", "/", "%", "<", ">", "=", ".", ",", "(", "[", "and", "or", "not"];
    // Keywords are not reserved: `weight to 2` and `mark + 1` go on with a name.
    let follows_name = |token: &str| {
        ModifierWord::parse(token).is_some() || token != "(" && OPEN_ENDED.contains(&token)
    };
    let tokens = rhai_tokens(&text[damaged.range()]);
    let gap = |index: usize| {
        let (last, first) = (tokens[index - 1], tokens[index]);
        let gap = offset_in(text, last) + last.len()..offset_in(text, first);
        let is_operand =
            tokens.get(index + 1).is_some_and(|&it| follows_name(it) || it == ")" || it == "]");
        let is_loose = OPEN_ENDED.contains(&last) && is_statement_word(first) && !is_operand;
        (is_loose && text[gap.clone()].contains(['\n', '\r'])).then_some(gap)
    };
    (1..tokens.len()).filter_map(gap).collect()
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
