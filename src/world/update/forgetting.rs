//! Letting go of the names and the room that nothing needs any more.
//!
//! Which slots are free decides the handles that the game gets, so the tables of handles shrink only
//! at moments that follow from the saved state. All else may be done at any time between ticks.

use crate::store::{Shrink, cut};
use crate::time::Time;
use crate::world::records::budget::Accounts;
use crate::world::records::library::Library;
use crate::world::state::World;

impl World {
    /// Whether a round of shrinking, which comes about every 12 seconds, lies between two times.
    #[inline]
    pub fn is_time_to_shrink(before: Time, now: Time) -> bool {
        (before.0 ^ now.0) >> 33 != 0
    }

    /// Sets the shared clocks.
    #[inline]
    pub fn move_to(&mut self, real: Time, game: Time) {
        if Self::is_time_to_shrink(self.clocks.real_now(), real) {
            self.shrink_handles();
        }
        self.clocks.move_to(real, game);
    }

    /// Doing this twice in a row is the same as doing it once, so a long tick may pass many rounds.
    #[cold]
    pub fn shrink_handles(&mut self) {
        self.actors.shrink();
        self.properties.stored.shrink();
        self.playbacks.shrink();
    }

    /// Whether enough may have fallen out of use to pay for [`Self::forget_unused`]. Near the
    /// `limit` on names, that is done however large the world is.
    #[inline]
    pub fn has_much_to_forget(&self, limit: usize) -> bool {
        let (names, records) = (self.names.len(), self.actors.len() + self.properties.stored.len());
        let effort = if names < limit / 2 { names + records } else { names };
        (self.names.are_many() || names >= limit / 2)
            && self.names.newcomers() + self.removed.count > effort / 2
    }

    /// Drops the scripts, the removed actors and the names that nothing uses.
    #[cold]
    pub fn forget_unused(&mut self, library: &mut Library) {
        self.drop_unused_scripts(library);
        self.forget_unknown_actors();
        let is_used = self.names_in_use(library.scripts.iter().map(|(_, script)| script));
        self.names.retain(|name| is_used[name.0 as usize]);
        self.removed.count = 0;
    }

    /// Gives back the memory of the tables that are mostly empty, but for those of handles.
    #[cold]
    pub fn shrink(&mut self) {
        let Self {
            actors,
            removed,
            properties,
            tracks,
            timelines,
            chains,
            animations,
            frames,
            accounts: Accounts { of_playbacks, of_bases, frame: _, uncounted: _ },
            agenda,
            listeners,
            watchers,
            slots,
            guests,
            holds,
            players,
            awaiters,
            mailboxes,
            clip_watches,
            playbacks: _,
            clocks: _,
            names: _,
            tally: _,
            random: _,
            started: _,
            replacements: _,
            formula_work: _,
        } = self;
        let chains_before = chains.slots();
        cut(&mut removed.is_private, actors.slots());
        let tables: [&mut dyn Shrink; _] = [
            &mut removed.records,
            properties,
            tracks,
            timelines,
            chains,
            animations,
            frames,
            of_playbacks,
            of_bases,
            listeners,
            watchers,
            slots,
            guests,
            holds,
            players,
            awaiters,
            mailboxes,
            clip_watches,
        ];
        tables.into_iter().for_each(Shrink::shrink);
        // The queues are nearly empty between ticks, so only the chains tell what room they need.
        // A clone has none to spare.
        if chains.slots() < chains_before {
            *agenda = agenda.clone();
        }
        self.shrink_clocks();
    }
}
