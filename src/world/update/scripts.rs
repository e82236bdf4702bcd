//! Taking on scripts, and dropping those that nothing uses.

use std::sync::Arc;

use crate::program::Program;
use crate::store::Id;
use crate::world::ids::ScriptId;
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

    pub fn drop_unused_scripts(&mut self, library: &mut Library) {
        let mut is_used = vec![false; library.scripts.slots()];
        for (script, _) in self.script_uses() {
            [script, library.newest(script)].into_iter().for_each(|it| is_used[it.index()] = true);
        }
        debug_assert!(self.playbacks.iter().all(|(_, it)| is_used[it.script.index()]));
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
