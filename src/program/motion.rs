//! The operands of `tween`, `shake`, `punch`, `spring` and `follow`.

use std::borrow::Borrow;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Expr, Place};
use crate::diagnostic::{Code, Fallible, Problem, Span, closest, quoted};
use crate::ease::{Curve, CurveKind, Ease};
use crate::value::Value;
use crate::value::color::ColorSpace;

/// How many declared curves are looked through for the one that a name is a slip for.
const MOST_SUGGESTED: usize = 256;

pub(crate) struct Tween {
    pub targets: Box<[Target]>,
    pub pace: Pace,
    /// With `steeper` applied.
    pub ease: CurveExpr,
    pub curve: Option<CurveExpr>,
    pub repeat: Repeat,
    /// The count of `loop` or `pingpong`, which are endless without one.
    pub count: Option<Expr>,
    pub gap: Option<Expr>,
    pub hold: Option<Hold>,
    pub overlap: Option<Expr>,
    /// If set, there is one target, and that is no formula.
    pub facing: Option<Facing>,
    pub shortest: bool,
    pub round: bool,
    pub space: Option<ColorSpace>,
    /// If set, every target has `by` alone.
    pub additive: bool,
}

/// The times for which a tween shows its start.
pub(crate) struct Hold {
    /// In a held `stagger`, the local that has the item's wait.
    pub turn: Option<Expr>,
    pub delay: Option<Expr>,
}

pub(crate) struct Facing {
    /// Its prefix is that of the target.
    pub place: Place,
    pub extra: Option<Expr>,
}

pub(crate) struct Target {
    pub place: Place,
    pub way: Way,
}

pub(crate) enum Way {
    /// At least one of the three is given.
    Between {
        from: Option<Expr>,
        via: Option<Expr>,
        end: Option<End>,
    },
    Through {
        from: Option<Expr>,
        keys: Keys,
    },
    Around {
        from: Option<Expr>,
        center: Expr,
        degrees: Expr,
    },
    /// Live, and never with `speed`, `shortest` or `additive`.
    Formula(Expr),
}

pub(crate) enum Keys {
    /// At least one.
    Written(Box<[Key]>),
    /// A list of values, to be spread evenly.
    Listed(Expr),
}

pub(crate) struct Key {
    pub value: Expr,
    pub percent: Option<Expr>,
    /// That of the leg which ends here.
    pub ease: Option<CurveExpr>,
}

/// Fails unless a key may be at `percent` after one at `earlier`.
pub(crate) fn check_key_time(earlier: f64, percent: f64) -> Fallible {
    let message = match percent {
        _ if !(0.0..=100.0).contains(&percent) => format!("a key cannot be at {percent}%"),
        _ if percent < earlier => format!("this key is at {percent}%, after one at {earlier}%"),
        _ => return Ok(()),
    };
    Err(Problem::new(Code::OutOfRange, message).help("keys go in order, from 0% to 100%"))
}

pub(crate) enum End {
    To(Expr),
    By(Expr),
}

/// How long a move of a timeline takes, or one pass of a tween or a clip.
pub(crate) enum Pace {
    /// A second for a tween, and otherwise its own length.
    Natural,
    Over(Expr),
    Speed(Expr),
}

impl Pace {
    pub fn operand(&self) -> Option<&Expr> {
        match self {
            Self::Natural => None,
            Self::Over(operand) | Self::Speed(operand) => Some(operand),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Once,
    Loop,
    PingPong,
}

pub(crate) enum CurveExpr {
    Constant(Curve),
    /// Built each time the statement starts.
    Computed {
        kind: CurveKind,
        arguments: Box<[Expr]>,
        span: Span,
    },
    /// The ease or the declared curve that a text names when the statement starts.
    Named {
        name: Expr,
        steeper: bool,
    },
}

impl CurveExpr {
    pub fn operands(&self) -> &[Expr] {
        match self {
            Self::Constant(_) => &[],
            Self::Computed { arguments, .. } => arguments,
            Self::Named { name, .. } => std::slice::from_ref(name),
        }
    }
}

/// A `shake` or a `punch`.
pub(crate) struct Offset {
    pub kind: OffsetKind,
    pub place: Place,
    pub by: Expr,
    pub over: Option<Expr>,
    pub rate: Option<Expr>,
    pub overlap: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OffsetKind {
    Shake,
    Punch,
}

/// A `spring`, or a `follow`, whose `to` is live.
pub(crate) struct Spring {
    pub place: Place,
    pub from: Option<Expr>,
    pub to: Expr,
    pub feel: Feel,
    pub shortest: bool,
    pub overlap: Option<Expr>,
}

/// The two ways to say how a spring moves.
pub(crate) enum Feel {
    Physical { stiffness: Option<Expr>, damping: Option<Expr> },
    Timed { period: Option<Expr>, bounce: Option<Expr> },
}

impl Feel {
    pub fn operands(&self) -> [Option<&Expr>; 2] {
        let (Self::Physical { stiffness: first, damping: second }
        | Self::Timed { period: first, bounce: second }) = self;
        [first.as_ref(), second.as_ref()]
    }
}

/// Fails unless a spring with so much `bounce` comes to rest.
pub(crate) fn check_bounce(bounce: f64) -> Fallible {
    if bounce < 1.0 {
        return Ok(());
    }
    let message = format!("`bounce` must be below 1, but this is {bounce}");
    Err(Problem::new(Code::OutOfRange, message).help("0 does not swing, and 0.5 swings a lot"))
}

/// The declared curve or the ease that a text names.
pub(crate) fn curve_named<Name: Borrow<str> + Hash + Eq>(
    name: &Value,
    declared: &IndexMap<Name, Curve, FxBuildHasher>,
) -> Fallible<Curve> {
    let name = name.as_text().ok_or_else(|| name.mismatch("the name of an ease, in quotes"))?;
    declared.get(name).cloned().or_else(|| Ease::parse(name).map(Curve::Named)).ok_or_else(|| {
        let eases = Ease::nameable().map(|ease| -> &str { ease.name() });
        let known = eases.chain(declared.keys().take(MOST_SUGGESTED).map(Name::borrow));
        let problem = Problem::new(Code::UnknownEase, format!("{} is not an ease", quoted(name)));
        problem.help(match closest(name, known) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => "give the name of an ease, such as \"QuadOut\", or of a `curve`".to_owned(),
        })
    })
}
