//! Adding and removing playbacks.

use crate::handle::{Actor, Playback};
use crate::outbox::Stamp;
use crate::program::{AnimId, CommandId, Program};
use crate::time::Rate;
use crate::value::Value;
use crate::world::ids::{ChainId, LocalsFrameId, PlaybackId, ScriptId};
use crate::world::records::budget::{Account, Budget};
use crate::world::records::chain::{Chain, Role};
use crate::world::records::clock::{Clock, Clocks};
use crate::world::records::playback::PlaybackState;
use crate::world::records::track::{Holder, Track};
use crate::world::state::World;

/// Where a first chain starts, and with which locals.
type Entrance = (CommandId, Option<LocalsFrameId>);

impl World {
    /// Adds a playback, without a chain, to a live actor.
    #[inline]
    pub fn add_playback(
        &mut self,
        script: ScriptId,
        actor: Actor,
        realtime: bool,
        budget: Budget,
    ) -> PlaybackId {
        let clock = match self.home_clock(actor, realtime) {
            home if home == Clocks::GAME => home,
            home => self.clocks.add(Clock::new(home, self.clocks.now(home))),
        };
        let (began, random) = (self.clocks.now(clock), self.random.split());
        let id = self.playbacks.insert_with(|id| PlaybackState {
            clock,
            budget,
            ..PlaybackState::new(id, script, actor, began, random)
        });
        let ring = &mut self.actors[actor.0.id()].playbacks;
        *ring = ring.push_back(&mut self.playbacks, id);
        id
    }

    /// The commonest [`Self::add_playback`] and [`Self::add_root`] in one go, which leaves the root
    /// ready to run.
    #[inline(always)]
    pub fn start_playback(
        &mut self,
        script: ScriptId,
        actor: Actor,
        (at, frame): Entrance,
        realtime: bool,
    ) -> Playback {
        let record = &mut self.actors[actor.0.id()];
        if realtime || record.clock().is_some() {
            return self.start_on_own_clock(script, actor, (at, frame), realtime);
        }
        let ring = &mut record.playbacks;
        let ((key, playback), (root, chain)) = (self.playbacks.vacancy(), self.chains.vacancy());
        *chain = Some(Chain { frame, ..Chain::new(root.id(), key.id(), actor, Role::Root, at) });
        let (began, random) = (self.clocks.game_now(), self.random.split());
        *playback = Some(PlaybackState {
            root: Some(root.id()),
            budget: Budget::Own(Account { chains: 1, ..Account::default() }),
            ..PlaybackState::new(key.id(), script, actor, began, random)
        });
        *ring = ring.push_back(&mut self.playbacks, key.id());
        self.agenda.ready.push_back(root);
        Playback(key)
    }

    #[cold]
    fn start_on_own_clock(
        &mut self,
        script: ScriptId,
        actor: Actor,
        (at, frame): Entrance,
        realtime: bool,
    ) -> Playback {
        let id = self.add_playback(script, actor, realtime, Budget::default());
        let root = self.add_chain(id, actor, Role::Root, at);
        self.chains[root].frame = frame;
        self.playbacks[id].root = Some(root);
        self.agenda.ready.push_back(self.chains.key(root));
        self.playback_handle(id)
    }

    /// Gives a playback its first chain, at the start of `anim` with `actor` as the current actor.
    #[inline(always)]
    pub fn add_root(
        &mut self,
        id: PlaybackId,
        program: &Program,
        anim: AnimId,
        actor: Actor,
    ) -> ChainId {
        let root = self.add_chain(id, actor, Role::Root, program.anim(anim).command);
        self.playbacks[id].root = Some(root);
        self.note_if_guest(root);
        root
    }

    #[inline]
    pub fn keep_arguments(&mut self, id: PlaybackId, arguments: &[Value]) {
        if !arguments.is_empty() {
            self.playbacks[id].arguments =
                Some(self.frames.open(None, None, arguments.iter().cloned()));
        }
    }

    /// Removes a playback that has no chain left.
    #[inline(always)]
    pub fn remove_playback(&mut self, id: PlaybackId) {
        if !self.players.is_empty() {
            self.hand_over_layers_at_end(id);
        }
        let PlaybackState { actor, clock, budget, arguments, neighbours, .. } =
            self.playbacks.remove(id);
        if let Some(actor) = self.actors.get_mut(actor.0) {
            actor.playbacks = actor.playbacks.close_gap(&mut self.playbacks, id, neighbours);
        }
        self.accounts.release(budget);
        self.frames.release(arguments);
        if !Clocks::is_shared(clock) {
            self.clocks.remove(clock);
        }
    }

    /// The clips of a playback that has finished go on fading at its pace.
    #[cold]
    fn hand_over_layers_at_end(&mut self, id: PlaybackId) {
        let clock = self.playbacks[id].clock;
        let Clock { speed, paused, skipping, .. } = self.clocks[clock];
        let has_own_pace =
            !Clocks::is_shared(clock) && !paused && !skipping && speed != Rate::STILL;
        self.hand_over_layers(id, if has_own_pace { speed } else { Rate::NORMAL });
    }

    /// Has the layers that follow an ending playback's clock go on without it, at `pace`.
    #[inline(never)]
    pub fn hand_over_layers(&mut self, id: PlaybackId, pace: Rate) {
        while let Some(track) = self.players.pop_topic(id) {
            let home = self.home_clock_after(self.tracks[track].actor, self.playbacks[id].clock);
            let Track { layers, holder, .. } = &mut self.tracks[track];
            if let Holder::Vacant { fade } = holder
                && layers.last().is_some_and(|top| top.player == Some(id))
            {
                *fade = pace.time_to_cover(*fade);
            }
            let followers = layers.iter_mut().filter(|layer| layer.player == Some(id));
            followers.for_each(|layer| layer.move_to_clock(&self.clocks, home, pace));
        }
    }

    #[inline]
    pub fn playback_handle(&self, id: PlaybackId) -> Playback {
        Playback(self.playbacks.key(id))
    }

    /// For an event of this instant.
    #[inline(always)]
    pub fn stamp(&self, cause: Option<PlaybackId>, actor: Actor) -> Stamp {
        let playback = cause.map(|id| self.playback_handle(id));
        Stamp { time: self.clocks.real_now(), actor, playback }
    }

    /// The playback, if it has not ended.
    pub fn running(&self, playback: Playback) -> Option<PlaybackId> {
        self.playbacks.resolve(playback.0).filter(|&id| self.playbacks[id].root.is_some())
    }

    pub fn is_realtime(&self, id: PlaybackId) -> bool {
        self.clocks.is_realtime(self.playbacks[id].clock)
    }
}
