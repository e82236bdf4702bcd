//! Starting a `spring` or a `follow`.

use smallvec::SmallVec;

use super::offset::FASTEST;
use super::plan::Fitted;
use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Command, Feel, Op, Spring, check_bounce};
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, four, nearest_turn, quat, widen};
use crate::world::{ChainId, Motion, Oscillator, Shape, Timing, actors_in};

const USUAL_PERIOD: f64 = 0.5;

/// A property as a spring finds it.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    pub kind: Kind,
    pub from: Raw,
    pub velocity: Raw,
    pub to: Raw,
}

impl Interpreter<'_> {
    pub fn spring(&mut self, id: ChainId, command: &Command, spring: &Spring) -> Fallible {
        let Spring { place, from, to, feel, shortest, overlap } = spring;
        let (oscillator, overlap) =
            (self.oscillator(id, feel)?, self.time_or_zero(id, overlap.as_ref())?);
        let mut plans = SmallVec::<[_; 8]>::new();
        for actor in actors_in(&self.actors(id, &place.prefix)?) {
            let destination = self.destination(id, actor, place);
            let start =
                from.as_ref().map(|from| Ok((self.value(id, from)?, from.span))).transpose()?;
            let goal = self.value(id, to)?;
            self.admit(self.world.chains[id].playback, destination)?;
            let widest = Kind::of(&goal).max(start.as_ref().and_then(|start| Kind::of(&start.0)));
            let kind =
                self.movable_kind(destination, widest, None).map_err(|it| it.at(place.span))?;
            let fit = |value, span| self.fit(destination, kind, value).map_err(|it| it.at(span));
            let start =
                start.as_ref().map_or(Ok(Fitted::default()), |(start, span)| fit(start, *span))?;
            let goal = fit(&goal, to.span)?;
            let property = self.claim(destination, kind);
            let velocity = property.filter(|_| from.is_none()).map(|it| self.view().velocity(it));
            plans.push((property, (destination, kind), start, goal, velocity.unwrap_or_default()));
        }

        for &(property, (_, kind), start, goal, _) in &plans {
            let channels = kind.channels_of(start.0 | goal.0);
            property.into_iter().for_each(|property| self.take_over(property, channels, false));
        }
        self.run_hooks_now();

        let (animation, clock, now) =
            (self.open_animation(id), self.world.clock_of(id), self.world.now_for(id));
        let timing = Timing::once(now, oscillator.settling_time());
        let follows = matches!(command.op, Op::Follow(_));
        self.world.animations[animation].lengthen(timing);
        for (property, aim @ (destination, kind), start, goal, velocity) in plans {
            let current = self.current(property, destination, kind);
            let (from, channels) =
                (start.0.select(start.1, current), kind.channels_of(start.0 | goal.0));
            let to = goal.0.select(nearest_goal(kind, goal.1, from, *shortest), current);
            let pull = Pull { kind, from, velocity, to };
            let (length, shape) = match follows {
                true => pull.follow(oscillator, channels, 0.0),
                false => (timing.length, pull.spring(oscillator, None)),
            };
            if let Some(property) = property.filter(|_| length == Time::ZERO) {
                self.store(property, channels, to);
            }
            let motion = Motion::new(id, clock, channels, Timing::once(now, length), shape);
            self.add_to_animation(animation, property, aim, motion)?;
        }
        if !follows {
            return self.start_animation(id, command, animation, overlap);
        }
        let record = &mut self.world.animations[animation];
        (record.period, record.end) = (Time::ZERO, Time::NEVER);
        self.follow_goal(id, animation, spring)
    }

    fn oscillator(&mut self, id: ChainId, feel: &Feel) -> Fallible<Oscillator> {
        Ok(match feel {
            Feel::Physical { stiffness, damping } => {
                let usual = Oscillator::DEFAULT;
                Oscillator {
                    stiffness: self.setting(
                        id,
                        stiffness.as_ref(),
                        usual.stiffness,
                        "`stiffness`",
                    )?,
                    damping: self.setting(id, damping.as_ref(), usual.damping, "`damping`")?,
                }
            }
            Feel::Timed { period, bounce } => {
                let period = self.setting(id, period.as_ref(), USUAL_PERIOD, "`period`")?;
                let amount = self.number_or(id, bounce.as_ref(), 0.0)?;
                bounce
                    .iter()
                    .try_for_each(|it| check_bounce(amount).map_err(|fault| fault.at(it.span)))?;
                let Oscillator { stiffness, damping } = Oscillator::timed(period, amount);
                Oscillator { stiffness: stiffness.min(FASTEST), damping: damping.min(FASTEST) }
            }
        })
    }
}

/// With `shortest`, the turn of an angle that is nearest to `current`.
pub(super) fn nearest_goal(kind: Kind, goal: Raw, current: Raw, shortest: bool) -> Raw {
    match shortest && kind.is_linear() {
        true => four(|i| nearest_turn(widen(goal[i]), widen(current[i])) as f32),
        false => goal,
    }
}

impl Pull {
    fn spring(self, oscillator: Oscillator, largest_swing: Option<f32>) -> Shape {
        let Self { from, velocity, to, .. } = self.aligned();
        Shape::Spring { from, velocity, to, oscillator, largest_swing }
    }

    /// How long a `follow` takes to come to rest, and its shape. `largest` is its swing so far.
    pub fn follow(self, oscillator: Oscillator, channels: Channels, largest: f32) -> (Time, Shape) {
        let Self { from, velocity, to, .. } = self.aligned();
        let [offset, velocity] =
            [four(|i| from[i] - to[i]), velocity].map(|it| channels.select(it, [0.0; 4]));
        let swing = oscillator.swing(offset, velocity).min(f32::MAX.into());
        let largest = swing.max(largest.into());
        match oscillator.time_to_rest(swing, largest) {
            Time::ZERO => self.at_rest(oscillator),
            length => (length, self.spring(oscillator, Some(largest as f32))),
        }
    }

    pub fn at_rest(self, oscillator: Oscillator) -> (Time, Shape) {
        (
            Time::ZERO,
            Self { from: self.to, velocity: [0.0; 4], ..self }.spring(oscillator, Some(0.0)),
        )
    }

    /// A quaternion and its negative are one rotation: this starts from the one that is nearer.
    fn aligned(self) -> Self {
        let Self { kind, from, velocity, to } = self;
        let flip = kind == Kind::Quat && quat::dot(from.map(f64::from), to.map(f64::from)) < 0.0;
        let [from, velocity] =
            [from, velocity].map(|raw| raw.map(|n| if flip { 0.0 - n } else { n }));
        Self { kind, from, velocity, to }
    }
}
