//! Finding the scripts that are in use, and dropping the others.

use std::sync::Arc;

use crate::handle::Actor;
use crate::program::Program;
use crate::store::Id;
use crate::world::ids::ScriptId;
use crate::world::records::action::Action;
use crate::world::records::agenda::Task;
use crate::world::records::library::Library;
use crate::world::state::World;

impl World {
    #[inline]
    pub fn script_id(&mut self, library: &mut Library, program: &Arc<Program>) -> ScriptId {
        library.find(program).unwrap_or_else(|| self.add_script(library, program))
    }

    #[cold]
    fn add_script(&mut self, library: &mut Library, program: &Arc<Program>) -> ScriptId {
        if library.is_crowded(self.actors.slots() + self.playbacks.slots()) {
            self.drop_unused_scripts(library);
        }
        library.add(program, &mut self.names)
    }

    /// Every script that is at work, with the actor that is `self` to it. Either may come up twice.
    pub fn script_uses(&self) -> impl Iterator<Item = (ScriptId, Actor)> {
        let playbacks =
            self.playbacks.iter().map(|(_, playback)| (playback.script, playback.actor));
        let bases = self.tracks.iter().filter_map(|(_, track)| track.base.as_ref());
        let live = || self.tracks.iter().filter_map(|(_, track)| track.live.as_ref());
        let declared = self.actors.iter().flat_map(|(_, actor)| actor.blends()).map(|(_, it)| it);
        let blends = declared.chain(live().filter_map(|live| live.blend.as_ref()));
        let timelines = self.timelines.iter().map(|(_, timeline)| (timeline.script, timeline.own));
        let hooks = self.agenda.tasks.iter().filter_map(|task| match task {
            Task::Do(playback, Action::Hook(call)) => {
                Some((call.script, self.playbacks[*playback].actor))
            }
            _ => None,
        });
        playbacks
            .chain(bases.map(|base| (base.scope.script, base.scope.own)))
            .chain(live().map(|live| (live.scope.script, live.scope.own)))
            .chain(blends.map(|blend| (blend.script, blend.own)))
            .chain(timelines)
            .chain(hooks)
    }

    pub fn drop_unused_scripts(&mut self, library: &mut Library) {
        let mut is_used = vec![false; library.scripts.slots()];
        for (script, _) in self.script_uses() {
            [script, library.newest(script)].into_iter().for_each(|it| is_used[it.index()] = true);
        }
        let is_used = |script: ScriptId| is_used.get(script.index()) == Some(&true);
        library.retain(is_used);
        for actor in self.actors.values_mut() {
            if !is_used(actor.prepared_for) {
                actor.prepared_for = Id::NONE;
            }
            if actor.extras().is_some_and(|it| !it.cast_equipped_by.iter().all(|&it| is_used(it))) {
                actor.extras_mut().cast_equipped_by.retain(|&script| is_used(script));
            }
        }
    }
}
