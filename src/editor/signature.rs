//! Help with the arguments of the call that is being written.

use std::ops::Range;

use super::bundle::Bundle;
use super::card::Card;
use super::cursor::Cursor;
use super::describe;
use super::names::{Index, Kind};
use super::token;
use super::vocabulary::{CURVES, FUNCTIONS, RHAI};
use crate::syntax::words::Expected;

/// One way to call something.
pub struct Signature {
    /// The card's code has the parameters in brackets.
    pub card: Card,
    /// Where each is in that code.
    pub parameters: Vec<Range<usize>>,
    /// The parameter that the cursor's argument is for.
    pub active: Option<usize>,
}

/// The ways to call the innermost anim or function whose brackets hold `offset`.
pub fn signatures(bundle: &Bundle, offset: usize) -> Vec<Signature> {
    let index = Index::of(bundle);
    let cursor = Cursor::at(bundle.script().text(), &index.own().rhai, offset);
    let call = cursor.head.brackets.iter().rev().find_map(|it| Some((it.callee?, it)));
    let Some(((callee, expected), bracket)) = call else { return Vec::new() };
    let signature = |card: Card| {
        let parameters = parameters(&card.code);
        let is_named = |it: &Range<usize>| {
            card.code[it.clone()].split('=').next().map(str::trim) == bracket.label
        };
        let active = match parameters.iter().position(is_named) {
            None if parameters.last().is_some_and(|last| &card.code[last.clone()] == "…") => {
                Some(bracket.argument.min(parameters.len() - 1))
            }
            None => Some(bracket.argument).filter(|&argument| argument < parameters.len()),
            named => named,
        };
        Signature { card, parameters, active }
    };
    cards(&index, callee, expected, cursor.rhai.is_some()).into_iter().map(signature).collect()
}

fn cards(index: &Index, callee: &str, expected: Expected, is_in_rhai: bool) -> Vec<Card> {
    let (kind, words) = match expected {
        Expected::Anim => (Kind::Anim, &[][..]),
        Expected::Ease => (Kind::Curve, CURVES),
        Expected::Value | Expected::Count => {
            (Kind::Function, if is_in_rhai { RHAI } else { FUNCTIONS })
        }
        _ => return Vec::new(),
    };
    let named =
        index.entries().filter(|it| (it.name.symbol.kind, it.name.symbol.text) == (kind, callee));
    let mut cards: Vec<_> = named.filter_map(|entry| describe::declaration(index, entry)).collect();
    let game = index.bundle.game.functions.iter();
    let game = game.filter(|function| kind == Kind::Function && function.name == callee);
    cards.extend(game.map(describe::game_function));
    if cards.is_empty() {
        cards.extend(words.iter().filter(|word| word.spelling == callee).map(Card::of_word));
    }
    cards
}

/// The items in the first brackets of `code`.
fn parameters(code: &str) -> Vec<Range<usize>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for token in token::tokens(code, &[]) {
        match (token.text, depth) {
            ("(", 0) => start = token.range().end,
            ("," | ")", 1) => {
                let item = &code[start..token.start];
                items.push(token.start - item.trim_start().len()..start + item.trim_end().len());
                start = token.range().end;
            }
            _ => {}
        }
        match token.text {
            "(" | "[" => depth += 1,
            ")" if depth == 1 => break,
            ")" | "]" => depth -= 1,
            _ => {}
        }
    }
    items.retain(|item| !item.is_empty());
    items
}
