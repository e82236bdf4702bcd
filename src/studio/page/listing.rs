//! The source, and which of its statements run in each frame.

use std::iter::repeat_n;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::studio::recording::Recording;

#[derive(Serialize)]
pub struct Listing {
    pub files: Vec<File>,
    statements: Vec<Statement>,
    /// For each frame, indices into the statements.
    running: Vec<Vec<usize>>,
}

#[derive(Serialize)]
pub struct File {
    pub name: String,
    text: String,
}

/// Where a statement stands. Offsets count UTF-16 units, as JavaScript does.
#[derive(Default, Serialize)]
struct Statement {
    file: usize,
    start: usize,
    end: usize,
}

impl Listing {
    /// The `root` file's name and text come first, even if none of its statements takes any time.
    pub fn new(recording: &Recording, root: Option<(&str, &str)>) -> Self {
        let ran = recording.sources.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let files: IndexMap<_, _> = root.into_iter().chain(ran).collect();

        let mut spans = IndexSet::new();
        let running = (recording.frames.iter())
            .map(|frame| frame.statements.iter().map(|it| spans.insert_full(it).0).collect())
            .collect();
        let units: Vec<_> = recording.sources.values().map(|text| units_before(text)).collect();
        let statement = |(source, span): &(usize, Range<usize>)| {
            let ((name, _), units) = (recording.sources.get_index(*source)?, &units[*source]);
            let file = files.get_index_of(name.as_str())?;
            Some(Statement { file, start: *units.get(span.start)?, end: *units.get(span.end)? })
        };
        let statements =
            spans.into_iter().map(|span| statement(span).unwrap_or_default()).collect();
        let file =
            |(name, text): (&str, &str)| File { name: name.to_owned(), text: text.to_owned() };
        Self { files: files.into_iter().map(file).collect(), statements, running }
    }
}

/// For each byte at which a character starts, and for the end, the UTF-16 units before it.
fn units_before(text: &str) -> Vec<usize> {
    let (mut units, mut count) = (Vec::with_capacity(text.len() + 1), 0);
    for character in text.chars() {
        units.extend(repeat_n(count, character.len_utf8()));
        count += character.len_utf16();
    }
    units.push(count);
    units
}
