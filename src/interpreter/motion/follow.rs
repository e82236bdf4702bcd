//! A running `follow`, which starts its springs anew whenever their goal has moved.

use super::spring::{Pull, nearest_goal};
use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Context, Spring};
use crate::time::Time;
use crate::value::Value;
use crate::world::{AnimationId, ChainId, Motion, PropertyId, Shape, Timing};

impl Interpreter<'_> {
    /// Reads the goal, and waits until it has to be read again.
    pub fn follow_goal(
        &mut self,
        id: ChainId,
        animation: AnimationId,
        spring: &Spring,
    ) -> Fallible {
        let goal = self.watch_from(id, |reader| reader.value(&spring.to))?;
        let (count, lands) = (self.world.animations[animation].properties.len(), self.skips(id));
        self.charge(id, count)?;
        let mut next_rest = Time::NEVER;
        for index in 0..count {
            let property = self.world.animations[animation].properties[index];
            let rest = self.aim(id, property, spring, &goal, lands);
            next_rest = next_rest.min(rest.map_err(|problem| problem.at(spring.to.span))?);
        }
        if lands {
            self.world.animations[animation].end = self.world.now_for(id);
            return self.advance_animation(id, animation);
        }
        // While the goal moves, its next reading is soon enough for a spring to be put to rest.
        if self.world.chains[id].due == Time::NEVER {
            self.world.set_due(id, next_rest);
        }
        Ok(())
    }

    /// Returns when the property will come to rest, or never if it has.
    fn aim(
        &mut self,
        id: ChainId,
        property: PropertyId,
        spring: &Spring,
        goal: &Value,
        lands: bool,
    ) -> Fallible<Time> {
        let (view, properties) = (self.view(), &self.world.properties);
        // The property may be gone, or be another by now.
        let mix = properties.stored.at(property).map_or(&[][..], |_| properties.mix(property));
        let Some(index) = mix.iter().position(|motion| motion.chain == id) else {
            return Ok(Time::NEVER);
        };
        let Motion {
            shape: Shape::Spring { to: last_goal, oscillator, largest_swing, .. },
            channels,
            timing,
            shift,
            ..
        } = mix[index]
        else {
            return Ok(Time::NEVER);
        };
        let (kind, now) = (properties[property].kind, self.world.now_for(id));
        let (components, goal) =
            kind.fit(self.program_of(id).name(spring.place.name), spring.place.component, goal)?;
        let (from, has_landed) =
            (view.sample_or_origin(property, &mix[index], now), now >= timing.end());
        let to = (components & channels)
            .select(nearest_goal(kind, goal, from, spring.shortest), last_goal);

        let pull = Pull { kind, from, velocity: view.velocity(property), to };
        let ((length, shape), shift) = match to == last_goal {
            _ if lands => (pull.at_rest(oscillator), [0.0; 4]),
            true if mix[index].is_at_rest() => return Ok(Time::NEVER),
            true if has_landed => (pull.at_rest(oscillator), shift),
            true => return Ok(timing.end()),
            false => {
                let largest = largest_swing.filter(|_| !has_landed).unwrap_or(0.0);
                (pull.follow(oscillator, channels, largest), [0.0; 4])
            }
        };
        let timing = Timing::once(now, length);
        self.world.properties.edit(property, |stored, motions| {
            let motion = &mut motions[index];
            (motion.shape, motion.timing, motion.shift) = (shape, timing, shift);
            stored.value = channels.select(motion.sample(kind, now), stored.value);
        });
        self.touch(property, channels);
        Ok(if length == Time::ZERO { Time::NEVER } else { timing.end() })
    }
}
