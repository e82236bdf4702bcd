//! The standard streams, and the styles of what is written to them.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const MOTION: Style = AnsiColor::Cyan.on_default();
pub const STATE: Style = AnsiColor::Magenta.on_default();

/// Standard output, which drops styles unless it is a terminal that wants them.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// The text without its styles, unless standard output wants them.
pub fn styled_for_stdout(text: &str) -> String {
    match anstream::AutoStream::choice(&std::io::stdout()) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
        _ => text.to_owned(),
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn note(text: impl Display) {
    tell(format_args!("{STRONG}note:{STRONG:#} {text}"));
}

pub fn warn(text: impl Display) {
    tell(format_args!("{WARNING}warning:{WARNING:#} {text}"));
}

/// `text`, then `filler` up to `width` columns.
pub fn padded(text: &str, width: usize, filler: &str) -> String {
    format!("{text}{}", filler.repeat(width.saturating_sub(text.width())))
}
