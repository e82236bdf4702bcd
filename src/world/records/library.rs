//! The scripts that a runtime has met.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::names::{Names, Symbol};
use crate::program::{Name, Positions, Program, Shortcuts};
use crate::store::Arena;
use crate::world::ids::{ScriptId, tag};

/// The scripts in use. They are kept apart from the world, so that the interpreter can read a
/// script while it changes the world.
#[derive(Clone, Default)]
pub(crate) struct Library {
    pub scripts: Arena<LoadedScript, tag::Script>,
    by_address: FxHashMap<usize, ScriptId>,
    /// How many scripts were left by the last [`Self::retain`].
    kept: usize,
}

#[derive(Clone)]
pub(crate) struct LoadedScript {
    pub program: Arc<Program>,
    /// The program's, one link nearer.
    pub shortcuts: Arc<[Shortcuts]>,
    /// The runtime's symbol for each of the program's names.
    symbols: Arc<[Symbol]>,
    /// The version that hot reload has put in its place.
    pub successor: Option<ScriptId>,
    /// Worked out for the first save, load or checksum.
    positions: Arc<OnceLock<Positions>>,
}

impl LoadedScript {
    #[inline]
    pub fn symbol(&self, name: Name) -> Symbol {
        self.symbols[name.0 as usize]
    }

    pub fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::of(&self.program))
    }
}

impl Library {
    #[inline]
    pub fn find(&self, program: &Arc<Program>) -> Option<ScriptId> {
        self.by_address.get(&Arc::as_ptr(program).addr()).copied()
    }

    /// Whether `id`, which may be stale, is that of the program.
    #[inline(always)]
    pub fn holds(&self, id: ScriptId, program: &Arc<Program>) -> bool {
        self.scripts.at(id).is_some_and(|script| Arc::ptr_eq(&script.program, program))
    }

    pub fn add(&mut self, program: &Arc<Program>, names: &mut Names) -> ScriptId {
        let symbols = program.names.iter().map(|name| names.intern(name)).collect();
        let id = self.scripts.insert(LoadedScript {
            program: program.clone(),
            shortcuts: program.shortcuts.clone(),
            symbols,
            successor: None,
            positions: Arc::default(),
        });
        self.by_address.insert(Arc::as_ptr(program).addr(), id);
        id
    }

    /// The version of a script from which anything new should start.
    pub fn newest(&self, id: ScriptId) -> ScriptId {
        self[id].successor.unwrap_or(id)
    }

    /// Whether enough has been added that looking for unused scripts pays.
    pub fn is_crowded(&self) -> bool {
        self.scripts.len() >= 2 * self.kept + 16
    }

    pub(in crate::world) fn retain(&mut self, keep: impl Fn(ScriptId) -> bool) {
        for id in self.scripts.ids().into_iter().filter(|&id| !keep(id)) {
            self.by_address.remove(&Arc::as_ptr(&self.scripts.remove(id).program).addr());
        }
        self.kept = self.scripts.len();
    }
}

impl Index<ScriptId> for Library {
    type Output = LoadedScript;

    #[inline]
    fn index(&self, id: ScriptId) -> &LoadedScript {
        &self.scripts[id]
    }
}
