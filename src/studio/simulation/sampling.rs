//! When to look at the values.

use animscript::Time;

pub enum Sampling {
    /// So many times a second, counted from time 0, and where the run begins and stops.
    Ticks(f64),
    /// At these times, which are in order.
    At(Vec<Time>),
    /// Where the run begins and stops.
    Ends,
}

impl Sampling {
    pub fn at(mut times: Vec<Time>) -> Self {
        times.sort();
        Self::At(times)
    }

    pub(super) fn is_due_at_start(&self, start: Time) -> bool {
        match self {
            Self::Ticks(_) | Self::Ends => true,
            Self::At(times) => times.contains(&start),
        }
    }

    pub(super) fn is_due_at_stop(&self) -> bool {
        matches!(self, Self::Ticks(_) | Self::Ends)
    }

    pub(super) fn next_after(&self, now: Time) -> Option<Time> {
        match self {
            // Each tick's time is worked out from its number, so that rounding never adds up.
            Self::Ticks(fps) => ((now.as_secs() * fps) as u64..)
                .map_while(|tick| Time::from_secs(tick as f64 / fps))
                .find(|&time| time > now),
            Self::At(times) => times.get(times.partition_point(|&time| time <= now)).copied(),
            Self::Ends => None,
        }
    }
}
