//! The tables of all records, and the simple ways from one record to another.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{ChainId, ClockId, PlaybackId, TimelineId, TrackId, tag};
use crate::handle::{Actor, Playback};
use crate::limits::FormulaWork;
use crate::random::Random;
use crate::store::{Arena, Id, Links, Pool};
use crate::time::Time;
use crate::value::{List, Value};
use crate::world::records::actor::ActorState;
use crate::world::records::agenda::Agenda;
use crate::world::records::animation::Animation;
use crate::world::records::budget::Accounts;
use crate::world::records::chain::{Chain, State};
use crate::world::records::clock::Clocks;
use crate::world::records::locals::{LocalsFrames, Scope};
use crate::world::records::names::{Names, Symbol};
use crate::world::records::playback::PlaybackState;
use crate::world::records::property::Properties;
use crate::world::records::removed::RemovedActors;
use crate::world::records::tally::Tally;
use crate::world::records::timeline::Timeline;
use crate::world::records::track::{Holder, Layer, Track};
use crate::world::records::watch::{Source, Watcher};

#[derive(Clone, Default)]
pub(crate) struct World {
    pub clocks: Clocks,
    pub names: Names,
    pub actors: Arena<ActorState, Actor>,
    pub removed: RemovedActors,
    pub properties: Properties,
    pub tracks: Arena<Track, tag::Track>,
    pub timelines: Arena<Timeline, tag::Timeline>,
    pub playbacks: Arena<PlaybackState, Playback>,
    pub chains: Arena<Chain, tag::Chain>,
    pub animations: Pool<Animation, tag::Animation>,
    pub frames: LocalsFrames,
    pub accounts: Accounts,
    pub agenda: Agenda,
    /// Who waits for which actor's signal.
    pub listeners: Links<(Actor, Symbol), ChainId>,
    /// What each live condition read when it was last checked.
    pub watchers: Links<Source, Watcher>,
    /// The anims that are running in each actor's slots.
    pub slots: Links<(Actor, Symbol), ChainId>,
    /// The anims that other actors' playbacks run on each actor.
    pub guests: Links<Actor, ChainId>,
    /// The tracks that chains keep for their next `play`.
    pub holds: Links<TrackId, ChainId>,
    /// The tracks on which layers may still follow a playback's clock.
    pub players: Links<TrackId, PlaybackId>,
    /// Who waits for which timeline to reach an end.
    pub awaiters: Links<TimelineId, ChainId>,
    /// The signals that wait for a `queued` handler, each with the arm of `states` that it is for.
    pub mailboxes: FxHashMap<ChainId, VecDeque<(u32, List)>>,
    /// The actors of which the game wants to know how far their clips play.
    pub clip_watches: FxHashSet<Actor>,
    /// Only a test has one, and a test is never saved.
    pub tally: Option<Box<Tally>>,
    /// Seeds each new playback's stream.
    pub random: Random,
    /// Counts the statements that have started to wait, to order those that end together.
    pub started: u64,
    /// Counts the times that something which a script has declared was replaced or taken away.
    pub replacements: u64,
    /// A copy of the runtime's limit, for the game's reads. It is no state.
    pub formula_work: FormulaWork,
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

    /// The clock of an actor's base clips, which those of its playbacks follow.
    #[inline]
    pub fn home_clock(&self, actor: Actor, realtime: bool) -> ClockId {
        let own = self.actors.get(actor.0).and_then(ActorState::clock).filter(|_| !realtime);
        own.map_or(Clocks::shared(realtime), |clock| clock.id)
    }

    /// The home clock of an actor for what has gone by `clock` so far.
    pub fn home_clock_after(&self, actor: Actor, clock: ClockId) -> ClockId {
        self.home_clock(actor, self.clocks.is_realtime(clock))
    }

    pub fn is_frozen(&self, actor: Actor) -> bool {
        self.actors.get(actor.0).and_then(ActorState::clock).is_some_and(|it| it.freezes > 0)
    }

    pub fn is_skipping(&self, chain: ChainId) -> bool {
        self.clocks[self.clock_of(chain)].skipping
    }

    /// The actor or the group that the scripts of `own` know by a name, or did until `own` was removed.
    pub fn known_to(&self, own: Actor, name: Symbol) -> Option<&Value> {
        match self.actors.get(own.0) {
            Some(own) => own.known_as(name),
            None => self.removed.get(own)?.known_as(name),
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
            self.animations.in_use(),
            self.frames.in_use(),
            self.accounts.shared(),
        ];
        let links = [
            self.listeners.len(),
            self.watchers.len(),
            self.slots.len(),
            self.guests.len(),
            self.holds.len(),
            self.players.len(),
            self.awaiters.len(),
            self.mailboxes.len(),
            self.clip_watches.len(),
        ];
        arenas.iter().chain(&pools).chain(&links).sum()
    }

    /// All timelines, in an order that a save preserves.
    pub fn timelines_in_order(&self) -> Vec<TimelineId> {
        self.actors.iter().flat_map(|(_, actor)| actor.timelines()).collect()
    }

    pub fn timelines_of(&self, actors: &[Id<Actor>]) -> Vec<TimelineId> {
        actors.iter().flat_map(|&actor| self.actors[actor].timelines()).collect()
    }

    pub fn tracks_of(&self, actors: &[Id<Actor>]) -> Vec<TrackId> {
        actors.iter().flat_map(|&actor| self.actors[actor].tracks()).map(|&(_, id)| id).collect()
    }

    /// In the order of their slots.
    pub fn playbacks_of(&self, actors: &[Id<Actor>]) -> Vec<PlaybackId> {
        let rings = actors.iter().map(|&actor| self.actors[actor].playbacks);
        let mut playbacks: Vec<_> = rings.flat_map(|ring| ring.iter(&self.playbacks)).collect();
        playbacks.sort_unstable();
        playbacks
    }

    /// The clip that a chain plays on a track, unless it has lost the track or the track is gone.
    pub fn layer_played_by(&self, chain: ChainId, track: TrackId) -> Option<&Layer> {
        self.tracks.at(track).filter(|track| track.holder == Holder::Playing(chain))?.layers.last()
    }

    pub fn playhead(&self, id: TimelineId) -> Time {
        let timeline = &self.timelines[id];
        timeline.moving.map_or(timeline.position, |it| timeline.position_at(self.now_for(it.chain)))
    }

    /// The layers that a timeline shows on a track, with the position of its playhead.
    #[inline]
    pub fn laid_out_layers(&self, id: TrackId) -> Option<(&[Layer], Time)> {
        let (timeline, history) = self.tracks[id].history?;
        let history = &self.timelines[timeline].layout.track_histories[history as usize];
        let playhead = self.playhead(timeline);
        Some((history.layers_at(playhead), playhead))
    }

    /// The playback whose `play` has a track.
    pub fn player_of(&self, track: TrackId) -> Option<PlaybackId> {
        let Holder::Playing(chain) = self.tracks[track].holder else { return None };
        Some(self.chains[chain].playback)
    }

    /// The tracks on which a playback's clock may pace a layer. One may come up twice.
    pub fn tracks_paced_by(&self, playback: PlaybackId) -> impl Iterator<Item = TrackId> {
        let played = self.walk_chains(playback).flat_map(move |id| {
            let tracks = match self.chains[id].state {
                State::Animating(animation) => &self.animations[animation].tracks[..],
                _ => &[],
            };
            tracks.iter().copied().filter(move |&it| self.layer_played_by(id, it).is_some())
        });
        played.chain(self.players.topics(playback))
    }

    pub fn layer_played_by_mut(&mut self, chain: ChainId, track: TrackId) -> Option<&mut Layer> {
        self.layer_played_by(chain, track)?;
        self.tracks[track].layers.last_mut()
    }

    #[inline]
    pub fn scope_of(&self, id: ChainId) -> Scope {
        let Chain { playback, actor, frame, .. } = self.chains[id];
        let playback = &self.playbacks[playback];
        Scope { script: playback.script, own: playback.actor, actor, frame }
    }

    /// The chain and those above it, from the inside out.
    pub fn ancestry(&self, id: ChainId) -> impl Iterator<Item = ChainId> {
        std::iter::successors(Some(id), |&id| self.chains[id].parent)
    }

    /// All of a playback's chains, each before those below it.
    pub fn chains_of(&self, playback: PlaybackId) -> Vec<ChainId> {
        let mut found = Vec::new();
        self.add_chains_of(playback, &mut found);
        found
    }

    pub fn add_chains_of(&self, playback: PlaybackId, found: &mut Vec<ChainId>) {
        let mut visited = found.len();
        found.extend(self.playbacks[playback].root);
        while let Some(&id) = found.get(visited) {
            let Chain { children, sides, .. } = self.chains[id];
            found.extend(children.iter(&self.chains).chain(sides.iter(&self.chains)));
            visited += 1;
        }
    }

    /// The chains of [`Self::chains_of`] in another order, which takes no memory.
    pub fn walk_chains(&self, playback: PlaybackId) -> impl Iterator<Item = ChainId> {
        let next_sibling = |id: ChainId| {
            let Chain { children, sides, .. } = self.chains[self.chains[id].parent?];
            match self.chains[id].role.is_side() {
                true => sides.after(&self.chains, id),
                false => children.after(&self.chains, id).or(sides.first()),
            }
        };
        std::iter::successors(self.playbacks[playback].root, move |&id| {
            let Chain { children, sides, .. } = self.chains[id];
            children.first().or(sides.first()).or_else(|| self.ancestry(id).find_map(next_sibling))
        })
    }
}
