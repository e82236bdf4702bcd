//! Telling from the source alone that two statements mean the same actor or track.

use crate::program::{Expr, Play, Prefix, Sources};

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
