//! Passes and round trips.

use crate::program::Repeat;
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub start: Time,
    /// Of one pass.
    pub length: Time,
    pub repeat: Repeat,
    /// The passes of a loop or the round trips of a pingpong. `None` is endless.
    pub count: Option<u64>,
}

impl Timing {
    pub fn once(start: Time, length: Time) -> Self {
        Self { start, length, repeat: Repeat::Once, count: Some(1) }
    }

    /// The length of a pass, or of a round trip.
    #[inline]
    pub fn period(&self) -> Time {
        if self.repeat == Repeat::PingPong { self.length + self.length } else { self.length }
    }

    /// The length of all the passes, or of one period if they are endless.
    #[inline(always)]
    pub fn span(&self) -> Time {
        match self.count {
            None | Some(1) => self.period(),
            Some(count) => self.period().times(count),
        }
    }

    #[inline(always)]
    pub fn end(&self) -> Time {
        if self.count.is_some() { self.start.after(self.span()) } else { Time::NEVER }
    }

    /// The time into the current pass, from 0 to `length`. A pingpong counts down on its way back.
    #[inline]
    pub fn position(&self, now: Time) -> Time {
        if self.length == Time::ZERO || now >= self.end() {
            return if self.repeat == Repeat::PingPong { Time::ZERO } else { self.length };
        }
        let elapsed = (now - self.start).max(Time::ZERO);
        let phase =
            if elapsed < self.period() { elapsed } else { Time(elapsed.0 % self.period().0) };
        if phase > self.length { self.period() - phase } else { phase }
    }

    /// The position as a fraction. The lanes compute the same bits.
    #[inline]
    pub fn progress(&self, now: Time) -> f32 {
        match self.length {
            Time::ZERO => f32::from(self.repeat != Repeat::PingPong),
            length => self.position(now).0 as f32 / length.0 as f32,
        }
    }

    /// How many whole periods are over.
    pub fn periods_before(&self, now: Time) -> u64 {
        (now - self.start).0.max(0).checked_div(self.period().0).unwrap_or(0).unsigned_abs()
    }

    /// Makes an endless timing end with its current pass or round trip.
    pub fn wind_down(&mut self, now: Time) {
        self.count.get_or_insert(self.periods_before(now) + 1);
    }

    /// The same endless motion, counted from the start of its current period.
    pub fn rephased(self, now: Time) -> Self {
        match self.count {
            None => {
                Self { start: self.start + self.period().times(self.periods_before(now)), ..self }
            }
            Some(_) => self,
        }
    }
}
