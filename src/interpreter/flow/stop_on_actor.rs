//! The game's ways to stop what happens on an actor.

use smallvec::SmallVec;

use crate::event::Ending;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::world::{Holder, State};

impl Interpreter<'_> {
    /// `stop`, for the anims that `is_meant` picks by their script's name and their own.
    pub fn stop_anims(&mut self, actor: Actor, is_meant: impl Fn(&str, &str) -> bool + Copy) {
        let mut runs = SmallVec::new();
        self.find_runs(actor, is_meant, &mut runs);
        for run in runs {
            self.world.chains.resolve(run).into_iter().for_each(|run| self.displace(run));
        }
        let timelines: SmallVec<[_; 4]> = self.view().timelines_of(actor, is_meant).collect();
        timelines.into_iter().for_each(|timeline| self.halt_and_release(timeline));
    }

    /// Leaves nothing running on a live actor but its base clip.
    pub fn stop_all_on(&mut self, actor: Actor) {
        let id = actor.0.id();
        let own: SmallVec<[_; 4]> =
            self.world.actors[id].playbacks.iter(&self.world.playbacks).collect();
        own.into_iter().for_each(|playback| self.stop(playback, Ending::Stopped));
        self.stop_anims(actor, |_, _| true);
        for (_, property) in self.world.actors[id].properties_by_slot() {
            for motion in self.world.properties.motions(property) {
                self.freeze_motions(motion.chain, property);
                self.lose(motion.chain);
            }
        }
        for index in 0..self.world.actors[id].tracks().len() {
            let (number, track) = self.world.actors[id].tracks()[index];
            if matches!(self.world.tracks[track].holder, Holder::Playing(_) | Holder::Kept { .. }) {
                self.release_track(actor, number, None);
            }
        }
        if self.world.is_frozen(actor) {
            self.cancel_freezes_of(actor);
        }
    }

    /// Their chains go on. Nothing leads from an actor to these, but it is seldom frozen by another.
    #[cold]
    fn cancel_freezes_of(&mut self, actor: Actor) {
        let chains = self.world.chains.iter();
        let freezes = chains.filter(|(_, it)| it.state == State::Freezing && it.actor == actor);
        let mut freezes: Vec<_> = freezes.map(|(id, chain)| (chain.order, id)).collect();
        freezes.sort_unstable();
        for (_, id) in freezes {
            self.stop_waiting(id);
            self.cancel_statement(id);
            self.wake(id);
        }
    }
}
