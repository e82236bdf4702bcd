//! What a move or a seek asks for.

use crate::handle::Actor;
use crate::program::AnimId;
use crate::value::Value;
use crate::world::{ChainId, ScriptId};

/// Which timeline is meant, and what to lay it out with.
pub(crate) struct TimelineRequest<'a> {
    pub script: ScriptId,
    pub anim: AnimId,
    pub own: Actor,
    pub actor: Actor,
    pub arguments: &'a [Option<Value>],
    /// The chain that asks, unless the game does.
    pub by: Option<ChainId>,
}
