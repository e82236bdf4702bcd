//! The source, and which of its statements run in each frame.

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
        let statement = |(source, span): &(usize, std::ops::Range<usize>)| {
            let (name, text) = recording.sources.get_index(*source)?;
            let units = |offset| Some(text.get(..offset)?.encode_utf16().count());
            let file = files.get_index_of(name.as_str())?;
            Some(Statement { file, start: units(span.start)?, end: units(span.end)? })
        };
        let statements =
            spans.into_iter().map(|span| statement(span).unwrap_or_default()).collect();
        let file =
            |(name, text): (&str, &str)| File { name: name.to_owned(), text: text.to_owned() };
        Self { files: files.into_iter().map(file).collect(), statements, running }
    }
}
