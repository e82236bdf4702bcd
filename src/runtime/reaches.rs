//! Letting reloads in a row share one pass over the world.
//!
//! An index that was always up to date would slow down every start.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::world::{Library, Reach, World};

#[derive(Default)]
pub(super) struct Reaches(Option<Box<Found>>);

struct Found {
    by_name: FxHashMap<Arc<str>, Reach>,
    /// The scripts that were reloaded since, which may have changed their reach.
    taken: FxHashSet<Box<str>>,
}

impl Reaches {
    /// For every call that may remove an actor, or give one anything of a script.
    #[inline(always)]
    pub fn forget(&mut self) {
        if self.0.is_some() {
            self.clear();
        }
    }

    #[cold]
    fn clear(&mut self) {
        self.0 = None;
    }

    /// The reach of a script that is about to be reloaded.
    pub fn take(&mut self, name: &str, world: &mut World, library: &mut Library) -> Reach {
        self.0.take_if(|found| found.taken.contains(name));
        let found = self.0.get_or_insert_with(|| {
            world.drop_unused_scripts(library);
            Box::new(Found { by_name: world.reaches(library), taken: FxHashSet::default() })
        });
        found.taken.insert(name.into());
        let reach = found.by_name.remove(name).unwrap_or_default();
        debug_assert!(reach.covers(&world.reaches(library).remove(name).unwrap_or_default()));
        reach
    }
}
