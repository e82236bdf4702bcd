//! Errors and warnings that point into a script.

mod code;
mod encoding;
mod excerpt;
mod problem;
mod source;
mod suggest;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, Severity};

pub(crate) use code::Code;
pub(crate) use encoding::{Encoding, decode};
pub(crate) use problem::{Fallible, Problem};
pub(crate) use source::{SourceFile, Span, sort_by_place};
pub(crate) use suggest::{closest, listed, printable, quoted};

use excerpt::Excerpt;

/// An error or a warning, with its place in the source.
///
/// `Display` gives one line: `file:line:column: message`. Render it with `miette` to show the
/// source and the help too.
///
/// ```
/// let error = animscript::Script::compile("a.anim", "tween x to 1 ease BonceOut").unwrap_err();
/// let typo = &error.diagnostics()[0];
/// assert_eq!((typo.code(), typo.line(), typo.column()), ("unknown-ease", 1, 19));
/// assert_eq!(typo.replacement(), Some("BounceOut"));
/// ```
#[derive(Clone)]
pub struct Diagnostic(Arc<Located>);

struct Located {
    problem: Problem,
    excerpt: Excerpt,
}

impl Diagnostic {
    pub(crate) fn new(problem: Problem, file: &SourceFile) -> Self {
        let excerpt = Excerpt::new(file, problem.span.unwrap_or_default().range());
        Self(Arc::new(Located { problem, excerpt }))
    }

    /// Whether this is an error, as opposed to a warning.
    pub fn is_error(&self) -> bool {
        !self.0.problem.code.is_warning()
    }

    /// The kind of fault, such as `unknown-ease`. A code keeps its meaning in later releases.
    pub fn code(&self) -> &'static str {
        self.0.problem.code.name()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.problem.message
    }

    /// How to put it right.
    pub fn help(&self) -> Option<&str> {
        self.0.problem.help.as_deref()
    }

    /// Text that is probably meant in place of [`Self::span`].
    pub fn replacement(&self) -> Option<&str> {
        self.0.problem.replacement.as_deref()
    }

    /// The name of the file, as given to the compiler or by the loader.
    pub fn file(&self) -> &str {
        &self.0.excerpt.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.excerpt.line + 1
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.0.excerpt.column + 1
    }

    /// The bytes at fault, in the file's text as UTF-8.
    pub fn span(&self) -> Range<usize> {
        self.0.problem.span.unwrap_or_default().range()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = &self.0.excerpt.shown_file;
        write!(f, "{file}:{}:{}: {}", self.line(), self.column(), self.message())
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl PartialEq for Diagnostic {
    fn eq(&self, other: &Self) -> bool {
        (self.file(), self.span(), self.message()) == (other.file(), other.span(), other.message())
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.code()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.is_error() { Severity::Error } else { Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.help().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(&self.0.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let text = self.0.problem.label.clone();
        let label = LabeledSpan::new_primary_with_span(text, self.0.excerpt.marked.clone());
        Some(Box::new(std::iter::once(label)))
    }
}
