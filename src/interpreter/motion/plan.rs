//! One property of a tween, with its operands evaluated.

use std::sync::Arc;

use super::destination::Destination;
use crate::ease::Curve;
use crate::value::{Channels, Kind, List, Raw};
use crate::world::PropertyId;

/// Some of a property's components, and their values.
pub(super) type Fitted = (Channels, Raw);

pub(crate) struct Plan {
    /// `None` if the actor is gone.
    pub(super) property: Option<PropertyId>,
    pub(super) destination: Destination,
    pub(super) kind: Kind,
    pub(super) from: Fitted,
    pub(super) way: PlannedWay,
    /// All that any of its values name.
    pub(super) channels: Channels,
}

/// Where a property goes from its start.
pub(super) enum PlannedWay {
    /// `via` has points that are known to fit.
    Between {
        via: Option<List>,
        end: Fitted,
        is_relative: bool,
    },
    /// At least one key, in order.
    Through(Vec<FittedKey>),
    Around {
        center: [f32; 2],
        degrees: f32,
    },
    Text {
        from: Option<Arc<str>>,
        to: Option<Arc<str>>,
    },
    /// Which of the tween's targets it is.
    Formula(u32),
    /// Along the way of the plan before this one.
    Facing {
        extra: Raw,
    },
}

pub(super) struct FittedKey {
    pub value: Fitted,
    pub share: f32,
    pub ease: Option<Curve>,
}

impl Plan {
    /// What it costs beyond a straight tween of numbers, and beyond a step for each point or key.
    pub(super) fn extra_steps(&self) -> usize {
        let stretches = match &self.way {
            PlannedWay::Facing { .. } => return 5,
            PlannedWay::Between { via: Some(_), .. } => return 2,
            PlannedWay::Around { .. } | PlannedWay::Text { .. } | PlannedWay::Formula(_) => {
                return 1;
            }
            PlannedWay::Between { via: None, .. } => 1,
            PlannedWay::Through(keys) => keys.len(),
        };
        if self.kind.is_linear() { 0 } else { stretches }
    }

    pub(super) fn is_facing(&self) -> bool {
        matches!(self.way, PlannedWay::Facing { .. })
    }
}
