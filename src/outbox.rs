//! The queue of events.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::clip::Clip;
use crate::end_log::EndLog;
use crate::event::{Ending, Event, EventKind};
use crate::handle::{Actor, Playback};
use crate::played::PlayedClips;
use crate::store::{Shrink, Spares};
use crate::time::Time;
use crate::value::{List, Value};

/// All of an event but its kind.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub time: Time,
    pub actor: Actor,
    pub playback: Option<Playback>,
}

impl Stamp {
    #[inline(always)]
    fn on(self, kind: EventKind) -> Event {
        Event { time: self.time, actor: self.actor, playback: self.playback, kind }
    }

    /// Out of line, or an ending would be copied about like the largest kind.
    #[inline(never)]
    fn on_next(self, kinds: &mut impl Iterator<Item = EventKind>) -> Event {
        self.on(kinds.next().expect("an event that is no ending has a kind"))
    }
}

/// Events on their way to the game. They have happened, so snapshots and saves leave them alone.
#[derive(Default)]
pub(crate) struct Outbox {
    /// An ending, the commonest event, needs no more than this. The others have their kind in `kinds`.
    events: Vec<(Stamp, Option<Ending>)>,
    kinds: Vec<EventKind>,
    /// How many more the large ones among them count as.
    surplus: usize,
    /// How many errors have been kept past the limit.
    spared: u32,
    /// The clips whose length had to be guessed, and has been warned about.
    guessed: FxHashMap<Arc<str>, Arc<Clip>>,
    lists: Spares<List>,
    pub ends: EndLog,
    pub played: PlayedClips,
    /// What a function of the game's has panicked with. The mutex only makes the runtime `Sync`.
    panic: Option<Mutex<Box<dyn Any + Send>>>,
}

impl Outbox {
    const MOST_WARNINGS: usize = 1024;
    /// A flood of events must not hide the errors that say what has caused it.
    const MOST_SPARED: u32 = 100;
    /// An event counts once more for each so many bytes that it carries.
    const BYTES_PER_EVENT: usize = 256;

    /// Holds a panic back until the world is in order again. Of several, the first is kept.
    pub fn hold_panic(&mut self, payload: Box<dyn Any + Send>) {
        self.panic.get_or_insert(Mutex::new(payload));
    }

    #[inline]
    pub fn resume_panic(&mut self) {
        if let Some(payload) = self.panic.take() {
            std::panic::resume_unwind(payload.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
    }

    #[inline(always)]
    pub fn push_ending(&mut self, limit: usize, stamp: Stamp, reason: Ending) {
        self.ends.note(stamp.playback, reason);
        match self.has_room(limit) {
            true => self.events.push((stamp, Some(reason))),
            false => self.count_dropped(stamp.time, stamp.actor, stamp.playback),
        }
    }

    pub fn push(&mut self, limit: usize, stamp: Stamp, kind: EventKind) {
        if !self.has_room(limit) {
            let is_error = matches!(&kind, EventKind::Diagnostic(found) if found.is_error());
            if !is_error || self.spared == Self::MOST_SPARED {
                return self.count_dropped(stamp.time, stamp.actor, stamp.playback);
            }
            self.spared += 1;
        }
        self.keep(stamp, kind);
    }

    #[inline(always)]
    fn has_room(&self, limit: usize) -> bool {
        self.events.len() + self.surplus < limit
    }

    fn keep(&mut self, stamp: Stamp, kind: EventKind) {
        self.surplus += bytes_of(&kind) / Self::BYTES_PER_EVENT;
        self.events.push((stamp, None));
        self.kinds.push(kind);
    }

    /// It takes the stamp in parts, which can stay in registers.
    #[cold]
    fn count_dropped(&mut self, time: Time, actor: Actor, playback: Option<Playback>) {
        match (self.events.last(), self.kinds.last_mut()) {
            (Some((_, None)), Some(EventKind::Dropped { count })) => *count += 1,
            _ => self.keep(Stamp { time, actor, playback }, EventKind::Dropped { count: 1 }),
        }
    }

    pub fn shrink(&mut self) {
        self.events.shrink();
        self.kinds.shrink();
    }

    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Event> {
        (self.surplus, self.spared) = (0, 0);
        let mut kinds = self.kinds.drain(..);
        self.events.drain(..).map(move |(stamp, ending)| match ending {
            Some(reason) => stamp.on(EventKind::Ended { reason }),
            None => stamp.on_next(&mut kinds),
        })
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
        if values.is_empty() {
            return List::default();
        }
        if values.iter().map(Value::bytes).sum::<usize>() > LARGEST_SPARE {
            return values.iter().cloned().collect();
        }
        self.lists.take(|list| list.refill(values), || values.iter().cloned().collect())
    }
}

/// About how much memory an event holds besides itself.
fn bytes_of(kind: &EventKind) -> usize {
    /// Its excerpt of the source, and its other parts.
    const DIAGNOSTIC: usize = 1024;
    match kind {
        EventKind::Emit { name, args } => name.len() + args.bytes(),
        EventKind::Print { text }
        | EventKind::Clip { name: text, .. }
        | EventKind::Window { name: text, .. } => text.len(),
        EventKind::Diagnostic(diagnostic) => DIAGNOSTIC + diagnostic.message().len(),
        EventKind::Ended { .. } | EventKind::Dropped { .. } => 0,
    }
}
