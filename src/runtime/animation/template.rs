//! An animation as a script with its values left out, and those values.

use std::fmt::Write;
use std::ops::Range;

use super::group::Order;
use super::token::{Token, Word};
use crate::diagnostic::quoted;
use crate::runtime::Error;
use crate::value::{List, Value};
use crate::world::{Locals, Names};

/// The tokens are the animation's shape. A runtime keeps one of these, for its memory.
#[derive(Default)]
pub(crate) struct Template {
    pub(super) tokens: Vec<Token>,
    pub(super) values: Locals,
}

/// How many tokens and values there were at some point.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub tokens: usize,
    pub values: usize,
}

impl Template {
    /// The memory of a larger one is given back.
    const LARGEST_KEPT: usize = 1024;

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.values.capacity().max(self.tokens.capacity() / 4) > Self::LARGEST_KEPT {
            std::hint::cold_path();
            *self = Self::default();
        }
        self.tokens.clear();
        self.values.clear();
    }

    #[inline]
    pub(super) fn end(&self) -> Offset {
        Offset { tokens: self.tokens.len(), values: self.values.len() }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, token: impl Into<Token>) {
        self.tokens.push(token.into());
    }

    /// Adds the value that a word stands for. The caller writes the word.
    #[inline(always)]
    pub(super) fn value(&mut self, word: impl Into<Token>, value: impl FnOnce() -> Value) -> Token {
        // Sure of its room, `push` writes in place. Otherwise it waits for a copy on the stack.
        if self.values.len() == self.values.capacity() {
            std::hint::cold_path();
            self.values.extend([value()]);
        } else {
            self.values.push(value());
        }
        word.into()
    }

    /// Like [`Self::value`]. A number is not cloned, which would go by way of the stack too.
    #[inline(always)]
    pub(super) fn copy(&mut self, word: Word, value: &Value) -> Token {
        match *value {
            Value::Number(number) => self.value(word, || number.into()),
            _ => self.value(word, || value.clone()),
        }
    }

    /// Puts one `for` in the place of `count` statements that have the same tokens, so that their
    /// number is no part of the shape.
    pub(super) fn fold(
        &mut self,
        Range { start, end }: Range<Offset>,
        count: usize,
        order: Order,
        most_values: usize,
    ) -> Result<(), Error> {
        let width = (end.values - start.values) / count;
        let mut values = self.values.drain(start.values..end.values);
        let items: List =
            (0..count).map(|_| Value::List(values.by_ref().take(width).collect())).collect();
        drop(values);
        let items = items.within(most_values).map_err(|problem| {
            Error::Invalid(format!("this animation is too large: {}", problem.message))
        })?;
        self.values.insert(start.values, items.into());

        let first_ends = start.tokens + (end.tokens - start.tokens) / count;
        self.tokens.splice(first_ends..end.tokens, [Word::CloseFor.into()]);
        let heading = match order {
            Order::Sequence => Word::OpenFor,
            Order::Parallel => Word::OpenParallelFor,
        };
        self.tokens.insert(start.tokens, heading.into());
        Ok(())
    }

    /// A script of one anim, which takes the values as its arguments.
    pub(super) fn source(&self, names: &Names) -> Result<String, Error> {
        let words = self.tokens.iter().flat_map(|&it| it.words().map(move |word| (word, it)));
        let spellings = words.map(|(word, token)| spelt(word, token.operand(word, names)));
        let text: String = spellings.collect::<Result<_, _>>()?;
        let parameters: Vec<_> =
            (1..=self.values.len()).map(|number| format!("_{number}")).collect();
        let mut source = match parameters.is_empty() {
            true => "anim animation ".to_owned(),
            false => format!("anim animation({}) ", parameters.join(", ")),
        };
        // How many values have been used of the parameters, and then of the item of each open `for`.
        let mut used = vec![0];
        for character in text.chars() {
            let depth = used.len() - 1;
            let _ = match character {
                '$' if depth == 0 => write!(source, "_{}", used[depth] + 1),
                '$' => write!(source, "_item{depth}[{}]", used[depth]),
                '@' => write!(source, "_item{}", depth + 1),
                '<' => source.write_char('{'),
                '>' => source.write_char('}'),
                other => source.write_char(other),
            };
            match character {
                '$' => used[depth] += 1,
                '<' => used.push(0),
                '>' => used.truncate(depth),
                _ => {}
            }
        }
        Ok(source)
    }
}

fn spelt(word: Word, operand: &str) -> Result<String, Error> {
    if matches!(word, Word::OwnProperty | Word::OthersProperty) && !is_word(operand) {
        let message = "can only be animated under a name of letters, digits and `_`";
        return Err(Error::Invalid(format!("the property {} {message}", quoted(operand))));
    }
    Ok(match word {
        Word::OwnProperty if has_other_meaning(operand) => format!("self.{operand}"),
        word => format!("{}{operand}", word.spelling()),
    })
}

/// Whether a name is read as one token. The compiler refuses those of them that are no name.
fn is_word(name: &str) -> bool {
    name.chars().all(|letter| match letter {
        '\u{200b}' | '\u{feff}' => false,
        '\u{80}'.. => !letter.is_whitespace(),
        _ => letter.is_ascii_alphanumeric() || letter == '_',
    })
}

/// Whether a property's bare name could be taken for a parameter or a keyword.
fn has_other_meaning(name: &str) -> bool {
    name.starts_with('_')
        || ["self", "true", "false", "not"].iter().any(|word| word.eq_ignore_ascii_case(name))
}
