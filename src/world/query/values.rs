//! The values of properties, for readers that a faulty formula must not stop.

use std::sync::Arc;

use super::formula_stack::FormulaStack;
use super::view::View;
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, Value};
use crate::world::ids::PropertyId;
use crate::world::records::motion::{Motion, Part, Shape, Typing, add_offsets};

impl<'a> View<'a> {
    /// Like [`Self::read`], but a formula that fails shows the value that it started from. When
    /// it is looked at depends on the ticks, so looking must not fail anything.
    #[inline]
    pub fn value(self, id: PropertyId) -> Raw {
        let value = self.owned_value(id, Channels::ALL, |motion, now| {
            Ok(self.sample_or_origin(id, motion, now))
        });
        value.unwrap_or_default()
    }

    /// What the game sees: the value with its offsets.
    #[inline]
    pub fn shown_value(self, id: PropertyId) -> Raw {
        let properties = &self.world.properties;
        let now = |motion: &Motion| self.world.clocks.now(motion.clock);
        add_offsets(properties[id].kind, self.value(id), properties.mix(id), now)
    }

    /// A text property's text, with the same rule for a formula that fails.
    pub fn text(self, id: PropertyId) -> Option<Arc<str>> {
        let text = self.read_text(id, &mut FormulaStack::default());
        text.unwrap_or_else(|_| self.world.properties.text(id).cloned())
    }

    /// A property's numbers as a script's value.
    pub fn as_value(self, id: PropertyId, raw: Raw) -> Value {
        let kind = self.world.properties[id].kind;
        let text = (kind == Kind::Text).then(|| self.text(id)).flatten();
        text.map_or_else(|| kind.value(raw), Value::Text)
    }

    /// The text that is being typed on a property, and its eased progress.
    pub fn typing(self, id: PropertyId) -> Option<(&'a Typing, f32)> {
        let motion = self.world.properties.mix(id).first()?;
        match motion.shape {
            Shape::Typing(ref typing) => {
                Some((typing, motion.eased(self.world.clocks.now(motion.clock))))
            }
            Shape::Timeline { timeline, history } => {
                self.history(timeline, history).typing_at(self.playhead(timeline))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn sample_or_origin(self, id: PropertyId, motion: &Motion, now: Time) -> Raw {
        let by_itself = || motion.sample(self.world.properties[id].kind, now);
        match motion.shape {
            Shape::Formula(_) | Shape::Timeline { .. } => self
                .sample(id, motion, now, &mut FormulaStack::default())
                .unwrap_or_else(|_| by_itself()),
            _ => by_itself(),
        }
    }

    /// How fast a property's owners are moving it, in units a second.
    pub fn velocity(self, id: PropertyId) -> Raw {
        const GLIMPSE: Time = Time(Time::SECOND.0 / 1000);
        let motions = self.world.properties.motions(id);
        let owners = motions.iter().filter(|motion| motion.part == Part::Owner && !motion.round);
        owners.fold([0.0; 4], |velocity, motion| {
            let (now, timing) = (self.world.clocks.now(motion.clock), motion.timing);
            let own = if let Shape::Spring { from, velocity, to, oscillator, largest_swing } =
                motion.shape
            {
                let has_landed = largest_swing.is_some() && now >= timing.end();
                if has_landed {
                    [0.0; 4]
                } else {
                    oscillator.solve(from, velocity, to, now - timing.start).1
                }
            } else {
                // Look back, unless that would cross the jump at the start of a pass.
                let into_pass =
                    now - timing.start - timing.period().times(timing.periods_before(now));
                let earlier = if into_pass < GLIMPSE { now } else { now - GLIMPSE };
                let [before, after] = [earlier, earlier + GLIMPSE]
                    .map(|time| self.sample_or_origin(id, motion, time));
                std::array::from_fn(|i| {
                    (f64::from(after[i]) - f64::from(before[i])) / GLIMPSE.as_secs()
                })
            };
            motion.channels.select(own.map(|speed| speed.clamp(-1e37, 1e37) as f32), velocity)
        })
    }
}
