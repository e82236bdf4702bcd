//! Expressions, with their names resolved.

use super::{AnimId, Name, Prefix};
use crate::diagnostic::Span;
use crate::hooks::CodeId;
use crate::value::{BinaryOp, Component, Function, UnaryOp, Value};

#[derive(Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum ExprKind {
    Constant(Value),
    Local(Local),
    /// `self`: the actor that the playback was started on.
    Own,
    /// A declared actor or group.
    Cast(Name),
    Property(Place),
    /// `t` in a formula.
    Progress,
    /// A component of something that is known to be no actor.
    Component(Box<Expr>, Component),
    Index(Box<[Expr; 2]>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// Two to four components.
    Vector(Box<[Expr]>),
    List(Box<[Expr]>),
    Function(Function, Box<[Expr]>),
    /// A condition, and the two sides of which only one is evaluated.
    If(Box<[Expr; 3]>),
    Random(Box<[Expr; 2]>),
    /// A call of a Rhai function of the file or the game.
    Rhai(CodeId, Box<[Expr]>),
    Playing(Prefix, AnimId),
    /// The name of a clip or a blend, which comes to a text.
    Showing(Prefix, Box<Expr>),
    /// How often a test has seen an event. With no prefix, that of any actor counts.
    Emitted(Prefix, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Local {
    /// How many frames outwards from the innermost it is.
    pub frames_out: u16,
    pub index: u32,
}

/// A property, or one component of it.
///
/// Whether `v.x` is the property `x` of an actor or a component of a vector may show only at run
/// time, so a prefix that turns out to be a vector makes `name` a component.
#[derive(Clone)]
pub(crate) struct Place {
    pub prefix: Prefix,
    pub name: Name,
    pub component: Option<Component>,
    pub span: Span,
}

impl Expr {
    #[inline]
    pub fn as_constant(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The number, if this is a constant one.
    pub fn as_number(&self) -> Option<f64> {
        self.as_constant()?.as_number()
    }

    /// The expressions straight inside this one.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn operands(&self) -> impl Iterator<Item = &Self> {
        use std::slice::from_ref;
        let (prefix, rest): (&Prefix, &[Self]) = match &self.kind {
            ExprKind::Constant(_)
            | ExprKind::Local(_)
            | ExprKind::Own
            | ExprKind::Cast(_)
            | ExprKind::Progress => (&None, &[]),
            ExprKind::Property(Place { prefix, .. })
            | ExprKind::Playing(prefix, _)
            | ExprKind::Emitted(prefix, _) => (prefix, &[]),
            ExprKind::Showing(prefix, clip) => (prefix, from_ref(clip)),
            ExprKind::Component(only, _) | ExprKind::Unary(_, only) => (&None, from_ref(only)),
            ExprKind::Index(pair) | ExprKind::Binary(_, pair) | ExprKind::Random(pair) => {
                (&None, &**pair)
            }
            ExprKind::If(three) => (&None, &**three),
            ExprKind::Vector(all)
            | ExprKind::List(all)
            | ExprKind::Function(_, all)
            | ExprKind::Rhai(_, all) => (&None, all),
        };
        prefix.as_deref().into_iter().chain(rest)
    }

    /// How much longer it takes than a constant, without its operands, in sixteenths of a step.
    #[inline]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn weight(&self) -> u32 {
        match &self.kind {
            ExprKind::Constant(_) => 0,
            ExprKind::Local(_)
            | ExprKind::Own
            | ExprKind::Cast(_)
            | ExprKind::Progress
            | ExprKind::Component(..)
            | ExprKind::Index(_)
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Vector(_)
            | ExprKind::If(_) => 1,
            ExprKind::Function(function, _) => 1 + function.weight(),
            ExprKind::Property(_) | ExprKind::Random(_) => 4,
            ExprKind::List(_)
            | ExprKind::Playing(..)
            | ExprKind::Showing(..)
            | ExprKind::Emitted(..) => 6,
            // Rhai keeps its own count.
            ExprKind::Rhai(..) => 0,
        }
    }

    pub fn reads_locals(&self) -> bool {
        matches!(self.kind, ExprKind::Local(_)) || self.operands().any(Self::reads_locals)
    }

    /// Whether its value follows from constants and locals alone.
    pub fn depends_only_on_locals(&self) -> bool {
        use ExprKind::{Cast, Emitted, Own, Playing, Progress, Property, Random, Rhai, Showing};
        !matches!(
            self.kind,
            Own | Cast(_)
                | Property(_)
                | Progress
                | Random(_)
                | Rhai(..)
                | Playing(..)
                | Showing(..)
                | Emitted(..)
        ) && self.operands().all(Self::depends_only_on_locals)
    }
}
