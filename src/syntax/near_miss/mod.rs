//! The wording of syntax errors. Most are habits from other languages, and are answered as such,
//! with a replacement wherever one can be told.

// Each module imports only from those listed before it.
mod foreign_words;
mod surroundings;

mod character;
mod number;
mod punctuation;
mod quotes;
mod setting;

mod repeats;
mod sequencing;

mod modifier;

mod expected;
mod leftover;

mod enclosed;
mod line_start;

pub(super) use character::{foreign_character, narrowed};
pub(super) use enclosed::{before_block, between_items};
pub(super) use expected::expected;
pub(super) use leftover::after_statement;
pub(super) use line_start::statement;
pub(super) use modifier::modifier_after_comma;
pub(crate) use quotes::as_name;
pub(super) use quotes::name_with_digit_first;
pub(super) use surroundings::Surroundings;
pub(crate) use surroundings::is_word_character;
