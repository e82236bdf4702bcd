//! The scripts that a runtime has met.

use std::hash::BuildHasher;
use std::ops::Index;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::names::{Names, Symbol};
use crate::compile::digests;
use crate::program::{Name, Positions, Program, Shortcuts};
use crate::store::{Arena, Shrink};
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
    pub steps: StepCount,
    facts: Arc<Facts>,
}

/// What is worked out for the first save, load, checksum or reload that needs it.
#[derive(Default)]
struct Facts {
    positions: OnceLock<Positions>,
    hash: OnceLock<u64>,
    digests: OnceLock<Vec<u64>>,
}

/// The steps that a script has taken since the game last asked. They are no state, so a copy has none.
#[derive(Default)]
pub(crate) struct StepCount(AtomicU64);

impl StepCount {
    /// Only the runtime that has the script adds to it, so this takes no lock.
    #[inline(always)]
    pub fn add(&self, steps: u32) {
        self.0.store(self.0.load(Relaxed).wrapping_add(steps.into()), Relaxed);
    }

    pub fn take(&self) -> u64 {
        self.0.swap(0, Relaxed)
    }
}

impl Clone for StepCount {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LoadedScript {
    #[inline]
    pub fn symbol(&self, name: Name) -> Symbol {
        self.symbols[name.0 as usize]
    }

    pub fn positions(&self) -> &Positions {
        self.facts.positions.get_or_init(|| Positions::of(&self.program))
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().copied()
    }

    /// Equal for equal sources, within one process.
    pub fn hash(&self) -> u64 {
        let files = || self.program.sources.files.iter().map(|file| (&file.name, &file.text));
        *self.facts.hash.get_or_init(|| FxBuildHasher.hash_one(Vec::from_iter(files())))
    }

    /// One for each anim.
    pub fn digests(&self) -> &[u64] {
        self.facts.digests.get_or_init(|| digests(&self.program))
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
            steps: StepCount::default(),
            facts: Arc::default(),
        });
        self.by_address.insert(Arc::as_ptr(program).addr(), id);
        id
    }

    /// The version of a script from which anything new should start.
    pub fn newest(&self, id: ScriptId) -> ScriptId {
        self[id].successor.unwrap_or(id)
    }

    /// Whether enough has been added that looking for unused scripts among so many records pays.
    pub fn is_crowded(&self, records: usize) -> bool {
        self.scripts.len() >= 2 * self.kept + (records / 64).clamp(16, 1024)
    }

    pub(in crate::world) fn retain(&mut self, keep: impl Fn(ScriptId) -> bool) {
        let unused = self.scripts.iter().map(|(id, _)| id).filter(|&id| !keep(id));
        for id in unused.collect::<Vec<_>>() {
            self.by_address.remove(&Arc::as_ptr(&self.scripts.remove(id).program).addr());
        }
        self.kept = self.scripts.len();
        self.scripts.shrink();
        self.by_address.shrink();
    }
}

impl Index<ScriptId> for Library {
    type Output = LoadedScript;

    #[inline]
    fn index(&self, id: ScriptId) -> &LoadedScript {
        &self.scripts[id]
    }
}
