//! Clocks: real time, the game's scaled time, and one for each actor and each playback that goes
//! its own pace. Each follows its parent, and a playback's parent may be its actor's.
//!
//! A deadline is kept on the clock of whoever waits for it. When it falls due, that clock reads
//! exactly the deadline for the length of the instant, even if a fast clock would by then be a few
//! flicks past it. So no speed ever makes a chain drift.

mod timer;
mod timers;
mod wheel;

use std::ops::{Index, IndexMut};

pub(crate) use timer::{Timer, TimerOwner};
use timers::Timers;

use crate::store::{Arena, Id, Shrink, cut};
use crate::time::{Rate, Time};
use crate::world::ids::{ChainKey, ClockId, tag};

#[derive(Clone)]
pub(crate) struct Clock {
    pub parent: ClockId,
    /// What this clock and its parent read when its pace last changed.
    pub base: Time,
    pub anchor: Time,
    pub speed: Rate,
    pub paused: bool,
    /// Whether the clock jumps from one deadline to the next, and otherwise stands still.
    pub skipping: bool,
    /// What the clock reads for the length of an instant at which one of its timers is due.
    pub pinned: Option<Time>,
    /// When the clock's first timer is due, on the parent clock.
    pub alarm: Time,
    /// Whether the clock is in [`Clocks::disturbed`].
    pub disturbed: bool,
    /// The chains that became ready while it was paused.
    pub parked: Vec<ChainKey>,
}

impl Clock {
    /// A clock that carries on from its parent's reading at its parent's pace.
    pub fn new(parent: ClockId, now: Time) -> Self {
        Self {
            parent,
            base: now,
            anchor: now,
            speed: Rate::NORMAL,
            paused: false,
            skipping: false,
            pinned: None,
            alarm: Time::NEVER,
            disturbed: false,
            parked: Vec::new(),
        }
    }

    #[inline]
    pub fn reading_at(&self, parent_time: Time) -> Time {
        if self.paused || self.skipping {
            return self.base;
        }
        (self.base + self.speed.scale(parent_time - self.anchor)).min(Time::MAX)
    }

    pub fn pace(&self) -> Pace {
        let speed = if self.paused || self.skipping { Rate::STILL } else { self.speed };
        Pace { base: self.base, anchor: self.anchor, speed }
    }

    /// The first time on the parent's clock at which this one reads `deadline`.
    #[inline]
    pub fn parent_time_of(&self, deadline: Time) -> Time {
        match self.speed {
            _ if self.skipping => self.anchor,
            _ if self.paused || deadline > Time::MAX => Time::NEVER,
            Rate::NORMAL => self.anchor + (deadline - self.base),
            speed => self.anchor + speed.time_to_cover(deadline - self.base),
        }
    }
}

/// All that a clock's reading follows from between ticks, besides its parent's.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub base: Time,
    pub anchor: Time,
    pub speed: Rate,
}

#[derive(Clone)]
pub(crate) struct Clocks {
    /// What the real clock and the game's read.
    pub shared: [Time; 2],
    pub clocks: Arena<Clock, tag::Clock>,
    pub queues: Queues,
    /// The other clocks whose alarm or pin must be looked at when the instant is over.
    pub disturbed: Vec<ClockId>,
    /// The ten-thousandths of a flick by which ticks so far differ from real time's whole flicks.
    pub carry: i32,
    /// For each clock, whether its [`Pace`] has changed since the batches last copied it.
    pub is_repaced: Vec<bool>,
    pub is_any_repaced: bool,
}

/// Each clock's timers.
#[derive(Clone, Default)]
pub(crate) struct Queues {
    /// The game's clock is used so often that its queue should take no lookup.
    game: Timers,
    /// At the clock's index.
    others: Vec<Timers>,
}

impl Queues {
    fn of(&self, id: ClockId) -> &Timers {
        if id == Clocks::GAME { &self.game } else { &self.others[id.index()] }
    }

    #[inline(always)]
    fn of_mut(&mut self, id: ClockId) -> &mut Timers {
        if id == Clocks::GAME { &mut self.game } else { &mut self.others[id.index()] }
    }
}

impl Clocks {
    pub const REAL: ClockId = Id::new(0);
    pub const GAME: ClockId = Id::new(1);

    pub fn shared(realtime: bool) -> ClockId {
        if realtime { Self::REAL } else { Self::GAME }
    }

    #[inline]
    pub fn is_shared(id: ClockId) -> bool {
        id <= Self::GAME
    }

    #[inline]
    pub fn now(&self, id: ClockId) -> Time {
        self.shared.get(id.index()).copied().unwrap_or_else(|| self.reading_of(&self[id]))
    }

    #[inline]
    fn reading_of(&self, clock: &Clock) -> Time {
        let shared = self.shared.get(clock.parent.index()).copied();
        let parent = shared.unwrap_or_else(|| self.reading_of_actor(clock.parent));
        clock.pinned.unwrap_or_else(|| clock.reading_at(parent))
    }

    #[inline(never)]
    fn reading_of_actor(&self, id: ClockId) -> Time {
        self.now(id)
    }

    #[inline(always)]
    pub fn real_now(&self) -> Time {
        self.shared[Self::REAL.index()]
    }

    #[inline(always)]
    pub fn game_now(&self) -> Time {
        self.shared[Self::GAME.index()]
    }

    #[inline]
    pub fn move_to(&mut self, real: Time, game: Time) {
        self.shared = [real, game];
    }

    /// The real time, from now on, at which the game's clock reads `deadline`.
    #[inline]
    pub fn real_time_of(&self, deadline: Time) -> Time {
        self[Self::GAME].parent_time_of(deadline).max(self.real_now())
    }

    /// Whether the shared clock that a clock is, or follows, is the real one.
    pub fn is_realtime(&self, id: ClockId) -> bool {
        self.lineage(id).last().map_or(id, |outermost| self[outermost].parent) == Self::REAL
    }

    /// A clock and those that it follows, but for the shared ones.
    pub fn lineage(&self, id: ClockId) -> impl Iterator<Item = ClockId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| !Self::is_shared(id))
    }

    /// How fast a clock goes against the shared one that it follows.
    pub fn speed_below_shared(&self, id: ClockId) -> f64 {
        let speed = |clock: &Clock| if clock.paused { 0.0 } else { clock.speed.speed() };
        self.lineage(id).map(|id| speed(&self[id])).product()
    }

    pub fn add(&mut self, clock: Clock) -> ClockId {
        let id = self.clocks.insert(clock);
        let queues = &mut self.queues.others;
        queues.resize_with(queues.len().max(id.index() + 1), Timers::default);
        self.is_repaced.resize(self.clocks.slots(), false);
        id
    }

    pub fn remove(&mut self, id: ClockId) {
        self.clocks.remove(id);
        self.queues.of_mut(id).clear();
    }

    /// How many actors and playbacks have a clock of their own.
    pub fn own(&self) -> usize {
        self.clocks.len() - 2
    }

    /// Changes how a clock runs from now on, without changing what it reads.
    pub fn adjust(&mut self, id: ClockId, change: impl FnOnce(&mut Clock)) {
        let (now, parent_now) = (self.now(id), self.now(self[id].parent));
        let pace = |clock: &Clock| (clock.speed, clock.paused, clock.skipping);
        let clock = &mut self[id];
        let before = pace(clock);
        change(clock);
        // Anchoring drops a fraction of a flick, so setting the same speed every frame must not.
        if pace(clock) != before {
            (clock.base, clock.anchor) = (now, parent_now);
            self.note_new_pace(id);
        }
    }

    /// Has a playback's clock follow another, without changing what it reads.
    pub fn set_parent(&mut self, id: ClockId, parent: ClockId) {
        let (now, parent_now) = (self.now(id), self.now(parent));
        let clock = &mut self[id];
        (clock.parent, clock.base, clock.anchor, clock.alarm) =
            (parent, now, parent_now, Time::NEVER);
        self.note_new_pace(id);
    }

    fn note_new_pace(&mut self, id: ClockId) {
        if !Self::is_shared(id) {
            (self.is_repaced[id.index()], self.is_any_repaced) = (true, true);
        }
        self.disturb(id);
    }

    #[inline(always)]
    pub fn set_timer(&mut self, id: ClockId, timer: Timer) {
        if timer.due != Time::NEVER {
            self.queues.of_mut(id).push(timer);
        }
        self.disturb(id);
    }

    #[inline(always)]
    pub fn game_timers(&mut self) -> &mut Timers {
        &mut self.queues.game
    }

    /// When a clock's first timer is due, if that is no later than `limit`. `is_awaited` says
    /// whether the timer of a chain or a track is still wanted.
    #[inline]
    pub fn first_due(
        &mut self,
        id: ClockId,
        limit: Time,
        is_awaited: impl Fn(&Timer) -> bool,
    ) -> Option<Time> {
        let is_live = |timer: &Timer| is_alarm_of(&self.clocks, id, timer) || is_awaited(timer);
        let queue = self.queues.of_mut(id);
        if queue.has_many_stale() {
            queue.drop_stale(is_live);
        }
        queue.first_due(limit, is_live)
    }

    /// Gives memory back. There are at most so many `owners` of timers besides the clocks.
    pub fn shrink(&mut self, owners: usize, is_awaited: impl Fn(ClockId, &Timer) -> bool) {
        self.clocks.shrink();
        cut(&mut self.queues.others, self.clocks.slots());
        cut(&mut self.is_repaced, self.clocks.slots());
        for id in [Self::REAL, Self::GAME] {
            let is_live =
                |timer: &Timer| is_alarm_of(&self.clocks, id, timer) || is_awaited(id, timer);
            self.queues.of_mut(id).shrink(owners + self.clocks.slots(), is_live);
        }
    }

    /// Like [`Self::first_due`], without a limit.
    pub fn earliest(&self, id: ClockId, is_awaited: impl Fn(&Timer) -> bool) -> Option<Time> {
        self.queues
            .of(id)
            .earliest(|timer| is_alarm_of(&self.clocks, id, timer) || is_awaited(timer))
    }

    /// Takes a timer that is due by the clock's reading. It may be stale.
    #[inline]
    pub fn pop_due(&mut self, id: ClockId, now: Time) -> Option<Timer> {
        self.queues.of_mut(id).pop_due(now)
    }

    /// Takes all the timers that are due, in order. Some may be stale.
    #[inline]
    pub fn take_due(&mut self, id: ClockId, now: Time, due: &mut Vec<Timer>) {
        self.queues.of_mut(id).take_due(now, due);
    }

    /// The clock whose alarm this timer of `parent` is, if it is one.
    pub fn alarmed(&self, parent: ClockId, timer: &Timer) -> Option<ClockId> {
        match timer.owner() {
            TimerOwner::Clock(id) if is_alarm_of(&self.clocks, parent, timer) => Some(id),
            _ => None,
        }
    }

    /// Has a clock read `deadline` until the instant is over.
    pub fn pin(&mut self, id: ClockId, deadline: Time) {
        let clock = &mut self[id];
        (clock.pinned, clock.alarm) = (Some(deadline), Time::NEVER);
        if clock.skipping {
            clock.base = deadline;
            self.note_new_pace(id);
        }
        self.disturb(id);
    }

    /// Has a clock woken when it reads `deadline`.
    pub fn set_alarm(&mut self, id: ClockId, deadline: Option<Time>) {
        let parent = self[id].parent;
        let alarm = deadline.map_or(Time::NEVER, |deadline| {
            self[id].parent_time_of(deadline).max(self.now(parent))
        });
        if std::mem::replace(&mut self[id].alarm, alarm) != alarm {
            self.set_timer(parent, Timer::new(alarm, 0, TimerOwner::Clock(id)));
        }
    }

    #[inline]
    pub fn disturb(&mut self, id: ClockId) {
        if !Self::is_shared(id) && !std::mem::replace(&mut self[id].disturbed, true) {
            self.disturbed.push(id);
        }
    }

    pub fn is_disturbed(&self) -> bool {
        !self.disturbed.is_empty()
    }

    /// Takes a clock off the list of disturbed ones, and lets it run freely again.
    #[inline]
    pub fn pop_disturbed(&mut self) -> Option<ClockId> {
        while let Some(id) = self.disturbed.pop() {
            if self.clocks.at(id).is_some() {
                (self[id].disturbed, self[id].pinned) = (false, None);
                return Some(id);
            }
        }
        None
    }
}

#[inline]
fn is_alarm_of(clocks: &Arena<Clock, tag::Clock>, parent: ClockId, timer: &Timer) -> bool {
    let TimerOwner::Clock(id) = timer.owner() else { return false };
    clocks.at(id).is_some_and(|clock| clock.parent == parent && clock.alarm == timer.due)
}

impl Default for Clocks {
    fn default() -> Self {
        let shared = Clock::new(Self::REAL, Time::ZERO);
        let mut clocks = Arena::default();
        clocks.insert(shared.clone());
        clocks.insert(shared);
        Self {
            shared: [Time::ZERO; 2],
            clocks,
            queues: Queues { game: Timers::default(), others: vec![Timers::default()] },
            disturbed: Vec::new(),
            carry: 0,
            is_repaced: vec![false; 2],
            is_any_repaced: false,
        }
    }
}

impl Index<ClockId> for Clocks {
    type Output = Clock;

    #[inline]
    fn index(&self, id: ClockId) -> &Clock {
        &self.clocks[id]
    }
}

impl IndexMut<ClockId> for Clocks {
    #[inline]
    fn index_mut(&mut self, id: ClockId) -> &mut Clock {
        &mut self.clocks[id]
    }
}
