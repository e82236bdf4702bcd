//! The runtime's state as a whole: snapshots, checksums and saves.

use std::fmt;

use super::{Error, Runtime};
use crate::played::PlayedClips;
use crate::script::Compiler;
use crate::snapshot;
use crate::world::{Library, World};

/// A runtime's state at one moment, in memory, for rolling back to.
///
/// ```
/// # let mut runtime = animscript::Runtime::new();
/// let (snapshot, checksum) = (runtime.snapshot(), runtime.checksum());
/// let spark = runtime.add_actor();
/// runtime.tick(1.0)?;
///
/// runtime.restore(&snapshot);
/// assert!(!runtime.has_actor(spark));
/// assert_eq!(runtime.checksum(), checksum);
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    world: World,
    library: Library,
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("now", &self.world.clocks.real_now().as_secs())
            .finish_non_exhaustive()
    }
}

impl Runtime {
    /// A copy of the state. Events that wait to be drained are no part of it.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.world.clone(), library: self.library.clone() }
    }

    /// Goes back to a snapshot, of this runtime or another.
    ///
    /// The handles that were valid then are valid again, and the same calls will give the same
    /// later ones. Every watched property is reported as changed.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.replace_state(snapshot.world.clone(), snapshot.library.clone());
        self.rewind_waiters();
    }

    /// A hash of the state that is the same on every machine, and however time was cut into ticks.
    /// Which properties are watched does not count.
    pub fn checksum(&self) -> u64 {
        snapshot::checksum(self.view())
    }

    /// The state as bytes that every later release can load. They hold the scripts' sources too.
    ///
    /// ```
    /// # use animscript::Runtime;
    /// # let mut runtime = Runtime::new();
    /// # let lift = runtime.add_actor();
    /// runtime.set_value(lift, "height", 8)?;
    /// let mut later = Runtime::new();
    /// later.load(&runtime.save())?;
    /// assert_eq!(later.value(lift, "height")?, 8.into());
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        snapshot::save(self.view())
    }

    /// Replaces the state with a saved one, as [`restore`](Self::restore) does with a snapshot.
    ///
    /// If its scripts call the game's functions, use [`load_with`](Self::load_with).
    pub fn load(&mut self, save: &[u8]) -> Result<(), Error> {
        self.load_with(save, &Compiler::new().limits(self.limits.clone()))
    }

    /// Like [`load`](Self::load), and compiles the save's scripts with the functions and the
    /// limits of `compiler`.
    pub fn load_with(&mut self, save: &[u8], compiler: &Compiler) -> Result<(), Error> {
        let (world, library) = snapshot::load(save, compiler, &self.limits)?;
        self.replace_state(world, library);
        self.abandon_waiters();
        Ok(())
    }

    fn replace_state(&mut self, world: World, library: Library) {
        (self.world, self.library) = (world, library);
        self.world.formula_work = self.limits.formula_work();
        self.reaches.forget();
        self.world.properties.note_all_changed();
        self.world.properties.note_all_edited();
        self.batches.clear();
        self.outbox.played = PlayedClips::default();
    }
}
