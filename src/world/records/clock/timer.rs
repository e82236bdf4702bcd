//! One timer.

use crate::store::Id;
use crate::time::Time;
use crate::world::ids::{ChainId, ClockId, TrackId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sleeper {
    Chain(ChainId),
    Track(TrackId),
    /// A playback's own clock, for the first of its timers.
    Clock(ClockId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Timer {
    pub due: Time,
    pub order: u64,
    /// A [`Sleeper`]'s index above two bits for its kind.
    pub(super) sleeper: u32,
}

impl Timer {
    /// An order that no chain has, for a timer that has turned out to be stale.
    pub const VOID: u64 = u64::MAX;

    #[inline]
    pub fn new(due: Time, order: u64, sleeper: Sleeper) -> Self {
        let (index, kind) = match sleeper {
            Sleeper::Chain(id) => (id.index(), 0),
            Sleeper::Track(id) => (id.index(), 1),
            Sleeper::Clock(id) => (id.index(), 2),
        };
        Self { due, order, sleeper: (index as u32) << 2 | kind }
    }

    #[inline]
    pub fn sleeper(&self) -> Sleeper {
        let index = (self.sleeper >> 2) as usize;
        match self.sleeper & 3 {
            0 => Sleeper::Chain(Id::new(index)),
            1 => Sleeper::Track(Id::new(index)),
            _ => Sleeper::Clock(Id::new(index)),
        }
    }
}
