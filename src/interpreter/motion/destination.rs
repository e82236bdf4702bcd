//! What a write is aimed at.

use crate::handle::Actor;
use crate::value::Component;
use crate::world::{ScriptId, Symbol};

/// A property or one component of it, on an actor that may lack it or be gone.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub actor: Actor,
    pub name: Symbol,
    pub component: Option<Component>,
    /// The script whose guess at its kind counts, if the actor lacks it.
    pub script: Option<ScriptId>,
}
