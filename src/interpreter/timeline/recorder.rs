//! Noting what happens while an anim is laid out as a timeline.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::copies::Copies;
use crate::diagnostic::Problem;
use crate::time::Time;
use crate::value::Channels;
use crate::world::{ChainId, ColumnKey, Cue, Deed, Layer, PropertyId, Pulse, TrackId, World};

/// It takes the place of the game.
pub(crate) struct Recorder<'a> {
    pub(super) copies: Copies<'a>,
    pub columns: IndexMap<PropertyId, (Channels, Vec<ColumnKey>), FxBuildHasher>,
    pub reels: IndexMap<TrackId, Vec<(Time, Vec<Layer>)>, FxBuildHasher>,
    /// What has changed in this instant.
    touched: Vec<PropertyId>,
    touched_tracks: Vec<TrackId>,
    pub cues: Vec<Cue>,
    pub pulses: Vec<Pulse>,
    /// The pulses of each tween that still runs.
    pub pulsing: FxHashMap<ChainId, Vec<usize>>,
    pub problems: Vec<Problem>,
    /// The memory that all of this will take as a timeline.
    pub bytes: usize,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(copies: Copies<'a>) -> Self {
        let (columns, reels, touched, touched_tracks) = Default::default();
        let (cues, pulses, pulsing, problems) = Default::default();
        Self {
            copies,
            columns,
            reels,
            touched,
            touched_tracks,
            cues,
            pulses,
            pulsing,
            problems,
            bytes: 0,
        }
    }

    pub fn touch(&mut self, property: PropertyId, channels: Channels) {
        let taken = &mut self.columns.entry(property).or_default().0;
        *taken = *taken | channels;
        self.touched.push(property);
    }

    pub fn touch_track(&mut self, track: TrackId) {
        self.touched_tracks.push(track);
    }

    pub fn cue(&mut self, time: Time, deed: Deed) {
        self.bytes += deed.bytes();
        self.cues.push(Cue { time, deed });
    }

    pub fn pulse(&mut self, chain: ChainId, start: Time, period: Time, deed: Deed) {
        self.bytes += deed.bytes();
        self.pulsing.entry(chain).or_default().push(self.pulses.len());
        self.pulses.push(Pulse { first: start + period, period, last: Time::MAX, deed });
    }

    pub fn end_pulses(&mut self, chain: ChainId, now: Time) {
        for index in self.pulsing.remove(&chain).unwrap_or_default() {
            self.pulses[index].last = now;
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
            let keys = &mut self.columns.entry(id).or_default().1;
            keys.pop_if(|key| key.time == time);
            let key = ColumnKey { time, value, text, motions };
            self.bytes += key.bytes();
            keys.push(key);
        }
        for id in self.touched_tracks.drain(..) {
            let keys = self.reels.entry(id).or_default();
            keys.pop_if(|key| key.0 == time);
            self.bytes += scratch.tracks[id].layers.iter().map(Layer::bytes).sum::<usize>();
            keys.push((time, scratch.tracks[id].layers.to_vec()));
        }
    }
}
