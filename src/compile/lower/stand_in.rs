//! What faulty source becomes, so that no later check finds fault with the same place again.

use crate::diagnostic::Span;
use crate::program::{Expr, ExprKind, Op};

/// What stands in for a faulty expression. No check assumes anything about a formula's `t`.
pub(super) fn expr(span: Span) -> Expr {
    Expr { kind: ExprKind::Progress, span }
}

/// What stands in for a faulty statement.
pub(super) fn op(span: Span) -> Op {
    Op::Wait(Box::new(expr(span)))
}

/// Whether this is what a faulty statement became.
pub(super) fn is_op(op: &Op) -> bool {
    matches!(op, Op::Wait(time) if matches!(time.kind, ExprKind::Progress))
}
