//! Asking for the records of chains a little before their turn.
//!
//! Running a chain follows links from one table to the next, and in a large world would wait for
//! memory at each. Each step here follows one link, from a record that the step before has fetched.

use super::World;
use super::chain::State;
use super::timer::{Sleeper, Timer};
use crate::handle::Actor;

/// How many turns it takes for a record to arrive.
const LEAD: usize = 5;

impl World {
    /// For before the first of `timers` is rung.
    #[inline(always)]
    pub fn warm_first(&self, timers: &[Timer]) {
        timers.iter().take(2 * LEAD).for_each(|timer| self.warm_chain(timer));
        timers.iter().take(LEAD).for_each(|timer| self.warm_links(timer));
    }

    /// For before each timer is rung, with those that are left.
    #[inline(always)]
    pub fn warm_next(&self, timers: &[Timer]) {
        if let Some(timer) = timers.get(2 * LEAD) {
            self.warm_chain(timer);
        }
        if let Some(timer) = timers.get(LEAD) {
            self.warm_links(timer);
        }
    }

    /// A chain that has waited will most likely move its actor's first property.
    #[inline(always)]
    pub fn warm_property(&self, actor: Actor) {
        let first = self.actors.at(actor.0.id()).and_then(|actor| actor.properties.first());
        if let Some(&(_, property)) = first {
            self.properties.stored.prefetch(property);
        }
    }

    #[inline(always)]
    fn warm_chain(&self, timer: &Timer) {
        if let Sleeper::Chain(id) = timer.sleeper() {
            self.chains.prefetch(id);
        }
    }

    #[inline(always)]
    fn warm_links(&self, timer: &Timer) {
        if let Sleeper::Chain(id) = timer.sleeper()
            && let Some(chain) = self.chains.at(id)
        {
            self.playbacks.prefetch(chain.playback);
            match chain.state {
                State::Moving(property) => self.properties.stored.prefetch(property),
                _ => self.actors.prefetch_checked(chain.actor.0),
            }
        }
    }
}
