//! What a game can ask of an entity through its commands.

use std::borrow::Cow;

use animscript::{Animation, ClipRequest, Ending};
use bevy::prelude::*;

use crate::call::{Call, ToValue};
use crate::inbox::{self, Letter};

/// Talks to the scripts that run on an entity, or that have it in their cast. While the script of
/// the entity or of an ancestor is loading, what is sent waits for it.
///
/// `EntityCommands` and `EntityWorldMut` have these methods.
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

impl<E: Post> ScriptCommands for E {
    fn signal(&mut self, signal: impl Into<Call>) -> &mut Self {
        self.post(Letter::Signal(signal.into()))
    }

    fn set_property(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        value: impl ToValue,
    ) -> &mut Self {
        self.post(Letter::Set(name.into(), value.to_value()))
    }
}

/// Animates an entity from code, whether or not it has an [`Animator`](crate::Animator).
///
/// These take effect in this frame's [`AnimscriptSystems`](crate::AnimscriptSystems), in order with
/// the [`ScriptCommands`], and wait for a loading script as those do. What is refused is logged.
/// `EntityCommands` and `EntityWorldMut` have them.
pub trait AnimateCommands: Post {
    /// Starts a `Tween`, a `Spring` or an `Animation` of them, on the properties that scripts have.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_animscript::prelude::*;
    /// use bevy_animscript::{Ease, Spring, Tween};
    ///
    /// # fn deal(mut commands: Commands, card: Entity) {
    /// let slide = Tween::to("position", Vec3::new(80.0, -200.0, 1.0), 0.4).ease(Ease::BackOut);
    /// commands.entity(card).animate(slide.then(Spring::to("scale", 1.2)));
    /// # }
    /// ```
    fn animate(&mut self, animation: impl Into<Animation>) -> &mut Self {
        self.post(Letter::Animate(animation.into(), None))
    }

    /// Like [`animate`](Self::animate), and calls `then` once when that has ended and its values
    /// are written. It has failed if it was refused, and is stopped if the entity is despawned.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_animscript::prelude::*;
    /// # use bevy_animscript::Tween;
    /// # fn discard(mut commands: Commands, card: Entity) {
    /// let fade = Tween::to("alpha", 0.0, 0.3);
    /// commands.entity(card).animate_then(fade, move |world, _| _ = world.try_despawn(card));
    /// # }
    /// ```
    fn animate_then(
        &mut self,
        animation: impl Into<Animation>,
        then: impl FnOnce(&mut World, Ending) + Send + Sync + 'static,
    ) -> &mut Self {
        self.post(Letter::Animate(animation.into(), Some(Box::new(then))))
    }

    /// Plays a clip or a blend of the entity's scripts or its `ScriptClips`, as a script's `play`
    /// does. While those clips are loading it waits, and so do the entity's later commands.
    fn play_clip(&mut self, name: impl Into<Cow<'static, str>>) -> &mut Self {
        self.play_clip_with(name, |clip| clip)
    }

    /// Like [`play_clip`](Self::play_clip), in the manner that a closure gives the request.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_animscript::prelude::*;
    /// # fn emote(mut commands: Commands, hero: Entity, gesture: String) {
    /// commands.entity(hero).play_clip_with(gesture, |clip| clip.track(1).fade(0.2));
    /// # }
    /// ```
    fn play_clip_with(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        manner: impl FnOnce(ClipRequest) -> ClipRequest + Send + Sync + 'static,
    ) -> &mut Self {
        self.post(Letter::PlayClip(name.into(), Box::new(manner)))
    }

    /// Stops the anims of a name on the entity, whoever started them, as a script's `stop` does.
    fn stop_anim(&mut self, name: impl Into<Cow<'static, str>>) -> &mut Self {
        self.post(Letter::StopAnim(name.into()))
    }

    /// Stops all that moves the entity, from code or from any script. Its base clip goes on.
    fn stop_animating(&mut self) -> &mut Self {
        self.post(Letter::StopAll)
    }

    /// Makes the entity and its descendants as they were when they were first animated, for a pool.
    ///
    /// All on them stops, unbound properties get their declared values, and each `Animator` opens
    /// again. Bound fields get their first values at once, so a later command can change them.
    fn reset_actor(&mut self) -> &mut Self {
        self.post(Letter::Reset)
    }

    /// Logs what runs on the entity, what each chain waits for, and what owns each channel.
    fn log_actor(&mut self) -> &mut Self {
        self.post(Letter::Log)
    }
}

impl<E: Post> AnimateCommands for E {}

/// No other crate can name this, so commands can be added without breaking any.
pub trait Post {
    fn post(&mut self, letter: Letter) -> &mut Self;
}

impl Post for EntityCommands<'_> {
    fn post(&mut self, letter: Letter) -> &mut Self {
        let entity = self.id();
        self.commands_mut().queue(move |world: &mut World| inbox::post(world, entity, letter));
        self
    }
}

impl Post for EntityWorldMut<'_> {
    fn post(&mut self, letter: Letter) -> &mut Self {
        let entity = self.id();
        self.world_scope(|world| inbox::post(world, entity, letter));
        self
    }
}
