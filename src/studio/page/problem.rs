//! Errors and warnings as the page shows them.

use animscript::Diagnostic;
use serde::Serialize;

use crate::studio::text::clipped;

const MAX_EXCERPT_WIDTH: usize = 160;

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub is_error: bool,
    message: String,
    help: Option<String>,
    /// `FILE:LINE:COLUMN`.
    place: Option<String>,
    /// The faulty line: what is before the fault, the fault, and what is after.
    excerpt: Option<[String; 3]>,
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::warning(message) }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// `source` is the text of the diagnostic's file, if it is at hand.
    pub fn of(diagnostic: &Diagnostic, source: Option<&str>) -> Self {
        Self {
            is_error: diagnostic.is_error(),
            message: diagnostic.message().to_owned(),
            help: diagnostic.help().map(str::to_owned),
            place: Some(format!(
                "{}:{}:{}",
                diagnostic.file(),
                diagnostic.line(),
                diagnostic.column()
            )),
            excerpt: source.and_then(|source| excerpt(source, diagnostic.span())),
        }
    }
}

fn excerpt(source: &str, span: std::ops::Range<usize>) -> Option<[String; 3]> {
    let before = source.get(..span.start)?.rsplit('\n').next()?.trim_start();
    let rest = source.get(span.start..)?.lines().next().unwrap_or_default();
    let (fault, after) = rest.split_at_checked(span.len().min(rest.len()))?;
    Some([before, fault, after].map(|part| clipped(&part.replace('\t', " "), MAX_EXCERPT_WIDTH)))
}
