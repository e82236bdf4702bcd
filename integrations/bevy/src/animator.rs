//! The component that runs a script.

use std::borrow::Cow;

use animscript::{Anim, Playback};
use bevy::ecs::entity::{EntityHashSet, EntityIndexSet};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::asset::AnimScript;
use crate::call::Call;
use crate::stage::ScriptActors;

/// Runs a script on its entity. Removing or replacing it stops all that it started, and the tweens
/// and clips that were started on the entity from code. Those also keep its pause and its speed.
///
/// Its methods take effect in this frame's [`AnimscriptSystems`](crate::AnimscriptSystems), or as
/// soon as the script has loaded. What is refused there, such as an unknown name, is logged.
#[derive(Component, Clone, Debug)]
#[component(on_insert = enlist, on_discard = dismiss)]
pub struct Animator {
    script: Handle<AnimScript>,
    pub(crate) opening: Opening,
    pub(crate) guests: Vec<(Cow<'static, str>, Entity)>,
    pub(crate) orders: Vec<Order>,
    pub(crate) pace: Pace,
    pub(crate) state: State,
}

/// What plays first.
#[derive(Clone, Debug)]
pub(crate) enum Opening {
    Nothing,
    Main,
    Anim(Call),
}

#[derive(Clone, Debug)]
pub(crate) enum Order {
    Play(Call),
    Steer(Call, Steering),
    Stop(Cow<'static, str>),
    StopAll,
    Skip,
}

#[derive(Clone, Debug)]
pub(crate) enum Steering {
    Forward,
    Reverse,
    Toggle,
    Seek(f32),
    SeekMark(Cow<'static, str>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub paused: bool,
    pub speed: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, speed: 1.0 }
    }
}

/// What belongs to the entity, and so starts afresh when a copy is put on another.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Whether the script has loaded and its actors are in place.
    pub is_cast: bool,
    pub progress: Progress,
    pub playbacks: Vec<(Anim, Playback)>,
    /// The pace that the runtime was last given.
    pub pace: Pace,
}

/// How the opening is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    Due,
    Started(Playback),
    /// It gets another try when the script is edited.
    Failed,
}

impl Animator {
    /// Plays the script's top-level statements, or else its only anim.
    pub fn new(script: Handle<AnimScript>) -> Self {
        Self { opening: Opening::Main, ..Self::idle(script) }
    }

    /// Plays one of the script's anims.
    pub fn playing(script: Handle<AnimScript>, anim: impl Into<Call>) -> Self {
        Self { opening: Opening::Anim(anim.into()), ..Self::idle(script) }
    }

    /// Plays nothing until it is told to.
    pub fn idle(script: Handle<AnimScript>) -> Self {
        let (guests, orders) = (Vec::new(), Vec::new());
        Self {
            script,
            opening: Opening::Nothing,
            guests,
            orders,
            pace: default(),
            state: default(),
        }
    }

    /// Has any entity play a declared actor, in place of a descendant of that name. For a group,
    /// call it once for each member.
    #[must_use]
    pub fn with_actor(mut self, name: impl Into<Cow<'static, str>>, entity: Entity) -> Self {
        self.guests.push((name.into(), entity));
        self
    }

    /// The script that it runs.
    pub fn script(&self) -> &Handle<AnimScript> {
        &self.script
    }

    /// Starts an anim, or starts it again. Others go on, unless they share its `slot`.
    pub fn play(&mut self, anim: impl Into<Call>) -> &mut Self {
        self.order(Order::Play(anim.into()))
    }

    /// Stops an anim that was started here, and leaves its values where they are.
    pub fn stop(&mut self, anim: impl Into<Cow<'static, str>>) -> &mut Self {
        self.order(Order::Stop(anim.into()))
    }

    /// Stops every anim on the entity.
    pub fn stop_all(&mut self) -> &mut Self {
        self.order(Order::StopAll)
    }

    /// Runs every anim on the entity to its end, with all of its events.
    pub fn skip(&mut self) -> &mut Self {
        self.order(Order::Skip)
    }

    /// Moves an anim's timeline towards its end, from wherever it is.
    pub fn forward(&mut self, anim: impl Into<Call>) -> &mut Self {
        self.order(Order::Steer(anim.into(), Steering::Forward))
    }

    /// Moves an anim's timeline towards its start, from wherever it is.
    pub fn reverse(&mut self, anim: impl Into<Call>) -> &mut Self {
        self.order(Order::Steer(anim.into(), Steering::Reverse))
    }

    /// Turns an anim's timeline round, or moves it away from the end at which it rests.
    pub fn toggle(&mut self, anim: impl Into<Call>) -> &mut Self {
        self.order(Order::Steer(anim.into(), Steering::Toggle))
    }

    /// Puts an anim's timeline at a share of its length, from 0 to 1. No event fires.
    pub fn seek(&mut self, anim: impl Into<Call>, progress: f32) -> &mut Self {
        self.order(Order::Steer(anim.into(), Steering::Seek(progress)))
    }

    /// Puts an anim's timeline at the first `mark` of a name. No event fires.
    pub fn seek_mark(
        &mut self,
        anim: impl Into<Call>,
        mark: impl Into<Cow<'static, str>>,
    ) -> &mut Self {
        self.order(Order::Steer(anim.into(), Steering::SeekMark(mark.into())))
    }

    /// Holds the entity's anims, and those that are started meanwhile. They miss their signals.
    /// A base clip belongs to no anim, so only an [`ActorSpeed`](crate::ActorSpeed) affects it.
    pub fn pause(&mut self) -> &mut Self {
        self.pace.paused = true;
        self
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) -> &mut Self {
        self.pace.paused = false;
        self
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.pace.paused
    }

    /// Has the entity's anims go this many times as fast. It cannot be negative.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.pace.speed = speed;
        self
    }

    /// Its speed, which is 1 at first.
    pub fn speed(&self) -> f32 {
        self.pace.speed
    }

    /// Whether an anim that was started here, or its timeline, was running when scripts last ran.
    pub fn is_playing(&self, anim: &str) -> bool {
        self.playback(anim).is_some()
    }

    /// That anim's playback, to steer by itself in the [`ScriptRuntime`](crate::ScriptRuntime).
    pub fn playback(&self, anim: &str) -> Option<Playback> {
        let mut playbacks = self.state.playbacks.iter().rev();
        playbacks.find(|(running, _)| running.name() == anim).map(|&(_, playback)| playback)
    }

    fn order(&mut self, order: Order) -> &mut Self {
        /// A game may give orders every frame to a script that never loads.
        const BACKLOG: usize = 256;
        if !self.state.is_cast && self.orders.len() >= BACKLOG {
            self.orders.remove(0);
        }
        self.orders.push(order);
        self
    }
}

/// The animators whose actors have yet to be found, or must be found again.
#[derive(Resource, Default)]
pub(crate) struct Uncast {
    pub animators: EntityIndexSet,
    /// Those of them that need more than their script to load first.
    pub held: EntityHashSet,
}

fn enlist(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut animator) = world.get_mut::<Animator>(entity) {
        animator.state = default();
    }
    if let Some(mut uncast) = world.get_resource_mut::<Uncast>() {
        uncast.animators.insert(entity);
    }
}

fn dismiss(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut uncast) = world.get_resource_mut::<Uncast>() {
        uncast.animators.swap_remove(&entity);
    }
    if let Some(mut actors) = world.get_resource_mut::<ScriptActors>() {
        actors.dismissed.push(entity);
    }
}
