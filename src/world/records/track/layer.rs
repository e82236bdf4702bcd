//! One clip on a track, as a pure function of time.

use std::sync::Arc;

use crate::clip::{Clip, Mark};
use crate::program::Repeat;
use crate::time::{Rate, Time};
use crate::world::ids::ClockId;
use crate::world::records::motion::Timing;

#[derive(Clone)]
pub(crate) struct Layer {
    /// `None` fades the track to nothing.
    pub clip: Option<Arc<Clip>>,
    pub clock: ClockId,
    pub since: Time,
    pub fade: Time,
    pub playhead: Playhead,
}

#[derive(Clone, Copy)]
pub(crate) enum Playhead {
    /// A `play`: each pass takes the same time, and the last frame stays after the end.
    Fitted { pass: Time, count: Option<u64>, reversed: bool },
    /// A base clip, which was at `position` at the time `anchor`. Positions count on past each wrap.
    Free { anchor: Time, position: Time, rate: Rate },
}

impl Layer {
    pub fn empty(clock: ClockId, since: Time, fade: Time) -> Self {
        let playhead = Playhead::Free { anchor: since, position: Time::ZERO, rate: Rate::STILL };
        Self { clip: None, clock, since, fade, playhead }
    }

    #[inline]
    pub fn opacity(&self, now: Time) -> f32 {
        match (now - self.since).max(Time::ZERO) {
            elapsed if elapsed >= self.fade => 1.0,
            elapsed => elapsed.0 as f32 / self.fade.0 as f32,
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
            Playhead::Free { .. } => {
                Time(self.position(now).0.checked_rem_euclid(clip.length.0).unwrap_or(0))
            }
        }
    }

    /// The passes of a `play`.
    #[inline]
    pub fn timing(&self) -> Option<Timing> {
        let Playhead::Fitted { pass, count, .. } = self.playhead else { return None };
        Some(Timing { start: self.since, length: pass, repeat: Repeat::Loop, count })
    }

    /// How far a base clip has come.
    #[inline]
    pub fn position(&self, now: Time) -> Time {
        match self.playhead {
            Playhead::Free { anchor, position, rate } => position + rate.scale(now - anchor),
            Playhead::Fitted { .. } => Time::ZERO,
        }
    }

    /// Each mark of a `play`, with the first time from `from` on at which it is passed. Marks
    /// that fall together come in the order in which the playhead meets them.
    pub fn marks_from(&self, from: Time) -> impl Iterator<Item = (&Mark, Time)> {
        let play = self.clip.as_deref().zip(self.timing());
        let reversed = matches!(self.playhead, Playhead::Fitted { reversed: true, .. });
        play.into_iter().flat_map(move |(clip, timing)| {
            let count = clip.marks.len();
            (0..count).filter_map(move |index| {
                let mark = &clip.marks[if reversed { count - 1 - index } else { index }];
                let way = if reversed { clip.length - mark.time } else { mark.time };
                let first = timing.start + way.scaled(timing.length, clip.length);
                let next = first.next_beat(timing.length, from - Time(1));
                let last = timing.count.map_or(Time::MAX, |count| {
                    first + timing.length.times(count.saturating_sub(1))
                });
                (mark.time <= clip.length && next <= last).then_some((mark, next))
            })
        })
    }

    /// Whether a `play` meets the mark as each pass begins.
    pub fn is_at_start(&self, mark: &Mark) -> bool {
        match (self.playhead, &self.clip) {
            (Playhead::Fitted { reversed: true, .. }, Some(clip)) => mark.time == clip.length,
            _ => mark.time == Time::ZERO,
        }
    }

    /// The next position after `passed`, in the direction of play, at which a base clip meets a
    /// mark or, if `wraps` count, its own end; and the time at which it gets there.
    pub fn next_stop(&self, passed: Time, wraps: bool) -> Option<(Time, Time)> {
        let (Some(clip), Playhead::Free { anchor, position, rate }) = (&self.clip, self.playhead)
        else {
            return None;
        };
        let sign = rate.0.signum();
        let marks = clip.marks.iter().map(|mark| mark.time).filter(|&time| time <= clip.length);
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

    /// Carries on from the same moment on another clock.
    pub fn move_to_clock(&mut self, clock: ClockId, old_now: Time, new_now: Time) {
        (self.clock, self.since) = (clock, new_now - (old_now - self.since));
    }
}
