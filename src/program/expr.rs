//! Expressions, with their names resolved.

use super::{AnimId, Name, Prefix};
use crate::diagnostic::Span;
use crate::hooks::CodeId;
use crate::value::{BinaryOp, Component, Function, UnaryOp, Value};

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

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

    /// The expressions straight inside this one.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn operands(&self) -> &[Self] {
        use std::slice::from_ref;
        match &self.kind {
            ExprKind::Constant(_)
            | ExprKind::Local(_)
            | ExprKind::Own
            | ExprKind::Cast(_)
            | ExprKind::Progress => &[],
            ExprKind::Property(Place { prefix, .. }) | ExprKind::Playing(prefix, _) => {
                prefix.as_deref().map_or(&[], from_ref)
            }
            ExprKind::Component(only, _) | ExprKind::Unary(_, only) => from_ref(only),
            ExprKind::Index(pair) | ExprKind::Binary(_, pair) | ExprKind::Random(pair) => &**pair,
            ExprKind::If(three) => &**three,
            ExprKind::Vector(all)
            | ExprKind::List(all)
            | ExprKind::Function(_, all)
            | ExprKind::Rhai(_, all) => all,
        }
    }

    pub fn reads_locals(&self) -> bool {
        matches!(self.kind, ExprKind::Local(_)) || self.operands().iter().any(Self::reads_locals)
    }
}
