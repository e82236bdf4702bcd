//! The entries of `docs/errors.md`, which is both a page of the manual and the text of `explain`.

const PAGE: &str = include_str!("../../../docs/errors.md");

/// A `###` section: the code, a line that sums it up, and the lesson.
pub struct Entry {
    pub severity: &'static str,
    pub code: &'static str,
    pub summary: &'static str,
    /// Markdown: paragraphs and fenced examples.
    pub lesson: &'static str,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    let (errors, warnings) = PAGE.split_once("\n## Warnings").unwrap_or((PAGE, ""));
    [("error", errors), ("warning", warnings)].into_iter().flat_map(|(severity, part)| {
        part.split("\n### ").skip(1).map(move |section| {
            let (code, rest) = first_line(section);
            let (summary, lesson) = first_line(rest);
            Entry { severity, code, summary, lesson }
        })
    })
}

fn first_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    (line.trim(), rest.trim())
}
