//! Which entity is which actor, and for how long.

use animscript::{Actor, Runtime};
use bevy::ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// The runtime that runs every script, for what [`Animator`](crate::Animator) has no method for:
/// reading unbound properties, inspecting, stopping everything. Insert your own before the first
/// frame to choose the random seed. [`ScriptLimits`](crate::ScriptLimits) sets its limits.
///
/// The plugin ticks it, drains its events and removes its actors. Leave those to it.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct ScriptRuntime(pub Runtime);

/// Translates between entities and the actors of the [`ScriptRuntime`].
#[derive(Resource, Default)]
pub struct ScriptActors {
    records: EntityHashMap<Record>,
    entities: HashMap<Actor, Entity>,
    free_rows: Vec<usize>,
    /// The entities that are yet to be given their [`ActorId`].
    unmarked: Vec<(Entity, ActorId)>,
    despawned: Vec<(Entity, Actor)>,
    /// The entities that have lost their animator.
    pub(crate) dismissed: Vec<Entity>,
    /// The entities whose properties may have fields to be linked with.
    pub(crate) unlinked: Vec<Entity>,
    /// The entities that have lost a member of their cast.
    pub(crate) bereft: Vec<Entity>,
}

struct Record {
    id: ActorId,
    runs_script: bool,
    /// The actors that its script knows by name.
    cast: Vec<Actor>,
    /// The entities whose cast it is in.
    owners: EntityIndexSet,
}

impl ScriptActors {
    /// An entity's actor. It has one from the frame in which it is first animated or named.
    pub fn actor(&self, entity: Entity) -> Option<Actor> {
        self.records.get(&entity).map(|record| record.id.actor)
    }

    /// An actor's entity. For a declared actor that no entity plays, it is that of the script.
    pub fn entity(&self, actor: Actor) -> Option<Entity> {
        self.entities.get(&actor).copied()
    }

    pub(crate) fn reserve(&mut self, more: usize) {
        self.records.reserve(more);
        self.entities.reserve(more);
    }

    pub(crate) fn is_in_cast(&self, member: Entity, owner: Entity) -> bool {
        self.records.get(&member).is_some_and(|record| record.owners.contains(&owner))
    }

    /// The entities whose cast it is in.
    pub(crate) fn owners(&self, member: Entity) -> impl Iterator<Item = Entity> {
        self.records.get(&member).into_iter().flat_map(|record| record.owners.iter().copied())
    }

    /// The entity itself if it runs a script, or else one whose script names it.
    pub(crate) fn director(&self, entity: Entity) -> Entity {
        let record = self.records.get(&entity).filter(|record| !record.runs_script);
        record.and_then(|record| record.owners.first().copied()).unwrap_or(entity)
    }
}

/// Marks an entity that is an actor.
#[derive(Component, Clone, Copy)]
#[component(on_remove = note_despawn, clone_behavior = Ignore)]
pub(crate) struct ActorId {
    pub actor: Actor,
    /// Its place in the bindings' tables, which are dense.
    pub row: usize,
}

fn note_despawn(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&ActorId { actor, .. }) = world.get(entity)
        && let Some(mut actors) = world.get_resource_mut::<ScriptActors>()
    {
        actors.despawned.push((entity, actor));
    }
}

/// All at once, which is several times as fast as one by one.
fn mark_actors(world: &mut World) {
    let mut unmarked = std::mem::take(&mut world.resource_mut::<ScriptActors>().unmarked);
    let gone = unmarked.extract_if(.., |&mut (entity, _)| world.get_entity(entity).is_err());
    let gone: Vec<_> = gone.map(|(entity, id)| (entity, id.actor)).collect();
    world.resource_mut::<ScriptActors>().despawned.extend(gone);
    world.insert_batch(unmarked);
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    pub runtime: ResMut<'w, ScriptRuntime>,
    pub actors: ResMut<'w, ScriptActors>,
    commands: Commands<'w, 's>,
}

impl Stage<'_, '_> {
    /// The entity's actor, which is added if it has none.
    pub fn enter(&mut self, entity: Entity) -> Actor {
        if let Some(actor) = self.actors.actor(entity) {
            return actor;
        }
        let row = self.actors.free_rows.pop().unwrap_or(self.actors.records.len());
        let id = ActorId { actor: self.runtime.add_actor(), row };
        let record = Record { id, runs_script: false, cast: Vec::new(), owners: default() };
        self.actors.records.insert(entity, record);
        self.actors.entities.insert(id.actor, entity);
        self.actors.unlinked.push(entity);
        if self.actors.unmarked.is_empty() {
            self.commands.queue(mark_actors);
        }
        self.actors.unmarked.push((entity, id));
        id.actor
    }

    /// Notes that the entity runs a script, and whom that now knows by name.
    pub fn direct(&mut self, entity: Entity) {
        let cast = self.actors.actor(entity).and_then(|actor| self.runtime.cast(actor).ok());
        let cast = cast.into_iter().flatten().map(|member| member.actor).collect();
        self.set_cast(entity, Some(cast));
    }

    /// `None` is for an entity that runs no script any more.
    fn set_cast(&mut self, owner: Entity, cast: Option<Vec<Actor>>) {
        let ScriptActors { records, entities, .. } = &mut *self.actors;
        let Some(record) = records.get_mut(&owner) else { return };
        record.runs_script = cast.is_some();
        let (own, cast) = (record.id.actor, cast.unwrap_or_default());
        let mut former = Vec::new();
        for actor in std::mem::replace(&mut record.cast, cast.clone()) {
            match entities.get(&actor) {
                Some(&member) if member != owner => former.push(member),
                _ if actor != own => _ = entities.remove(&actor),
                _ => {}
            }
        }
        for member in &former {
            records.get_mut(member).map(|member| member.owners.swap_remove(&owner));
        }
        for actor in cast {
            let member = *entities.entry(actor).or_insert(owner);
            if let Some(record) = records.get_mut(&member).filter(|_| member != owner) {
                record.owners.insert(owner);
            }
        }
        former.into_iter().for_each(|member| self.remove_if_idle(member));
    }

    fn dismiss(&mut self, entity: Entity) {
        let Some(actor) = self.actors.actor(entity) else { return };
        // It may stay on in another's cast, but what its script or the game began on it ends here.
        let playbacks: Vec<_> = self.runtime.playbacks(actor).into_iter().flatten().collect();
        playbacks.into_iter().for_each(|playback| _ = self.runtime.stop(playback));
        _ = self.runtime.clear_base_clip(actor);
        self.set_cast(entity, None);
        self.remove_if_idle(entity);
    }

    fn remove_if_idle(&mut self, entity: Entity) {
        let record = self.actors.records.get(&entity);
        // The game may be animating it from code.
        let is_still = |actor| self.runtime.playbacks(actor).into_iter().flatten().next().is_none();
        if record.is_some_and(|it| !it.runs_script && it.owners.is_empty() && is_still(it.id.actor))
        {
            self.remove(entity);
            self.commands.queue(move |world: &mut World| {
                // Another script may have cast it since, and `mark_actors` may have run already.
                if world.resource::<ScriptActors>().actor(entity).is_none()
                    && let Ok(mut entity) = world.get_entity_mut(entity)
                {
                    entity.remove::<ActorId>();
                }
            });
        }
    }

    fn remove(&mut self, entity: Entity) {
        let Some(Record { id, owners, .. }) = self.actors.records.remove(&entity) else { return };
        self.actors.entities.remove(&id.actor);
        self.actors.free_rows.push(id.row);
        self.actors.bereft.extend(owners);
        // This fails only if the game has done it already.
        _ = self.runtime.remove_actor(id.actor);
    }
}

/// Removes the actors of despawned entities, and those that no script needs any more.
pub(crate) fn retire(mut stage: Stage) {
    for entity in std::mem::take(&mut stage.actors.dismissed) {
        stage.dismiss(entity);
    }
    for (entity, actor) in std::mem::take(&mut stage.actors.despawned) {
        if stage.actors.actor(entity) == Some(actor) {
            stage.remove(entity);
        }
    }
}
