//! Users' text inside HTML and XML.

use animscript::studio::text::printable;

/// The text, fit to stand between tags or in quotes.
pub fn escaped(text: &str) -> String {
    let mut markup = String::new();
    for character in printable(text).chars() {
        match character {
            '&' => markup.push_str("&amp;"),
            '<' => markup.push_str("&lt;"),
            '>' => markup.push_str("&gt;"),
            '"' => markup.push_str("&quot;"),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => markup.push(char::REPLACEMENT_CHARACTER),
            _ => markup.push(character),
        }
    }
    markup
}
