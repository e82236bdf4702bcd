//! Setting timers, and telling the live ones from the stale.

use crate::handle::Playback;
use crate::store::Arena;
use crate::time::Time;
use crate::world::ids::{ChainId, ClockId, TrackId, tag};
use crate::world::records::chain::{Chain, State};
use crate::world::records::clock::{Clocks, Timer, TimerOwner};
use crate::world::records::playback::PlaybackState;
use crate::world::records::track::{Holder, Track};
use crate::world::state::World;

/// What it takes to know whether a timer on one clock is still wanted.
struct TimerOwners<'a> {
    clock: ClockId,
    chains: &'a Arena<Chain, tag::Chain>,
    tracks: &'a Arena<Track, tag::Track>,
    /// A playback that gets a clock of its own leaves its timers behind on the game's.
    playbacks: &'a Arena<PlaybackState, Playback>,
}

impl TimerOwners<'_> {
    #[inline(always)]
    fn want(&self, timer: &Timer) -> bool {
        match timer.owner() {
            TimerOwner::Chain(id) => self.chains.at(id).is_some_and(|chain| {
                chain.awaits(timer)
                    && chain.timer_clock(self.playbacks[chain.playback].clock) == self.clock
            }),
            TimerOwner::Track(id) => self.tracks.at(id).is_some_and(|track| {
                track.awaits(timer)
                    && track.base.as_ref().is_some_and(|base| base.clock == self.clock)
            }),
            TimerOwner::Live(id) => self.tracks.at(id).is_some_and(|track| {
                track.awaits_poll(timer) && track.live.is_some_and(|live| live.clock == self.clock)
            }),
            TimerOwner::Clock(_) => false,
        }
    }
}

impl World {
    #[inline(always)]
    pub fn is_awaited(&self, clock: ClockId, timer: &Timer) -> bool {
        let Self { chains, tracks, playbacks, .. } = self;
        TimerOwners { clock, chains, tracks, playbacks }.want(timer)
    }

    /// When a clock's first timer is due, if that is no later than `limit`.
    #[inline]
    pub fn first_due(&mut self, clock: ClockId, limit: Time) -> Option<Time> {
        let Self { chains, tracks, playbacks, clocks, .. } = self;
        let owners = TimerOwners { clock, chains, tracks, playbacks };
        clocks.first_due(clock, limit, |timer| owners.want(timer))
    }

    pub(super) fn shrink_clocks(&mut self) {
        let Self { chains, tracks, playbacks, clocks, .. } = self;
        let is_awaited =
            |clock, timer: &Timer| TimerOwners { clock, chains, tracks, playbacks }.want(timer);
        clocks.shrink(chains.slots() + 2 * tracks.slots(), is_awaited);
    }

    /// The real time of the next instant, if one is to come.
    pub fn next_due(&self) -> Option<Time> {
        if !self.agenda.is_empty() || self.clocks.is_disturbed() {
            return Some(self.clocks.real_now());
        }
        let earliest = |clock| self.clocks.earliest(clock, |timer| self.is_awaited(clock, timer));
        let game = earliest(Clocks::GAME).map(|due| self.clocks.real_time_of(due));
        game.into_iter().chain(earliest(Clocks::REAL)).min().filter(|&due| due <= Time::MAX)
    }

    /// Sets a base clip's timer for its next mark, wrap or check.
    pub fn schedule_base(&mut self, id: TrackId) {
        let stop = self.tracks[id].next_stop().map_or(Time::NEVER, |(_, time)| time);
        let track = &mut self.tracks[id];
        let Some(base) = track.base.as_mut().filter(|_| track.holder == Holder::Base) else {
            return;
        };
        let due = stop.min(base.poll).max(self.clocks.now(base.clock));
        if std::mem::replace(&mut base.due, due) != due {
            self.clocks.set_timer(base.clock, Timer::new(due, track.order, TimerOwner::Track(id)));
        }
    }

    /// Sets the timer of what is live on a track. `Time::NEVER` cancels it.
    pub fn set_poll(&mut self, id: TrackId, poll: Time) {
        let Track { live: Some(live), order, .. } = &mut self.tracks[id] else { return };
        if std::mem::replace(&mut live.poll, poll) != poll {
            self.clocks.set_timer(live.clock, Timer::new(poll, *order, TimerOwner::Live(id)));
        }
    }

    /// Has a chain begin to wait, until `due` on its own clock at the latest.
    #[inline]
    pub fn suspend(&mut self, id: ChainId, state: State, due: Time) {
        let order = self.next_order();
        let chain = &mut self.chains[id];
        (chain.state, chain.order, chain.due) = (state, order, Time::NEVER);
        self.set_due(id, due);
    }

    /// Moves a waiting chain's timer. `Time::NEVER` cancels it.
    #[inline]
    pub fn set_due(&mut self, id: ChainId, due: Time) {
        let chain = &mut self.chains[id];
        if std::mem::replace(&mut chain.due, due) != due {
            let timer = Timer::new(due, chain.order, TimerOwner::Chain(id));
            self.clocks.set_timer(chain.timer_clock(self.playbacks[chain.playback].clock), timer);
        }
    }
}
