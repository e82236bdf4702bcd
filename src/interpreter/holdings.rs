//! The limits on what a playback has at once: chains, properties, memory and formulas.
//!
//! Nothing is noted when memory or a formula is given up. Instead, whoever asks when enough has been
//! asked for has all that it holds counted, and those who ask for most are counted most often.

use super::Interpreter;
use super::budget::GRACE;
use crate::diagnostic::{Fallible, Problem};
use crate::interpreter::motion::destination::Destination;
use crate::value::Channels;
use crate::world::{FormulaStack, PlaybackId, PropertyId, Request, check_room_for_property};

/// About what a statement can leave on one actor: a property, a track or a subscription.
pub(super) const RECORD_BYTES: usize = 256;
const BYTES_PER_STEP: usize = 1024;
/// Holdings are counted so many times while as much as the limit is asked for.
const COUNTS_PER_LIMIT: usize = 4;

impl Interpreter<'_> {
    /// Fails unless the playback may have `count` more chains.
    pub(super) fn make_room(&self, playback: PlaybackId, count: u64) -> Fallible {
        let chains = self.world.accounts.read(self.world.playbacks[playback].budget).chains;
        let limit = self.limits.chains;
        if count.saturating_add(chains.into()) > u64::from(limit) {
            let message = format!("this would run more than {limit} chains at once");
            return Err(Problem::limit(message, "chains"));
        }
        Ok(())
    }

    /// Fails unless a playback may write to a property, and pays for what is moving that now.
    pub(super) fn admit(&mut self, playback: PlaybackId, destination: Destination) -> Fallible {
        let left_behind = self.bring_property_into_layout(destination.actor, destination.name);
        let Some(actor) = self.world.actors.get(destination.actor.0) else { return Ok(()) };
        match actor.property(destination.name) {
            None => check_room_for_property(actor.properties.len() + left_behind, self.limits),
            Some(id) if self.world.properties.mix(id).is_empty() => Ok(()),
            Some(id) => {
                let mut formulas = FormulaStack::default();
                // Another statement's faulty formula is no fault of this one.
                let _ = self.view().read(id, Channels::ALL, &mut formulas);
                self.charge_size(playback, formulas.effort())
            }
        }
    }

    /// Notes that a playback may come to hold `bytes` more.
    #[inline]
    pub(super) fn reserve(&mut self, playback: PlaybackId, bytes: usize) -> Fallible {
        if bytes >= BYTES_PER_STEP {
            self.charge_playback(playback, bytes / BYTES_PER_STEP, GRACE)?;
        }
        self.world.accounts.uncounted.bytes += bytes;
        if self.world.accounts.uncounted.bytes <= self.limits.memory / COUNTS_PER_LIMIT {
            return Ok(());
        }
        self.count_memory(playback)
    }

    #[cold]
    fn count_memory(&mut self, playback: PlaybackId) -> Fallible {
        self.world.accounts.uncounted.bytes = 0;
        if self.world.fits_in(playback, self.limits.memory) {
            return Ok(());
        }
        // All of them, or each that is left could take its turn to grow.
        for id in self.world.family_of(playback) {
            if let Some(root) = self.world.playbacks[id].root {
                let problem = self.out_of_memory().at(self.command_of(root).span);
                self.world.agenda.requests.push_back(Request::Fail(id, problem));
            }
        }
        Err(self.out_of_memory())
    }

    #[cold]
    pub(super) fn out_of_memory(&self) -> Problem {
        Problem::limit(format!("this holds more than {} bytes", self.limits.memory), "memory")
    }

    /// Tries a formula that a playback has started, and notes what it will cost the game to read.
    pub(super) fn admit_formula(&mut self, playback: PlaybackId, property: PropertyId) -> Fallible {
        let mut formulas = FormulaStack::default();
        let value = self.view().read(property, Channels::ALL, &mut formulas);
        self.charge_playback(playback, formulas.steps(), GRACE).and(value)?;
        let (uncounted, limit) =
            (&mut self.world.accounts.uncounted.formula_steps, self.limits.formula_steps);
        *uncounted += formulas.steps();
        if *uncounted <= limit / COUNTS_PER_LIMIT {
            return Ok(());
        }
        *uncounted = 0;
        if self.view().formulas_fit_in(playback, limit) {
            return Ok(());
        }
        let message =
            format!("with this, the running formulas take more than {limit} steps to read");
        Err(Problem::limit(message, "formula_steps")
            .label("the game works out each in every frame"))
    }
}
