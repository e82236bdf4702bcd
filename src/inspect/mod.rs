//! What an actor or a playback is doing, and why.
//!
//! [`Runtime::inspect`](crate::Runtime::inspect) and
//! [`Runtime::inspect_playback`](crate::Runtime::inspect_playback) make these reports. They are plain
//! data, and `Display` shows them to people, in wording that may change.

// Each module imports only from those listed before it.
mod report;

mod display;

mod places;

mod choices;

mod chains;

mod actors;

pub(crate) use actors::actor_report;
pub(crate) use chains::playback_report;
pub use report::{
    ActorReport, BlendReport, ChainReport, ChannelReport, Choice, ClipReport, Owner, Place,
    PlaybackReport, Reading, TrackReport, Verdict, Wait,
};
