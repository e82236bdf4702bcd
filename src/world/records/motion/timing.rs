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
    /// The rest after each pass but the last.
    pub gap: Time,
    /// Whether `start` may be yet to come.
    pub is_held: bool,
}

impl Timing {
    pub fn once(start: Time, length: Time) -> Self {
        Self {
            start,
            length,
            repeat: Repeat::Once,
            count: Some(1),
            gap: Time::ZERO,
            is_held: false,
        }
    }

    /// The length of a pass, or of a round trip, with the gaps up to the next.
    #[inline]
    pub fn period(&self) -> Time {
        let pass = self.length + self.gap;
        if self.repeat == Repeat::PingPong { pass + pass } else { pass }
    }

    /// The length of all the passes, or of one period if they are endless.
    #[inline(always)]
    pub fn span(&self) -> Time {
        match self.count {
            None => self.period(),
            Some(1) => self.period() - self.gap,
            Some(count) => (self.period().times(count) - self.gap).max(Time::ZERO),
        }
    }

    #[inline(always)]
    pub fn end(&self) -> Time {
        if self.count.is_some() { self.start.after(self.span()) } else { Time::NEVER }
    }

    /// The time into the current pass, from 0 to `length`. A pingpong counts down on its way back.
    #[inline]
    pub fn position(&self, now: Time) -> Time {
        match self.phase(now) {
            None if self.repeat == Repeat::PingPong => Time::ZERO,
            None => self.length,
            Some(phase) if phase > self.length + self.gap => {
                (self.period() - self.gap - phase).max(Time::ZERO)
            }
            Some(phase) => phase.min(self.length),
        }
    }

    /// The time into the current period, unless all are over.
    #[inline]
    fn phase(&self, now: Time) -> Option<Time> {
        let (elapsed, period) = ((now - self.start).max(Time::ZERO), self.period());
        (period > Time::ZERO && now < self.end())
            .then(|| if elapsed < period { elapsed } else { Time(elapsed.0 % period.0) })
    }

    /// The position as a fraction. The lanes compute the same bits.
    #[inline]
    pub fn progress(&self, now: Time) -> f32 {
        match self.length {
            Time::ZERO => f32::from(
                self.repeat != Repeat::PingPong || self.phase(now).is_some_and(|it| it < self.gap),
            ),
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
