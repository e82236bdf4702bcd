//! What is kept of each property, apart from its motions.

use crate::store::make_room;
use crate::value::{Channels, Kind, Raw};
use crate::world::ids::{MixId, PropertyId};

/// A property's value and flags. The record is never split over two cache lines.
#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Stored {
    /// The value of the channels that have no owner.
    pub value: Raw,
    /// The game's tag, which counts only while `watched`.
    pub tag: u32,
    pub mover: Mover,
    pub kind: Kind,
    /// Whether the game has said what kind it is.
    pub typed: bool,
    /// Whether the property has been given a value or a motion.
    pub written: bool,
    pub watched: bool,
    /// Whether the property is in the list of changes for its kind.
    pub listed: bool,
}

const _: () = assert!(size_of::<Option<Stored>>() == 32);

#[derive(Clone, Copy)]
pub(crate) enum Mover {
    None,
    Lane(LaneRow),
    Mix(MixId),
    /// A mix of `follow`s at rest. They keep their channels, but `value` has all that shows.
    Resting(MixId),
}

/// Where a property's tween is in the table of its kind, and which channels it owns.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(crate) struct LaneRow {
    pub row: u32,
    pub channels: Channels,
}

impl Stored {
    pub fn new(kind: Kind, value: Raw) -> Self {
        let mover = Mover::None;
        Self {
            value,
            tag: 0,
            mover,
            kind,
            typed: false,
            written: false,
            watched: false,
            listed: false,
        }
    }

    /// Whether nothing has settled its kind yet.
    #[inline]
    pub fn is_guess(&self) -> bool {
        !self.typed && !self.written
    }

    #[inline]
    pub fn is_still(&self) -> bool {
        matches!(self.mover, Mover::None)
    }

    #[inline(always)]
    pub(super) fn list_in(&mut self, changes: &mut [Vec<PropertyId>; Kind::COUNT], id: PropertyId) {
        if self.watched && !self.listed {
            self.listed = true;
            let changes = &mut changes[self.kind as usize];
            make_room(changes, 1);
            changes.push(id);
        }
    }

    /// Notes that the property was taken from the list of changes for `kind`. Returns its tag and
    /// its value, if they are still to be reported from there.
    #[inline(always)]
    pub(super) fn unlist(&mut self, kind: Kind) -> Option<(u32, Raw)> {
        let was_listed = self.kind == kind && std::mem::take(&mut self.listed);
        let shows_value = matches!(self.mover, Mover::None | Mover::Resting(_));
        (was_listed && self.watched && shows_value).then_some((self.tag, self.value))
    }
}
