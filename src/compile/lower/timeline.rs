//! `forward`, `reverse`, `toggle`, `reset` and `seek`.

use super::lowerer::Lowerer;
use super::modifiers::Modifiers;
use crate::diagnostic::Code;
use crate::program::{CurveExpr, Goal, Op, Pace, Route, Steering, share_of};
use crate::syntax::ast::{self, ExprKind};
use crate::syntax::words::takes;

impl<'s> Lowerer<'s> {
    pub(super) fn steer(
        &mut self,
        steering: Steering,
        call: &'s ast::Call,
        modifiers: Modifiers<'s>,
    ) -> Option<Op> {
        let route = self.route(modifiers);
        let keeps_arguments = matches!(steering, Steering::Reverse | Steering::Reset);
        if let Some(argument) = call.arguments.first().filter(|_| keeps_arguments) {
            let message = "`reverse` and `reset` take no arguments";
            let help = "a timeline keeps those that `forward` gave it";
            self.error(Code::Arguments, argument.value.span, message, help);
            return None;
        }
        if steering == Steering::Seek && route.goal.is_none() {
            let help = "add `to` and a time, a percentage or a mark, as in `to 50%`";
            self.error(Code::Modifier, call.callee.span, "this does not say where to seek", help);
        }
        let call = self.call(call, matches!(steering, Steering::Forward | Steering::Toggle))?;
        Some(Op::Timeline(steering, call, Box::new(route)))
    }

    fn route(&mut self, modifiers: Modifiers<'s>) -> Route {
        let given = takes::Move::new(modifiers.finder());
        let pace = self.pace(given.over, given.speed);
        if let Pace::Speed(speed) = &pace {
            self.require_positive(speed, "a move's speed");
        }
        let ease = given.ease.value().map(|written| {
            let ease = self.curve(written);
            if let CurveExpr::Constant(curve) = &ease {
                self.report.check(curve.require_rising(), written.span);
            }
            ease
        });
        Route { goal: given.to.value().map(|place| self.goal(place)), pace, ease }
    }

    pub(super) fn goal(&mut self, place: &'s ast::Expr) -> Goal {
        match &place.kind {
            ExprKind::Name => Goal::Mark(self.intern(self.text(place.span)), self.expr(place)),
            ExprKind::Percentage(percent) => {
                let percent = self.number(percent);
                if let Some(known) = percent.as_number() {
                    self.report.check(share_of(known), place.span);
                }
                Goal::Percent(percent)
            }
            ExprKind::Unary(..) => Goal::Value(self.time(place)),
            _ => {
                let value = self.expr(place);
                if let Some(constant) = value.as_constant().filter(|it| it.as_text().is_none()) {
                    self.report.check(constant.number(), place.span);
                }
                Goal::Value(value)
            }
        }
    }
}
