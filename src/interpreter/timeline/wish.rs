//! Where a playhead is sent and how, with the operands evaluated.

use crate::diagnostic::{Code, Fallible, Problem};
use crate::ease::Curve;
use crate::interpreter::spot::{Spot, unknown_mark};
use crate::time::{Rate, Time};
use crate::world::{Course, Layout, MeanSpeed};

/// The default is a plain move to the end.
#[derive(Default)]
pub(crate) struct Wish {
    pub spot: Option<Spot>,
    pub pace: Option<WishedPace>,
    pub ease: Option<Curve>,
}

pub(crate) enum WishedPace {
    Over(Time),
    Speed(Rate),
}

impl Spot {
    pub fn on(&self, layout: &Layout) -> Fallible<Time> {
        match *self {
            Self::Time(time) => Ok(time.min(layout.length)),
            Self::Share(_) if layout.length == Time::NEVER => Err(endless("percentages")),
            Self::Share(1.0) => Ok(layout.length),
            Self::Share(share) => Ok(Time::nearest(layout.length.0 as f64 * share)),
            Self::Mark(ref name, ref otherwise) => {
                match (layout.marks.get(name).copied(), otherwise) {
                    (Some(time), _) => Ok(time),
                    (None, Some(otherwise)) => {
                        otherwise.as_ref().as_ref().map_err(Problem::clone)?.on(layout)
                    }
                    (None, None) => {
                        let marks = layout.marks.keys().map(|name| &**name);
                        let if_none = "a timeline has the marks that its anim passes";
                        Err(unknown_mark("this timeline", name, marks, if_none))
                    }
                }
            }
        }
    }
}

impl Wish {
    /// The course from `playhead`, or `None` for a plain move.
    pub fn course(
        &self,
        layout: &Layout,
        playhead: Time,
        reversed: bool,
    ) -> Fallible<Option<Course>> {
        let Self { spot, pace, ease } = self;
        if spot.is_none() && pace.is_none() && ease.is_none() {
            return Ok(None);
        }
        let stop = match (spot.as_ref().map(|spot| spot.on(layout)).transpose()?, reversed) {
            (stop, true) => stop.unwrap_or(Time::ZERO).min(playhead),
            (stop, false) => stop.unwrap_or(layout.length).max(playhead),
        };
        if stop == Time::NEVER && (ease.is_some() || matches!(pace, Some(WishedPace::Over(_)))) {
            return Err(endless("end for `over` or `ease` to arrive at"));
        }
        let rate = |rate: Rate| MeanSpeed { covered: Time(rate.0), taken: Time(Rate::NORMAL.0) };
        let pace = match *pace {
            Some(WishedPace::Over(taken)) => {
                MeanSpeed { covered: (stop - playhead).max(playhead - stop), taken }
            }
            Some(WishedPace::Speed(speed)) => rate(speed),
            None => rate(Rate::NORMAL),
        };
        Ok(Some(Course { stop, pace, ease: ease.clone().unwrap_or_default(), passed: playhead }))
    }
}

fn endless(what: &str) -> Problem {
    Problem::new(Code::OutOfRange, format!("this timeline is endless, so it has no {what}"))
        .help("go `to` a time or a mark")
}
