//! Where to stop a run that was given no `--until`.
//!
//! Whether a script ends cannot always be told without running it. So this runs it, with nobody
//! watching, as far as the compiler can foresee and then for a fixed amount of work.

use animscript::Time;
use animscript::tools::OutlineEntry;

use super::action::Cue;
use super::state::{Origin, Stage};
use crate::studio::error::Result;

/// How long to go on when nothing more is scheduled, but endless tweens may be moving.
const AFTER_LAST_CHANGE: Time = seconds(4);
/// How long to show a script that keeps busy, and the fewest of its instants to show.
const BUSY_TIME: Time = seconds(10);
const BUSY_INSTANTS: usize = 8;
/// Instants and events, with an instant counting for more the larger the cast is.
const MAX_WORK: usize = 250_000;
/// Only a hook's `stop` or an error can end such a script.
const MAX_WORK_IF_ENDLESS: usize = 5_000;
const ACTORS_PER_UNIT_OF_WORK: usize = 16;

const fn seconds(count: i64) -> Time {
    Time::from_flicks(Time::SECOND.flicks() * count)
}

/// A time at which the run has ended, or has shown enough of something that does not end.
pub fn find(origin: &Origin, cues: &[Cue]) -> Result<Time> {
    let outline = match origin {
        Origin::Anim { anim, .. } => anim.outline(),
        Origin::Save(_) => Vec::new(),
    };
    let ends = outline.iter().filter_map(|entry| Some(entry.start()? + entry.length()?));
    let foreseen = ends.max().unwrap_or_default();
    let is_endless = outline.first().is_some_and(OutlineEntry::is_endless);

    let mut stage = Stage::new(origin)?;
    step(&mut stage, Time::ZERO)?;
    for cue in cues {
        while stage.runtime.now() < cue.time {
            let next = stage.runtime.next_due().map_or(cue.time, |due| due.min(cue.time));
            step(&mut stage, next)?;
        }
        cue.apply(&mut stage)?;
    }
    while let Some(due) = stage.runtime.next_due().filter(|&due| due <= foreseen.min(Time::MAX))
        && !stage.runtime.is_idle()
    {
        step(&mut stage, due)?;
    }
    explore(&mut stage, if is_endless { MAX_WORK_IF_ENDLESS } else { MAX_WORK })
}

fn explore(stage: &mut Stage, max_work: usize) -> Result<Time> {
    let mut enough = stage.runtime.now() + BUSY_TIME;
    let (mut instants, mut work) = (0, 0);
    while work < max_work && !stage.runtime.is_idle() {
        let Some(due) = stage.runtime.next_due().filter(|&due| due < Time::MAX) else {
            return Ok((stage.runtime.now() + AFTER_LAST_CHANGE).min(Time::MAX));
        };
        work += 1 + stage.actors().len() / ACTORS_PER_UNIT_OF_WORK;
        work += step(stage, due)?;
        instants += 1;
        if instants <= BUSY_INSTANTS {
            enough = enough.max(due);
        }
    }
    Ok(if stage.runtime.is_idle() { stage.runtime.now() } else { enough.min(Time::MAX) })
}

/// Goes on to `time`, unless that is past, and gives the number of events.
fn step(stage: &mut Stage, time: Time) -> Result<usize> {
    let now = stage.runtime.now();
    stage.runtime.tick(time.max(now) - now)?;
    Ok(stage.runtime.drain_events().count())
}
