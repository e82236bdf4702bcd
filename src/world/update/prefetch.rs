//! Asking for the records of chains a little before their turn.
//!
//! Running a chain follows links from one table to the next, and in a large world would wait for
//! memory at each. Each step here follows one link, from a record that the step before has fetched.

use crate::handle::Actor;
use crate::world::records::chain::State;
use crate::world::records::clock::{Timer, TimerOwner};
use crate::world::state::World;

/// How many turns it takes for a record to arrive.
const LEAD: usize = 6;
/// The records of fewer chains than this stay in the cache.
const FEWEST_CHAINS: usize = 2048;
/// More than this at once would push the first ones out again.
const LONGEST_BURST: usize = 2048;

impl World {
    /// For when the timers of an instant have been taken. Most are in the cache already,
    /// thanks to [`Self::prefetch_next`] in the instant before.
    #[inline(always)]
    pub fn prefetch_due(&mut self) {
        if self.chains.slots() >= FEWEST_CHAINS {
            let behind = self.clocks.game_timers().look_ahead_lag(LEAD).min(LONGEST_BURST);
            (0..behind).for_each(|_| self.prefetch_next());
        }
    }

    /// Takes one more step for the timers to come. Between two statements, that costs no wait.
    #[inline(always)]
    pub fn prefetch_next(&mut self) {
        let Some([near, far]) = self.clocks.game_timers().look_ahead(LEAD) else { return };
        if let Some(TimerOwner::Chain(id)) = far.map(Timer::owner) {
            self.chains.prefetch(id);
        }
        if let Some(TimerOwner::Chain(id)) = near.map(Timer::owner)
            && let Some(chain) = self.chains.at(id)
        {
            self.playbacks.prefetch(chain.playback);
            match chain.state {
                State::Moving(property) => self.properties.stored.prefetch(property),
                _ => self.actors.prefetch(chain.actor.0.id()),
            }
        }
    }

    /// For while timers expire. Chains that lie side by side need no more than this.
    #[inline(always)]
    pub fn prefetch_one_of(&self, coming: &[Timer]) {
        if let Some(TimerOwner::Chain(id)) = coming.get(LEAD).map(Timer::owner) {
            self.chains.prefetch(id);
        }
    }

    /// A chain that has waited will most likely move its actor's first property.
    #[inline(always)]
    pub fn prefetch_property(&self, actor: Actor) {
        let first = self.actors.at(actor.0.id()).and_then(|actor| actor.properties.first());
        if let Some(&(_, property)) = first {
            self.properties.stored.prefetch(property);
        }
    }
}
