//! A move of a playhead that has a place to stop, a pace or an ease.

use crate::ease::Curve;
use crate::time::Time;

#[derive(Clone)]
pub(crate) struct Course {
    /// Where the playhead stops, unless the timeline ends sooner.
    pub stop: Time,
    pub pace: MeanSpeed,
    pub ease: Curve,
    /// Going forward, the actions up to here are done. A quick move passes several in one flick.
    pub passed: Time,
}

/// On average, `covered` of the timeline goes by in `taken`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MeanSpeed {
    pub covered: Time,
    pub taken: Time,
}

impl MeanSpeed {
    /// Rounds up, so that `distance` is covered by then.
    fn time_for(self, distance: Time) -> Time {
        let [distance, taken, covered] = [distance, self.taken, self.covered.max(Time(1))]
            .map(|it| u128::from(it.0.unsigned_abs()));
        Time::saturating((distance * taken).div_ceil(covered) as i128)
    }
}

impl Course {
    /// Whether a move on this course may wait for one that is under way on the other.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        (self.stop, self.pace) == (other.stop, other.pace) && self.is_even() && other.is_even()
    }

    fn is_even(&self) -> bool {
        self.ease == Curve::default()
    }

    /// How much of a move of `distance` is done after `elapsed`.
    pub fn way_after(&self, distance: Time, elapsed: Time) -> Time {
        let length = self.pace.time_for(distance);
        if elapsed >= length {
            return distance;
        }
        let way = match self.is_even() {
            true => elapsed.scaled(self.pace.covered, self.pace.taken),
            false => self.ease.part_of(distance, elapsed, length),
        };
        // An ease may round to 1 before its end.
        way.min(distance - Time(1))
    }

    /// The first time from `elapsed` on at which `way` of a move of `distance` is done.
    pub fn time_to_reach(&self, distance: Time, way: Time, elapsed: Time) -> Time {
        if self.is_even() || way >= distance {
            return self.pace.time_for(way.min(distance)).max(elapsed);
        }
        let (mut before, mut reached) =
            (elapsed.0 - 1, self.pace.time_for(distance).0.max(elapsed.0));
        while reached.abs_diff(before) > 1 {
            let middle = before.midpoint(reached);
            let is_there = self.way_after(distance, Time(middle)) >= way;
            *(if is_there { &mut reached } else { &mut before }) = middle;
        }
        Time(reached)
    }
}
