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
mod events;
mod inbox;
mod playing;

mod plugin;

pub use animator::Animator;
pub use animscript;
pub use asset::AnimScript;
pub use call::{Call, ToValue};
#[cfg(feature = "animation")]
pub use clips::ScriptClips;
pub use events::{AnimEnded, ClipStarted, ScriptEvent};
pub use field::Field;
pub use inbox::ScriptCommands;
pub use plugin::{AnimscriptApp, AnimscriptPlugin, AnimscriptSystems};
pub use stage::{ScriptActors, ScriptRuntime};

/// What most games need.
pub mod prelude {
    #[cfg(feature = "animation")]
    pub use crate::ScriptClips;
    pub use crate::{
        AnimEnded, AnimScript, Animator, AnimscriptApp, AnimscriptPlugin, Call, ScriptCommands,
        ScriptEvent,
    };
}
