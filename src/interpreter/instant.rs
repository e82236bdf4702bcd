//! The order of things: from one instant to the next, and within each.

use std::cmp::Reverse;

use super::Interpreter;
use crate::diagnostic::Fallible;
use crate::time::Time;
use crate::world::{ChainId, ClockId, Clocks, State, Timer, TimerOwner, World};

impl Interpreter<'_> {
    /// Does what the game's calls have left to do, and all that is due up to the real time `target`.
    pub fn advance_to(&mut self, target: Time) {
        self.drain();
        while self.next_instant(target) {}
        let game = self.world.clocks[Clocks::GAME].reading_at(target);
        self.world.move_to(target, game);
        self.world.properties.keep_in_phase(game);
        self.note_all_played();
    }

    /// Runs the next instant, unless there is none up to `target`.
    pub(super) fn next_instant(&mut self, target: Time) -> bool {
        let real_due = self.world.first_due(Clocks::REAL, target);
        let horizon = self.world.clocks[Clocks::GAME].reading_at(real_due.unwrap_or(target));
        let (real, game) = match (self.world.first_due(Clocks::GAME, horizon), real_due) {
            (Some(game), _) => (self.world.clocks.real_time_of(game), game),
            (None, Some(real)) => (real, horizon),
            (None, None) => return false,
        };
        self.world.move_to(real, game.max(self.world.clocks.now(Clocks::GAME)));

        let mut due = std::mem::take(&mut self.buffers.due);
        if self.world.clocks.own() == 0 && real_due.is_none() {
            self.world.clocks.take_due(Clocks::GAME, game, &mut due);
        } else {
            self.collect(Clocks::GAME, game, &mut due);
            self.collect(Clocks::REAL, real, &mut due);
            due.sort_unstable_by_key(|timer| timer.order);
        }
        self.expire_all(&mut due);
        self.drain_with(&due);
        due.clear();
        self.buffers.due = due;
        true
    }

    fn collect(&mut self, clock: ClockId, now: Time, due: &mut Vec<Timer>) {
        while let Some(timer) = self.world.clocks.pop_due(clock, now) {
            if let Some(own) = self.world.clocks.alarmed(clock, &timer) {
                if let Some(deadline) = self.world.first_due(own, Time::NEVER) {
                    self.world.clocks.pin(own, deadline);
                    self.collect(own, deadline, due);
                }
            } else if self.world.is_awaited(clock, &timer) {
                due.push(timer);
            }
        }
    }

    /// The first part of an instant: whatever has had its time finishes. No hook or chain runs yet.
    fn expire_all(&mut self, mut timers: &mut [Timer]) {
        self.world.prefetch_due();
        loop {
            let plain = if self.recorder.is_none() { self.world.expire_plain(timers) } else { 0 };
            let Some((timer, rest)) = timers[plain..].split_first_mut() else { return };
            self.expire(timer);
            timers = rest;
        }
    }

    /// The timer may be stale, or an earlier one of this instant may have failed its playback.
    fn expire(&mut self, timer: &mut Timer) {
        let World { chains, tracks, .. } = &mut *self.world;
        match timer.owner() {
            TimerOwner::Chain(id) if chains.at(id).is_some_and(|chain| chain.awaits(timer)) => {
                chains[id].due = Time::NEVER;
                if let Err(problem) = self.time_is_up(id) {
                    self.fail_chain(id, problem);
                }
            }
            TimerOwner::Track(id) if tracks.at(id).is_some_and(|track| track.awaits(timer)) => {
                self.base_time_is_up(id);
            }
            TimerOwner::Live(id) if tracks.at(id).is_some_and(|track| track.awaits_poll(timer)) => {
                self.poll_time_is_up(id);
            }
            _ => timer.order = Timer::VOID,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn time_is_up(&mut self, id: ChainId) -> Fallible {
        match self.world.chains[id].state {
            State::Queued => self.world.chains[id].state = State::Arriving,
            State::Delayed => self.world.chains[id].state = State::Starting,
            State::Lost => self.world.chains[id].state = State::Leaving,
            State::Sleeping { .. } => self.finish(id),
            State::Freezing => {
                self.thaw(id);
                self.finish(id);
            }
            State::Moving(property) => {
                self.complete_motions(id, property)?;
                self.finish(id);
            }
            State::Animating(animation) => self.advance_animation(id, animation)?,
            State::Listening => self.stop_waiting_for_signal(id),
            State::Watching | State::Switching(_) => {
                self.world.agenda.recheck(&mut self.world.chains, id)
            }
            State::MovingPlayhead(timeline) => self.advance_move(id, timeline)?,
            State::Arriving
            | State::Starting
            | State::Begun
            | State::Continuing
            | State::Leaving
            | State::Quitting
            | State::Closing
            | State::Joining
            | State::Lingering
            | State::Handling { .. }
            | State::Awaiting => {}
        }
        Ok(())
    }

    /// The rest of an instant. It repeats until all is quiet.
    pub(super) fn drain(&mut self) {
        self.drain_with(&[]);
    }

    /// The chains of the timers that have `expired` go on before those that anything else has woken.
    fn drain_with(&mut self, mut expired: &[Timer]) {
        loop {
            let agenda = &mut self.world.agenda;
            if agenda.is_urgent() {
                self.serve_hooks();
            } else if let Some(key) = agenda.running.pop() {
                self.run_step_by_step(key);
            } else if !expired.is_empty() {
                let left = self.shortcut_expired(&mut expired);
                self.run_without_shortcut(left);
            } else if !agenda.ready.is_empty() {
                let left = self.shortcut_ready();
                self.run_without_shortcut(left);
            } else if let Some(Reverse(actor)) = agenda.thawed.pop() {
                self.deliver_held_signal(actor);
            } else if let Some(signal) = agenda.signals.pop_front() {
                self.deliver(&signal);
            } else if let Some(Reverse((_, key))) = agenda.rechecks.pop() {
                self.recheck(key);
            } else if let Some(Reverse((_, key))) = agenda.unsettled.pop() {
                self.settle(key);
            } else {
                break;
            }
        }
        self.finish_changed_tracks();
        while let Some(clock) = self.world.clocks.pop_disturbed() {
            let deadline = self.world.first_due(clock, Time::NEVER);
            self.world.clocks.set_alarm(clock, deadline);
        }
    }

    /// Runs the chain at which the shortcuts have stopped.
    #[inline(always)]
    fn run_without_shortcut(&mut self, left: Option<ChainId>) {
        if let Some(id) = left.filter(|&id| self.world.chains[id].state.can_run()) {
            self.run_step_by_step(self.world.chains.key(id));
        }
    }

    /// Has a chain go on after those that are ready already, if it can.
    #[inline]
    pub(super) fn wake(&mut self, id: ChainId) {
        if self.world.chains[id].state.can_run() {
            self.world.agenda.ready.push_back(self.world.chains.key(id));
        }
    }

    /// Has a chain go on next.
    #[inline]
    pub(super) fn resume(&mut self, id: ChainId) {
        self.world.agenda.running.push(self.world.chains.key(id));
    }
}
