//! A playback's end as a future.

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::event::Ending;

/// The future of [`Runtime::ended`](crate::Runtime::ended). Any executor can run it, on any thread.
///
/// Dropping it leaves the playback alone.
#[derive(Debug)]
#[must_use = "a future does nothing unless it is awaited"]
pub struct Ended(Arc<Mutex<Progress>>);

#[derive(Debug, Default)]
struct Progress {
    ending: Option<Ending>,
    waker: Option<Waker>,
}

/// Completes its future when it is dropped, so that nothing can leave that hanging.
pub(super) struct Completer {
    progress: Arc<Mutex<Progress>>,
    ending: Ending,
}

impl Ended {
    pub(super) fn new() -> (Self, Completer) {
        let progress = Arc::<Mutex<Progress>>::default();
        (Self(progress.clone()), Completer { progress, ending: Ending::Stopped })
    }

    /// How the playback ended, once the future is ready. This needs no executor.
    pub fn ending(&self) -> Option<Ending> {
        lock(&self.0).ending
    }
}

impl Future for Ended {
    type Output = Ending;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Ending> {
        let mut progress = lock(&self.0);
        if progress.ending.is_none() {
            progress.waker = Some(context.waker().clone());
        }
        progress.ending.map_or(Poll::Pending, Poll::Ready)
    }
}

impl Completer {
    pub fn complete(mut self, ending: Ending) {
        self.ending = ending;
    }
}

impl Drop for Completer {
    fn drop(&mut self) {
        let done = Progress { ending: Some(self.ending), waker: None };
        // A waker may poll at once, so the lock must be free by then.
        let earlier = std::mem::replace(&mut *lock(&self.progress), done);
        earlier.waker.into_iter().for_each(Waker::wake);
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}
