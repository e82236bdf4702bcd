//! Cards as Markdown, or as plain text for an editor that shows none.

use animscript::editor::Card;
use animscript::studio::text::{printable, rounded};
use gen_lsp_types::{MarkupContent, MarkupKind};

use super::capabilities::TextFormat;
use crate::cli::dots::Dots;

const COLUMNS: usize = 24;
const ROWS: usize = 6;

/// `None` if there is nothing to say.
pub fn render(card: &Card, format: Option<TextFormat>) -> Option<MarkupContent> {
    let is_markdown = format == Some(TextFormat::Markdown);
    // Code is one line that starts with a letter, so it cannot close its fence.
    let fenced = |language: &str, text: String| match is_markdown && !text.is_empty() {
        true => format!("```{language}\n{text}\n```"),
        false => text,
    };
    let note = |note: &String| {
        let lines = note.lines().map(printable);
        let lines: Vec<_> =
            lines.map(|line| if is_markdown { escaped(&line) } else { line }).collect();
        lines.join("\n")
    };
    let mut parts = vec![
        fenced("animscript", printable(&card.code)),
        card.help.to_owned(),
        fenced("text", drawing(&card.shape)),
    ];
    parts.extend(card.notes.iter().map(note));
    parts.retain(|part| !part.is_empty());
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    (!parts.is_empty()).then(|| MarkupContent { kind, value: parts.join("\n\n") })
}

/// Some editors show every backslash, so only what could be markup gets one.
fn escaped(line: &str) -> String {
    let (mut shown, mut previous) = (String::new(), None::<char>);
    for character in line.chars() {
        let is_markup = match character {
            '_' => !previous.is_some_and(char::is_alphanumeric),
            '#' | '-' | '+' | '=' => previous.is_none(),
            _ => r"\`*[]<>&~|$".contains(character),
        };
        shown.extend(is_markup.then_some('\\').into_iter().chain([character]));
        previous = Some(character);
    }
    shown
}

/// An ease in Braille, with its highest and lowest value beside it.
fn drawing(shape: &[f32]) -> String {
    if shape.is_empty() {
        return String::new();
    }
    let values: Vec<_> = shape.iter().copied().map(f64::from).collect();
    let (dots, [low, high]) = Dots::of_ease(&values, COLUMNS, ROWS);
    let labelled = |(row, dots): (usize, String)| match row {
        0 => format!("│{dots}│ {}", rounded(high)),
        _ if row == ROWS - 1 => format!("│{dots}│ {}", rounded(low)),
        _ => format!("│{dots}│"),
    };
    // Outside a terminal, a font's Braille is seldom as wide as its space.
    let rows = dots.rows().map(|row| row.replace(' ', "\u{2800}"));
    rows.enumerate().map(labelled).collect::<Vec<_>>().join("\n")
}
