//! Actors, with their properties, clips and clocks.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::decoder::{Decoder, arena, entry};
use crate::clip::{Clip, ClipSet};
use crate::handle::Actor;
use crate::snapshot::clips::decode_clip;
use crate::snapshot::data::{decode_value, decode_values, finite};
use crate::snapshot::declarers::{LikelyDeclarers, decode_declarer};
use crate::snapshot::error::{Loaded, damaged, ensure, within};
use crate::snapshot::schema;
use crate::store::Id;
use crate::time::Rate;
use crate::value::{Value, four};
use crate::world::{
    ActorClock, ActorState, Binding, Clocks, LastValue, RemovedActor, Signal, Stored, Symbol,
    checked_actors,
};

impl Decoder {
    pub fn actors(&mut self, state: &schema::State) -> Loaded<()> {
        let likely = LikelyDeclarers::among(&self.scripts, &self.library);
        self.clips =
            state.clips.iter().map(|clip| declared_clip(clip, &likely)).collect::<Loaded<_>>()?;
        let set = |numbers: &Vec<u32>| {
            numbers.iter().map(|&number| entry(&self.clips, number)).collect::<Loaded<ClipSet>>()
        };
        let sets: Vec<_> = state
            .clip_sets
            .iter()
            .map(|numbers| set(numbers).map(Arc::new))
            .collect::<Loaded<_>>()?;
        self.world.actors = arena(&state.actors, |_| Ok(ActorState::default()))?;
        for (id, actor) in self.world.actors.ids().into_iter().zip(&state.actors.taken) {
            if let Some(set) = actor.clips {
                self.world.actors[id].add_clips(&entry(&sets, set)?);
            }
            for (name, members, fresh) in &actor.cast {
                let members = decode_members(members)?;
                let name = self.world.names.intern(name);
                self.world.actors[id]
                    .extras_mut()
                    .cast
                    .insert(name, Binding { members, fresh: *fresh, parent: None });
            }
            let schema::ActorAdditions { parents, blends, clock } = &actor.added;
            clock.iter().try_for_each(|clock| self.actor_clock(id, clock))?;
            for saved in blends {
                let blend = self.blend(saved)?;
                self.world.actors[id].extras_mut().blends.insert(saved.name.clone(), blend);
            }
            for (child, parent) in parents {
                let [child, parent] = [child, parent].map(|name| self.world.names.intern(name));
                let binding = self.world.actors[id].extras_mut().cast.get_mut(&child);
                binding.ok_or_else(|| damaged("a child is not in its cast"))?.parent = Some(parent);
            }
            actor.tracks.iter().try_for_each(|track| self.add_track(id, track))?;
        }
        state.added.removed.iter().try_for_each(|actor| self.removed_actor(actor, &sets))
    }

    fn actor_clock(&mut self, actor: Id<Actor>, saved: &schema::ActorClock) -> Loaded<()> {
        ensure(saved.speed >= 0, "a clock runs backward")?;
        within(saved.held_signals.len() <= self.limits.queued_signals, "queued_signals")?;
        let signal = |(actor, name, arguments): &(u64, schema::Text, schema::Values)| {
            let (actor, name) = (Actor::from_bits(*actor), name.clone());
            Ok(Signal { actor, name, arguments: decode_values(arguments)? })
        };
        let held_signals = saved.held_signals.iter().map(signal).collect::<Loaded<_>>()?;
        let id = self.world.clocks.add(self.clock(Clocks::GAME, &saved.pace)?);
        self.world.actors[actor].extras_mut().clock =
            Some(ActorClock { id, speed: Rate(saved.speed), freezes: 0, held_signals });
        Ok(())
    }

    /// What is left to do for actors when their chains are there.
    pub fn finish_actors(&mut self, clip_watches: &[u32]) -> Loaded<()> {
        for id in self.world.actors.ids() {
            let clock = self.world.actors[id].clock();
            if clock.is_some_and(|clock| clock.freezes == 0 && !clock.held_signals.is_empty()) {
                self.world.agenda.thawed.push(Reverse(Actor(self.world.actors.key(id))));
            }
        }
        for id in clip_watches.iter().map(|&slot| Id::new(slot as usize)) {
            ensure(self.world.actors.at(id).is_some(), "a watched actor is missing")?;
            self.world.watch_clips(Actor(self.world.actors.key(id)));
        }
        Ok(())
    }

    fn removed_actor(&mut self, saved: &schema::RemovedActor, sets: &[Arc<ClipSet>]) -> Loaded<()> {
        let (actor, names) = (Actor::from_bits(saved.actor), &mut self.world.names);
        ensure(self.world.actors.get(actor.0).is_none(), "a removed actor is still there")?;
        let last_value = |schema::LastValue { name, kind, value, unseen }: &_| {
            let value = decode_value(value)?;
            let raw = match value {
                Value::Bool(truth) => [truth.into(), 0.0, 0.0, 0.0],
                _ => four(|i| {
                    value.components().and_then(|it| it.get(i)).map_or(0.0, |&it| it as f32)
                }),
            };
            let (kind, text) = ((*kind).into(), value.as_text().map(Arc::from));
            let last = LastValue { kind, raw: finite(raw)?, text, unseen: finite(*unseen)? };
            Ok((names.intern(name), last))
        };
        let mut properties: SmallVec<_> =
            saved.properties.iter().map(last_value).collect::<Loaded<_>>()?;
        properties.sort_by_key(|&(name, _): &(Symbol, _)| name);
        let cast = saved
            .cast
            .iter()
            .map(|(name, members)| Ok((names.intern(name), decode_members(members)?)));
        let (cast, clips) =
            (cast.collect::<Loaded<_>>()?, saved.clips.map(|set| entry(sets, set)).transpose()?);
        self.world.removed.records.insert(actor, RemovedActor { properties, clips, cast });
        Ok(())
    }

    pub fn properties(
        &mut self,
        properties: &schema::Slots<schema::Property>,
        watches: &[(u32, u32)],
    ) -> Loaded<()> {
        self.world.properties.stored = arena(properties, |saved| {
            let mut stored = Stored::new(saved.kind.into(), finite(saved.value)?);
            (stored.typed, stored.written) = (saved.typed, saved.written);
            Ok(stored)
        })?;
        self.world.properties.owners = vec![Id::NONE; self.world.properties.stored.slots()];
        for (id, saved) in self.world.properties.stored.ids().into_iter().zip(&properties.taken) {
            let (actor, name) = (self.actor(saved.actor)?, self.world.names.intern(&saved.name));
            self.world.actors[actor].properties.push((name, id));
            self.world.properties.owners[id.index()] = actor;
            saved
                .text
                .iter()
                .for_each(|text| self.world.properties.store_text(id, &Value::Text(text.clone())));
        }
        for actor in self.world.actors.ids() {
            let properties = &mut self.world.actors[actor].properties;
            properties.sort_unstable();
            ensure(properties.is_sorted_by(|a, b| a.0 < b.0), "an actor has a property twice")?;
        }
        for &(slot, tag) in watches {
            let id = Id::new(slot as usize);
            ensure(self.world.properties.stored.at(id).is_some(), "a watched property is missing")?;
            self.world.properties.watch(id, Some(tag));
        }
        Ok(())
    }
}

fn decode_members(members: &[schema::Atom]) -> Loaded<Value> {
    checked_actors(decode_value(members)?).map_err(|problem| damaged(&problem.message))
}

fn declared_clip(saved: &schema::Clip, likely: &LikelyDeclarers) -> Loaded<Arc<Clip>> {
    let declarers = &saved.added.declarers;
    let declarers = if declarers.is_empty() { &likely.of(saved) } else { declarers };
    let mut clip = decode_clip(saved)?;
    for (declarer, saved) in clip.declarers_mut().zip(declarers) {
        *declarer = saved.as_ref().map(decode_declarer);
    }
    Ok(Arc::new(clip))
}
