//! Playbacks: what the chains of one run of an anim have in common.

use super::budget::Budget;
use super::clock::Clocks;
use crate::handle::{Actor, Playback};
use crate::random::Random;
use crate::store::{Linked, Neighbours};
use crate::time::Time;
use crate::world::ids::{ChainId, ClockId, LocalsFrameId, PlaybackId, ScriptId};

/// One run of an anim. The record fills exactly one cache line.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct PlaybackState {
    pub script: ScriptId,
    /// `self`. The playback's chains may have other current actors.
    pub actor: Actor,
    /// `None` once the playback has ended, while its last hooks are still to run.
    pub root: Option<ChainId>,
    pub clock: ClockId,
    pub began: Time,
    pub random: Random,
    pub budget: Budget,
    /// The anim's arguments, with which hot reload starts it again.
    pub arguments: Option<LocalsFrameId>,
    /// The place among the actor's playbacks.
    pub neighbours: Neighbours<Playback>,
}

const _: () = assert!(size_of::<Option<PlaybackState>>() == 64);

impl PlaybackState {
    #[inline(always)]
    pub fn new(
        id: PlaybackId,
        script: ScriptId,
        actor: Actor,
        began: Time,
        random: Random,
    ) -> Self {
        let (clock, budget, neighbours) = (Clocks::GAME, Budget::default(), Neighbours::alone(id));
        Self {
            script,
            actor,
            root: None,
            clock,
            began,
            random,
            budget,
            arguments: None,
            neighbours,
        }
    }
}

impl Linked<Playback> for PlaybackState {
    #[inline]
    fn neighbours(&self) -> &Neighbours<Playback> {
        &self.neighbours
    }

    #[inline]
    fn neighbours_mut(&mut self) -> &mut Neighbours<Playback> {
        &mut self.neighbours
    }
}
