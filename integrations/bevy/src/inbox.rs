//! Signals and properties on their way in.

use std::borrow::Cow;

use animscript::Value;
use bevy::ecs::entity::Entities;
use bevy::prelude::*;

use crate::animator::{Animator, Uncast};
use crate::call::{Call, ToValue};
use crate::problems::Problems;
use crate::stage::Stage;

/// Talks to the scripts that run on an entity, or that have it in their cast. While the script of
/// the entity or of an ancestor is loading, what is sent waits for it.
pub trait ScriptCommands {
    /// Sends a signal, for `when` and `wait for`.
    fn signal(&mut self, signal: impl Into<Call>) -> &mut Self;

    /// Sets a property, such as `grounded` or `velocity.x`, as a script's `set` does.
    fn set_property(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        value: impl ToValue,
    ) -> &mut Self;
}

impl ScriptCommands for EntityCommands<'_> {
    fn signal(&mut self, signal: impl Into<Call>) -> &mut Self {
        let signal = signal.into();
        self.queue_silenced(|mut entity: EntityWorldMut| _ = entity.signal(signal))
    }

    fn set_property(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        value: impl ToValue,
    ) -> &mut Self {
        let (name, value) = (name.into(), value.to_value());
        self.queue_silenced(|mut entity: EntityWorldMut| _ = entity.set_property(name, value))
    }
}

impl ScriptCommands for EntityWorldMut<'_> {
    fn signal(&mut self, signal: impl Into<Call>) -> &mut Self {
        post(self, Letter::Signal(signal.into()));
        self
    }

    fn set_property(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        value: impl ToValue,
    ) -> &mut Self {
        post(self, Letter::Set(name.into(), value.to_value()));
        self
    }
}

#[derive(Resource, Default)]
pub(crate) struct Inbox(Vec<(Entity, Letter)>);

enum Letter {
    Signal(Call),
    Set(Cow<'static, str>, Value),
}

fn post(entity: &mut EntityWorldMut, letter: Letter) {
    let id = entity.id();
    match entity.get_resource_mut::<Inbox>() {
        Some(mut inbox) => inbox.0.push((id, letter)),
        None => error_once!("no script can run: the app lacks the `AnimscriptPlugin`"),
    }
}

pub(crate) fn deliver(
    mut inbox: ResMut<Inbox>,
    mut stage: Stage,
    mut problems: ResMut<Problems>,
    (uncast, server): (Res<Uncast>, Res<AssetServer>),
    (animators, parents, entities): (Query<&Animator>, Query<&ChildOf>, &Entities),
) {
    let is_loading = |entity: Entity| {
        animators.get(entity).is_ok_and(|animator| {
            let has_to_wait = || server.load_state(animator.script()).is_loading();
            !animator.state.is_cast && (uncast.held.contains(&entity) || has_to_wait())
        })
    };
    let is_ready = |&mut (entity, _): &mut (Entity, Letter)| {
        // What is already running must not wait for a script above it.
        let is_running = animators.get(entity).is_ok_and(|animator| animator.state.is_cast);
        is_running || !is_loading(entity) && !parents.iter_ancestors(entity).any(is_loading)
    };
    for (entity, letter) in inbox.0.extract_if(.., is_ready) {
        let outcome = match (letter, stage.actors.actor(entity)) {
            (Letter::Signal(call), Some(actor)) => {
                stage.runtime.signal(actor, &call.name, &call.args)
            }
            (Letter::Set(name, value), _) if entities.contains_spawned(entity) => {
                let actor = stage.enter(entity);
                stage.runtime.set_value(actor, &name, value)
            }
            _ => continue,
        };
        problems.check(entity, outcome);
    }
}
