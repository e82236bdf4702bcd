//! Starting a `shake`, a `punch` or a `spring`.

use smallvec::SmallVec;

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Expr, Offset, OffsetKind, Spring};
use crate::time::Time;
use crate::value::{Kind, quat};
use crate::world::{ChainId, Motion, Oscillator, Part, Shape, Timing, actors_in};

/// In changes of direction a second, and in swings a second.
const SHAKE_RATE: f64 = 20.0;
const PUNCH_RATE: f64 = 5.0;
/// Far beyond what a screen can show, and small enough for exact arithmetic.
const FASTEST: f64 = 1e9;

impl Interpreter<'_> {
    pub fn offset(&mut self, id: ChainId, offset: &Offset) -> Fallible {
        let Offset { kind: manner, place, by, over, rate } = offset;
        let length = Time::clamped(self.number_or(id, over.as_ref(), 1.0)?);
        let usual = if *manner == OffsetKind::Shake { SHAKE_RATE } else { PUNCH_RATE };
        let rate = self.setting(id, rate.as_ref(), usual, "`rate`")? as f32;
        let mut plans = SmallVec::<[_; 8]>::new();
        for actor in actors_in(&self.actors(id, &place.prefix)?) {
            let (destination, amount) = (self.destination(id, actor, place), self.value(id, by)?);
            self.admit(self.world.chains[id].playback, destination)?;
            let kind = self
                .movable_kind(destination, None, Some(&amount))
                .map_err(|problem| problem.at(place.span))?;
            let fitted = self
                .fit_amount(destination, kind, &amount)
                .map_err(|problem| problem.at(by.span))?;
            plans.push((self.claim(destination, kind), (destination, kind), fitted));
        }

        let (animation, timing) =
            (self.open_animation(id), Timing::once(self.world.now_for(id), length));
        self.world.animations[animation].lengthen(timing);
        for (property, aim, (channels, size)) in plans {
            let shape = match manner {
                OffsetKind::Shake => {
                    let noise = self.world.playbacks[self.world.chains[id].playback].random.split();
                    Shape::Shake { size, rate, noise }
                }
                OffsetKind::Punch => Shape::Punch { size, rate },
            };
            let motion = Motion::new(id, self.world.clock_of(id), channels, timing, shape);
            self.add_to_animation(
                animation,
                property,
                aim,
                Motion { part: Part::Passing, ..motion },
            )?;
        }
        self.start_animation(id, self.command_of(id), animation)
    }

    pub fn spring(&mut self, id: ChainId, spring: &Spring) -> Fallible {
        let Spring { place, to, stiffness, damping } = spring;
        let oscillator = Oscillator {
            stiffness: self.setting(
                id,
                stiffness.as_ref(),
                Oscillator::DEFAULT.stiffness,
                "`stiffness`",
            )?,
            damping: self.setting(
                id,
                damping.as_ref(),
                Oscillator::DEFAULT.damping,
                "`damping`",
            )?,
        };
        let mut plans = SmallVec::<[_; 8]>::new();
        for actor in actors_in(&self.actors(id, &place.prefix)?) {
            let (destination, goal) = (self.destination(id, actor, place), self.value(id, to)?);
            self.admit(self.world.chains[id].playback, destination)?;
            let kind = self
                .movable_kind(destination, Kind::of(&goal), None)
                .map_err(|problem| problem.at(place.span))?;
            let fitted =
                self.fit(destination, kind, &goal).map_err(|problem| problem.at(to.span))?;
            let property = self.claim(destination, kind);
            let velocity =
                property.map(|property| self.view().velocity(property)).unwrap_or_default();
            plans.push((property, destination, kind, fitted, velocity));
        }

        for &(property, _, kind, (components, _), _) in &plans {
            property
                .into_iter()
                .for_each(|property| self.take_over(property, kind.channels_of(components), false));
        }
        self.run_hooks_now();

        let (animation, timing) = (
            self.open_animation(id),
            Timing::once(self.world.now_for(id), oscillator.settling_time()),
        );
        self.world.animations[animation].lengthen(timing);
        for (property, destination, kind, (components, goal), velocity) in plans {
            let current = self.current(property, destination, kind);
            let to = components.select(goal, current);
            // A quaternion and its negative are one rotation: start from the one that is nearer.
            let flip =
                kind == Kind::Quat && quat::dot(current.map(f64::from), to.map(f64::from)) < 0.0;
            let [from, velocity] =
                [current, velocity].map(|raw| raw.map(|n| if flip { 0.0 - n } else { n }));
            let shape = Shape::Spring { from, velocity, to, oscillator };
            let motion = Motion::new(
                id,
                self.world.clock_of(id),
                kind.channels_of(components),
                timing,
                shape,
            );
            self.add_to_animation(animation, property, (destination, kind), motion)?;
        }
        self.start_animation(id, self.command_of(id), animation)
    }

    fn setting(
        &mut self,
        id: ChainId,
        expr: Option<&Expr>,
        usual: f64,
        what: &str,
    ) -> Fallible<f64> {
        expr.map_or(Ok(usual), |expr| Ok(self.positive(id, expr, what)?.min(FASTEST)))
    }
}
