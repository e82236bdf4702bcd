//! Paying for work, in steps.

use super::Interpreter;
use crate::diagnostic::{Fallible, Problem};
use crate::limits::SIZE_PER_STEP;
use crate::time::Time;
use crate::world::{ChainId, PlaybackId, ScriptId, Watcher};

/// The steps that hooks may still take when the budget is spent, so that they can tidy up.
pub(super) const GRACE: u32 = 100_000;
/// The same for the steps of a frame, as a multiple of those that are allowed.
const GRACE_IN_FRAME: f64 = 1.25;

/// What it costs to look among so many names for the one that `name` is a slip for.
pub(super) fn suggestion_steps(name: &str, candidates: usize) -> usize {
    candidates.saturating_mul(1 + name.len().min(64).pow(2) / 64)
}

impl Interpreter<'_> {
    /// Adds to a playback's steps, and returns by how many it is now overdrawn.
    #[inline]
    pub(super) fn spend(&mut self, playback: PlaybackId, steps: usize) -> u32 {
        let (record, steps) =
            (&mut self.world.playbacks[playback], u32::try_from(steps).unwrap_or(u32::MAX));
        let (script, account) = (record.script, self.world.accounts.of(&mut record.budget));
        // A layout takes no real time, however long it is, and is paid for as a whole.
        if self.recorder.is_some() {
            return account
                .spend(steps, Time::ZERO)
                .saturating_sub(self.limits.steps_at_once() as u32);
        }
        let spent = account.spend(steps, self.world.clocks.real_now());
        self.overdraft(script, steps, spent)
    }

    /// Notes a script's `steps`, with which their account has come to `spent`.
    #[inline]
    fn overdraft(&mut self, script: ScriptId, steps: u32, spent: u32) -> u32 {
        self.library[script].steps.add(steps);
        let overdraft = spent.saturating_sub(self.limits.steps_per_second);
        match self.limits.counts_frames() {
            true => overdraft.max(self.overdraft_in_frame(script, steps)),
            false => overdraft,
        }
    }

    #[inline(never)]
    fn overdraft_in_frame(&mut self, script: ScriptId, steps: u32) -> u32 {
        let (name, now) =
            (&self.library[script].program.sources.files[0].name, self.world.clocks.real_now());
        match self.world.accounts.frame.spend(name, steps, now, self.limits.steps_per_frame) {
            ..=1.0 => 0,
            ..=GRACE_IN_FRAME => 1,
            _ => u32::MAX,
        }
    }

    /// Like [`Self::spend`], but fails more than `grace` steps past the limit.
    #[inline]
    pub(super) fn charge_playback(
        &mut self,
        playback: PlaybackId,
        steps: usize,
        grace: u32,
    ) -> Fallible {
        if self.spend(playback, steps) <= grace { Ok(()) } else { Err(self.out_of_steps()) }
    }

    #[inline]
    pub(super) fn charge(&mut self, chain: ChainId, steps: usize) -> Fallible {
        self.charge_playback(self.world.chains[chain].playback, steps, 0)
    }

    /// Pays for going over so many items, bytes or operations.
    #[inline]
    pub(super) fn charge_size(&mut self, playback: PlaybackId, size: usize) -> Fallible {
        match size / SIZE_PER_STEP {
            0 => Ok(()),
            steps => self.charge_playback(playback, steps, GRACE),
        }
    }

    /// Charges a chain's playback, or what is on a track.
    pub(super) fn charge_either(&mut self, payer: Watcher, steps: usize) -> Fallible {
        match payer {
            Watcher::Chain(id) => self.charge(id, steps),
            Watcher::Base(_) | Watcher::Live(_) => self.charge_track(payer, steps),
        }
    }

    /// Charges the base rules on a track or what is live on it, if it is still there.
    pub(super) fn charge_track(&mut self, payer: Watcher, steps: usize) -> Fallible {
        let scope = match payer {
            Watcher::Base(id) => self.world.tracks[id].base.as_ref().map(|base| base.scope),
            Watcher::Live(id) => self.world.tracks[id].live.map(|live| live.scope),
            Watcher::Chain(_) => None,
        };
        let Some(scope) = scope else { return Ok(()) };
        let (now, steps) = (self.world.clocks.real_now(), u32::try_from(steps).unwrap_or(u32::MAX));
        let spent = self.world.accounts.of_bases(scope.own).spend(steps, now);
        if self.overdraft(scope.script, steps, spent) == 0 {
            Ok(())
        } else {
            Err(self.out_of_steps())
        }
    }

    #[cold]
    pub(super) fn out_of_steps(&self) -> Problem {
        let (in_second, in_frame) = (self.limits.steps_per_second, self.limits.steps_per_frame);
        let is_frame_full = match self.recorder {
            Some(_) => in_frame < in_second,
            None => self.world.accounts.frame.is_past(in_frame, self.world.clocks.real_now()),
        };
        let problem = match is_frame_full {
            true => Problem::limit(
                format!("this takes more than its share of {in_frame} steps in one frame"),
                "steps_per_frame",
            ),
            false => Problem::limit(
                format!("this takes more than {in_second} steps in one second"),
                "steps_per_second",
            ),
        };
        problem.label("look for a loop or a signal that comes round again in no time")
    }
}
