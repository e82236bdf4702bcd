//! A small language and runtime for game animation, with the same result at any frame rate.
//!
//! Compile a [`Script`] once, start its [`Anim`]s on any number of [`Actor`]s, tick the [`Runtime`]
//! each frame, and draw what it says.
//!
//! ```
//! use animscript::{Runtime, Script};
//!
//! let script = Script::compile("door.anim", "wait 0.5; tween angle to 90 over 2; emit opened")?;
//! let mut runtime = Runtime::new();
//! let door = runtime.add_actor();
//! let angle = runtime.property::<f32>(door, "angle")?;
//! runtime.start(&script.main()?, door)?;
//!
//! runtime.tick(1.5)?;
//! assert_eq!(runtime.get(angle)?, 45.0);
//! # Ok::<(), animscript::Error>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | import files, or let scripts call the game | [`Compiler`] |
//! | animate without a script | [`Runtime::animate`], [`Tween`], [`Animation`] |
//! | know when something ends | [`Runtime::on_end`], [`Runtime::ended`] |
//! | read values | [`Runtime::get`], [`Runtime::changed`], [`Runtime::clips`] |
//! | talk to a running script | [`Runtime::set`], [`Runtime::signal`], [`Runtime::drain_events`] |
//! | see why something is stuck | [`Runtime::inspect`] |
//! | reverse and seek | [`Timeline`] |
//! | roll back, save and reload | [`Runtime::snapshot`], [`Runtime::save`], [`Runtime::reload`] |
//!
//! The default features build the `animscript` command, and a game can turn them off. `gltf` and
//! `aseprite` let scripts import clips from those formats, and `glam` and `mint` let those crates' types
//! be properties and arguments. The repository's `docs` folder has the
//! language reference and a guide to embedding.

// Each module imports only from those listed before it.
mod store;

mod handle;
mod limits;
mod polynomial;
mod random;
mod time;

mod diagnostic;
mod value;

mod clip;
mod ease;
mod event;

mod end_log;
mod played;

mod outbox;

mod assets;
mod hooks;
mod syntax;

mod format;

mod program;

mod compile;
mod world;

pub mod inspect;
mod interpreter;
mod script;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod snapshot;

mod runtime;

#[cfg(any(feature = "editor", feature = "studio"))]
mod declarations;

#[doc(hidden)]
pub mod tools;

#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod studio;
// The studio names the library as any other crate would.
#[cfg(feature = "studio")]
extern crate self as animscript;

#[cfg(feature = "aseprite")]
pub use assets::{SheetFrame, SpriteSheet};
pub use diagnostic::Diagnostic;
pub use event::{Ending, Event, EventKind};
pub use handle::{Actor, Playback};
pub use hooks::{GameFunction, GameFunctionArgument, GameFunctionResult, UntypedFunction, rhai};
pub use limits::Limits;
pub use played::PlayedClip;
pub use runtime::{
    Animation, CastMember, Change, Changes, ClipRequest, Color, Ease, Ended, Error, Property,
    PropertyType, Quat, Runtime, ScriptSteps, ShownClip, Snapshot, Spring, TickLength, Timeline,
    Tween, TypedText,
};
pub use script::{
    Anim, CompileError, Compiler, LoadedFile, Loader, ModelClip, Role, Script, SpriteClip, format,
};
pub use snapshot::SaveError;
pub use time::Time;
pub use value::{List, Value};

/// Makes doctests of the manual's Rust.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
}
