//! Reading the world as it is at the current instant. Nothing here changes it.

use std::sync::Arc;

use super::World;
use super::clock::Clocks;
use super::library::Library;
use super::motion::{Motion, Part, Shape, add_offsets};
use super::property::PropertyId;
use super::reader::Trail;
use super::timeline::{Column, TimelineId};
use super::track::{ShownClips, TrackId};
use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::program::{AnimId, Program};
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, Value};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub library: &'a Library,
}

impl<'a> View<'a> {
    /// What scripts read: the value without running offsets. Only `wanted` channels are right.
    /// It fails if a formula does.
    #[inline]
    pub fn read(self, id: PropertyId, wanted: Channels, trail: &mut Trail) -> Fallible<Raw> {
        trail.work += self.world.properties.mix(id).len() / 4;
        self.owned_value(id, wanted, |motion, now| self.sample(id, motion, now, trail))
    }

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

    #[inline]
    fn owned_value(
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
        trail: &mut Trail,
    ) -> Fallible<Raw> {
        let kind = self.world.properties[id].kind;
        Ok(match motion.shape {
            Shape::Formula(ref formula) => {
                motion.finished(kind, self.solve(id, motion, formula, now, trail)?)
            }
            Shape::Timeline { timeline, column } => {
                let position = self.world.timelines[timeline].position_at(now);
                let column = self.column(timeline, column);
                trail.work += column.work_at(position);
                motion.finished(kind, column.sample(kind, position))
            }
            _ => motion.sample(kind, now),
        })
    }

    #[inline]
    pub fn sample_or_origin(self, id: PropertyId, motion: &Motion, now: Time) -> Raw {
        let by_itself = || motion.sample(self.world.properties[id].kind, now);
        match motion.shape {
            Shape::Formula(_) | Shape::Timeline { .. } => {
                self.sample(id, motion, now, &mut Trail::default()).unwrap_or_else(|_| by_itself())
            }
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
            let own = if let Shape::Spring { from, velocity, to, oscillator } = motion.shape {
                oscillator.solve(from, velocity, to, now - timing.start).1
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

    /// Whether what scripts read of a property changes with time.
    pub fn is_moving(self, id: PropertyId) -> bool {
        let properties = &self.world.properties;
        properties.lane_tween(id).is_some()
            || properties.mix(id).iter().any(|motion| motion.part == Part::Owner)
    }

    pub fn text(self, id: PropertyId) -> Option<&'a Arc<str>> {
        match self.world.properties.mix(id).first().map(|motion| &motion.shape) {
            Some(&Shape::Timeline { timeline, column }) => {
                self.column(timeline, column).key_at(self.playhead(timeline))?.text.as_ref()
            }
            _ => self.world.properties.text(id),
        }
    }

    /// A property's numbers as a script's value.
    pub fn as_value(self, id: PropertyId, raw: Raw) -> Value {
        let kind = self.world.properties[id].kind;
        let text = (kind == Kind::Text).then(|| self.text(id)).flatten();
        text.map_or_else(|| kind.value(raw), |text| Value::Text(text.clone()))
    }

    fn column(self, timeline: TimelineId, column: u32) -> &'a Column {
        &self.world.timelines[timeline].layout.columns[column as usize]
    }

    pub fn playhead(self, id: TimelineId) -> Time {
        let timeline = &self.world.timelines[id];
        timeline.sweep.map_or(timeline.position, |sweep| {
            timeline.position_at(self.world.now_for(sweep.chain))
        })
    }

    pub fn timeline(self, actor: Actor, program: &Program, anim: AnimId) -> Option<TimelineId> {
        self.world
            .actors
            .get(actor.0)?
            .extras()?
            .timelines
            .get(&program.timeline_name(anim))
            .copied()
    }

    /// The clips on a track, the newest first.
    #[inline]
    pub fn clips(self, id: TrackId) -> ShownClips<'a> {
        let track = &self.world.tracks[id];
        let laid_out = track.reel.map(|(timeline, reel)| {
            let playhead = self.playhead(timeline);
            (
                self.world.timelines[timeline].layout.reels[reel as usize].layers_at(playhead),
                playhead,
            )
        });
        ShownClips::new(&self.world.clocks, &track.layers, laid_out.unwrap_or_default())
    }
}
