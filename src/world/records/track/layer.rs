//! One clip on a track, as a pure function of time.

use std::sync::Arc;

use crate::clip::{Clip, Mark};
use crate::program::Repeat;
use crate::time::{Rate, Time};
use crate::world::ids::{ClockId, PlaybackId};
use crate::world::records::clock::Clocks;
use crate::world::records::motion::Timing;

#[derive(Clone)]
pub(crate) struct Layer {
    /// `None` fades the track to nothing.
    pub clip: Option<Arc<Clip>>,
    /// The clock of the fade, and of a `play`'s passes.
    pub clock: ClockId,
    pub since: Time,
    pub fade: Time,
    /// The opacity at the end of the fade: 1, or as far as the fade had come when the next layer began.
    pub peak: f32,
    /// The playback whose clock this still follows, though its `play` has given the track up.
    pub player: Option<PlaybackId>,
    pub playhead: Playhead,
}

#[derive(Clone, Copy)]
pub(crate) enum Playhead {
    /// A `play`: each pass takes the same time, and the last frame stays after the end.
    Fitted { pass: Time, gap: Time, count: Option<u64>, reversed: bool },
    /// A base clip, which was at `position` when a shared `clock` read `anchor`. Positions count on
    /// past each wrap.
    Free { clock: ClockId, anchor: Time, position: Time, rate: Rate },
}

impl Playhead {
    /// For a layer without a clip.
    pub const STILL: Self = Self::Free {
        clock: Clocks::GAME,
        anchor: Time::ZERO,
        position: Time::ZERO,
        rate: Rate::STILL,
    };
}

impl Layer {
    pub fn new(
        clip: Option<Arc<Clip>>,
        clock: ClockId,
        since: Time,
        fade: Time,
        playhead: Playhead,
    ) -> Self {
        Self { clip, clock, since, fade, peak: 1.0, player: None, playhead }
    }

    #[inline]
    pub fn opacity(&self, now: Time) -> f32 {
        match (now - self.since).max(Time::ZERO) {
            elapsed if elapsed >= self.fade => self.peak,
            elapsed => elapsed.0 as f32 / self.fade.0 as f32,
        }
    }

    /// Keeps the opacity that the layer has now, so that it can only lose weight to those above.
    pub fn stop_fading(&mut self, now: Time) {
        (self.peak, self.fade) = (self.opacity(now), Time::ZERO);
    }

    /// The clock on which [`Self::clip_time`] and [`Self::position`] want the time.
    #[inline]
    pub fn playhead_clock(&self) -> ClockId {
        match self.playhead {
            Playhead::Fitted { .. } => self.clock,
            Playhead::Free { clock, .. } => clock,
        }
    }

    #[inline]
    pub fn is_backward(&self) -> bool {
        match self.playhead {
            Playhead::Fitted { reversed, .. } => reversed,
            Playhead::Free { rate, .. } => rate.0 < 0,
        }
    }

    #[inline]
    pub(super) fn clip_time(&self, clip: &Clip, now: Time) -> Time {
        match self.playhead {
            Playhead::Fitted { pass, reversed, .. } => {
                let position = self.timing().map_or(Time::ZERO, |timing| timing.position(now));
                let time =
                    if position == pass { clip.length } else { position.scaled(clip.length, pass) };
                if reversed { clip.length - time } else { time }
            }
            Playhead::Free { .. } => match self.position(now).0.checked_rem_euclid(clip.length.0) {
                Some(0) if self.is_backward() => clip.length,
                time => Time(time.unwrap_or(0)),
            },
        }
    }

    /// The passes of a `play`.
    #[inline]
    pub fn timing(&self) -> Option<Timing> {
        let Playhead::Fitted { pass, gap, count, .. } = self.playhead else { return None };
        Some(Timing { repeat: Repeat::Loop, count, gap, ..Timing::once(self.since, pass) })
    }

    pub fn takes_no_time(&self) -> bool {
        matches!(self.playhead, Playhead::Fitted { pass: Time::ZERO, gap: Time::ZERO, .. })
    }

    /// How far a base clip has come.
    #[inline]
    pub fn position(&self, now: Time) -> Time {
        match self.playhead {
            Playhead::Free { anchor, position, rate, .. } => position + rate.scale(now - anchor),
            Playhead::Fitted { .. } => Time::ZERO,
        }
    }

    /// The clip's marks in the order in which the playhead meets them.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        let marks = self.clip.as_deref().map_or(&[][..], Clip::marks_within);
        let (last, is_backward) = (marks.len().saturating_sub(1), self.is_backward());
        (0..marks.len()).map(move |index| &marks[if is_backward { last - index } else { index }])
    }

    /// Each mark of a `play`, with the first time from `from` on at which it is passed.
    pub fn marks_from(&self, from: Time) -> impl Iterator<Item = (&Mark, Time)> {
        let play = self.clip.as_deref().zip(self.timing());
        play.into_iter().flat_map(move |(clip, timing)| {
            self.marks().filter_map(move |mark| {
                let way = if self.is_backward() { clip.length - mark.time } else { mark.time };
                let first = timing.start + way.scaled(timing.length, clip.length);
                let next = first.next_beat(timing.period(), from - Time(1));
                let last = timing.count.map_or(Time::MAX, |count| {
                    first + timing.period().times(count.saturating_sub(1))
                });
                (next <= last).then_some((mark, next))
            })
        })
    }

    /// Whether the playhead meets the mark as each pass begins.
    pub fn is_at_start(&self, mark: &Mark) -> bool {
        mark.time
            == self
                .clip
                .as_ref()
                .filter(|_| self.is_backward())
                .map_or(Time::ZERO, |clip| clip.length)
    }

    /// The next position after `passed`, in the direction of play, at which a base clip meets a
    /// mark or, if `wraps` count, its own end; and the time at which it gets there.
    pub fn next_stop(&self, passed: Time, wraps: bool) -> Option<(Time, Time)> {
        let (Some(clip), Playhead::Free { anchor, position, rate, .. }) =
            (&self.clip, self.playhead)
        else {
            return None;
        };
        let sign = rate.0.signum();
        let marks = clip.marks_within().iter().map(|mark| mark.time);
        let ahead = |stop: Time| {
            let gap = (stop - passed).0.saturating_mul(sign).checked_rem_euclid(clip.length.0)?;
            Some(if gap == 0 { clip.length.0 } else { gap })
        };
        let gap = marks
            .chain(wraps.then_some(Time::ZERO))
            .filter_map(ahead)
            .min()
            .filter(|_| sign != 0)?;
        let stop = passed + Time(gap * sign);
        Some((stop, anchor + rate.time_to_cover(Time((stop - position).0.saturating_mul(sign)))))
    }

    /// Carries on from the same moment on the shared clock that the layer's follows, at `pace`.
    pub fn move_to_shared_clock(&mut self, clocks: &Clocks, pace: Rate) {
        let (elapsed, shared) = (clocks.now(self.clock) - self.since, clocks.shared_by(self.clock));
        (self.clock, self.player) = (shared, None);
        (self.since, self.fade) =
            (clocks.now(shared) - pace.time_to_cover(elapsed), pace.time_to_cover(self.fade));
        if let Playhead::Fitted { pass, gap, .. } = &mut self.playhead {
            (*pass, *gap) = (pace.time_to_cover(*pass), pace.time_to_cover(*gap));
        }
    }
}
