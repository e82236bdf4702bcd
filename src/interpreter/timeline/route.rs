//! Evaluating where a script sends a playhead.

use super::wish::{Spot, Wish, WishedPace};
use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Expr, ExprKind, Goal, Pace, Route, share_of};
use crate::time::{Rate, Time};
use crate::value::Value;
use crate::world::ChainId;

/// What it costs to see that an ease does not go backward.
const STEPS_TO_CHECK_AN_EASE: usize = 32;

impl Interpreter<'_> {
    pub(super) fn wish(
        &mut self,
        id: ChainId,
        Route { goal, pace, ease }: &Route,
    ) -> Fallible<Wish> {
        let spot = goal.as_ref().map(|goal| self.spot(id, goal)).transpose()?;
        let pace = match pace {
            Pace::Natural => None,
            Pace::Over(length) => Some(WishedPace::Over(self.time(id, length)?)),
            Pace::Speed(speed) => {
                Some(WishedPace::Speed(Rate::new(self.positive(id, speed, "a move's `speed`")?)))
            }
        };
        let curve = ease.as_ref().map(|ease| self.curve(id, ease)).transpose()?;
        // The compiler has checked a constant one.
        if let Some(curve) =
            curve.as_ref().filter(|_| ease.iter().any(|it| !it.operands().is_empty()))
        {
            self.charge(id, STEPS_TO_CHECK_AN_EASE)?;
            curve.require_rising()?;
        }
        Ok(Wish { spot, pace, ease: curve })
    }

    pub fn spot(&mut self, id: ChainId, goal: &Goal) -> Fallible<Spot> {
        match goal {
            Goal::Value(value) => self.spot_of(id, value),
            Goal::Percent(percent) => share_of(self.number(id, percent)?)
                .map(Spot::Share)
                .map_err(|it| it.at(percent.span)),
            Goal::Mark(name, otherwise) => {
                // A property that the actor lacks would read as 0.
                let is_there = !matches!(otherwise.kind, ExprKind::Property(_))
                    || self
                        .world
                        .find_property(self.world.chains[id].actor, self.symbol(id, *name))
                        .is_some();
                let otherwise = is_there.then(|| self.spot_of(id, otherwise));
                Ok(Spot::Mark(self.program_of(id).name(*name).clone(), otherwise.map(Box::new)))
            }
        }
    }

    fn spot_of(&mut self, id: ChainId, expr: &Expr) -> Fallible<Spot> {
        match self.value(id, expr)? {
            Value::Number(seconds) => Ok(Spot::Time(Time::clamped(seconds))),
            Value::Text(name) => Ok(Spot::Mark(name, None)),
            other => Err(other.mismatch("a time, or the name of a mark").at(expr.span)),
        }
    }
}
