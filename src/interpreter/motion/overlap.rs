//! Letting a chain go on before its statement has ended.

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::time::Time;
use crate::world::{AnimationId, Chain, ChainId, Flags, Holder, Role, State};

impl Interpreter<'_> {
    /// Hands an animation to a forked chain, which gives the statement its ending.
    pub(super) fn fork_the_rest(&mut self, id: ChainId, animation: AnimationId) -> Fallible {
        let Chain { playback, at, state, order, .. } = self.world.chains[id];
        self.make_room(playback, 1)?;
        let rest = self.world.spawn(id, Role::Fork, at);
        let chain = &mut self.world.chains[rest];
        (chain.state, chain.order) = (state, order);
        chain.flags.set(Flags::OVERLAPPING, true);

        self.edit_motions(id, |motion| motion.chain = rest);
        for index in 0..self.world.animations[animation].tracks.len() {
            let track = self.world.animations[animation].tracks[index];
            if self.world.layer_played_by(id, track).is_some() {
                self.world.tracks[track].holder = Holder::Playing(rest);
            }
        }
        self.world.animations[animation].release = Time::NEVER;
        self.schedule_animation(rest, animation);
        self.world.set_due(id, Time::NEVER);
        self.world.chains[id].state = State::Leaving;
        Ok(())
    }
}
