//! Starting a `tween`.
//!
//! A start takes three steps, because cancel hooks come between the second and the third: evaluate
//! what is written, take the channels over, and read the start values.

use super::plan::{Plan, PlannedWay};
use crate::diagnostic::Fallible;
use crate::ease::Easing;
use crate::interpreter::Interpreter;
use crate::program::{Command, Context, Expr, Hold, Pace, Repeat, Tween};
use crate::time::Time;
use crate::world::{ChainId, Motion, Part, Shape, Timing};

/// How long each pass is.
#[derive(Clone, Copy)]
enum Length {
    Fixed(Time),
    AtSpeed(f64),
}

impl Length {
    fn for_distance(self, distance: impl FnOnce() -> f64) -> Time {
        match self {
            Self::Fixed(length) => length,
            Self::AtSpeed(speed) => Time::clamped(distance() / speed),
        }
    }
}

impl Interpreter<'_> {
    pub fn tween(&mut self, id: ChainId, command: &Command, tween: &Tween) -> Fallible {
        let Tween {
            pace,
            ease,
            curve,
            repeat,
            count,
            gap,
            hold,
            overlap,
            round,
            additive,
            // `plan_tween` and `shape` look at these.
            targets: _,
            facing: _,
            shortest: _,
            space: _,
        } = tween;
        let count = self.passes(id, *repeat != Repeat::Once, count.as_ref())?;
        if count == Some(0) {
            return self.no_passes(id, command, hold.as_ref());
        }
        let length = match pace {
            Pace::Natural => Length::Fixed(Time::SECOND),
            Pace::Over(length) => Length::Fixed(self.time(id, length)?),
            Pace::Speed(speed) => Length::AtSpeed(self.positive(id, speed, "a tween's `speed`")?),
        };
        let (gap, overlap) =
            (self.time_or_zero(id, gap.as_ref())?, self.time_or_zero(id, overlap.as_ref())?);
        let held = hold.as_ref().map_or(Ok(Time::ZERO), |hold| self.held_time(id, hold))?;
        let start = self.world.now_for(id).after(held);
        let timing = Timing {
            start,
            length: Time::ZERO,
            repeat: *repeat,
            count,
            gap,
            is_held: held > Time::ZERO,
        };
        let then = curve.as_ref().map(|curve| self.curve(id, curve)).transpose()?;
        let easing = Easing { ease: self.curve(id, ease)?, then };
        let mut plans = std::mem::take(&mut self.buffers.plans);
        self.plan_tween(id, tween, &mut plans)?;
        self.charge(id, plans.iter().map(Plan::extra_steps).fold(1, usize::saturating_add))?;

        for plan in plans.iter().filter(|plan| !*additive || plan.is_facing()) {
            plan.property
                .into_iter()
                .for_each(|property| self.take_over(property, plan.channels, false));
        }
        self.run_hooks_now();

        let (animation, clock) = (self.open_animation(id), self.world.clock_of(id));
        self.world.animations[animation].start = start;
        if plans.is_empty() {
            self.world.animations[animation]
                .lengthen(Timing { length: length.for_distance(|| 0.0), ..timing });
        }
        let mut faced = None;
        for (index, plan) in plans.iter().enumerate() {
            let shape = match faced.take() {
                Some(way) => self.facing(plan, way),
                None => self.shape(id, tween, plan, &easing.ease)?,
            };
            if let (Shape::Way(way), Some(next)) = (&shape, plans.get(index + 1)) {
                faced = next.is_facing().then(|| way.clone());
            }
            let timing = Timing { length: length.for_distance(|| shape.distance()), ..timing };
            let part = if *additive && !plan.is_facing() { Part::Additive } else { Part::Owner };
            let easing = match shape.eases_its_legs() {
                true => Easing { ease: easing.then.clone().unwrap_or_default(), then: None },
                false => easing.clone(),
            };
            let line = Motion::new(id, clock, plan.channels, timing, shape);
            let motion = Motion { part, easing, round: *round && !plan.is_facing(), ..line };
            self.add_to_animation(animation, plan.property, (plan.destination, plan.kind), motion)?;
        }
        let formulas = plans.iter().filter(|plan| matches!(plan.way, PlannedWay::Formula(_)));
        for property in formulas.filter_map(|plan| plan.property) {
            self.admit_formula(self.world.chains[id].playback, property)?;
        }
        plans.clear();
        self.buffers.plans = plans;
        self.pass_at_once(id, command, animation, count)?;
        self.start_animation(id, command, animation, overlap)
    }

    /// A tween with a count of 0 moves nothing, but the delay that it holds through still passes.
    fn no_passes(&mut self, id: ChainId, command: &Command, hold: Option<&Hold>) -> Fallible {
        let held = hold.map_or(Ok(Time::ZERO), |hold| self.held_time(id, hold))?;
        if held == Time::ZERO {
            self.finish_command(id, command);
            return Ok(());
        }
        let (start, animation) = (self.world.now_for(id).after(held), self.open_animation(id));
        self.world.animations[animation].start = start;
        self.world.animations[animation]
            .lengthen(Timing { is_held: true, ..Timing::once(start, Time::ZERO) });
        self.start_animation(id, command, animation, Time::ZERO)
    }

    fn held_time(&mut self, id: ChainId, Hold { turn, delay }: &Hold) -> Fallible<Time> {
        Ok(self.time_or_zero(id, turn.as_ref())? + self.time_or_zero(id, delay.as_ref())?)
    }

    /// The count of a `loop` or a `pingpong`. While skipping, nothing is endless.
    #[inline]
    pub fn passes(
        &mut self,
        id: ChainId,
        repeats: bool,
        count: Option<&Expr>,
    ) -> Fallible<Option<u64>> {
        Ok(match count {
            Some(count) => Some(self.context(id).count(count)?),
            None => (!repeats || self.skips(id)).then_some(1),
        })
    }
}
