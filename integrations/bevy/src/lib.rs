#![doc = include_str!("../README.md")]
#![expect(clippy::type_complexity, reason = "Bevy's queries are types")]

// Each module imports only from those listed before it.
mod asset;
mod field;
mod problems;

mod call;
mod stage;

mod animator;
mod binding;

mod cast;
mod clips;
mod clock;
mod endings;
mod events;
mod limits;
mod playing;
mod speed;
#[cfg(feature = "ui")]
mod typing;

mod reset;

mod inbox;

mod commands;
mod plugin;

pub use animator::Animator;
pub use animscript;
// These are not in the prelude, since Bevy's has an `Ease` and other crates have the rest.
pub use animscript::{Animation, ClipRequest, Ease, Ending, Spring, Tween};
pub use asset::AnimScript;
pub use call::{Call, ToValue};
#[cfg(feature = "animation")]
pub use clips::skeleton::{RootMotion, ScriptClips};
pub use commands::{AnimateCommands, ScriptCommands};
pub use events::{AnimEnded, ClipStarted, ClipWindow, ScriptEvent};
pub use field::Field;
pub use limits::ScriptLimits;
pub use plugin::{AnimscriptApp, AnimscriptPlugin, AnimscriptSystems};
pub use speed::ActorSpeed;
pub use stage::{ScriptActors, ScriptRuntime};
#[cfg(feature = "ui")]
pub use typing::RemainingText;

/// What most games need.
pub mod prelude {
    #[cfg(feature = "ui")]
    pub use crate::RemainingText;
    pub use crate::{
        ActorSpeed, AnimEnded, AnimScript, AnimateCommands, Animator, AnimscriptApp,
        AnimscriptPlugin, Call, ClipWindow, ScriptCommands, ScriptEvent,
    };
    #[cfg(feature = "animation")]
    pub use crate::{RootMotion, ScriptClips};
}
