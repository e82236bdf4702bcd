//! Moving time on.

use std::any::Any;
use std::time::Duration;

use super::arguments::checked_speed;
use super::{Error, Runtime};
use crate::time::Time;
use crate::value::widen;
use crate::world::{Clocks, World};

/// A nanosecond is a whole number of these parts of a flick, so a sum of `Duration`s is exact.
const PARTS_PER_FLICK: i128 = 10_000;
const PARTS_PER_NANOSECOND: i128 = 7_056;

/// The length of a tick: a [`Duration`], a [`Time`], or seconds as an `f64` or an `f32`.
pub trait TickLength: sealed::Parts {}

mod sealed {
    pub trait Parts: Copy + std::fmt::Debug {
        /// `None` if it is negative or no number.
        fn parts(self) -> Option<i128>;
    }
}

macro_rules! tick_length {
    ($($length:ty => |$it:ident| $parts:expr;)*) => {$(
        impl TickLength for $length {}
        impl sealed::Parts for $length {
            #[inline]
            fn parts(self) -> Option<i128> {
                let $it = self;
                $parts
            }
        }
    )*};
}

tick_length! {
    Time => |time| (time >= Time::ZERO).then(|| i128::from(time.0) * PARTS_PER_FLICK);
    Duration => |duration| Some(duration.as_nanos() as i128 * PARTS_PER_NANOSECOND);
    f32 => |seconds| widen(seconds).parts();
    f64 => |seconds| (seconds >= 0.0).then(|| {
        let whole = seconds.min(1e18) as i64;
        let per_second = i128::from(Time::SECOND.0) * PARTS_PER_FLICK;
        i128::from(whole) * per_second + ((seconds - whole as f64).min(1.0) * per_second as f64 + 0.5) as i128
    });
}

impl Runtime {
    /// How much unscaled time has passed.
    pub fn now(&self) -> Time {
        self.world.clocks.real_now()
    }

    /// Moves time on, and runs all that falls due, each thing at its exact time.
    ///
    /// How a span of time is cut into ticks changes no value and no event. A tick of zero runs
    /// what earlier calls have set off.
    pub fn tick(&mut self, length: impl TickLength) -> Result<(), Error> {
        self.advance(length, None)
    }

    /// Like [`tick`](Self::tick), and lends `game` to the functions that were registered with
    /// [`Compiler::function`](crate::Compiler::function).
    ///
    /// # Panics
    ///
    /// If one of the game's functions does, though not before the tick is over. The playback that called
    /// it has then failed, and all else has gone on, so a game that catches the panic can carry on too.
    pub fn tick_with(&mut self, length: impl TickLength, game: &mut dyn Any) -> Result<(), Error> {
        self.advance(length, Some(game))
    }

    fn advance(
        &mut self,
        length: impl TickLength,
        game: Option<&mut dyn Any>,
    ) -> Result<(), Error> {
        let refusal = |why: &str| Error::Invalid(format!("a tick of {length:?} {why}"));
        let parts = length
            .parts()
            .ok_or_else(|| refusal("is impossible: it must be a time of 0 or more"))?;
        let parts = parts + i128::from(self.world.clocks.carry) + PARTS_PER_FLICK / 2;
        let target = Time::saturating(i128::from(self.now().0) + parts / PARTS_PER_FLICK);
        if target > Time::MAX {
            return Err(refusal("would take the clock past its end, after 200 years"));
        }
        self.world.clocks.carry = (parts % PARTS_PER_FLICK - PARTS_PER_FLICK / 2) as i32;
        self.forget_if_worth_it();
        let shrinks = World::is_time_to_shrink(self.now(), target);
        self.interpreter(game.map(|game| game as _)).advance_to(target);
        if shrinks {
            self.shrink();
        }
        if self.outbox.ends.is_awaited {
            self.call_waiters();
        }
        self.outbox.resume_panic();
        Ok(())
    }

    /// When a tick next has something to do besides moving values on, if it ever will.
    pub fn next_due(&self) -> Option<Time> {
        if self.has_waiters_due() { Some(self.now()) } else { self.world.next_due() }
    }

    /// How fast the game's time passes.
    pub fn time_scale(&self) -> f64 {
        self.world.clocks[Clocks::GAME].speed.speed()
    }

    /// Speeds up, slows down or, at 0, freezes everything but `realtime` anims.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), Error> {
        let speed = checked_speed(scale)?;
        self.world.clocks.adjust(Clocks::GAME, |clock| clock.speed = speed);
        Ok(())
    }
}
