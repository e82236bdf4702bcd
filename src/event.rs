//! What a runtime tells the game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::clip::Clip;
use crate::diagnostic::Diagnostic;
use crate::handle::{Actor, Playback};
use crate::store::Spares;
use crate::time::Time;
use crate::value::{List, Value};

/// Something that happened during a tick.
///
/// ```
/// # use animscript::{EventKind, Runtime, Script};
/// # let mut runtime = Runtime::new();
/// # let bell = runtime.add_actor();
/// runtime.start(&Script::compile("bell.anim", "wait 0.25; emit rung")?.main()?, bell)?;
/// runtime.tick(1.0)?;
///
/// let event = runtime.drain_events().next().unwrap();
/// assert!(matches!(event.kind, EventKind::Emit { name, .. } if &*name == "rung"));
/// assert_eq!(event.time.as_secs(), 0.25);
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Exactly when, on the unscaled clock of [`Runtime::now`](crate::Runtime::now).
    pub time: Time,
    /// Whom it concerns.
    pub actor: Actor,
    /// The playback that caused it. A base clip has none.
    pub playback: Option<Playback>,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// An `emit`, or a clip's mark.
    #[non_exhaustive]
    Emit {
        /// The name of the event or the mark.
        name: Arc<str>,
        /// Its arguments.
        args: List,
    },
    /// A hook's `print`.
    #[non_exhaustive]
    Print {
        /// What it printed.
        text: Arc<str>,
    },
    /// A clip, played or base, started.
    #[non_exhaustive]
    Clip {
        /// The track that it is on.
        track: u32,
        /// Its name, as it was declared.
        name: Arc<str>,
    },
    /// The playback ended. It is the last event of each.
    #[non_exhaustive]
    Ended {
        /// How it ended.
        reason: Ending,
    },
    /// An error or a warning at run time. If an error fails its playback, `Ended` follows.
    Diagnostic(Diagnostic),
    /// More than [`Limits::events`](crate::Limits::events) were waiting to be drained.
    #[non_exhaustive]
    Dropped {
        /// How many were lost, from this event's time on.
        count: u64,
    },
}

impl EventKind {
    /// About how much memory it holds besides itself.
    #[inline(always)]
    fn bytes(&self) -> usize {
        /// Its excerpt of the source, and its other parts.
        const DIAGNOSTIC: usize = 1024;
        match self {
            Self::Emit { name, args } => name.len() + args.bytes(),
            Self::Print { text } | Self::Clip { name: text, .. } => text.len(),
            Self::Diagnostic(diagnostic) => DIAGNOSTIC + diagnostic.message().len(),
            Self::Ended { .. } | Self::Dropped { .. } => 0,
        }
    }
}

/// How a playback ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It ran out of statements, or returned.
    Finished,
    /// It was stopped, its slot was taken or its actor was removed.
    Stopped,
    /// It met an error.
    Failed,
}

/// Events on their way to the game. They have happened, so snapshots and saves leave them alone.
#[derive(Default)]
pub(crate) struct Outbox {
    events: Vec<Event>,
    /// How many more the large ones among them count as.
    surplus: usize,
    /// How many errors have been kept past the limit.
    spared: u32,
    /// The clips whose length had to be guessed, and has been warned about.
    guessed: FxHashMap<Arc<str>, Arc<Clip>>,
    lists: Spares<List>,
}

impl Outbox {
    const MOST_WARNINGS: usize = 1024;
    /// A flood of events must not hide the errors that say what has caused it.
    const MOST_SPARED: u32 = 100;
    /// An event counts once more for each so many bytes that it carries.
    const BYTES_PER_EVENT: usize = 256;

    /// Each arm makes the event itself, so that the usual one is made in its place in the queue.
    #[inline(always)]
    pub fn push(&mut self, limit: usize, event: impl FnOnce() -> Event) {
        let waiting = self.events.len();
        if waiting + self.surplus < limit && waiting != self.events.capacity() {
            self.keep(event());
        } else {
            self.push_without_room(limit, event());
        }
    }

    #[inline(always)]
    fn keep(&mut self, event: Event) {
        self.surplus += event.kind.bytes() / Self::BYTES_PER_EVENT;
        self.events.push(event);
    }

    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Event> {
        (self.surplus, self.spared) = (0, 0);
        self.events.drain(..)
    }

    #[cold]
    fn push_without_room(&mut self, limit: usize, event: Event) {
        if self.events.len() + self.surplus < limit {
            return self.keep(event);
        }
        if matches!(&event.kind, EventKind::Diagnostic(diagnostic) if diagnostic.is_error())
            && self.spared < Self::MOST_SPARED
        {
            self.spared += 1;
            return self.keep(event);
        }
        match self.events.last_mut() {
            Some(Event { kind: EventKind::Dropped { count }, .. }) => *count += 1,
            _ => self.events.push(Event { kind: EventKind::Dropped { count: 1 }, ..event }),
        }
    }

    /// A clip of the default length, and whether it is news that this name needs one.
    pub fn guess_clip(&mut self, name: &Arc<str>) -> (Arc<Clip>, bool) {
        if let Some(clip) = self.guessed.get(name) {
            return (clip.clone(), false);
        }
        let clip = Arc::new(Clip::new(name.clone(), Clip::DEFAULT_LENGTH));
        let is_news = self.guessed.len() < Self::MOST_WARNINGS;
        if is_news {
            self.guessed.insert(name.clone(), clip.clone());
        }
        (clip, is_news)
    }

    /// `values` as a list, without an allocation if the game has let go of an earlier one.
    pub fn list(&mut self, values: &[Value]) -> List {
        /// A spare keeps its values, so a large one would hold on to their memory.
        const LARGEST_SPARE: usize = 4096;
        if values.is_empty() || values.iter().map(Value::bytes).sum::<usize>() > LARGEST_SPARE {
            return values.iter().cloned().collect();
        }
        self.lists.take(|list| list.refill(values), || values.iter().cloned().collect())
    }
}
