//! Another tool's option, such as `repeat: 2`.

use super::foreign_words::is_foreign_modifier;
use super::surroundings::{ends_statement, is_blank, is_word_character, leading};
use crate::syntax::words::ModifierWord;

pub(super) struct Setting<'s> {
    pub word: &'s str,
    /// Whether a `:` or a `=` follows the word.
    pub is_key: bool,
    /// The value if it is one number or word, and otherwise empty.
    pub value: &'s str,
    /// The bytes from the word's start to the value's end, or to the word's if there is no value.
    pub length: usize,
    has_operand: bool,
}

impl<'s> Setting<'s> {
    /// `text` starts with the word.
    pub fn read(text: &'s str) -> Self {
        let word = leading(text, is_word_character);
        let after = text[word.len()..].trim_start_matches(is_blank);
        let operand = after.trim_start_matches([':', '=']).trim_start_matches(is_blank);
        let is_key = operand.len() < after.len();
        let first = leading(operand, |it| it == '-' || it == '.' || is_word_character(it));
        let is_next_word = ModifierWord::parse(first).is_some()
            || first == "on"
            || is_foreign_modifier(first) && !["forever", "infinite"].contains(&first);
        let has_operand =
            is_key || !(ends_statement(operand) || operand.starts_with(',') || is_next_word);
        let rest = operand[first.len()..].trim_start_matches(is_blank);
        let goes_on =
            !ends_statement(rest) && rest.starts_with(['+', '-', '*', '/', '%', '(', '[']);
        let value = if has_operand && !goes_on { first } else { "" };
        let length = match value {
            "" => word.len(),
            _ => text.len() - operand.len() + value.len(),
        };
        Self { word, is_key, value, length, has_operand }
    }

    pub fn is(&self, values: &[&str]) -> bool {
        values.iter().any(|value| value.eq_ignore_ascii_case(self.value))
    }

    pub fn is_alone(&self) -> bool {
        !self.has_operand
    }

    pub fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A remark on a time so long that it is likely in milliseconds.
    pub fn milliseconds(&self) -> Option<String> {
        let number = self.number().filter(|&number| number >= 50.0)?;
        Some(format!("Times are in seconds, so milliseconds are written `{number}ms`"))
    }
}
