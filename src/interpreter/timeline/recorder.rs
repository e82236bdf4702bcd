//! Noting what happens while an anim is laid out as a timeline.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::copies::Copies;
use crate::diagnostic::Problem;
use crate::time::Time;
use crate::value::Channels;
use crate::world::{
    Action, ChainId, HistoryKey, Layer, PropertyId, RepeatedAction, TimedAction, TrackId, World,
};

/// What takes the place of the game while an anim is laid out.
pub(crate) struct Recorder<'a> {
    pub(super) copies: Copies<'a>,
    pub property_histories: IndexMap<PropertyId, (Channels, Vec<HistoryKey>), FxBuildHasher>,
    pub track_histories: IndexMap<TrackId, Vec<(Time, Vec<Layer>)>, FxBuildHasher>,
    /// What has changed in this instant.
    touched: Vec<PropertyId>,
    touched_tracks: Vec<TrackId>,
    pub timed_actions: Vec<TimedAction>,
    pub repeated_actions: Vec<RepeatedAction>,
    /// The repeated actions of each tween that still runs.
    pub repeating: FxHashMap<ChainId, Vec<usize>>,
    pub marks: IndexMap<Arc<str>, Time, FxBuildHasher>,
    pub problems: Vec<Problem>,
    /// The memory that all of this will take as a timeline.
    pub bytes: usize,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(copies: Copies<'a>) -> Self {
        let (property_histories, track_histories, touched, touched_tracks) = Default::default();
        let (timed_actions, repeated_actions, repeating, problems) = Default::default();
        Self {
            copies,
            property_histories,
            track_histories,
            touched,
            touched_tracks,
            timed_actions,
            repeated_actions,
            repeating,
            marks: IndexMap::default(),
            problems,
            bytes: 0,
        }
    }

    pub fn touch(&mut self, property: PropertyId, channels: Channels) {
        let taken = &mut self.property_histories.entry(property).or_default().0;
        *taken = *taken | channels;
        self.touched.push(property);
    }

    pub fn touch_track(&mut self, track: TrackId) {
        self.touched_tracks.push(track);
    }

    pub fn note_action(&mut self, time: Time, action: Action) {
        self.bytes += action.bytes();
        self.timed_actions.push(TimedAction { time, action });
    }

    pub fn note_mark(&mut self, name: &Arc<str>, time: Time) {
        self.marks.entry(name.clone()).or_insert(time);
    }

    pub fn note_repeats(&mut self, chain: ChainId, start: Time, period: Time, action: Action) {
        self.bytes += action.bytes();
        self.repeating.entry(chain).or_default().push(self.repeated_actions.len());
        self.repeated_actions.push(RepeatedAction {
            first: start + period,
            period,
            last: Time::MAX,
            action,
        });
    }

    pub fn end_repeats(&mut self, chain: ChainId, now: Time) {
        for index in self.repeating.remove(&chain).unwrap_or_default() {
            self.repeated_actions[index].last = now;
        }
    }

    /// Notes how the instant has left what it changed.
    pub fn take_keys(&mut self, scratch: &World) {
        let (time, properties) = (scratch.clocks.real_now(), &scratch.properties);
        self.touched.sort_unstable();
        self.touched.dedup();
        for id in self.touched.drain(..) {
            let (value, text, motions) = (
                properties[id].value,
                properties.text(id).cloned(),
                properties.motions(id).into_vec(),
            );
            let keys = &mut self.property_histories.entry(id).or_default().1;
            keys.pop_if(|key| key.time == time);
            let key = HistoryKey { time, value, text, motions };
            self.bytes += key.bytes();
            keys.push(key);
        }
        for id in self.touched_tracks.drain(..) {
            let keys = self.track_histories.entry(id).or_default();
            keys.pop_if(|key| key.0 == time);
            self.bytes += scratch.tracks[id].layers.iter().map(Layer::bytes).sum::<usize>();
            // A history is read at the playhead, whatever clocks its layers had.
            let layers = scratch.tracks[id].layers.iter().cloned();
            keys.push((time, layers.map(|layer| Layer { player: None, ..layer }).collect()));
        }
    }
}
