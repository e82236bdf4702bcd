//! Timelines: an anim laid out in time, and a playhead on it.

use std::sync::Arc;

use super::action::Deed;
use super::motion::{Motion, blend};
use super::track::Layer;
use crate::handle::Actor;
use crate::program::{AnimId, Repeat};
use crate::time::Time;
use crate::value::{Channels, Kind, List, Raw, Value};
use crate::world::ids::{ChainId, PropertyKey, ScriptId};

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Whose it is, and the current actor inside it.
    pub actor: Actor,
    /// What `self` is inside it.
    pub own: Actor,
    pub script: ScriptId,
    pub anim: AnimId,
    /// What it was laid out with. `None` took the default.
    pub arguments: Arc<[Option<Value>]>,
    pub layout: Arc<Layout>,
    /// Where the playhead rests, or where it was when it last set off or turned.
    pub position: Time,
    /// The direction of the move that is under way, or else of the last one.
    pub reversed: bool,
    pub rest: Rest,
    pub sweep: Option<Sweep>,
}

/// A position cannot tell the ends of a timeline apart when it has no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    Start,
    Between,
    End,
}

/// A move of the playhead. It is a playback of its own, with one chain.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub chain: ChainId,
    /// When it set off or last turned, on that chain's clock.
    pub since: Time,
    /// Where a forward move ends. Only skipping makes this differ from the layout's length.
    pub goal: Time,
}

/// Everything that an anim does, as a function of time.
#[derive(Default)]
pub(crate) struct Layout {
    /// `Time::NEVER` if it is endless.
    pub length: Time,
    /// The values of the anim's parameters, for its own hooks.
    pub parameters: List,
    pub columns: Vec<Column>,
    pub reels: Vec<Reel>,
    /// In order of time.
    pub cues: Vec<Cue>,
    pub pulses: Vec<Pulse>,
}

/// What becomes of one property.
pub(crate) struct Column {
    pub property: PropertyKey,
    pub channels: Channels,
    /// In order of time, the first at 0.
    pub keys: Vec<ColumnKey>,
}

/// A property as it was after an instant in which something happened to it.
pub(crate) struct ColumnKey {
    pub time: Time,
    pub value: Raw,
    pub text: Option<Arc<str>>,
    pub motions: Vec<Motion>,
}

/// What becomes of one track.
pub(crate) struct Reel {
    pub actor: Actor,
    pub track: u32,
    /// Its layers after each instant that changed them, in order of time.
    pub keys: Vec<(Time, Vec<Layer>)>,
}

pub(crate) struct Cue {
    pub time: Time,
    pub deed: Deed,
}

/// An `on loop` hook of an endless tween, which no list of cues could hold.
pub(crate) struct Pulse {
    pub first: Time,
    pub period: Time,
    /// When the tween was cancelled, or never.
    pub last: Time,
    pub deed: Deed,
}

impl Timeline {
    /// The playhead's position when its sweep's clock reads `now`.
    pub fn position_at(&self, now: Time) -> Time {
        match self.sweep {
            Some(sweep) if self.reversed => (self.position - (now - sweep.since)).max(Time::ZERO),
            Some(sweep) => (self.position + (now - sweep.since)).min(sweep.goal),
            None => self.position,
        }
    }
}

impl Layout {
    /// The first time after `position` at which there is something to do.
    pub fn next_cue(&self, position: Time) -> Time {
        let cue = self.cues.get(self.cues.partition_point(|cue| cue.time <= position));
        let pulses = self.pulses.iter().filter_map(|pulse| pulse.next(position));
        pulses.chain(cue.map(|cue| cue.time)).min().unwrap_or(Time::NEVER)
    }

    /// Where there are cues, the pulses of that moment are among them.
    pub fn deeds_at(&self, position: Time) -> impl Iterator<Item = &Deed> {
        let cues = &self.cues[self.cues.partition_point(|cue| cue.time < position)..];
        let cues = &cues[..cues.partition_point(|cue| cue.time == position)];
        let is_due = move |pulse: &&Pulse| {
            cues.is_empty() && pulse.next(position - Time(1)) == Some(position)
        };
        cues.iter()
            .map(|cue| &cue.deed)
            .chain(self.pulses.iter().filter(is_due).map(|pulse| &pulse.deed))
    }

    /// Where a skip from `position` ends: for an endless layout, when all that is finite has
    /// happened and the slowest tween has ended its pass.
    pub fn skip_goal(&self, position: Time) -> Time {
        if self.length != Time::NEVER {
            return self.length;
        }
        let last_keys = || self.columns.iter().filter_map(|column| column.keys.last());
        let finite = last_keys().map(|key| key.time).chain(self.cues.last().map(|cue| cue.time));
        let settled = finite.fold(position, Time::max);
        let wound_down = last_keys().flat_map(|key| &key.motions).map(|motion| {
            let mut timing = motion.timing;
            timing.wind_down(settled);
            // A loop shows its end value only until the moment at which it starts again.
            timing.end() - Time((timing.repeat == Repeat::Loop).into())
        });
        wound_down.fold(settled, Time::max).min(Time::MAX)
    }
}

impl Pulse {
    pub fn next(&self, after: Time) -> Option<Time> {
        Some(self.first.next_beat(self.period, after)).filter(|&time| time <= self.last)
    }
}

impl Column {
    pub fn key_at(&self, position: Time) -> Option<&ColumnKey> {
        self.keys.get(self.keys.partition_point(|key| key.time <= position).saturating_sub(1))
    }

    /// What sampling it costs, in operations of a formula.
    pub fn work_at(&self, position: Time) -> usize {
        self.key_at(position).map_or(0, |key| 4 * key.motions.len())
    }

    pub fn sample(&self, kind: Kind, position: Time) -> Raw {
        self.key_at(position).map_or([0.0; 4], |key| blend(kind, key.value, &key.motions, position))
    }
}

impl Reel {
    pub fn layers_at(&self, position: Time) -> &[Layer] {
        let reached = self.keys.partition_point(|key| key.0 <= position);
        reached.checked_sub(1).map_or(&[], |last| &self.keys[last].1)
    }
}
