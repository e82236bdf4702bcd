//! What a script's declarations give to an actor, and to the actors that it knows by name.

use std::mem::replace;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::clip::ClipSet;
use crate::diagnostic::{Fallible, Problem};
use crate::handle::Actor;
use crate::limits::Limits;
use crate::program::{ActorSpec, Name, Program, PropertySpec};
use crate::store::Id;
use crate::value::{Kind, Value};
use crate::world::ids::ScriptId;
use crate::world::query::group::actors_in;
use crate::world::query::memory::{BLEND_BYTES, property_bytes};
use crate::world::records::actor::{ActorState, Binding};
use crate::world::records::library::LoadedScript;
use crate::world::records::track::ActorBlend;
use crate::world::records::watch::Source;
use crate::world::state::World;

/// The last actor's clips before and after it learnt a script's, for a next one that had the same.
type LastMerge = Option<[Arc<ClipSet>; 2]>;

impl World {
    /// Fails unless [`Self::equip_all`] is possible for all of these live actors together: each
    /// `prop` must fit the type that its property already has, and all must be within the limits.
    pub fn check_preparation(
        &self,
        actors: &[Actor],
        (id, script): (ScriptId, &LoadedScript),
        limits: &Limits,
    ) -> Fallible {
        let mut population = self.actors.len();
        for &actor in actors {
            self.check_equipment(actor, 0, script, &script.program.own, limits)?;
            if self.is_cast_equipped(actor.0.id(), id) {
                continue;
            }
            let mut bytes = 0_usize;
            for (&name, spec) in &script.program.cast {
                let known = self.actors[actor.0.id()].known_as(script.symbol(name));
                let count = known.map_or(spec.group.unwrap_or(1) as usize, |it| it.size().max(1));
                population += if known.is_none() { count } else { 0 };
                bytes = bytes.saturating_add(count.saturating_mul(bytes_of(script, &spec.member)));
                let refusal = |what: String, field| Err(Problem::limit(what, field).at(spec.span));
                if known.is_none() && population > limits.actors {
                    let most = limits.actors;
                    return refusal(format!("this makes more than {most} actors"), "actors");
                }
                if bytes > limits.memory {
                    let most = limits.memory;
                    return refusal(
                        format!("with this, the actors take more than {most} bytes"),
                        "memory",
                    );
                }
                // An actor that is yet to be made has as little as one that is gone.
                let differ = spec.member.properties.iter().any(|it| it.by_index.is_some());
                let newcomers = if known.is_some() {
                    0
                } else if differ {
                    count
                } else {
                    1
                };
                let newcomers = std::iter::repeat_n(Actor::from_bits(0), newcomers);
                for (index, member) in
                    known.into_iter().flat_map(actors_in).chain(newcomers).enumerate()
                {
                    self.check_equipment(member, index, script, &spec.member, limits)?;
                }
            }
        }
        Ok(())
    }

    /// `index` is the actor's place in its group.
    pub fn check_equipment(
        &self,
        actor: Actor,
        index: usize,
        script: &LoadedScript,
        spec: &ActorSpec,
        limits: &Limits,
    ) -> Fallible {
        let mut count = self.actors.get(actor.0).map_or(0, |actor| actor.properties.len());
        for property in &spec.properties {
            let known = self.find_property(actor, script.symbol(property.name));
            if known.is_none() {
                check_room_for_property(count, limits).map_err(|it| it.at(property.span))?;
                count += 1;
            }
            let kind = match known.map(|id| &self.properties[id]) {
                Some(stored) if stored.written => continue,
                Some(stored) if stored.typed => stored.kind,
                _ if property.by_index.is_some() => property.kind,
                _ => continue,
            };
            if let Some(value) = property.value_for(index)? {
                let fitted = kind.fit(script.program.name(property.name), None, &value);
                fitted.map_err(|problem| problem.at(property.span))?;
            }
        }
        Ok(())
    }

    /// Gives a live actor, and the actors that it knows by name, what a script declares.
    pub fn equip_all(&mut self, actor: Actor, id: ScriptId, script: &LoadedScript) {
        self.equip(actor, 0, script, &script.program.own, &mut None);
        self.add_blends(actor, &script.program.own, (id, actor, None));
        if !script.program.cast.is_empty() && !self.is_cast_equipped(actor.0.id(), id) {
            self.equip_cast(actor, id, script);
            let extras = self.actors[actor.0.id()].extras_mut();
            if replace(&mut extras.cast_equipped_at, self.replacements) != self.replacements {
                extras.cast_equipped_by.clear();
            }
            extras.cast_equipped_by.insert(id);
        }
        self.actors[actor.0.id()].prepared_for = id;
    }

    /// Whether a script only uses properties, which the game has given to the actor already.
    #[inline]
    pub fn lacks_nothing_of(&self, actor: Id<Actor>, script: &LoadedScript) -> bool {
        let ActorSpec { properties, clips, blends, bones: _ } = &script.program.own;
        let is_settled = |spec: &PropertySpec| {
            let id = self.actors[actor].property(script.symbol(spec.name));
            let stored = id.map(|id| &self.properties[id]);
            stored.is_some_and(|it| it.written || (it.typed && spec.declared.is_none()))
        };
        script.program.cast.is_empty()
            && clips.is_empty()
            && blends.is_empty()
            && properties.iter().all(is_settled)
    }

    /// Whether those that the actor knows by name have all that a script declares for them.
    #[inline]
    pub fn is_cast_equipped(&self, actor: Id<Actor>, script: ScriptId) -> bool {
        self.actors[actor].extras().is_some_and(|extras| {
            extras.cast_equipped_at == self.replacements
                && extras.cast_equipped_by.contains(&script)
        })
    }

    pub fn equip_cast(&mut self, actor: Actor, id: ScriptId, script: &LoadedScript) {
        for (&declared_for, spec) in &script.program.cast {
            let name = script.symbol(declared_for);
            let members = self.actors[actor.0.id()].known_as(name).cloned().unwrap_or_else(|| {
                let members = match spec.group {
                    Some(size) => Value::List((0..size).map(|_| self.add_actor().into()).collect()),
                    None => self.add_actor().into(),
                };
                let binding = Binding { members: members.clone(), fresh: true, parent: None };
                self.actors[actor.0.id()].extras_mut().cast.insert(name, binding);
                members
            });
            let (record, parent) =
                (&mut self.actors[actor.0.id()], spec.parent.map(|it| script.symbol(it)));
            if parent.is_some() && record.extras().is_some_and(|it| it.cast[&name].parent != parent)
            {
                let earlier = replace(&mut record.extras_mut().cast[&name].parent, parent);
                self.replacements += u64::from(earlier.is_some());
            }
            let mut last_merge = None;
            for (index, member) in actors_in(&members).enumerate() {
                self.equip(member, index, script, &spec.member, &mut last_merge);
                self.add_blends(member, &spec.member, (id, actor, Some(declared_for)));
            }
        }
    }

    /// The actor and those of its cast that [`Self::equip_all`] gives anything to.
    pub fn equipped_with(&self, actor: Actor, script: &LoadedScript) -> Vec<Id<Actor>> {
        let known = |&name| self.known_to(actor, script.symbol(name));
        let cast = script.program.cast.keys().filter_map(known).flat_map(actors_in);
        cast.chain([actor]).filter_map(|actor| self.actors.resolve(actor.0)).collect()
    }

    fn add_blends(
        &mut self,
        actor: Actor,
        spec: &ActorSpec,
        (script, own, declared_for): (ScriptId, Actor, Option<Name>),
    ) {
        let Some(record) = self.actors.get_mut(actor.0) else { return };
        for (name, &id) in &spec.blends {
            let blend = ActorBlend { script, id, own, declared_for };
            let known = record.extras().and_then(|extras| extras.blends.get(name));
            if known != Some(&blend) {
                self.replacements += u64::from(known.is_some());
                record.extras_mut().blends.insert(name.clone(), blend);
            }
        }
    }

    /// Takes from the actors the blends of these scripts, unless no `self` is left to renew them.
    pub fn forget_blends(&mut self, actors: &[Id<Actor>], is_meant: impl Fn(ScriptId) -> bool) {
        for &id in actors {
            let is_renewed =
                |it: &ActorBlend| is_meant(it.script) && self.actors.get(it.own.0).is_some();
            let renewed = self.actors[id].blends().filter(|(_, blend)| is_renewed(blend));
            let renewed: FxHashSet<_> = renewed.map(|(name, _)| name.clone()).collect();
            if !renewed.is_empty() {
                self.actors[id].extras_mut().blends.retain(|name, _| !renewed.contains(name));
                self.replacements += 1;
            }
        }
    }

    /// Puts what a new version of a script declares of clips in the place of what the old ones did.
    pub fn redeclare_clips(&mut self, actors: &[Id<Actor>], program: &Program) {
        let mut renewed = FxHashMap::default();
        for &id in actors {
            let actor = &mut self.actors[id];
            let Some(old) = actor.clips() else { continue };
            // The old set is kept too, so that no other can come to have its address.
            let (_, new) = renewed
                .entry(Arc::as_ptr(old))
                .or_insert_with(|| (old.clone(), redeclared(old, program)));
            if let Some(new) = new {
                actor.extras_mut().clips = new.clone();
                actor.prepared_for = Id::NONE;
                self.replacements += 1;
            }
        }
    }

    fn equip(
        &mut self,
        actor: Actor,
        index: usize,
        script: &LoadedScript,
        spec: &ActorSpec,
        last_merge: &mut LastMerge,
    ) {
        let Some(actor) = self.actors.resolve(actor.0) else { return };
        self.actors[actor].prepared_for = Id::NONE;
        self.replacements +=
            u64::from(merge_clips(&mut self.actors[actor], &spec.clips, last_merge));
        // New properties join the actor's sorted table together, since one by one could take
        // quadratic time.
        let mut added = SmallVec::<[_; 8]>::new();
        for property in &spec.properties {
            let (name, kind) = (script.symbol(property.name), property.kind);
            let id = self.actors[actor].property(name).unwrap_or_else(|| {
                let id = self.properties.add(actor, kind, kind.initial(self.names.text(name)));
                added.push((name, id));
                id
            });
            if property.declared.is_some() || property.kind > self.properties[id].kind {
                self.correct_guess(id, name, property.kind);
            }
            if !self.properties[id].written
                && let Ok(Some(value)) = property.value_for(index)
                && let Ok((channels, raw)) = self.properties[id].kind.fit("", None, &value)
            {
                self.properties.store(id, channels, raw);
                self.properties.store_text(id, &value);
                self.notify(Source::Property(id));
            }
        }
        if !added.is_empty() {
            self.actors[actor].properties.extend(added);
            self.actors[actor].properties.sort_unstable();
            self.notify(Source::Actor(actor));
        }
    }
}

/// Fails unless a script may add a property to an actor that has `count`.
pub(crate) fn check_room_for_property(count: usize, limits: &Limits) -> Fallible {
    if count < limits.properties {
        return Ok(());
    }
    let message = format!("this gives an actor more than {} properties", limits.properties);
    Err(Problem::limit(message, "properties"))
}

/// The memory that one actor of this kind takes.
fn bytes_of(script: &LoadedScript, spec: &ActorSpec) -> usize {
    let bytes = |property: &PropertySpec| {
        property_bytes(script.program.name(property.name))
            + match property.by_index {
                Some(_) if property.kind == Kind::Text => PropertySpec::LARGEST_BY_INDEX,
                _ => property.declared.as_ref().map_or(0, Value::size),
            }
    };
    size_of::<ActorState>()
        + spec.blends.len() * BLEND_BYTES
        + spec.properties.iter().map(bytes).sum::<usize>()
}

/// Members of a group that shared their clips go on sharing them. Returns whether a clip was
/// replaced, for the first of those members.
fn merge_clips(
    actor: &mut ActorState,
    declared: &Arc<ClipSet>,
    last_merge: &mut LastMerge,
) -> bool {
    match (actor.clips().cloned(), &*last_merge) {
        (Some(known), Some([before, after])) if Arc::ptr_eq(&known, before) => {
            if !Arc::ptr_eq(before, after) {
                actor.extras_mut().clips = after.clone();
            }
            false
        }
        (known, _) => {
            let has_replaced = actor.add_clips(declared);
            *last_merge = known.zip(actor.clips().cloned()).map(Into::into);
            has_replaced
        }
    }
}

/// `None` if nothing changes.
fn redeclared(old: &ClipSet, program: &Program) -> Option<Arc<ClipSet>> {
    let declarers = old.iter().flat_map(|clip| clip.declarers()).flatten();
    let actors: IndexSet<_> = declarers
        .filter(|it| &*it.script == program.file_name())
        .map(|it| it.actor.as_deref())
        .collect();
    let mut new = (!actors.is_empty()).then(|| old.without(program.file_name()))?;
    for spec in actors.into_iter().filter_map(|actor| program.actor_spec(actor)) {
        new.changed_by(&spec.clips).into_iter().for_each(|clip| new.insert(clip));
    }
    (new != *old).then(|| Arc::new(new))
}
