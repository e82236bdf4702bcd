//! Evaluating live expressions, which only read the world.

use std::sync::Arc;

use super::formula_stack::FormulaStack;
use super::lookup::{WorldContext, look_up, missing};
use super::view::View;
use crate::diagnostic::Fallible;
use crate::limits::SIZE_PER_STEP;
use crate::program::{Context, Expr, ExprKind, Op, Target, Way, compute};
use crate::time::Time;
use crate::value::{Channels, Raw, Value, widen};
use crate::world::ids::PropertyId;
use crate::world::records::clock::Clocks;
use crate::world::records::locals::Scope;
use crate::world::records::motion::{Formula, Motion, Part, Shape};
use crate::world::records::watch::Source;
use crate::world::state::World;

/// The context of a live expression, which cannot change anything.
pub(crate) struct Reader<'a, 'b> {
    view: View<'a>,
    scope: Scope,
    purpose: Purpose<'b>,
}

enum Purpose<'b> {
    /// A condition collects what it reads, and pays for large values and for formulas.
    Condition { sources: &'b mut Vec<Source>, pay: &'b mut dyn FnMut(usize) -> Fallible },
    /// In a formula, the property's own `channels` read as they were at the start.
    Formula {
        property: PropertyId,
        channels: Channels,
        origin: Raw,
        eased: f32,
        formulas: &'b mut FormulaStack,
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

    /// Reads on from another place.
    pub fn enter(&mut self, scope: Scope) {
        self.scope = scope;
    }

    fn descend(&mut self, into: &Expr) -> Fallible {
        let Purpose::Formula { formulas, .. } = &mut self.purpose else { return Ok(()) };
        formulas.descend(into)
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
            Purpose::Formula { formulas, .. } => formulas.add_work(size),
        }
    }

    fn value(&mut self, expr: &Expr) -> Fallible<Value> {
        let value = match self.descend(expr) {
            Ok(()) => compute(self, expr),
            Err(problem) => Err(problem),
        };
        if let Purpose::Formula { formulas, .. } = &mut self.purpose {
            formulas.nesting -= 1;
        }
        value.map_err(|problem| problem.at(expr.span))
    }
}

impl WorldContext for Reader<'_, '_> {
    fn view(&self) -> View<'_> {
        self.view
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn read(&mut self, id: PropertyId, wanted: Channels) -> Fallible<Raw> {
        match &mut self.purpose {
            Purpose::Formula { property, channels, origin, formulas, .. } => {
                let own = if *property == id { *channels } else { Channels::NONE };
                Ok(own.select(*origin, self.view.read(id, wanted & !own, formulas)?))
            }
            Purpose::Condition { .. } => {
                let mut formulas = FormulaStack::default();
                let value = self.view.read(id, wanted, &mut formulas);
                self.pay(formulas.effort()).and(value)
            }
        }
    }

    fn read_text(&mut self, id: PropertyId) -> Fallible<Option<Arc<str>>> {
        match &mut self.purpose {
            // Until its formula ends, a property stores the text that it had at the start.
            Purpose::Formula { property, .. } if *property == id => {
                Ok(self.view.world.properties.text(id).cloned())
            }
            Purpose::Formula { formulas, .. } => self.view.read_text(id, formulas),
            Purpose::Condition { .. } => {
                let mut formulas = FormulaStack::default();
                let text = self.view.read_text(id, &mut formulas);
                self.pay(formulas.effort()).and(text)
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

// A formula reads properties that may be formulas too, so these and the reader call each other.
impl View<'_> {
    /// What scripts read: the value without running offsets. Only `wanted` channels are right.
    /// It fails if a formula does.
    #[inline]
    pub fn read(
        self,
        id: PropertyId,
        wanted: Channels,
        formulas: &mut FormulaStack,
    ) -> Fallible<Raw> {
        formulas.work += self.world.properties.mix(id).len() / 4;
        self.owned_value(id, wanted, |motion, now| self.sample(id, motion, now, formulas))
    }

    /// Like [`Self::read`], for a text.
    pub fn read_text(
        self,
        id: PropertyId,
        formulas: &mut FormulaStack,
    ) -> Fallible<Option<Arc<str>>> {
        let stored = || self.world.properties.text(id).cloned();
        let Some(motion) = self.world.properties.mix(id).first() else { return Ok(stored()) };
        let now = self.world.clocks.now(motion.clock);
        let text = match motion.shape {
            Shape::Typing(ref typing) => Some(typing.shown(motion.eased(now)).into()),
            Shape::Timeline { timeline, history } => {
                self.history(timeline, history).text_at(self.playhead(timeline))
            }
            Shape::Formula(ref formula) => match self.solve(id, motion, formula, now, formulas)? {
                (Value::Text(text), _) => Some(text),
                _ => stored(),
            },
            _ => stored(),
        };
        formulas.work += text.as_ref().map_or(0, |text| text.len() / SIZE_PER_STEP);
        Ok(text)
    }

    #[inline]
    pub(super) fn owned_value(
        self,
        id: PropertyId,
        wanted: Channels,
        mut sample: impl FnMut(&Motion, Time) -> Fallible<Raw>,
    ) -> Fallible<Raw> {
        let World { properties, clocks, .. } = self.world;
        if let Some(tween) = properties.lane_tween(id) {
            return Ok(tween.sample(clocks.now(Clocks::GAME)));
        }
        let mut value = properties[id].value;
        for motion in properties.mix(id) {
            if motion.part == Part::Owner && motion.channels.overlaps(wanted) {
                value = motion.channels.select(sample(motion, clocks.now(motion.clock))?, value);
            }
        }
        Ok(value)
    }

    pub fn sample(
        self,
        id: PropertyId,
        motion: &Motion,
        now: Time,
        formulas: &mut FormulaStack,
    ) -> Fallible<Raw> {
        let kind = self.world.properties[id].kind;
        Ok(match motion.shape {
            Shape::Formula(ref formula) => {
                motion.finished(kind, self.solve(id, motion, formula, now, formulas)?.1)
            }
            Shape::Timeline { timeline, history } => {
                let position = self.world.timelines[timeline].position_at(now);
                let history = self.history(timeline, history);
                formulas.work += history.work_at(position);
                motion.finished(kind, history.sample(kind, position))
            }
            _ => motion.sample(kind, now),
        })
    }

    /// The value of a formula at `now`, and its numbers as the property holds them.
    fn solve(
        self,
        id: PropertyId,
        motion: &Motion,
        formula: &Formula,
        now: Time,
        formulas: &mut FormulaStack,
    ) -> Fallible<(Value, Raw)> {
        let Formula { scope, command, target, origin } = *formula;
        let program = &self.library[scope.script].program;
        let Op::Tween(tween) = &program[command].op else { return Err(missing()) };
        let Some(Target { place, way: Way::Formula(expr) }) = tween.targets.get(target as usize)
        else {
            return Err(missing());
        };
        let entered = formulas.enter(id, motion.channels, self.world.formula_work.0);
        entered.map_err(|problem| problem.at(expr.span))?;
        let (channels, eased) = (motion.channels, motion.eased(now));
        let purpose = Purpose::Formula { property: id, channels, origin, eased, formulas };
        let value = Reader { view: self, scope, purpose }.value(expr);
        formulas.open.pop();
        let (kind, value) = (self.world.properties[id].kind, value?);
        let fitted = kind.fit(program.name(place.name), place.component, &value);
        let (filled, raw) = fitted.map_err(|problem| problem.at(expr.span))?;
        Ok((value, filled.select(raw, origin)))
    }
}
