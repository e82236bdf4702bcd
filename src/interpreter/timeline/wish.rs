//! Where a playhead is sent and how, with the operands evaluated.

use std::sync::Arc;

use crate::diagnostic::{Code, Fallible, Problem, closest, listed, quoted};
use crate::ease::Curve;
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

/// A place on a timeline that may be yet to be laid out.
pub(crate) enum Spot {
    Time(Time),
    /// From 0 to 1.
    Share(f64),
    /// A name, and what is meant if there is no such mark.
    Mark(Arc<str>, Option<Box<Fallible<Self>>>),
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
                    (None, None) => Err(unknown_mark(name, layout)),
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

fn unknown_mark(name: &str, layout: &Layout) -> Problem {
    /// How many marks are looked through for the one that a name is a slip for.
    const MOST_SUGGESTED: usize = 256;
    let names = || layout.marks.iter().take(MOST_SUGGESTED).map(|(name, _)| &**name);
    let help = match closest(name, names()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None if layout.marks.is_empty() => {
            "a timeline has the marks that its anim passes".to_owned()
        }
        None => format!("it has {}", listed(names())),
    };
    Problem::new(Code::UnknownMark, format!("this timeline has no mark {}", quoted(name)))
        .help(help)
}
