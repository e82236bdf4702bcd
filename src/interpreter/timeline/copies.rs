//! Copies of real actors in a scratch world.
//!
//! Records are taken apart without `..`, so a new field does not compile until it is copied or said
//! to need no copy.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::handle::Actor;
use crate::limits::{Limits, SIZE_PER_STEP};
use crate::store::Id;
use crate::value::{Channels, Raw, Value};
use crate::world::{
    ActorState, Binding, Extras, FormulaStack, LastValue, PropertyId, RemovedActor, Stored, Symbol,
    View, World,
};

/// What it costs to copy an actor or a property.
const RECORD_WORK: usize = 16;
/// A layout copies all the properties of an actor that has no more, and of any other those it uses.
const MOST_COPIED_AT_ONCE: usize = 8;

pub(super) struct Copies<'a> {
    real: View<'a>,
    /// The real actors that have been copied. Each one's copy has its index.
    pub originals: IndexSet<Actor, FxBuildHasher>,
    /// What copying has cost, in operations of a formula.
    pub work: usize,
    most_work: usize,
    most_at_once: usize,
    /// How many properties each copy lacks, if it has lacked any.
    left_behind: FxHashMap<Actor, usize>,
}

impl<'a> Copies<'a> {
    pub fn of(real: View<'a>, limits: &Limits) -> Self {
        let most_work = limits.steps_at_once().saturating_mul(SIZE_PER_STEP);
        let (originals, left_behind) = Default::default();
        Self { real, originals, work: 0, most_work, most_at_once: MOST_COPIED_AT_ONCE, left_behind }
    }

    /// For a world in which nobody calls [`Self::bring_property`].
    pub fn with_all_properties(self) -> Self {
        Self { most_at_once: usize::MAX, ..self }
    }

    /// A world with no actors yet, which goes on from the real one's names and random numbers.
    pub fn scratch_world(&self) -> World {
        let World {
            ref names,
            random,
            started,
            formula_work,
            // These are copied as they are needed.
            actors: _,
            removed: _,
            properties: _,
            // Nothing is running in a scratch world, and its time starts at 0.
            clocks: _,
            tracks: _,
            timelines: _,
            playbacks: _,
            chains: _,
            animations: _,
            frames: _,
            accounts: _,
            agenda: _,
            listeners: _,
            watchers: _,
            slots: _,
            guests: _,
            holds: _,
            players: _,
            awaiters: _,
            tally: _,
            mailboxes: _,
            replacements: _,
            clip_watches: _,
        } = *self.real.world;
        World { names: names.clone(), random, started, formula_work, ..World::default() }
    }

    /// The copy of a real actor, which is made when it is first needed. The copy has the actor's clips,
    /// and its properties as they are now.
    pub fn copy(&mut self, scratch: &mut World, actor: Actor) -> Actor {
        if let Some(index) = self.originals.get_index_of(&actor) {
            return Actor(scratch.actors.key(Id::new(index)));
        }
        let real = self.real.world;
        let copy = match (real.actors.get(actor.0), real.removed.get(actor)) {
            (Some(original), _) => self.copy_live(scratch, original),
            (None, Some(original)) => self.copy_removed(scratch, original),
            (None, None) => return Actor::from_bits(0),
        };
        self.originals.insert(actor);
        copy
    }

    fn copy_removed(&mut self, scratch: &mut World, original: &RemovedActor) -> Actor {
        let RemovedActor { properties, clips, cast: _ } = original;
        let copy = scratch.add_actor();
        self.work += RECORD_WORK * (1 + properties.len());
        clips.iter().for_each(|clips| _ = scratch.actors[copy.0.id()].add_clips(clips));
        for &(name, ref last @ LastValue { kind, raw, text: _, unseen: _ }) in properties {
            let twin = scratch.property_or_add(copy.0.id(), name, kind);
            scratch.properties.store(twin, kind.channels(), raw);
            scratch.properties.store_text(twin, &last.value());
        }
        copy
    }

    fn copy_live(&mut self, scratch: &mut World, original: &ActorState) -> Actor {
        let ActorState { properties, extras, playbacks: _, prepared_for: _ } = original;
        let copy = scratch.add_actor();
        self.work += RECORD_WORK;
        // `bring` copies the cast, as far as it is needed.
        if let Some(Extras {
            clips,
            blends,
            clock: _,
            cast: _,
            tracks: _,
            timelines: _,
            cast_equipped_by: _,
            cast_equipped_at: _,
        }) = extras.as_deref()
        {
            scratch.actors[copy.0.id()].add_clips(clips);
            // A layout needs them only to refuse them.
            if !blends.is_empty() {
                self.work += blends.len();
                scratch.actors[copy.0.id()].extras_mut().blends.clone_from(blends);
            }
        }
        if properties.len() <= self.most_at_once {
            properties.iter().for_each(|&property| self.copy_property(scratch, copy, property));
        } else {
            self.left_behind.insert(copy, properties.len());
        }
        copy
    }

    /// Gives a copy its original's property, if it lacks that. Returns how many it still lacks.
    pub fn bring_property(&mut self, scratch: &mut World, copy: Actor, name: Symbol) -> usize {
        let Some(&lacked) = self.left_behind.get(&copy) else { return 0 };
        let original = self.real.world.find_property(self.originals[copy.0.id().index()], name);
        let Some(id) = original.filter(|_| scratch.find_property(copy, name).is_none()) else {
            return lacked;
        };
        self.copy_property(scratch, copy, (name, id));
        self.left_behind.insert(copy, lacked - 1);
        lacked - 1
    }

    fn copy_property(
        &mut self,
        scratch: &mut World,
        copy: Actor,
        (name, id): (Symbol, PropertyId),
    ) {
        self.work += RECORD_WORK;
        let Stored { kind, typed, written, value: _, mover: _, watched: _, tag: _, listed: _ } =
            self.real.world.properties[id];
        let (twin, value) = (scratch.property_or_add(copy.0.id(), name, kind), self.value(id));
        scratch.properties.store(twin, Channels::ALL, value);
        scratch.properties.store_text(twin, &self.real.as_value(id, value));
        let twin = &mut scratch.properties.stored[twin];
        (twin.typed, twin.written) = (typed, written);
    }

    /// Once the budget is spent, the copies will be thrown away and need no true values.
    fn value(&mut self, id: PropertyId) -> Raw {
        if self.work > self.most_work {
            return Raw::default();
        }
        let mut formulas = FormulaStack::default();
        let value = self.real.read(id, Channels::ALL, &mut formulas);
        self.work += formulas.effort();
        value.unwrap_or_else(|_| self.real.value(id))
    }

    pub fn copy_arguments(
        &mut self,
        scratch: &mut World,
        given: &[Option<Value>],
    ) -> Vec<Option<Value>> {
        let mut copy = |actor| self.copy(scratch, actor);
        given.iter().map(|given| Some(given.as_ref()?.map_actors(&mut copy))).collect()
    }

    /// Copies the actor or the group that the original of `own` knows by `name`.
    pub fn bring(&mut self, scratch: &mut World, own: Actor, name: Symbol) {
        let real = self.real.world;
        let original = self.originals.get_index(own.0.id().index());
        if let Some(members) = original.and_then(|&original| real.known_to(original, name))
            && scratch.actors[own.0.id()].known_as(name).is_none()
        {
            let members = members.map_actors(&mut |actor| self.copy(scratch, actor));
            let cast = &mut scratch.actors[own.0.id()].extras_mut().cast;
            cast.insert(name, Binding { members, fresh: false, parent: None });
        }
    }
}
