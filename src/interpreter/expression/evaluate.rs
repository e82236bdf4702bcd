//! Expressions that a statement evaluates as it starts. Unlike live ones, they may draw random
//! numbers and call Rhai.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::diagnostic::{Code, Fallible, Problem};
use crate::ease::Curve;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::interpreter::holdings::RECORD_BYTES;
use crate::limits::SIZE_PER_STEP;
use crate::program::{Context, CurveExpr, Expr, ExprKind, Name, Prefix, curve_named};
use crate::time::Time;
use crate::value::{Channels, Parts, Raw, Value};
use crate::world::{
    Chain, ChainId, FormulaStack, PlaybackId, PropertyId, Scope, Symbol, View, WorldContext,
    look_up,
};

const STEPS_TO_FIND_AN_EASE: usize = 2;

/// A place in a playback from which expressions and hooks reach the world.
pub(crate) struct StatementContext<'i, 'a> {
    pub interpreter: &'i mut Interpreter<'a>,
    pub playback: PlaybackId,
    pub scope: Scope,
}

impl<'a> Interpreter<'a> {
    #[inline]
    pub fn context(&mut self, chain: ChainId) -> StatementContext<'_, 'a> {
        let (playback, scope) = (self.world.chains[chain].playback, self.world.scope_of(chain));
        StatementContext { interpreter: self, playback, scope }
    }

    /// The value of a constant or a local, which takes no evaluating.
    #[inline(always)]
    pub fn peek<'e>(&'e self, chain: ChainId, expr: &'e Expr) -> Option<&'e Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Local(local) => {
                Some(self.world.frames.find(self.world.chains[chain].frame, *local)?.1)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn number(&mut self, chain: ChainId, expr: &Expr) -> Fallible<f64> {
        match self.peek(chain, expr) {
            Some(&Value::Number(number)) if number.is_finite() => Ok(number),
            _ => self.context(chain).number(expr),
        }
    }

    pub fn number_or(
        &mut self,
        chain: ChainId,
        expr: Option<&Expr>,
        default: f64,
    ) -> Fallible<f64> {
        expr.map_or(Ok(default), |expr| self.number(chain, expr))
    }

    #[inline]
    pub fn time(&mut self, chain: ChainId, expr: &Expr) -> Fallible<Time> {
        self.number(chain, expr).map(Time::clamped)
    }

    pub fn time_or_zero(&mut self, chain: ChainId, expr: Option<&Expr>) -> Fallible<Time> {
        expr.map_or(Ok(Time::ZERO), |expr| self.time(chain, expr))
    }

    pub fn positive(&mut self, id: ChainId, expr: &Expr, what: &str) -> Fallible<f64> {
        match self.number(id, expr)? {
            number if number > 0.0 => Ok(number),
            number => Err(Problem::new(
                Code::OutOfRange,
                format!("{what} must be above 0, but this is {number}"),
            )
            .at(expr.span)),
        }
    }

    pub fn curve(&mut self, id: ChainId, curve: &CurveExpr) -> Fallible<Curve> {
        match curve {
            CurveExpr::Constant(curve) => Ok(curve.clone()),
            CurveExpr::Computed { kind, arguments, span } => {
                self.charge(id, 1)?;
                kind.build(&self.values(id, arguments)?).map_err(|problem| problem.at(*span))
            }
            CurveExpr::Named { name, steeper } => {
                self.charge(id, STEPS_TO_FIND_AN_EASE)?;
                let found = curve_named(&self.value(id, name)?, &self.program_of(id).curves);
                let curve = found.map_err(|problem| problem.at(name.span))?;
                Ok(if *steeper { curve.steeper() } else { curve })
            }
        }
    }

    /// A value that is about to be kept or sent, and so must be finite and be paid for.
    pub fn value(&mut self, chain: ChainId, expr: &Expr) -> Fallible<Value> {
        let value = match self.peek(chain, expr) {
            Some(value) => value.clone(),
            None => self.context(chain).value(expr)?,
        };
        if value.size() > 0 {
            self.charge(chain, value.size() / SIZE_PER_STEP)?;
            self.reserve(self.world.chains[chain].playback, value.bytes())?;
        }
        value.check_finite().map_err(|problem| problem.at(expr.span))?;
        Ok(value)
    }

    pub fn values(&mut self, chain: ChainId, exprs: &[Expr]) -> Fallible<SmallVec<[Value; 8]>> {
        exprs.iter().map(|expr| self.value(chain, expr)).collect()
    }

    /// The actor or the group that a statement acts on, with the statement paid for each member.
    #[inline]
    pub fn actors(&mut self, chain: ChainId, prefix: &Prefix) -> Fallible<Value> {
        if prefix.is_none() {
            let Chain { playback, actor, .. } = self.world.chains[chain];
            return self.reserve(playback, RECORD_BYTES).map(|()| actor.into());
        }
        let actors = self.context(chain).actors(prefix)?;
        let (members, cost) = (actors.size(), self.command_of(chain).cost as usize);
        self.charge(chain, members.saturating_mul(cost))?;
        self.reserve(self.world.chains[chain].playback, members.max(1) * RECORD_BYTES)?;
        Ok(actors)
    }

    pub fn symbol(&self, chain: ChainId, name: Name) -> Symbol {
        self.script_of(chain).symbol(name)
    }
}

impl StatementContext<'_, '_> {
    pub fn fraction(&mut self) -> f64 {
        self.interpreter.world.playbacks[self.playback].random.fraction()
    }

    /// A value between two numbers, or between two vectors in each component by itself.
    fn random_between(&mut self, low: &Value, high: &Value) -> Fallible<Value> {
        let (low, high) = (Parts::of(low)?, Parts::of(high)?);
        Ok(low.zip(high, |low, high| low + (high - low) * self.fraction(), |high| high).into())
    }
}

impl Context for StatementContext<'_, '_> {
    fn look_up(&mut self, expr: &Expr) -> Fallible<Value> {
        match &expr.kind {
            ExprKind::Random(bounds) => {
                self.values(&**bounds).and_then(|ends| self.random_between(&ends[0], &ends[1]))
            }
            ExprKind::Rhai(code, arguments) => {
                self.values(arguments).and_then(|arguments| self.call_rhai(*code, &arguments))
            }
            // A formula is tried once before it starts, to learn what kind of value it gives.
            ExprKind::Progress => Ok(Value::Number(0.0)),
            ExprKind::Cast(name) => {
                let name = self.interpreter.library[self.scope.script].symbol(*name);
                self.interpreter.bring_into_layout(self.scope.own, name);
                look_up(self, expr)
            }
            _ => look_up(self, expr),
        }
    }

    fn max_size(&self) -> usize {
        self.interpreter.limits.value_size
    }

    fn pay(&mut self, size: usize) -> Fallible {
        self.interpreter.charge_size(self.playback, size)
    }
}

impl WorldContext for StatementContext<'_, '_> {
    fn view(&self) -> View<'_> {
        self.interpreter.view()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn expect_property(&mut self, actor: Actor, name: Symbol) {
        self.interpreter.bring_property_into_layout(actor, name);
    }

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw> {
        let mut formulas = FormulaStack::default();
        let value = self.view().read(id, wanted, &mut formulas);
        self.pay(formulas.effort()).and(value)
    }

    fn read_text(&mut self, id: PropertyId) -> Fallible<Option<Arc<str>>> {
        let mut formulas = FormulaStack::default();
        let text = self.view().read_text(id, &mut formulas);
        self.pay(formulas.effort()).and(text)
    }
}
