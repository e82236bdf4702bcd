//! Where a playhead has something to do: at marks, at the edges of windows, and between passes.
//!
//! All times in here are those of the playhead.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::layer::{Layer, Playhead};
use super::share::Share;
use crate::clip::{Clip, Mark, Window};
use crate::time::Time;
use crate::world::records::motion::Timing;

impl Layer {
    /// The clip's marks in the order in which the playhead meets them.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.in_order(self.clip.as_deref().map_or(&[], Clip::marks_within))
    }

    /// Those of them that are at a time of the clip.
    pub fn marks_at(&self, time: Time) -> impl Iterator<Item = &Mark> {
        let marks = self.clip.as_deref().map_or(&[][..], Clip::marks_within);
        self.in_order(&marks[equal_range(marks, |mark| mark.time.cmp(&time))])
    }

    fn in_order<'a>(&self, marks: &'a [Mark]) -> impl Iterator<Item = &'a Mark> + Clone + use<'a> {
        let (last, is_backward) = (marks.len().saturating_sub(1), self.is_backward());
        (0..marks.len()).map(move |index| &marks[if is_backward { last - index } else { index }])
    }

    /// Where among the marks those are that a pass of a `play` meets at `offset` into it.
    fn marks_met_at(&self, clip: &Clip, timing: Timing, offset: Time) -> Range<usize> {
        equal_range(clip.marks_within(), |mark| {
            let order =
                self.way_to(clip, mark.time).scaled(timing.length, clip.length).cmp(&offset);
            if self.is_backward() { order.reverse() } else { order }
        })
    }

    /// How far into a pass the playhead meets a time of the clip.
    fn way_to(&self, clip: &Clip, time: Time) -> Time {
        if self.is_backward() { clip.length - time } else { time }
    }

    /// Whether the playhead meets the mark as each pass begins.
    pub fn is_at_start(&self, mark: &Mark) -> bool {
        self.clip.as_ref().is_some_and(|clip| self.way_to(clip, mark.time) == Time::ZERO)
    }

    /// Whether `from` and `to` leave a mark in a pass that is the first, the last or both.
    pub fn keeps(&self, mark: &Mark, is_first: bool, is_last: bool) -> bool {
        let Some((clip, extras)) = self.clip.as_ref().zip(self.extras()) else { return true };
        let [head, tail] = extras.left_out.map(|it| it.scaled(clip.length, extras.length));
        let way = self.way_to(clip, mark.time);
        (!is_first || way >= head) && (!is_last || way <= clip.length - tail)
    }

    /// The first time from `from` on at which a `play` is at a time of its clip.
    fn next_time_at(&self, clip: &Clip, timing: Timing, time: Time, from: Time) -> Option<Time> {
        let first = timing.start + self.way_to(clip, time).scaled(timing.length, clip.length);
        let next = first.next_beat(timing.period(), from - Time(1));
        let last = timing.count.map_or(Time::MAX, |count| {
            (first + timing.period().times(count.saturating_sub(1))).min(self.end_of(timing))
        });
        (next <= last).then_some(next)
    }

    /// The marks that a `play` passes at `time`, in order.
    pub fn marks_passed_at(&self, time: Time) -> impl Iterator<Item = &Mark> {
        self.clip.as_deref().zip(self.timing()).into_iter().flat_map(move |(clip, timing)| {
            // A pass may end where the next begins.
            let offset = offset_in_period(timing, time);
            let at_end = Some(timing.period()).filter(|&end| offset == Time::ZERO && end != offset);
            let ranges = [offset].into_iter().chain(at_end);
            let ranges = ranges.map(move |offset| self.marks_met_at(clip, timing, offset));
            let marks = ranges.flat_map(|range| self.in_order(&clip.marks[range]));
            marks.filter(move |mark| self.next_time_at(clip, timing, mark.time, time) == Some(time))
        })
    }

    /// When the first pass of a `play` that begins later than `after` does, if one does.
    pub fn next_pass(&self, after: Time) -> Time {
        let begin = |timing: Timing| {
            let next = timing.start.next_beat(timing.period(), after.max(self.since));
            let is_left = timing.count.is_none_or(|count| timing.periods_before(next) < count);
            is_left.then_some(next)
        };
        self.timing().and_then(begin).unwrap_or(Time::NEVER)
    }

    /// The first time later than `after` at which a `play` has something to do, or else its end.
    pub fn next_stop_of_play(&self, after: Time) -> Time {
        let Some((clip, timing)) = self.clip.as_deref().zip(self.timing()) else {
            return Time::NEVER;
        };
        let here = self.marks_met_at(clip, timing, offset_in_period(timing, after));
        let stops = stops_around(clip, here)
            .filter_map(|at| self.next_time_at(clip, timing, at, after + Time(1)));
        let pass = if self.blend().is_some() { self.next_pass(after) } else { Time::NEVER };
        stops.fold(self.end_of(timing).min(pass), Time::min)
    }

    /// The next position after `passed`, in the direction of play, at which a base clip has
    /// something to do, which may be at its `wraps` too; and the time at which it gets there.
    pub fn next_stop_of_base(&self, passed: Time, wraps: bool) -> Option<(Time, Time)> {
        let (Some(clip), Playhead::Free { anchor, position, rate, .. }) =
            (&self.clip, self.playhead)
        else {
            return None;
        };
        let sign = rate.0.signum();
        let in_pass = Time(passed.0.checked_rem_euclid(clip.length.0).filter(|_| sign != 0)?);
        let ahead = |stop: Time| match (stop - in_pass).0 * sign {
            gap if gap > 0 => gap,
            gap if gap > -clip.length.0 => gap + clip.length.0,
            _ => clip.length.0,
        };
        let wrap = (wraps || self.blend().is_some()).then_some(Time::ZERO);
        // The start and the end of the clip are one position.
        let here = if in_pass == Time::ZERO && sign < 0 { clip.length } else { in_pass };
        let stops = stops_around(clip, equal_range(clip.marks_within(), |it| it.time.cmp(&here)));
        let stop = passed + Time(stops.chain(wrap).map(ahead).min()? * sign);
        Some((stop, anchor + rate.time_to_cover(Time((stop - position).0.saturating_mul(sign)))))
    }

    /// The names of the windows that are open at a time of a `play`, or a position of a base clip.
    pub fn open_windows(&self, at: Time) -> impl Iterator<Item = &Arc<str>> {
        let clip =
            self.clip.as_deref().filter(|clip| !clip.windows.is_empty() && !self.is_unseen());
        clip.into_iter().flat_map(move |clip| {
            let Share { way, pass, .. } = match self.playhead {
                Playhead::Fitted { .. } => self.share(at),
                Playhead::Free { .. } => Share::of_loop(at, clip.length, self.is_backward()),
            };
            let is_open = move |window: &&Window| {
                let [start, end] = edges_of(window, clip)
                    .map(|edge| self.way_to(clip, edge).scaled(pass, clip.length));
                if self.is_backward() { end..start } else { start..end }.contains(&way)
            };
            clip.windows.iter().filter(is_open).map(|window| &window.name)
        })
    }
}

fn edges_of(window: &Window, clip: &Clip) -> [Time; 2] {
    [window.start, window.end].map(|place| place.time_in(clip.length).min(clip.length))
}

/// The times in a clip that a playhead can come to next from the marks `here`, in either direction:
/// those of their neighbours, of the outermost marks, and of the edges of windows.
fn stops_around(clip: &Clip, here: Range<usize>) -> impl Iterator<Item = Time> {
    let marks = clip.marks_within();
    let near = [marks[..here.start].last(), marks.get(here.end), marks.first(), marks.last()];
    let edges = clip.windows.iter().flat_map(|window| edges_of(window, clip));
    near.into_iter().flatten().map(|mark| mark.time).chain(edges)
}

/// Negative before the first pass.
fn offset_in_period(timing: Timing, time: Time) -> Time {
    time - timing.start - timing.period().times(timing.periods_before(time))
}

fn equal_range(marks: &[Mark], compare: impl Fn(&Mark) -> Ordering) -> Range<usize> {
    let start = marks.partition_point(|mark| compare(mark).is_lt());
    start..start + marks[start..].partition_point(|mark| compare(mark).is_eq())
}
