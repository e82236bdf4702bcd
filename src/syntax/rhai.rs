//! Rhai as tokens, for which Rhai itself need not be asked.

use std::borrow::Cow;

use super::grammar::{Rule, pairs};

/// The words, texts and symbols of a piece of Rhai.
pub(crate) fn rhai_tokens(code: &str) -> Vec<&str> {
    match pairs(Rule::rhai_tokens, code, 0) {
        Ok(pairs) => pairs.map(|pair| pair.as_str()).filter(|token| !token.is_empty()).collect(),
        Err(_) => vec![code],
    }
}

/// Rhai knows only ASCII's spaces. Any other space between tokens becomes an ASCII one for each
/// of its bytes, which keeps every offset.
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
