//! Statements, chains and playbacks that come to their own end.

use crate::diagnostic::Problem;
use crate::event::Ending;
use crate::interpreter::Interpreter;
use crate::program::{Command, Moment, Op};
use crate::time::Rate;
use crate::world::{Chain, ChainId, Flags, PlaybackId, Role, State, Task};

impl Interpreter<'_> {
    /// Gives the chain's current statement its `finish`.
    #[inline]
    pub fn finish(&mut self, id: ChainId) {
        self.finish_command(id, self.command_of(id));
    }

    #[inline(always)]
    pub fn finish_command(&mut self, id: ChainId, command: &Command) {
        if matches!(command.op, Op::Anim { .. }) {
            self.world.chains[id].state = State::Closing;
        } else {
            self.end_statement(id, command, Moment::Finish);
        }
    }

    /// Every ending of every statement comes through here, and leaves a state in which the
    /// statement cannot get another.
    #[inline(always)]
    pub fn end_statement(&mut self, id: ChainId, command: &Command, ending: Moment) {
        self.queue_hooks(id, command, ending);
        while self.close_frame(id) {}
        self.world.chains[id].state = State::Leaving;
    }

    /// Ends a chain that has no statements left, once its side chains have.
    #[inline(always)]
    pub fn close(&mut self, id: ChainId, command: &Command) {
        let Chain { role, flags, parent, playback, sides, .. } = self.world.chains[id];
        if !sides.is_empty() {
            return self.linger(id, command);
        }
        // A script sees a `Call` or an `Inline` as its parent's chain, so that must quit too.
        let quits = flags.has(Flags::QUIT) && matches!(role, Role::Call | Role::Inline);
        if role.is_anim() {
            self.end_statement(id, command, if quits { Moment::Cancel } else { Moment::Finish });
        }
        self.discard(id);
        match parent {
            None => self.retire(playback, Ending::Finished),
            Some(parent) if quits => {
                self.abandon(parent);
                self.resume(parent);
            }
            Some(parent) => self.outlive(parent, role, flags.has(Flags::CUT_SHORT)),
        }
    }

    /// Waits for the side chains. The `when`s stop listening once no `at` is left, unless the
    /// block ends with one.
    fn linger(&mut self, id: ChainId, last: &Command) {
        let Chain { flags, sides, .. } = self.world.chains[id];
        self.world.chains[id].state = State::Lingering;
        let stays_open =
            matches!(last.op, Op::When(_)) && !flags.has(Flags::QUIT) && !self.skips(id);
        let is_listener = |side: ChainId| self.world.chains[side].role == Role::Listener;
        if stays_open
            || flags.has(Flags::CLOSED)
            || !sides.last(&self.world.chains).is_some_and(is_listener)
        {
            return;
        }
        self.world.chains[id].flags.set(Flags::CLOSED, true);
        // The newest is first, and what is resumed last runs first.
        let mut next = sides.first();
        while let Some(listener) = next {
            next = sides.after(&self.world.chains, listener);
            self.stop_listening(listener);
            self.resume(listener);
        }
    }

    /// Tells a chain that one below it has ended.
    fn outlive(&mut self, id: ChainId, ended: Role, was_cut_short: bool) {
        let is_race = !ended.is_side() && matches!(self.command_of(id).op, Op::Race(_));
        // A branch that ends only because of a skip wins no race, or the skip would lose what the
        // rightful winner has yet to do.
        let chain = &mut self.world.chains[id];
        if was_cut_short && (!is_race || chain.children.is_empty()) {
            chain.flags.set(Flags::CUT_SHORT, true);
        }
        match self.world.chains[id].state {
            State::Lingering => self.world.chains[id].state = State::Closing,
            _ if ended.is_side() => return,
            State::Handling { .. } => self.handler_ended(id),
            State::Switching(_) => self.arm_ended(id),
            State::Joining => {
                if is_race && !was_cut_short {
                    self.cancel_children(id);
                }
                if self.world.chains[id].children.is_empty() {
                    self.world.chains[id].state = State::Continuing;
                }
            }
            _ => {}
        }
        if self.world.chains[id].state.can_run() {
            self.resume(id);
        }
    }

    /// Removes a chain whose statements have all had their ending.
    #[inline]
    pub fn discard(&mut self, id: ChainId) {
        if self.world.chains[id].flags.has(Flags::LINKED) {
            self.world.slots.forget(id);
            self.world.guests.forget(id);
            self.give_back_kept_tracks(id);
        }
        let Chain { role, actor, at, .. } = self.world.chains[id];
        if role.is_anim() && !self.world.watchers.is_empty() {
            let program = self.program_of(id);
            if program.anim(program.anim_of(at)).is_asked_about {
                self.world.notify_of_actor(actor);
            }
        }
        self.world.remove_chain(id);
    }

    /// Ends a playback that has no chain left, after the hooks that it has queued.
    #[inline]
    pub fn retire(&mut self, id: PlaybackId, reason: Ending) {
        if self.world.agenda.is_urgent() {
            self.world.agenda.tasks.push_back(Task::Retire(id, reason));
        } else {
            self.retire_now(id, reason);
        }
    }

    #[inline(always)]
    pub fn retire_now(&mut self, id: PlaybackId, reason: Ending) {
        if self.recorder.is_none() {
            let stamp = self.world.stamp(Some(id), self.world.playbacks[id].actor);
            self.outbox.push_ending(self.limits.events, stamp, reason);
        }
        self.world.remove_playback(id);
    }

    /// Cancels all that a playback runs, unless it has ended already.
    pub fn stop(&mut self, id: PlaybackId, reason: Ending) {
        if let Some(root) = self.world.playbacks[id].root {
            self.cancel(root);
            self.world.hand_over_layers(id, Rate::NORMAL);
            self.retire(id, reason);
        }
    }

    #[cold]
    pub fn fail(&mut self, id: PlaybackId, problem: Problem) {
        let playback = &self.world.playbacks[id];
        self.report(Some(id), playback.actor, playback.script, problem);
        self.stop(id, Ending::Failed);
    }

    #[cold]
    pub fn fail_chain(&mut self, id: ChainId, problem: Problem) {
        self.fail(self.world.chains[id].playback, problem.at(self.command_of(id).span));
    }
}
