//! One property of a tween, with its operands evaluated.

use super::destination::Destination;
use crate::value::{Channels, Kind, List, Raw};
use crate::world::PropertyId;

/// Some of a property's components, and their values.
pub(super) type Fitted = (Channels, Raw);

/// One property of a tween, evaluated.
pub(crate) struct Plan {
    /// `None` if the actor is gone.
    pub(super) property: Option<PropertyId>,
    pub(super) destination: Destination,
    pub(super) kind: Kind,
    /// Which of the tween's targets it comes from, if that is a formula.
    pub(super) formula: Option<u32>,
    pub(super) from: Fitted,
    /// Points that are known to fit.
    pub(super) via: Option<List>,
    pub(super) end: Fitted,
    pub(super) is_relative: bool,
    /// All that any of its values name.
    pub(super) channels: Channels,
}
