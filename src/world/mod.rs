//! All that changes as time passes. It is plain data, so a snapshot is a clone.

mod actor;
mod address;
mod agenda;
mod budget;
mod census;
mod chain;
mod clock;
mod equipment;
mod frame;
mod library;
mod live;
mod motion;
mod names;
mod playback;
mod property;
mod reader;
mod schedule;
mod timeline;
mod timer;
mod timers;
mod track;
mod view;
mod warm;
mod watchers;
mod wheel;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

pub(crate) use actor::{ActorState, Binding};
pub(crate) use address::split_component;
pub(crate) use agenda::{Agenda, Deed, HookCall, Request, Signal, Task};
pub(crate) use budget::{Account, Accounts, Budget};
pub(crate) use census::LINK_BYTES;
pub(crate) use chain::{Chain, ChainId, ChainKey, Drive, Flags, Role, State};
pub(crate) use clock::{Clock, ClockId, Clocks};
pub(crate) use equipment::check_room_for_property;
pub(crate) use frame::{FrameId, Frames, Scope};
pub(crate) use library::{Library, Loaded, ScriptId};
pub(crate) use live::{Source, Surroundings, actors_in, checked_actors, look_up, read_property};
pub(crate) use motion::{Formula, Motion, Oscillator, Part, Path, Shape, Timing, offset_by};
pub(crate) use names::{Names, Symbol};
pub(crate) use playback::{PlaybackId, PlaybackState};
pub(crate) use property::{LaneTween, Properties, PropertyId, PropertyKey, ROWS, Samples, Stored};
pub(crate) use reader::{Reader, Trail};
pub(crate) use timeline::{
    Column, ColumnKey, Cue, Layout, Pulse, Reel, Rest, Sweep, Timeline, TimelineId,
};
pub(crate) use timer::{Sleeper, Timer};
pub(crate) use track::{Base, Holder, Layer, Playhead, Track, TrackId, TrackKey};
pub(crate) use view::View;

use crate::handle::{Actor, Playback};
use crate::random::Random;
use crate::store::{Arena, Links, Pool};
use crate::time::Time;
use crate::value::List;

#[derive(Clone, Default)]
pub(crate) struct World {
    pub clocks: Clocks,
    pub names: Names,
    pub actors: Arena<ActorState, Actor>,
    pub properties: Properties,
    pub tracks: Arena<Track>,
    pub timelines: Arena<Timeline>,
    pub playbacks: Arena<PlaybackState, Playback>,
    pub chains: Arena<Chain>,
    pub drives: Pool<Drive>,
    pub frames: Frames,
    pub accounts: Accounts,
    pub agenda: Agenda,
    /// Who waits for which actor's signal.
    pub listeners: Links<(Actor, Symbol), ChainId>,
    /// What each live condition read when it was last checked.
    pub watchers: Links<Source, Watcher>,
    /// The anims that are running in each actor's slots.
    pub slots: Links<(Actor, Symbol), ChainId>,
    /// The tracks that chains keep for their next `play`.
    pub holds: Links<TrackId, ChainId>,
    /// Who waits for which timeline to reach an end.
    pub awaiters: Links<TimelineId, ChainId>,
    /// The signals that wait for a `queued` handler, each with the arm of `states` that it is for.
    pub mailboxes: FxHashMap<ChainId, VecDeque<(u32, List)>>,
    /// Seeds each new playback's stream.
    pub random: Random,
    /// Counts the statements that have started to wait, to order those that end together.
    pub started: u64,
    /// Counts the times that a script's clips have replaced others of the same name.
    pub replacements: u64,
}

/// Something with a live condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watcher {
    Chain(ChainId),
    Base(TrackId),
}

impl World {
    #[inline]
    pub fn next_order(&mut self) -> u64 {
        self.started = self.started.wrapping_add(1);
        self.started
    }

    #[inline]
    pub fn clock_of(&self, chain: ChainId) -> ClockId {
        self.playbacks[self.chains[chain].playback].clock
    }

    /// The time on a chain's own clock.
    #[inline]
    pub fn now_for(&self, chain: ChainId) -> Time {
        self.clocks.now(self.clock_of(chain))
    }

    pub fn is_skipping(&self, chain: ChainId) -> bool {
        self.clocks[self.clock_of(chain)].skipping
    }

    /// Has whatever reads `source` look again, once every chain that can run has.
    #[inline]
    pub fn notify(&mut self, source: Source) {
        if !self.watchers.is_empty() {
            self.notify_watchers(source);
        }
    }

    /// How many records of any kind are in use. It is 0 once all actors are gone.
    pub fn records(&self) -> usize {
        let arenas = [
            self.actors.len(),
            self.tracks.len(),
            self.timelines.len(),
            self.playbacks.len(),
            self.chains.len(),
        ];
        let pools = [
            self.clocks.own(),
            self.properties.records(),
            self.drives.in_use(),
            self.frames.in_use(),
            self.accounts.shared(),
        ];
        let links = [
            self.listeners.len(),
            self.watchers.len(),
            self.slots.len(),
            self.holds.len(),
            self.awaiters.len(),
            self.mailboxes.len(),
        ];
        arenas.iter().chain(&pools).chain(&links).sum()
    }
}
