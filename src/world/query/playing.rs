//! The answer to `playing(ANIM)`.

use smallvec::SmallVec;

use super::group::actors_in;
use super::view::View;
use crate::handle::Actor;
use crate::program::AnimId;
use crate::value::Value;
use crate::world::records::chain::Chain;
use crate::world::records::locals::Scope;

impl View<'_> {
    /// Whether an anim moves as a timeline on any of the actors, or runs there in a playback of theirs
    /// or of `self`; and how many chains it took a look at to find out.
    pub(super) fn is_playing(self, scope: Scope, actors: &Value, anim: AnimId) -> (bool, usize) {
        let (world, program) = (self.world, &self.library[scope.script].program);
        let mut timelines =
            actors_in(actors).filter_map(|actor| self.timeline(actor, program, anim));
        if timelines.any(|id| world.timelines[id].moving.is_some()) {
            return (true, 0);
        }

        let mut actors: SmallVec<[Actor; 8]> = actors_in(actors).collect();
        actors.sort_unstable();
        actors.dedup();
        let owners = actors.iter().filter(|&&actor| actor != scope.own).chain([&scope.own]);
        let owners = owners.filter_map(|owner| world.actors.get(owner.0));
        let playbacks = owners.flat_map(|owner| owner.playbacks.iter(&world.playbacks));
        let mut seen = 0;
        let is_running = playbacks.flat_map(|id| world.walk_chains(id)).any(|id| {
            let Chain { role, at, actor, playback, .. } = world.chains[id];
            let running = &self.library[world.playbacks[playback].script].program;
            seen += 1;
            // By name, since the playback may be of another version of the script.
            role.is_anim()
                && actors.binary_search(&actor).is_ok()
                && running.anim_name(running.anim_of(at)) == program.anim_name(anim)
                && running.file_name() == program.file_name()
        });
        (is_running, seen)
    }
}
