//! An error, as the screen shows it.

use std::fmt;

use animscript::Diagnostic;

/// Something that is wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The place and the fault.
    pub message: String,
    /// The line at fault, and a line of carets to go under it.
    pub excerpt: Option<[String; 2]>,
    /// How to put it right.
    pub help: Option<String>,
}

impl Problem {
    pub(crate) fn plain(message: impl ToString) -> Self {
        Self { message: message.to_string(), excerpt: None, help: None }
    }

    /// `source` is the text of the diagnostic's file.
    pub(crate) fn located(diagnostic: &Diagnostic, source: Option<&str>) -> Self {
        let excerpt = source.and_then(|source| {
            let line = source.lines().nth(diagnostic.line() - 1)?;
            let marked = source.get(diagnostic.span())?.lines().next().unwrap_or_default();
            let carets = "^".repeat(marked.chars().count().max(1));
            let indent = " ".repeat(diagnostic.column() - 1);
            Some([line.replace(char::is_control, " "), format!("{indent}{carets}")])
        });
        Self { excerpt, help: diagnostic.help().map(Into::into), ..Self::plain(diagnostic) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.excerpt.iter().flatten().try_for_each(|line| write!(f, "\n{line}"))?;
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Problem {}
