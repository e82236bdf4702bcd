//! Makes an entity and its descendants as good as new.

use animscript::{Error, Script};
use bevy::ecs::entity::EntityIndexSet;
use bevy::prelude::*;

use crate::animator::{Animator, Progress};
use crate::asset::AnimScript;
use crate::binding;
use crate::speed::ActorSpeed;
use crate::stage::{ActorId, ScriptActors, ScriptRuntime};

/// The first step, which the game's later writes must survive.
pub(crate) fn fields(world: &mut World, root: Entity) {
    actors_from(world, root).into_iter().for_each(|(_, id)| binding::rewind(world, id));
}

/// The second step. Scripts start from the fields' values, as they did at first.
pub(crate) fn actors(world: &mut World, root: Entity) -> Result<(), Error> {
    let actors = actors_from(world, root);
    let mut owners = EntityIndexSet::new();
    for &(entity, id) in actors.iter().rev() {
        if let Some(mut animator) = world.get_mut::<Animator>(entity) {
            animator.state.progress = Progress::Due;
        }
        let script = script_of(world, entity);
        world.resource_mut::<ScriptRuntime>().reset_actor(id.actor, script.as_ref().as_slice())?;
        // The runtime has forgotten it.
        world.get_mut::<ActorSpeed>(entity).as_mut().map(Mut::set_changed);
        owners.extend(world.resource::<ScriptActors>().owners(entity));
    }
    // A member has its declarations from the scripts that cast it, wherever those run.
    let outcome = owners.into_iter().try_for_each(|owner| equip(world, owner));
    actors.into_iter().for_each(|(_, id)| binding::relink(world, id));
    outcome
}

fn equip(world: &mut World, entity: Entity) -> Result<(), Error> {
    let actor = world.resource::<ScriptActors>().actor(entity);
    let Some((actor, script)) = actor.zip(script_of(world, entity)) else { return Ok(()) };
    world.resource_mut::<ScriptRuntime>().equip(actor, &script)
}

fn script_of(world: &World, entity: Entity) -> Option<Script> {
    let handle = world.get::<Animator>(entity)?.script();
    Some(world.resource::<Assets<AnimScript>>().get(handle)?.script().clone())
}

/// Each comes before those below it.
fn actors_from(world: &World, root: Entity) -> Vec<(Entity, ActorId)> {
    let (mut pending, mut found) = (vec![root], Vec::new());
    while let Some(entity) = pending.pop() {
        pending.extend(world.get::<Children>(entity).into_iter().flatten());
        found.extend(world.get::<ActorId>(entity).map(|&id| (entity, id)));
    }
    found
}
