//! What the source alone tells: numbers, and whether statements mean the same actor or track.

use crate::diagnostic::Span;
use crate::program::{Expr, Play, Prefix, Sources};

impl Sources {
    pub(crate) fn slice(&self, span: Span) -> &str {
        self.files[span.file as usize].slice(span)
    }

    /// The line on which `span` starts, counted from 1.
    pub(super) fn line(&self, span: Span) -> usize {
        self.files[span.file as usize].line_of(span.start as usize) + 1
    }
}

impl Expr {
    /// The number, if this is a constant one.
    pub(super) fn as_number(&self) -> Option<f64> {
        self.as_constant()?.as_number()
    }
}

/// An operand as it is written, without its spaces. It is empty if there is none.
fn spelling(expr: Option<&Expr>, sources: &Sources) -> String {
    expr.map_or("", |expr| sources.slice(expr.span)).split_whitespace().collect()
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Owner(String);

impl Owner {
    pub fn of(prefix: &Prefix, sources: &Sources) -> Self {
        Self(spelling(prefix.as_deref(), sources))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Track(Owner, String);

impl Track {
    pub fn of(play: &Play, sources: &Sources) -> Self {
        let number = spelling(play.track.as_ref(), sources);
        Self(Owner::of(&play.prefix, sources), if number == "0" { String::new() } else { number })
    }
}
