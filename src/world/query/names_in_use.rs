//! Finding the names that anything has hold of.

use crate::world::records::library::LoadedScript;
use crate::world::records::names::Symbol;
use crate::world::state::World;

impl World {
    /// For each symbol, whether a record or one of `scripts` has it. Every table is named, since a
    /// symbol that is missed here comes to mean another name.
    pub fn names_in_use<'a>(&self, scripts: impl Iterator<Item = &'a LoadedScript>) -> Vec<bool> {
        let Self {
            names,
            actors,
            removed,
            listeners,
            slots,
            // These hold a name as its text, if at all.
            clocks: _,
            properties: _,
            tracks: _,
            timelines: _,
            playbacks: _,
            chains: _,
            animations: _,
            frames: _,
            accounts: _,
            agenda: _,
            watchers: _,
            guests: _,
            holds: _,
            players: _,
            awaiters: _,
            mailboxes: _,
            clip_watches: _,
            tally: _,
            random: _,
            started: _,
            replacements: _,
            formula_work: _,
        } = self;
        let mut is_used = vec![false; names.slots()];
        let mut note = |name: Symbol| is_used[name.0 as usize] = true;
        scripts.flat_map(LoadedScript::symbols).for_each(&mut note);
        for (_, actor) in actors.iter() {
            actor.properties.iter().for_each(|&(name, _)| note(name));
            for (&name, binding) in actor.cast() {
                [name].into_iter().chain(binding.parent).for_each(&mut note);
            }
        }
        for actor in self.known_removed_actors().into_iter().filter_map(|it| removed.get(it)) {
            actor.properties.iter().for_each(|&(name, _)| note(name));
            actor.cast.keys().copied().for_each(&mut note);
        }
        listeners.all_topics().chain(slots.all_topics()).for_each(|(_, name)| note(name));
        is_used
    }
}
