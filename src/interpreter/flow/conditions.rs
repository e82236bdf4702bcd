//! Live conditions, which are checked again when something that they read has changed.

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::limits::SIZE_PER_STEP;
use crate::program::{Context, Expr, Op};
use crate::time::Time;
use crate::world::{
    ChainId, ChainKey, ClockId, Flags, LINK_BYTES, Reader, Scope, Source, State, Watcher,
};

/// While something that a condition reads is in motion, it is checked at each multiple of this.
const POLL: Time = Time(Time::SECOND.0 / 120);

pub(crate) fn next_poll(now: Time) -> Time {
    Time::ZERO.next_beat(POLL, now)
}

impl Interpreter<'_> {
    /// Evaluates something live, and leaves what it has read in the buffers.
    pub fn read_once<T>(
        &mut self,
        payer: Watcher,
        scope: Scope,
        evaluate: impl FnOnce(&mut Reader<'_, '_>) -> Fallible<T>,
    ) -> Fallible<T> {
        let (mut sources, mut work) = (std::mem::take(&mut self.buffers.sources), 0);
        sources.clear();
        let mut pay = |size| {
            work += size;
            let fits = work / SIZE_PER_STEP <= self.limits.steps_at_once();
            if fits { Ok(()) } else { Err(self.out_of_steps()) }
        };
        let result = evaluate(&mut Reader::new(self.view(), scope, &mut sources, &mut pay));
        self.buffers.sources = sources;
        if work >= SIZE_PER_STEP {
            self.charge_either(payer, work / SIZE_PER_STEP)?;
        }
        result
    }

    /// Evaluates something live and subscribes `watcher` to what it reads. With the result comes
    /// the time on `clock` at which to look again even if nothing is written.
    pub fn watch<T>(
        &mut self,
        watcher: Watcher,
        scope: Scope,
        clock: ClockId,
        evaluate: impl FnOnce(&mut Reader<'_, '_>) -> Fallible<T>,
    ) -> Fallible<(T, Time)> {
        let result = self.read_once(watcher, scope, evaluate)?;
        let (view, sources) = (self.view(), &self.buffers.sources);
        let in_motion = sources.iter().any(|source| match *source {
            Source::Property(id) => view.is_moving(id),
            Source::Clips(actor) => view.has_moving_clips(actor),
            Source::LocalsFrame(_) | Source::Actor(_) => false,
        });
        let poll = if in_motion { next_poll(self.world.clocks.now(clock)) } else { Time::NEVER };

        let watchers = &mut self.world.watchers;
        if !watchers.topics(watcher).eq(sources.iter().copied()) {
            watchers.forget(watcher);
            sources.iter().for_each(|&source| watchers.insert(source, watcher));
            let bytes = sources.len() * LINK_BYTES;
            match watcher {
                Watcher::Chain(id) => self.reserve(self.world.chains[id].playback, bytes)?,
                Watcher::Base(_) | Watcher::Live(_) => {
                    self.charge_track(watcher, sources.len() / 4)?
                }
            }
        }
        Ok((result, poll))
    }

    /// [`Self::watch`] for a waiting chain.
    pub fn watch_from<T>(
        &mut self,
        id: ChainId,
        evaluate: impl FnOnce(&mut Reader<'_, '_>) -> Fallible<T>,
    ) -> Fallible<T> {
        let (result, poll) = self.watch(
            Watcher::Chain(id),
            self.world.scope_of(id),
            self.world.clock_of(id),
            evaluate,
        )?;
        self.world.set_due(id, poll);
        Ok(result)
    }

    pub fn wait_until(&mut self, id: ChainId, condition: &Expr) -> Fallible {
        self.world.suspend(id, State::Watching, Time::NEVER);
        self.check_until(id, condition)
    }

    fn check_until(&mut self, id: ChainId, condition: &Expr) -> Fallible {
        if self.skips(id) || self.watch_from(id, |reader| reader.truth(condition))? {
            self.stop_waiting(id);
            self.finish(id);
        }
        Ok(())
    }

    pub fn recheck(&mut self, key: ChainKey) {
        let Some(id) = self.world.chains.resolve(key) else { return };
        self.world.chains[id].flags.set(Flags::RECHECK, false);
        // Resuming a playback checks its conditions.
        if self.world.clocks[self.world.clock_of(id)].paused {
            return;
        }
        let command = self.command_of(id);
        let checked = self.charge(id, command.cost as usize).and_then(|()| {
            match (self.world.chains[id].state, &command.op) {
                (State::Watching, Op::WaitUntil(condition)) => self.check_until(id, condition),
                (State::Switching(_), Op::States(states)) => self.check_states(id, states),
                (State::Animating(animation), Op::Follow(spring)) => {
                    self.follow_goal(id, animation, spring)
                }
                _ => Ok(()),
            }
        });
        match checked {
            Ok(()) => self.wake(id),
            Err(problem) => self.fail_chain(id, problem),
        }
    }
}
