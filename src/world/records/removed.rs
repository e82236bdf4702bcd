//! What is kept of removed actors, for the scripts that still know them.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::motion::{Motion, Part};
use super::names::Symbol;
use crate::clip::ClipSet;
use crate::handle::Actor;
use crate::store::{Id, make_room};
use crate::value::{Kind, Raw, Value};

#[derive(Clone, Default)]
pub(crate) struct RemovedActors {
    pub records: IndexMap<Actor, RemovedActor, FxBuildHasher>,
    /// How many were left when those that nothing knows were last forgotten.
    pub kept: usize,
    /// The actors and properties that have gone since names were last forgotten.
    pub count: usize,
    /// For the slots of live actors, whether the game has neither given that one to a script nor
    /// given it another. Only its own playbacks can then know it. This only spares work.
    pub is_private: Vec<bool>,
}

#[derive(Clone)]
pub(crate) struct RemovedActor {
    /// In order of symbol.
    pub properties: SmallVec<[(Symbol, LastValue); 2]>,
    /// A `play` on the actor still lasts as long as its clip.
    pub clips: Option<Arc<ClipSet>>,
    /// Base rules and last hooks may still name the actors that this one knew.
    pub cast: FxHashMap<Symbol, Value>,
}

#[derive(Clone)]
pub(crate) struct LastValue {
    pub kind: Kind,
    /// What scripts read.
    pub raw: Raw,
    pub text: Option<Arc<str>>,
    /// Where the statements since the removal would have left the property. The next tween starts from
    /// here, and so takes as long as it would have.
    pub unseen: Raw,
}

impl RemovedActors {
    #[inline]
    pub fn make_private(&mut self, id: Id<Actor>) {
        if id.index() >= self.is_private.len() {
            let more = id.index() + 1 - self.is_private.len();
            make_room(&mut self.is_private, more);
            self.is_private.resize(id.index() + 1, false);
        }
        self.is_private[id.index()] = true;
    }

    /// Returns whether it was private.
    #[inline]
    pub fn make_public(&mut self, id: Id<Actor>) -> bool {
        self.is_private.get_mut(id.index()).is_some_and(std::mem::take)
    }

    pub fn get(&self, actor: Actor) -> Option<&RemovedActor> {
        self.records.get(&actor)
    }

    pub fn property(&self, actor: Actor, name: Symbol) -> Option<&LastValue> {
        let properties = &self.get(actor)?.properties;
        Some(&properties[properties.binary_search_by_key(&name, |entry| entry.0).ok()?].1)
    }

    pub fn property_mut(&mut self, actor: Actor, name: Symbol) -> Option<&mut LastValue> {
        let properties = &mut self.records.get_mut(&actor)?.properties;
        let at = properties.binary_search_by_key(&name, |entry| entry.0).ok()?;
        Some(&mut properties[at].1)
    }
}

impl RemovedActor {
    pub fn known_as(&self, name: Symbol) -> Option<&Value> {
        self.cast.get(&name)
    }
}

impl LastValue {
    pub fn value(&self) -> Value {
        self.text.clone().map_or_else(|| self.kind.value(self.raw), Value::Text)
    }

    /// Notes where a motion will leave the property, if that can be known.
    pub fn await_end_of(&mut self, motion: &Motion) {
        let has_known_end = motion.timing.count.is_some() && !motion.shape.reads_world();
        if motion.part == Part::Owner && has_known_end {
            self.unseen =
                motion.channels.select(motion.sample(self.kind, motion.timing.end()), self.unseen);
        }
    }
}
