//! Everything that decides how a run goes.

use animscript::Time;

use super::action::{Action, Cue};
use super::state::{Origin, Stage};
use super::stop_time;
use crate::studio::error::{Error, Result};

pub struct Plan {
    pub(super) origin: Origin,
    /// In order of time, and none later than the limit.
    pub(super) cues: Vec<Cue>,
    pub(super) limit: Time,
    start: Time,
    is_open_ended: bool,
    warning: Option<String>,
}

impl Plan {
    /// Cues of the same time and kind keep their order.
    pub fn new(origin: Origin, mut cues: Vec<Cue>, until: Option<Time>) -> Result<Self> {
        let stage = Stage::new(&origin)?;
        let start = stage.runtime.now();
        cues.sort_by_key(|cue| (cue.time, cue.rank()));
        cues.iter().try_for_each(|cue| cue.check(&stage))?;

        let mut times = cues
            .iter()
            .map(|cue| (cue.flag(), cue.time))
            .chain(until.map(|time| ("--until", time)));
        if let Some((flag, time)) = times.find(|&(_, time)| time < start) {
            return Err(Error(format!(
                "{flag} at {time} s is before the save, at {start} s; times count from the original start"
            )));
        }
        let limit = match until {
            Some(until) => until,
            None => stop_time::find(&origin, &cues)?,
        };
        let late = cues.split_off(cues.partition_point(|cue| cue.time <= limit));
        let complaint = |cue: &Cue| format!("{} at {} s is after --until", cue.flag(), cue.time);
        if let Some(save) = late.iter().find(|cue| is_save(cue)) {
            return Err(Error(complaint(save)));
        }
        let warning = late.first().map(complaint);
        Ok(Self { origin, cues, limit, start, is_open_ended: until.is_none(), warning })
    }

    /// Later than 0 for a run that goes on from a save.
    pub fn start(&self) -> Time {
        self.start
    }

    /// Whether the user left it open when to stop.
    pub fn is_open_ended(&self) -> bool {
        self.is_open_ended
    }

    /// Tells of the first action that was left out for coming after the end.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn has_saves(&self) -> bool {
        self.cues.iter().any(is_save)
    }
}

fn is_save(cue: &Cue) -> bool {
    matches!(cue.action, Action::Save(_))
}
