//! The closures and futures that wait for playbacks to end. They are no part of the state.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use super::{Ended, Runtime};
use crate::event::Ending;
use crate::handle::Playback;

type Closure = Box<dyn FnOnce(&mut Runtime, Ending) + Send>;

/// The mutexes only make the runtime `Sync`.
#[derive(Default)]
pub(super) struct Waiters {
    waiting: BTreeMap<Playback, Vec<Mutex<Closure>>>,
    /// Those whose playback has ended, in the order of the ends.
    due: VecDeque<(Mutex<Closure>, Ending)>,
}

impl Waiters {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.due.is_empty()
    }

    fn release(&mut self, playback: Playback, ending: Ending) {
        let closures = self.waiting.remove(&playback).into_iter().flatten();
        self.due.extend(closures.map(|closure| (closure, ending)));
    }
}

impl Runtime {
    /// Calls `closure` once, at the end of the tick in which the playback ends. If that ends between
    /// ticks, or has ended already, the next tick calls it.
    ///
    /// [`load`](Self::load), a [`restore`](Self::restore) to where the playback is not running, and
    /// dropping the runtime all count as [`Ending::Stopped`]. If the closure panics, the other
    /// closures are called, and the panic then goes on to the game. A closure that is added while
    /// the runtime is being dropped is not called.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// let ghost = runtime.add_actor();
    /// let alpha = runtime.property::<f32>(ghost, "alpha")?;
    /// let fade = runtime.animate(alpha.to(0.0, 0.5))?;
    /// runtime.on_end(fade, move |runtime, _ending| _ = runtime.remove_actor(ghost));
    ///
    /// runtime.tick(0.5)?;
    /// assert!(!runtime.has_actor(ghost));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn on_end(
        &mut self,
        playback: Playback,
        closure: impl FnOnce(&mut Runtime, Ending) + Send + 'static,
    ) {
        let closure = Mutex::new(Box::new(closure) as Closure);
        match self.ending_of(playback) {
            Some(ending) => self.waiters.due.push_back((closure, ending)),
            None => self.waiters.waiting.entry(playback).or_default().push(closure),
        }
        self.outbox.ends.is_awaited = true;
    }

    /// Like [`on_end`](Self::on_end), as a future. For a playback that has ended, it is ready at once.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let ghost = runtime.add_actor();
    /// let alpha = runtime.property::<f32>(ghost, "alpha")?;
    /// let fade = runtime.animate(alpha.to(0.0, 0.5))?;
    /// let ended = runtime.ended(fade);
    ///
    /// runtime.tick(0.5)?;
    /// assert_eq!(ended.ending(), Some(animscript::Ending::Finished));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn ended(&mut self, playback: Playback) -> Ended {
        let (future, completer) = Ended::new();
        match self.ending_of(playback) {
            Some(ending) => completer.complete(ending),
            None => self.on_end(playback, |_, ending| completer.complete(ending)),
        }
        future
    }

    /// `None` until the playback has ended and run its last hooks.
    fn ending_of(&self, playback: Playback) -> Option<Ending> {
        match self.world.playbacks.get(playback.0) {
            Some(_) => None,
            None if self.world.playbacks.once_held(playback.0) => {
                Some(self.outbox.ends.ending_of(playback))
            }
            None => Some(Ending::Stopped),
        }
    }

    /// Whether the next tick has a closure to call, however short it is.
    pub(super) fn has_waiters_due(&self) -> bool {
        let Waiters { waiting, due } = &self.waiters;
        !due.is_empty() || self.outbox.ends.news.iter().any(|end| waiting.contains_key(&end.0))
    }

    /// Calls the closures that are due. Those that fall due meanwhile wait for the next tick, so
    /// that closures which add one another cannot keep it from returning.
    #[inline(never)]
    pub(super) fn call_waiters(&mut self) {
        self.release_waiters(Vec::new());
        for _ in 0..self.waiters.due.len() {
            let Some((closure, ending)) = self.waiters.due.pop_front() else { break };
            let closure = closure.into_inner().unwrap_or_else(PoisonError::into_inner);
            if let Err(payload) = catch_unwind(AssertUnwindSafe(|| closure(self, ending))) {
                self.outbox.hold_panic(payload);
            }
        }
        self.outbox.ends.is_awaited = !self.waiters.is_empty();
    }

    /// Lets go of the waiters and the ends that do not belong to the state that was just restored.
    pub(super) fn rewind_waiters(&mut self) {
        let (playbacks, waiting) = (&self.world.playbacks, self.waiters.waiting.keys());
        let gone: Vec<_> = waiting.copied().filter(|it| playbacks.get(it.0).is_none()).collect();
        self.outbox.ends.rewind(|playback| !playbacks.once_held(playback.0));
        self.release_waiters(gone);
    }

    /// Lets go of all waiters and ends, since their handles may now mean anything.
    pub(super) fn abandon_waiters(&mut self) {
        self.outbox.ends.rewind(|_| true);
        self.release_waiters(self.waiters.waiting.keys().copied().collect());
    }

    /// Makes due the waiters of the playbacks that have ended, and then those of `stopped`.
    fn release_waiters(&mut self, stopped: Vec<Playback>) {
        let stopped = stopped.into_iter().map(|playback| (playback, Ending::Stopped));
        for (playback, ending) in self.outbox.ends.news.drain(..).chain(stopped) {
            self.waiters.release(playback, ending);
        }
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        if !self.waiters.is_empty() {
            self.release_waiters(self.waiters.waiting.keys().copied().collect());
            self.call_waiters();
            if !std::thread::panicking() {
                self.outbox.resume_panic();
            }
        }
    }
}
