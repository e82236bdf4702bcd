//! The links between records. They stand below the records, which can then refer to one another
//! without importing one another.

use crate::handle::Playback;
use crate::store::{Id, Key};

/// Types without values, which keep the links to one table from being used on another.
pub(crate) mod tag {
    pub enum Animation {}
    pub enum Chain {}
    pub enum Clock {}
    pub enum LocalsFrame {}
    pub enum Mix {}
    pub enum Property {}
    pub enum Script {}
    pub enum Timeline {}
    pub enum Track {}
}

pub(crate) type AnimationId = Id<tag::Animation>;
pub(crate) type ChainId = Id<tag::Chain>;
pub(crate) type ClockId = Id<tag::Clock>;
pub(crate) type LocalsFrameId = Id<tag::LocalsFrame>;
pub(crate) type MixId = Id<tag::Mix>;
pub(crate) type PlaybackId = Id<Playback>;
pub(crate) type PropertyId = Id<tag::Property>;
pub(crate) type ScriptId = Id<tag::Script>;
pub(crate) type TimelineId = Id<tag::Timeline>;
pub(crate) type TrackId = Id<tag::Track>;

pub(crate) type ChainKey = Key<tag::Chain>;
pub(crate) type PropertyKey = Key<tag::Property>;
pub(crate) type TrackKey = Key<tag::Track>;
