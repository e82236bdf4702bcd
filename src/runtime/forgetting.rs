//! When a runtime lets go of what nothing needs any more.

use super::Runtime;
use crate::interpreter::Buffers;
use crate::world::Batches;

impl Runtime {
    #[inline]
    pub(super) fn forget_if_worth_it(&mut self) {
        if self.world.has_much_to_forget(self.limits.names) {
            self.world.forget_unused(&mut self.library);
        }
    }

    /// This decides the handles that the game gets next, so it goes only by what a save holds.
    #[inline]
    pub(super) fn shrink_after_removal(&mut self) {
        if self.world.actors.is_mostly_empty() || self.world.properties.stored.is_mostly_empty() {
            self.world.shrink_handles();
            self.world.forget_unknown_actors();
            self.shrink();
        }
    }

    #[cold]
    pub(super) fn shrink(&mut self) {
        let sizes = |Self { world, .. }: &Self| {
            [world.properties.mixes.slots(), world.clocks.clocks.slots(), world.chains.slots()]
        };
        let before = sizes(self);
        self.world.shrink();
        // What is kept beside those tables is as large as they were, and may name their slots.
        if sizes(self) != before {
            (self.batches, self.buffers) = (Batches::default(), Buffers::default());
            self.world.properties.note_all_edited();
            self.outbox.shrink();
        }
    }
}
