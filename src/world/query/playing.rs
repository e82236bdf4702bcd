//! Finding where an anim runs, for `playing` and `stop`.

use super::group::actors_in;
use super::view::View;
use crate::handle::Actor;
use crate::program::{AnimId, Program};
use crate::value::Value;
use crate::world::ids::ChainId;
use crate::world::records::chain::{Chain, State};
use crate::world::records::locals::Scope;

impl View<'_> {
    /// Whether an anim runs, or moves as a timeline, on any of the actors; and how many chains it
    /// took a look at to find out.
    pub(super) fn is_playing(self, scope: Scope, actors: &Value, anim: AnimId) -> (bool, usize) {
        let (program, mut seen) = (&self.library[scope.script].program, 0);
        let is_playing = actors_in(actors).any(|actor| {
            let timeline = self.timeline(actor, program, anim);
            let mut chains = self.chains_around(actor).inspect(|_| seen += 1);
            timeline.is_some_and(|id| self.world.timelines[id].moving.is_some())
                || chains.any(|id| self.runs(id, actor, program, anim))
        });
        (is_playing, seen)
    }

    /// The chains of an actor's playbacks, and those in which others' playbacks run anims on it.
    pub fn chains_around(self, actor: Actor) -> impl Iterator<Item = ChainId> {
        let world = self.world;
        let playbacks = world
            .actors
            .get(actor.0)
            .into_iter()
            .flat_map(|it| it.playbacks.iter(&world.playbacks));
        playbacks.flat_map(|id| world.walk_chains(id)).chain(world.guests.members(actor))
    }

    /// Whether a chain is that of the anim on the actor. The move of a timeline is not.
    pub fn runs(self, id: ChainId, actor: Actor, program: &Program, anim: AnimId) -> bool {
        let Chain { role, at, playback, state, .. } = self.world.chains[id];
        let running = &self.library[self.world.playbacks[playback].script].program;
        // By name, since the playback may be of another version of the script.
        role.is_anim()
            && self.world.chains[id].actor == actor
            && !matches!(state, State::MovingPlayhead(_))
            && running.anim_name(running.anim_of(at)) == program.anim_name(anim)
            && running.file_name() == program.file_name()
    }
}
