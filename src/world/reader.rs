//! Evaluating live expressions, which only read the world.

use smallvec::SmallVec;

use super::frame::Scope;
use super::live::{Source, Surroundings, look_up, missing};
use super::motion::{Formula, Motion};
use super::property::PropertyId;
use super::view::View;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::program::{Context, Expr, ExprKind, Op, Target, Way, compute};
use crate::time::Time;
use crate::value::{Channels, Raw, Value, widen};

/// The formulas that are being worked out, each for the sake of the one before.
#[derive(Default)]
pub(crate) struct Trail {
    open: SmallVec<[(PropertyId, Channels); 4]>,
    /// How deep the evaluator is, in all of them together.
    nesting: u32,
    /// The operations so far, and the items and bytes that they have gone over.
    pub work: usize,
}

impl Trail {
    const DEEPEST: usize = 8;
    /// With the expression that reads them, this fits a small stack.
    const MOST_NESTED: u32 = 160;
    /// The game pays for a formula whenever it looks, and no budget sees that.
    const MOST_WORK: usize = 16_384;

    /// One with room for small formulas only.
    pub fn frugal() -> Self {
        Self { work: Self::MOST_WORK - 128, ..Self::default() }
    }

    fn enter(&mut self, id: PropertyId, channels: Channels) -> Fallible {
        if self.open.contains(&(id, channels)) {
            return Err(Problem::new(
                Code::FormulaCircle,
                "these formulas read each other in a circle",
            )
            .help(
                "a formula sees other formulas as they move, so one of them must not read back",
            ));
        }
        if self.open.len() == Self::DEEPEST {
            return Err(too_much(format!(
                "formulas read one another more than {} deep",
                Self::DEEPEST
            )));
        }
        self.open.push((id, channels));
        Ok(())
    }

    fn add_work(&mut self, work: usize) -> Fallible {
        self.work += work;
        if self.work > Self::MOST_WORK {
            return Err(too_much(format!(
                "these formulas take more than {} operations",
                Self::MOST_WORK
            )));
        }
        if self.nesting > Self::MOST_NESTED {
            return Err(too_much(format!(
                "these formulas are more than {} operations deep",
                Self::MOST_NESTED
            )));
        }
        Ok(())
    }
}

#[cold]
fn too_much(message: String) -> Problem {
    Problem::new(Code::Limit, message).help("work out what does not move beforehand, with `let`")
}

/// The context of a live expression, which cannot change anything.
pub(crate) struct Reader<'a, 'b> {
    view: View<'a>,
    scope: Scope,
    purpose: Purpose<'b>,
}

enum Purpose<'b> {
    /// Collects what it reads, and pays for large values and for formulas.
    Condition { sources: &'b mut Vec<Source>, pay: &'b mut dyn FnMut(usize) -> Fallible },
    /// In a formula, the property's own `channels` read as they were at the start.
    Formula {
        property: PropertyId,
        channels: Channels,
        origin: Raw,
        eased: f32,
        trail: &'b mut Trail,
    },
}

impl<'a, 'b> Reader<'a, 'b> {
    /// Live expressions are worked out again and again, so they get less room than others.
    const MAX_SIZE: usize = 4096;

    pub fn new(
        view: View<'a>,
        scope: Scope,
        sources: &'b mut Vec<Source>,
        pay: &'b mut dyn FnMut(usize) -> Fallible,
    ) -> Self {
        Self { view, scope, purpose: Purpose::Condition { sources, pay } }
    }

    fn descend(&mut self) -> Fallible {
        let Purpose::Formula { trail, .. } = &mut self.purpose else { return Ok(()) };
        trail.nesting += 1;
        trail.add_work(1)
    }
}

impl Context for Reader<'_, '_> {
    fn look_up(&mut self, expr: &Expr) -> Fallible<Value> {
        match (&expr.kind, &self.purpose) {
            (ExprKind::Progress, Purpose::Formula { eased, .. }) => Ok(widen(*eased).into()),
            _ => look_up(self, expr),
        }
    }

    fn max_size(&self) -> usize {
        Self::MAX_SIZE
    }

    fn pay(&mut self, size: usize) -> Fallible {
        match &mut self.purpose {
            _ if size == 0 => Ok(()),
            Purpose::Condition { pay, .. } => pay(size),
            Purpose::Formula { trail, .. } => trail.add_work(size),
        }
    }

    fn value(&mut self, expr: &Expr) -> Fallible<Value> {
        let value = match self.descend() {
            Ok(()) => compute(self, expr),
            Err(problem) => Err(problem),
        };
        if let Purpose::Formula { trail, .. } = &mut self.purpose {
            trail.nesting -= 1;
        }
        value.map_err(|problem| problem.at(expr.span))
    }
}

impl Surroundings for Reader<'_, '_> {
    fn view(&self) -> View<'_> {
        self.view
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw> {
        match &mut self.purpose {
            Purpose::Formula { property, channels, origin, trail, .. } => {
                let own = if *property == id { *channels } else { Channels::NONE };
                Ok(own.select(*origin, self.view.read(id, wanted & !own, trail)?))
            }
            Purpose::Condition { .. } => {
                let mut trail = Trail::default();
                let value = self.view.read(id, wanted, &mut trail);
                self.pay(trail.work).and(value)
            }
        }
    }

    fn note(&mut self, source: Source) {
        if let Purpose::Condition { sources, .. } = &mut self.purpose
            && !sources.iter().rev().take(16).any(|&known| known == source)
        {
            sources.push(source);
        }
    }
}

impl View<'_> {
    /// The value of a formula at `now`.
    pub(super) fn solve(
        self,
        id: PropertyId,
        motion: &Motion,
        formula: &Formula,
        now: Time,
        trail: &mut Trail,
    ) -> Fallible<Raw> {
        let Formula { scope, command, target, origin } = *formula;
        let program = &self.library[scope.script].program;
        let Op::Tween(tween) = &program[command].op else { return Err(missing()) };
        let Some(Target { place, way: Way::Formula(expr) }) = tween.targets.get(target as usize)
        else {
            return Err(missing());
        };
        trail.enter(id, motion.channels).map_err(|problem| problem.at(expr.span))?;
        let (channels, eased) = (motion.channels, motion.eased(now));
        let purpose = Purpose::Formula { property: id, channels, origin, eased, trail };
        let value = Reader { view: self, scope, purpose }.value(expr);
        trail.open.pop();
        let kind = self.world.properties[id].kind;
        let fitted = kind.fit(program.name(place.name), place.component, &value?);
        let (filled, raw) = fitted.map_err(|problem| problem.at(expr.span))?;
        Ok(filled.select(raw, origin))
    }
}
