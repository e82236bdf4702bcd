//! Actors, and what they have.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::action::Signal;
use super::names::Symbol;
use super::track::ActorBlend;
use crate::clip::{ClipSet, is_alike};
use crate::handle::Playback;
use crate::store::{Id, Ring};
use crate::time::Rate;
use crate::value::Value;
use crate::world::ids::{ClockId, PropertyId, ScriptId, TimelineId, TrackId};

#[derive(Clone)]
pub(crate) struct ActorState {
    /// In order of symbol.
    pub properties: SmallVec<[(Symbol, PropertyId); 2]>,
    pub playbacks: Ring<Playback>,
    /// The last script whose declarations it was given, so that starting it again is quick. Saves
    /// leave this out, so it may only spare work that would change nothing.
    pub prepared_for: ScriptId,
    /// Shared with snapshots until it changes, which is seldom.
    pub extras: Option<Arc<Extras>>,
}

/// What most actors do without.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub clips: Arc<ClipSet>,
    pub blends: IndexMap<Arc<str>, ActorBlend, FxBuildHasher>,
    /// It has one from when it is first frozen or given a speed.
    pub clock: Option<ActorClock>,
    /// In order of number.
    pub tracks: SmallVec<[(u32, TrackId); 2]>,
    /// The actors that scripts started on this one know by name.
    pub cast: IndexMap<Symbol, Binding, FxBuildHasher>,
    /// The scripts whose declarations they have, while the world's `replacements` is as it was
    /// then. These two only spare work.
    pub cast_equipped_by: FxHashSet<ScriptId>,
    pub cast_equipped_at: u64,
    /// By the name of the script and of the anim.
    pub timelines: IndexMap<(Arc<str>, Arc<str>), TimelineId, FxBuildHasher>,
}

#[derive(Clone)]
pub(crate) struct ActorClock {
    pub id: ClockId,
    /// What the game has set, at which the clock goes unless it is frozen.
    pub speed: Rate,
    /// How many `freeze`s are under way.
    pub freezes: u32,
    /// What its playbacks will hear when it thaws.
    pub held_signals: VecDeque<Signal>,
}

#[derive(Clone)]
pub(crate) struct Binding {
    /// An actor, or a list of them.
    pub members: Value,
    /// Whether the runtime made them, and so removes them with the actor that knows them.
    pub fresh: bool,
    /// The name of the actor that a script has declared them inside.
    pub parent: Option<Symbol>,
}

impl Default for ActorState {
    fn default() -> Self {
        Self {
            properties: SmallVec::new(),
            playbacks: Ring::EMPTY,
            prepared_for: Id::NONE,
            extras: None,
        }
    }
}

impl ActorState {
    #[inline(always)]
    pub fn property(&self, name: Symbol) -> Option<PropertyId> {
        if self.properties.len() <= 8 {
            return self.properties.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        }
        let at = self.properties.binary_search_by_key(&name, |entry| entry.0).ok()?;
        Some(self.properties[at].1)
    }

    /// In an order that does not depend on which names were forgotten.
    pub fn properties_by_slot(&self) -> SmallVec<[(Symbol, PropertyId); 8]> {
        let mut properties = SmallVec::from_slice(&self.properties);
        properties.sort_unstable_by_key(|&(_, id)| id);
        properties
    }

    #[inline]
    pub fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref()
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        Arc::make_mut(self.extras.get_or_insert_default())
    }

    #[inline]
    pub fn clock(&self) -> Option<&ActorClock> {
        self.extras()?.clock.as_ref()
    }

    /// The blend of this name, or one that differs from it in letter case if no clip has the name.
    pub fn blend(&self, name: &str) -> Option<(&Arc<str>, &ActorBlend)> {
        let Extras { blends, clips, .. } = self.extras().filter(|it| !it.blends.is_empty())?;
        let alike = || blends.iter().find(|(known, _)| is_alike(known, name));
        blends.get_key_value(name).or_else(|| clips.get(name).is_none().then(alike)?)
    }

    pub fn blends(&self) -> impl Iterator<Item = (&Arc<str>, &ActorBlend)> {
        self.extras().into_iter().flat_map(|extras| &extras.blends)
    }

    pub fn clips(&self) -> Option<&Arc<ClipSet>> {
        self.extras().map(|extras| &extras.clips).filter(|clips| !clips.is_empty())
    }

    #[inline]
    pub fn tracks(&self) -> &[(u32, TrackId)] {
        self.extras().map_or(&[], |extras| &extras.tracks)
    }

    pub fn track(&self, number: u32) -> Option<TrackId> {
        let at = self.tracks().binary_search_by_key(&number, |entry| entry.0).ok()?;
        Some(self.tracks()[at].1)
    }

    pub fn timelines(&self) -> impl Iterator<Item = TimelineId> {
        self.extras().into_iter().flat_map(|extras| extras.timelines.values().copied())
    }

    pub fn cast(&self) -> impl Iterator<Item = (&Symbol, &Binding)> {
        self.extras().into_iter().flat_map(|extras| &extras.cast)
    }

    pub fn known_as(&self, name: Symbol) -> Option<&Value> {
        Some(&self.extras()?.cast.get(&name)?.members)
    }

    /// Takes on what a script declares of clips. Returns whether that has changed one that was there.
    pub fn add_clips(&mut self, declared: &Arc<ClipSet>) -> bool {
        let Some(known) = self.clips() else {
            if !declared.is_empty() {
                self.extras_mut().clips = declared.clone();
            }
            return false;
        };
        let changed =
            if Arc::ptr_eq(known, declared) { Vec::new() } else { known.changed_by(declared) };
        let has_replaced = changed.iter().any(|clip| known.get(&clip.name).is_some());
        for clip in changed {
            Arc::make_mut(&mut self.extras_mut().clips).insert(clip);
        }
        has_replaced
    }
}
