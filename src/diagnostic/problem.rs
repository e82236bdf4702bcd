//! A diagnostic in the making.

use std::ops::Deref;

use super::code::Code;
use super::source::Span;
use super::suggest::{closest, printable};

pub(crate) type Fallible<T = ()> = Result<T, Problem>;

/// What went wrong, before it is joined with its file. Boxed, so that results stay small.
#[derive(Clone, Debug)]
pub(crate) struct Problem(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub code: Code,
    pub span: Option<Span>,
    pub message: String,
    pub label: Option<String>,
    pub help: Option<String>,
    pub replacement: Option<String>,
}

impl Problem {
    #[cold]
    pub fn new(code: Code, message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            code,
            span: None,
            message: printable(message.as_ref()),
            label: None,
            help: None,
            replacement: None,
        }))
    }

    /// A refusal that names the field of `Limits` behind it.
    #[cold]
    pub fn limit(message: impl AsRef<str>, field: &str) -> Self {
        Self::new(Code::Limit, message)
            .help(format!("if this is intended, the game can raise `Limits::{field}`"))
    }

    /// Places the problem, unless a more exact place is known already.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn label(mut self, label: impl AsRef<str>) -> Self {
        self.0.label = Some(printable(label.as_ref()));
        self
    }

    /// Adds help, unless there is more exact help already.
    pub fn help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help.get_or_insert_with(|| printable(help.as_ref()));
        self
    }

    /// Offers `text` in place of the problem's span.
    pub fn replace_with(mut self, text: impl Into<String>) -> Self {
        let text = text.into();
        self = self.help(format!("did you mean `{text}`?"));
        self.0.replacement = Some(text);
        self
    }

    /// Offers `text`, with a sentence on how it differs from what was written, if it does.
    pub fn replace_differing(self, text: &str, difference: Option<impl AsRef<str>>) -> Self {
        match difference {
            Some(difference) => {
                self.help(format!("did you mean `{text}`? {}", difference.as_ref()))
            }
            None => self,
        }
        .replace_with(text)
    }

    /// Offers the candidate that `word` is most likely a slip for, if there is one.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, candidates) {
            Some(meant) => self.replace_with(meant),
            None => self,
        }
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
