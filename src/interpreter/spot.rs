//! Places in clips and on timelines, as statements name them.

use std::sync::Arc;

use super::Interpreter;
use crate::diagnostic::{Code, Fallible, Problem, closest, listed, quoted};
use crate::program::{Expr, ExprKind, Goal, share_of};
use crate::time::Time;
use crate::value::Value;
use crate::world::ChainId;

/// How many marks are looked through for the one that a name is a slip for.
const MOST_SUGGESTED: usize = 256;

/// A place in a clip that is yet to be picked, or on a timeline that may be yet to be laid out.
pub(crate) enum Spot {
    Time(Time),
    /// From 0 to 1.
    Share(f64),
    /// A name, and what is meant if there is no such mark.
    Mark(Arc<str>, Option<Box<Fallible<Self>>>),
}

impl Interpreter<'_> {
    pub(super) fn spot(&mut self, id: ChainId, goal: &Goal) -> Fallible<Spot> {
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

/// That `owner` has no mark `name` among its `marks`. `if_none` is the help if it has none at all.
pub(super) fn unknown_mark<'a>(
    owner: &str,
    name: &str,
    marks: impl Iterator<Item = &'a str> + Clone,
    if_none: &str,
) -> Problem {
    let marks = marks.take(MOST_SUGGESTED);
    let help = match closest(name, marks.clone()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None if marks.clone().next().is_none() => if_none.to_owned(),
        None => format!("it has {}", listed(marks)),
    };
    Problem::new(Code::UnknownMark, format!("{owner} has no mark {}", quoted(name))).help(help)
}
