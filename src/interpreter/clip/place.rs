//! The part of a clip that a `play` shows.

use crate::clip::{Clip, ClipPlace};
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted};
use crate::interpreter::Interpreter;
use crate::interpreter::spot::{Spot, unknown_mark};
use crate::program::Goal;
use crate::time::Time;
use crate::world::ChainId;

/// The values of `from` and `to`.
pub(super) struct ClipPart([Option<(Spot, Span)>; 2]);

impl Interpreter<'_> {
    pub(super) fn evaluate_part(
        &mut self,
        id: ChainId,
        from: Option<&Goal>,
        to: Option<&Goal>,
    ) -> Fallible<ClipPart> {
        let mut evaluate = |goal: Option<&Goal>| {
            goal.map(|goal| Ok((self.spot(id, goal)?, goal.span()))).transpose()
        };
        Ok(ClipPart([evaluate(from)?, evaluate(to)?]))
    }
}

impl ClipPart {
    /// How many marks and windows [`Self::left_out`] may look through.
    pub fn search_size(&self, clip: &Clip) -> usize {
        let named = self.0.iter().flatten().filter(|(spot, _)| matches!(spot, Spot::Mark(..)));
        named.count() * (clip.marks.len() + clip.windows.len())
    }

    /// How much of `length` the first of `count` passes leaves out at its start, and the last at its
    /// end. A time that is `in_step` with another clip takes the place of `from`.
    pub fn left_out(
        &self,
        clip: &Clip,
        length: Time,
        in_step: Option<Time>,
        reversed: bool,
        count: Option<u64>,
    ) -> Fallible<[Time; 2]> {
        let way_to = |time: Time| if reversed { length - time } else { time };
        let way = |side: usize| {
            let Some((spot, span)) = &self.0[side] else { return Ok(None) };
            let time = time_of(spot, clip, length, (side == 1) != reversed);
            time.map(|time| Some(way_to(time))).map_err(|problem| problem.at(*span))
        };
        let (from, to) = (way(0)?.unwrap_or_default(), way(1)?.unwrap_or(length));
        let in_step = in_step.map(way_to).map(|way| if way == length { Time::ZERO } else { way });
        let from = match (in_step, &self.0[1]) {
            (Some(way), _) if count == Some(1) => way.min(to),
            (Some(way), _) => way,
            (None, Some((_, span))) if count == Some(1) && to < from => {
                let problem = Problem::new(Code::OutOfRange, "this `play` ends before it starts");
                let help = match reversed {
                    true => "it runs backward, so `from` must be the later place",
                    false => "to run backward, add `speed -1`",
                };
                return Err(problem.help(help).at(*span));
            }
            (None, _) => from,
        };
        Ok([from, length - to])
    }
}

/// `clip` has the marks, and `length` is that of the clip or of its blend. A window stands for its
/// start, or for its end if `is_later`.
fn time_of(spot: &Spot, clip: &Clip, length: Time, is_later: bool) -> Fallible<Time> {
    match *spot {
        Spot::Time(time) if time > length => {
            let message = format!("{} lasts {length} s, but this is {time}", quoted(&clip.name));
            Err(Problem::new(Code::OutOfRange, message).help("a share of it is written as `50%`"))
        }
        Spot::Time(time) => Ok(time),
        Spot::Share(share) => Ok(ClipPlace::Share(share).time_in(length)),
        Spot::Mark(ref name, ref otherwise) => {
            let mark = clip.marks_within().iter().find(|mark| mark.name == *name);
            let window = clip.windows.iter().find(|window| window.name == *name);
            let edge = window.map(|it| if is_later { it.end } else { it.start });
            let time = mark.map(|mark| mark.time).or(edge.map(|it| it.time_in(clip.length)));
            match (time, otherwise.as_deref()) {
                (Some(time), _) => Ok(time.min(clip.length).scaled(length, clip.length)),
                (None, Some(Ok(otherwise))) => time_of(otherwise, clip, length, is_later),
                (None, Some(Err(problem))) => Err(problem.clone()),
                (None, None) => {
                    let marks = clip.marks_within().iter().map(|mark| &*mark.name);
                    let names = marks.chain(clip.windows.iter().map(|window| &*window.name));
                    Err(unknown_mark(&quoted(&clip.name), name, names, "it has none"))
                }
            }
        }
    }
}
