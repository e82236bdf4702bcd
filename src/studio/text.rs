//! Users' text and numbers, made fit for a person to read.

use std::fmt::Display;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A user's text on one line, with escapes for what would steer a terminal or reorder text.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A user's text, printable and at most `width` columns wide.
pub fn clipped(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text;
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}

/// A number to three decimals, or to three digits if it is very small or very large.
pub fn rounded(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if (1e-3..1e10).contains(&number.abs()) {
        format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        format!("{number:.2e}")
    }
}

/// "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A fault, and the name that may have been meant.
pub fn suggesting(fault: String, meant: Option<impl Display>) -> String {
    match meant {
        Some(meant) => format!("{fault}; did you mean `{meant}`?"),
        None => fault,
    }
}
