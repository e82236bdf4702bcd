//! Why a script did not compile.

use std::fmt;

use crate::diagnostic::{Diagnostic, Problem, SourceFile};

/// All that is wrong with a script.
///
/// `Display` gives the first error, and `Debug` every diagnostic with its help, a line each.
/// Render it with `miette` to show the source too.
#[derive(Clone, PartialEq)]
pub struct CompileError(pub(super) Vec<Diagnostic>);

impl CompileError {
    pub(super) fn in_file(
        name: &str,
        text: &str,
        problems: impl IntoIterator<Item = Problem>,
    ) -> Self {
        let file = SourceFile::new(name, text.into());
        Self(problems.into_iter().map(|problem| Diagnostic::new(problem, &file)).collect())
    }

    /// The errors, of which there is at least one, and the warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.0.iter().filter(|diagnostic| diagnostic.is_error());
        errors.next().map_or(Ok(()), |first| write!(f, "{first}"))?;
        match errors.count() {
            0 => Ok(()),
            1 => f.write_str(" (and 1 more error)"),
            more => write!(f, " (and {more} more errors)"),
        }
    }
}

impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the script does not compile")?;
        self.0.iter().try_for_each(|diagnostic| {
            let severity = if diagnostic.is_error() { "error" } else { "warning" };
            write!(f, "\n  {severity}: {diagnostic:?}")
        })
    }
}

impl std::error::Error for CompileError {}

impl miette::Diagnostic for CompileError {
    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.0.iter().map(|diagnostic| diagnostic as _)))
    }
}
