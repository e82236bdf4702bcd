//! What is kept of removed actors, for the scripts that still know them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::motion::{Motion, Part, Shape};
use super::names::Symbol;
use crate::clip::ClipSet;
use crate::handle::Actor;
use crate::value::{Kind, Raw, Value};

#[derive(Clone, Default)]
pub(crate) struct RemovedActors {
    pub records: FxHashMap<Actor, RemovedActor>,
    /// How many were left when those that nothing knows were last forgotten.
    pub kept: usize,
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
    pub value: Value,
    /// Where the statements since the removal would have left the property. The next tween starts from
    /// here, and so takes as long as it would have.
    pub unseen: Raw,
}

impl RemovedActors {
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
    /// Notes where a motion will leave the property, if that can be known.
    pub fn await_end_of(&mut self, motion: &Motion) {
        let reads_world = matches!(motion.shape, Shape::Formula(_) | Shape::Timeline { .. });
        if motion.part == Part::Owner && motion.timing.count.is_some() && !reads_world {
            self.unseen =
                motion.channels.select(motion.sample(self.kind, motion.timing.end()), self.unseen);
        }
    }
}
