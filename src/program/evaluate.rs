//! The one evaluator of expressions, for the compiler, the interpreter and live values alike.

use smallvec::SmallVec;

use super::{Expr, ExprKind};
use crate::diagnostic::{Code, Fallible, Problem};
use crate::limits::SIZE_PER_STEP;
use crate::time::Time;
use crate::value::{BinaryOp, Component, Function, List, Parts, UnaryOp, Value};

/// What gives meaning to the parts of an expression that depend on the world.
pub(crate) trait Context: Sized {
    /// The value of a local, an actor, a property, `t`, `random`, `playing`, `showing`,
    /// `emitted` or a Rhai call.
    fn look_up(&mut self, expr: &Expr) -> Fallible<Value>;

    /// The largest list or text that may be built.
    fn max_size(&self) -> usize;

    /// Accounts for going over `size` items or bytes.
    fn pay(&mut self, _size: usize) -> Fallible {
        Ok(())
    }

    fn value(&mut self, expr: &Expr) -> Fallible<Value> {
        compute(self, expr).map_err(|problem| problem.at(expr.span))
    }

    fn values(&mut self, exprs: &[Expr]) -> Fallible<SmallVec<[Value; 4]>> {
        let mut values = SmallVec::new();
        for expr in exprs {
            values.push(self.value(expr)?);
        }
        Ok(values)
    }

    /// A finite number.
    #[inline]
    fn number(&mut self, expr: &Expr) -> Fallible<f64> {
        match expr.as_constant() {
            Some(value) => value.number(),
            None => self.value(expr)?.number(),
        }
        .map_err(|problem| problem.at(expr.span))
    }

    #[inline]
    fn time(&mut self, expr: &Expr) -> Fallible<Time> {
        self.number(expr).map(Time::clamped)
    }

    /// A number rounded down, and 0 if it is negative.
    fn count(&mut self, expr: &Expr) -> Fallible<u64> {
        self.number(expr).map(|number| number as u64)
    }

    fn truth(&mut self, expr: &Expr) -> Fallible<bool> {
        self.value(expr)?.truth().map_err(|problem| problem.at(expr.span))
    }
}

/// Evaluates what is constant, apart from the `index` of a group's `prop`, which is its only local.
pub(crate) struct ConstantContext {
    pub max_size: usize,
    pub index: usize,
}

impl Context for ConstantContext {
    fn look_up(&mut self, expr: &Expr) -> Fallible<Value> {
        match expr.kind {
            ExprKind::Local(_) => Ok((self.index as f64).into()),
            _ => Err(Problem::new(Code::NotConstant, "this is not constant")),
        }
    }

    fn max_size(&self) -> usize {
        self.max_size
    }
}

/// Each arm is a function of its own, since an unoptimised build would keep the locals of all of
/// them on the stack at every level.
pub(crate) fn compute(context: &mut impl Context, expr: &Expr) -> Fallible<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Ok(value.clone()),
        ExprKind::Component(whole, which) => component(context, whole, *which),
        ExprKind::Index(operands) => index(context, operands),
        ExprKind::Unary(op, operand) => unary(context, *op, operand),
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => {
            logic(context, *op, operands)
        }
        ExprKind::Binary(op, operands) => binary(context, *op, operands),
        ExprKind::If(operands) => either(context, operands),
        ExprKind::Vector(components) => vector(context, components),
        ExprKind::List(items) => list(context, items),
        ExprKind::Function(function, arguments) => call(context, *function, arguments),
        ExprKind::Local(_)
        | ExprKind::Own
        | ExprKind::Cast(_)
        | ExprKind::Property(_)
        | ExprKind::Progress
        | ExprKind::Random(_)
        | ExprKind::Rhai(..)
        | ExprKind::Playing(..)
        | ExprKind::Showing(..)
        | ExprKind::Emitted(..) => context.look_up(expr),
    }
}

fn component(context: &mut impl Context, whole: &Expr, which: Component) -> Fallible<Value> {
    which.of(&context.value(whole)?)
}

fn index(context: &mut impl Context, [items, index]: &[Expr; 2]) -> Fallible<Value> {
    context.value(items)?.item(context.number(index)?)
}

fn unary(context: &mut impl Context, op: UnaryOp, operand: &Expr) -> Fallible<Value> {
    op.apply(&context.value(operand)?)
}

fn logic(context: &mut impl Context, op: BinaryOp, [left, right]: &[Expr; 2]) -> Fallible<Value> {
    let left = context.truth(left)?;
    let decides = left == (op == BinaryOp::Or);
    Ok(Value::Bool(if decides { left } else { context.truth(right)? }))
}

fn either(context: &mut impl Context, [condition, yes, no]: &[Expr; 3]) -> Fallible<Value> {
    let side = if context.truth(condition)? { yes } else { no };
    context.value(side)
}

fn binary(context: &mut impl Context, op: BinaryOp, [left, right]: &[Expr; 2]) -> Fallible<Value> {
    let left = context.value(left)?;
    context.value(right).and_then(|right| {
        let result = op.apply(&left, &right, context.max_size())?;
        let spelt = |value: &Value| value.components().map_or(0, <[f64]>::len) * SIZE_PER_STEP;
        let spelling = if result.as_text().is_some() { spelt(&left) + spelt(&right) } else { 0 };
        context.pay(result.size().max(left.size() + right.size()) + spelling)?;
        Ok(result)
    })
}

fn list(context: &mut impl Context, items: &[Expr]) -> Fallible<Value> {
    let list = context.values(items).map(List::from_iter)?;
    list.within(context.max_size()).map(Value::List)
}

fn call(context: &mut impl Context, function: Function, arguments: &[Expr]) -> Fallible<Value> {
    context.values(arguments).and_then(|arguments| {
        match (function, &arguments[..]) {
            (_, [Value::Text(text)]) => context.pay(text.len())?,
            (Function::Lerp, [Value::Rgb(_) | Value::Rgba(_) | Value::Quat(_), ..]) => {
                context.pay(SIZE_PER_STEP)?
            }
            _ => {}
        }
        let result = function.call(&arguments)?;
        context.pay(result.size()).map(|()| result)
    })
}

fn vector(context: &mut impl Context, components: &[Expr]) -> Fallible<Value> {
    let mut numbers = [0.0; 4];
    let Some(filled) = numbers.get_mut(..components.len()) else {
        return Err(Problem::new(Code::Type, "a vector has at most four components"));
    };
    for (number, component) in filled.iter_mut().zip(components) {
        *number = context.number(component)?;
    }
    Ok(Parts::vector(filled).into())
}
