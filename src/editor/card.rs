//! What a person is told about a thing.

use crate::ease::Curve;
use crate::syntax::words::Word;

/// How many steps an ease's shape is given in.
const SHAPE_STEPS: u16 = 192;

/// A hover, or the details of a completion. Any part may be empty.
#[derive(Clone, Default)]
pub struct Card {
    /// The declaration, or the usage.
    pub code: String,
    /// The language's own help, in Markdown.
    pub help: &'static str,
    /// Paragraphs of plain text, which may be the user's.
    pub notes: Vec<String>,
    /// What an ease gives at even steps from 0 to 1.
    pub shape: Vec<f32>,
}

impl Card {
    pub(super) fn of_code(code: impl Into<String>) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    pub(super) fn of_word(word: &Word) -> Self {
        Self { help: word.help, ..Self::of_code(word.usage) }
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.extend(Some(note.into()).filter(|note| !note.is_empty()));
    }

    pub(super) fn draw(&mut self, curve: &Curve) {
        let sample = |step| curve.sample(f32::from(step) / f32::from(SHAPE_STEPS));
        self.shape = (0..=SHAPE_STEPS).map(sample).collect();
    }
}
