//! The operands of `forward`, `reverse`, `toggle`, `reset` and `seek`.

use super::Name;
use super::expr::Expr;
use super::motion::{CurveExpr, Pace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steering {
    Forward,
    Reverse,
    Toggle,
    Reset,
    Seek,
}

/// Where a playhead is sent, and how it gets there.
pub(crate) struct Route {
    pub goal: Option<Goal>,
    pub pace: Pace,
    pub ease: Option<CurveExpr>,
}

pub(crate) enum Goal {
    /// A time, or a text that names a mark.
    Value(Expr),
    Percent(Expr),
    /// A bare name, and what it is if the timeline has no such mark.
    Mark(Name, Expr),
}
