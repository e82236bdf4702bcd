//! Puts the systems in order.

use animscript::GameFunction;
use bevy::app::AnimationSystems;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::asset::{self, SharedCompiler};
use crate::binding::{self, Bindings};
use crate::events::{AnimEnded, ClipStarted, ClipWindow, ScriptEvent};
use crate::field::Field;
use crate::problems::Problems;
use crate::stage::{self, ScriptActors, ScriptRuntime};
use crate::{animator, cast, clips, clock, endings, events, inbox, playing, speed};

/// Loads `.anim` files and runs every [`Animator`](crate::Animator). Add it after Bevy's
/// `AssetPlugin` and `TimePlugin`, which are among the `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnimscriptPlugin;

/// The systems in `PostUpdate` that run the scripts and write their values. They come before
/// Bevy's own animation, UI layout and transform propagation, so what `Update` asks for is drawn
/// in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimscriptSystems;

impl Plugin for AnimscriptPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(asset::plugin)
            .init_resource::<ScriptRuntime>()
            .init_resource::<ScriptActors>()
            .init_resource::<Bindings>()
            .init_resource::<Problems>()
            .init_resource::<animator::Uncast>()
            .init_resource::<endings::Endings>()
            .init_resource::<inbox::Inbox>()
            .init_resource::<playing::Starters>()
            .add_message::<cast::Equipped>()
            .add_message::<ScriptEvent>()
            .add_message::<AnimEnded>()
            .add_message::<ClipStarted>()
            .add_message::<ClipWindow>();

        let order = AnimscriptSystems.before(AnimationSystems).before(TransformSystems::Propagate);
        #[cfg(feature = "visibility")]
        let order = order.before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate);
        let assemble = (stage::retire, cast::notice_changes, clips::await_clips(), cast::assemble);
        // A letter may make an actor, which must have its clips before that is delivered.
        let listen = (inbox::sort, clips::connect(), binding::link, binding::pull);
        let steer = (playing::reload, inbox::deliver, speed::keep, playing::obey);
        let show = (
            clips::carry(),
            binding::push,
            #[cfg(feature = "ui")]
            crate::typing::fill,
            clips::show(),
            events::publish,
            endings::serve,
        );
        let frame = (assemble.chain(), listen.chain(), steer.chain(), clock::tick, show.chain());
        app.configure_sets(PostUpdate, order)
            .add_systems(First, binding::steady)
            .add_systems(PostUpdate, frame.chain().in_set(AnimscriptSystems));
    }

    #[cfg(feature = "sprite")]
    fn finish(&self, app: &mut App) {
        // A server has no sprites, but loads the same scripts.
        if !app.world().contains_resource::<Assets<TextureAtlasLayout>>() {
            app.init_asset::<TextureAtlasLayout>();
        }
    }
}

/// Opens the game to its scripts.
pub trait AnimscriptApp {
    /// Makes a field the property `name` of every actor that has its component, in both
    /// directions. Where an entity has several fields of one name, the last to be bound counts,
    /// and the built-in ones come first.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_animscript::prelude::*;
    /// #[derive(Component)]
    /// struct Lamp {
    ///     glow: f32,
    /// }
    ///
    /// App::new().bind_property("glow", |lamp: &mut Lamp| &mut lamp.glow);
    /// ```
    fn bind_property<C: Component<Mutability = Mutable>, F: Field>(
        &mut self,
        name: &str,
        field: fn(&mut C) -> &mut F,
    ) -> &mut Self;

    /// Lets the scripts that load from now on call `function`. Its first parameter may be
    /// `&mut World`, which lacks only the [`ScriptRuntime`].
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_animscript::prelude::*;
    /// #[derive(Resource)]
    /// struct Score(i32);
    ///
    /// App::new().add_script_function("score", |world: &mut World, points: i32| {
    ///     world.resource_mut::<Score>().0 += points;
    /// });
    /// ```
    fn add_script_function<S>(&mut self, name: &str, function: impl GameFunction<S>) -> &mut Self;
}

impl AnimscriptApp for App {
    fn bind_property<C: Component<Mutability = Mutable>, F: Field>(
        &mut self,
        name: &str,
        field: fn(&mut C) -> &mut F,
    ) -> &mut Self {
        let mut bindings = self.world_mut().get_resource_or_init::<Bindings>();
        bindings.add(name, move |component| Some(field(component)), binding::Whole);
        self
    }

    fn add_script_function<S>(&mut self, name: &str, function: impl GameFunction<S>) -> &mut Self {
        let compiler = self.world_mut().get_resource_or_init::<SharedCompiler>();
        compiler.change(|compiler| compiler.function(name, function));
        self
    }
}
