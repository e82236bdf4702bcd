//! The operands of a `for` with a `stagger`.

use super::expr::Expr;
use super::motion::CurveExpr;

pub(crate) struct Stagger {
    pub spacing: Spacing,
    pub origin: Origin,
    pub grid: Option<Expr>,
    pub ease: Option<CurveExpr>,
    /// If set, all branches start at once, each with its wait as a third local for its tweens.
    pub hold: bool,
}

pub(crate) enum Spacing {
    /// The time for a distance of 1.
    Each(Expr),
    /// When the last item starts.
    Over(Expr),
}

pub(crate) enum Origin {
    Start,
    End,
    Center,
    Edges,
    Random,
    Index(Expr),
}
