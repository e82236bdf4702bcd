//! The game's commands on their way in.

use std::borrow::Cow;

use animscript::{Actor, Animation, ClipRequest, Ending, Error, Runtime, Value};
use bevy::ecs::entity::{Entities, EntityHashSet};
use bevy::prelude::*;

use crate::animator::{Animator, Uncast};
use crate::call::Call;
#[cfg(feature = "animation")]
use crate::clips::skeleton::ScriptClips;
use crate::endings::{Endings, Then};
use crate::problems::Problems;
use crate::stage::{ScriptActors, ScriptRuntime, Stage};
use crate::{binding, reset};

/// Says how a clip plays. A request only borrows its name, so it cannot wait in the inbox.
type Manner = Box<dyn FnOnce(ClipRequest) -> ClipRequest + Send + Sync>;

pub enum Letter {
    Signal(Call),
    Set(Cow<'static, str>, Value),
    Animate(Animation, Option<Then>),
    PlayClip(Cow<'static, str>, Manner),
    StopAnim(Cow<'static, str>),
    StopAll,
    Reset,
    Log,
}

#[derive(Resource, Default)]
pub(crate) struct Inbox {
    waiting: Vec<(Entity, Letter)>,
    ready: Vec<(Entity, Letter)>,
}

pub(crate) fn post(world: &mut World, entity: Entity, letter: Letter) {
    if !world.contains_resource::<Inbox>() {
        return error_once!("no script can run: the app lacks the `AnimscriptPlugin`");
    }
    if let Letter::Reset = letter {
        reset::fields(world, entity);
    }
    world.resource_mut::<Inbox>().waiting.push((entity, letter));
}

/// Picks the letters that wait for no script or clip, and makes actors for those that need one.
pub(crate) fn sort(
    mut inbox: ResMut<Inbox>,
    mut stage: Stage,
    (uncast, server): (Res<Uncast>, Res<AssetServer>),
    (animators, parents, entities): (Query<&Animator>, Query<&ChildOf>, &Entities),
    #[cfg(feature = "animation")] clips: Query<&ScriptClips>,
) {
    #[cfg(feature = "animation")]
    let awaits_clips = |entity| clips.get(entity).is_ok_and(|clips| clips.is_loading(&server));
    #[cfg(not(feature = "animation"))]
    let awaits_clips = |_| false;
    let is_loading = |entity: Entity| {
        animators.get(entity).is_ok_and(|animator| {
            let has_to_wait = || server.load_state(animator.script()).is_loading();
            !animator.state.is_cast && (uncast.held.contains(&entity) || has_to_wait())
        })
    };
    let mut stalled = EntityHashSet::new();
    let is_ready = |&mut (entity, ref letter): &mut (Entity, Letter)| {
        // Later letters must not overtake one that waits for its clip.
        if stalled.contains(&entity)
            || matches!(letter, Letter::PlayClip(..)) && awaits_clips(entity)
        {
            stalled.insert(entity);
            return false;
        }
        // What is already running must not wait for a script above it.
        let is_running = animators.get(entity).is_ok_and(|animator| animator.state.is_cast);
        is_running || !is_loading(entity) && !parents.iter_ancestors(entity).any(is_loading)
    };
    let Inbox { waiting, ready } = &mut *inbox;
    for (entity, letter) in waiting.extract_if(.., is_ready) {
        if matches!(letter, Letter::Set(..) | Letter::Animate(..) | Letter::PlayClip(..))
            && entities.contains_spawned(entity)
        {
            stage.enter(entity);
        }
        ready.push((entity, letter));
    }
}

pub(crate) fn deliver(world: &mut World) {
    for (entity, letter) in std::mem::take(&mut world.resource_mut::<Inbox>().ready) {
        let actor = world.resource::<ScriptActors>().actor(entity);
        let outcome = match (letter, actor) {
            (letter, Some(actor)) => obey(world, entity, actor, letter),
            (Letter::Reset, None) => reset::actors(world, entity),
            (Letter::Animate(_, Some(then)), None) => {
                world.resource::<Endings>().sender(then)(Ending::Stopped);
                continue;
            }
            (Letter::Log, None) => {
                info!(%entity, "no script or tween has had to do with this entity");
                continue;
            }
            (_, None) => continue,
        };
        if outcome.is_err() {
            world.resource_mut::<Problems>().check(entity, outcome);
        }
    }
}

fn obey(world: &mut World, entity: Entity, actor: Actor, letter: Letter) -> Result<(), Error> {
    if let Letter::Animate(..) | Letter::PlayClip(..) = letter {
        // So that it gives the new playback its pace.
        world.get_mut::<Animator>(entity).as_mut().map(Mut::set_changed);
    }
    let mut runtime = world.resource_mut::<ScriptRuntime>();
    let known = count_properties(&runtime, actor);
    match letter {
        Letter::Signal(call) => runtime.signal(actor, &call.name, &call.args),
        Letter::Set(name, value) => {
            runtime.set_value(actor, &name, value.clone())?;
            // A new link gives the property its field's value.
            match link_new_properties(world, entity, actor, known) {
                true => world.resource_mut::<ScriptRuntime>().set_value(actor, &name, value),
                false => Ok(()),
            }
        }
        Letter::Animate(animation, then) => {
            let started = runtime.animate(animation.on(actor));
            link_new_properties(world, entity, actor, known);
            match (then.map(|then| world.resource::<Endings>().sender(then)), &started) {
                (Some(send), &Ok(playback)) => {
                    world.resource_mut::<ScriptRuntime>().on_end(playback, |_, end| send(end));
                }
                (Some(send), Err(_)) => send(Ending::Failed),
                (None, _) => {}
            }
            started.map(drop)
        }
        Letter::PlayClip(name, manner) => {
            runtime.play_clip(actor, manner(ClipRequest::new(&name))).map(drop)
        }
        Letter::StopAnim(name) => runtime.stop_anim(actor, &name),
        Letter::StopAll => runtime.stop_all_on(actor),
        Letter::Reset => reset::actors(world, entity),
        Letter::Log => runtime.inspect(actor).map(|report| info!(%entity, "{report}")),
    }
}

/// Whether there were any.
fn link_new_properties(world: &mut World, entity: Entity, actor: Actor, known: usize) -> bool {
    let has_grown = count_properties(world.resource::<ScriptRuntime>(), actor) > known;
    if has_grown {
        binding::link_one(world, entity);
    }
    has_grown
}

fn count_properties(runtime: &Runtime, actor: Actor) -> usize {
    runtime.properties(actor).map_or(0, Iterator::count)
}
