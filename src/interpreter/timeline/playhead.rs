//! Putting the playhead somewhere, and showing what the timeline has there.

use crate::interpreter::Interpreter;
use crate::time::Time;
use crate::value::Value;
use crate::world::{Motion, Rest, Shape, Sweep, Timeline, TimelineId, Timing};

impl Interpreter<'_> {
    pub fn place_playhead(&mut self, id: TimelineId, position: Time) {
        let now = self.world.timelines[id].sweep.map(|sweep| self.world.now_for(sweep.chain));
        let timeline = &mut self.world.timelines[id];
        timeline.position = position;
        timeline.rest = match position {
            Time::ZERO => Rest::Start,
            _ if position == timeline.layout.length => Rest::End,
            _ => Rest::Between,
        };
        if let Some((sweep, now)) = timeline.sweep.as_mut().zip(now) {
            (sweep.since, sweep.goal) = (now, sweep.goal.max(position));
        }
    }

    /// Takes over all that the timeline moves. One that rests writes its values and keeps nothing.
    pub fn take_channels(&mut self, id: TimelineId) {
        let Timeline { ref layout, sweep, position, .. } = self.world.timelines[id];
        let layout = layout.clone();
        for (index, column) in layout.columns.iter().enumerate() {
            let Some(property) = self.world.properties.stored.resolve(column.property) else {
                continue;
            };
            self.take_over(property, column.channels, false);
            if let Some(Sweep { chain, since, .. }) = sweep {
                let shape = Shape::Timeline { timeline: id, column: index as u32 };
                let motion = Motion::new(
                    chain,
                    self.world.clock_of(chain),
                    column.channels,
                    Timing::once(since, Time::ZERO),
                    shape,
                );
                self.world.properties.add_motion(property, motion);
                self.touch(property, column.channels);
            } else {
                self.store(
                    property,
                    column.channels,
                    column.sample(self.world.properties[property].kind, position),
                );
                if let Some(text) = column.key_at(position).and_then(|key| key.text.clone()) {
                    self.world.properties.store_text(property, &Value::Text(text));
                }
            }
        }
        for (index, reel) in layout.reels.iter().enumerate() {
            let Some(actor) = self.world.actors.resolve(reel.actor.0) else { continue };
            let track = self.world.track_or_add(actor, reel.track);
            self.dispossess(track);
            self.world.tracks[track].reel = Some((id, index as u32));
        }
    }

    /// Has tracks forget a timeline's layout, which is about to go.
    pub fn leave_tracks(&mut self, id: TimelineId) {
        for reel in &self.world.timelines[id].layout.reels {
            if let Some(track) =
                self.world.actors.get(reel.actor.0).and_then(|actor| actor.track(reel.track))
            {
                self.world.tracks[track].reel.take_if(|(timeline, _)| *timeline == id);
            }
        }
    }
}
