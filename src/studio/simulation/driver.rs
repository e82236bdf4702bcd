//! The loop that moves a stage through time.

use animscript::{Ending, EventKind, Time};

use super::action::{Action, Cue};
use super::plan::Plan;
use super::record::{End, Observer, Record, Stop};
use super::sampling::Sampling;
use super::state::Stage;
use crate::studio::error::Error;

/// Runs the plan. It halts at every instant at which something is due, so events never pile up, and
/// the time at which it stops does not depend on the sampling.
pub fn simulate<O: Observer>(
    plan: &Plan,
    sampling: &Sampling,
    observer: &mut O,
) -> Result<Stop, O::Error> {
    let mut driver = Driver { stage: Stage::new(&plan.origin)?, observer, ending: None };
    let mut cues = plan.cues.iter().peekable();
    let mut now = plan.start();
    let mut wants_sample = sampling.is_due_at_start(now);
    loop {
        driver.advance_to(now)?;
        while let Some(cue) = cues.next_if(|cue| cue.time == now) {
            driver.perform(cue)?;
        }
        let is_last = now == plan.limit || (cues.peek().is_none() && driver.is_over());
        if wants_sample || (is_last && sampling.is_due_at_stop()) {
            driver.stage.sample()?;
            driver.tell(&Record::Sample)?;
        }
        if let Some(end) = driver.ending.take() {
            driver.tell(&Record::End(end))?;
        }
        if is_last {
            return driver.finish();
        }
        let next_sample = sampling.next_after(now);
        let halts = [next_sample, cues.peek().map(|cue| cue.time), driver.stage.runtime.next_due()];
        now = halts.into_iter().flatten().fold(plan.limit, Time::min);
        wants_sample = next_sample == Some(now);
    }
}

struct Driver<'a, O> {
    stage: Stage,
    observer: &'a mut O,
    /// Kept back until the rest of its instant has been told.
    ending: Option<End>,
}

impl<O: Observer> Driver<'_, O> {
    fn advance_to(&mut self, time: Time) -> Result<(), O::Error> {
        self.stage.runtime.tick(time - self.stage.runtime.now()).map_err(Error::from)?;
        self.tell_events()
    }

    fn perform(&mut self, cue: &Cue) -> Result<(), O::Error> {
        match &cue.action {
            Action::Signal(name, _) => self.tell(&Record::Signal(name))?,
            Action::Set(name, value) => self.tell(&Record::Set(name, value))?,
            Action::Save(name) => return self.tell(&Record::Save(name)),
            Action::Look => return Ok(()),
        }
        cue.apply(&mut self.stage)?;
        self.tell_events()
    }

    /// A base clip outlives its playback, and is shown for as long as the plan allows.
    fn is_over(&self) -> bool {
        self.stage.runtime.is_idle() && self.stage.clips().next().is_none()
    }

    fn finish(mut self) -> Result<Stop, O::Error> {
        if self.stage.runtime.is_running(self.stage.playback) {
            self.tell(&Record::End(End::Running))?;
        }
        let stop =
            Stop { time: self.stage.runtime.now(), is_unfinished: !self.stage.runtime.is_idle() };
        self.observer.finish(stop).map(|()| stop)
    }

    fn tell(&mut self, record: &Record) -> Result<(), O::Error> {
        self.observer.observe(self.stage.runtime.now(), record, &self.stage)
    }

    fn tell_events(&mut self) -> Result<(), O::Error> {
        for event in self.stage.runtime.drain_events().collect::<Vec<_>>() {
            let actor = self.stage.name_of(event.actor);
            let record = match &event.kind {
                EventKind::Clip { track, name, .. } => Record::Clip { actor, track: *track, name },
                EventKind::Emit { name, args, .. } => Record::Emit { actor, name, arguments: args },
                EventKind::Print { text, .. } => Record::Print(text),
                EventKind::Diagnostic(diagnostic) => Record::Diagnostic(diagnostic),
                EventKind::Dropped { count, .. } => Record::Dropped(*count),
                EventKind::Ended { reason, .. } if event.playback == Some(self.stage.playback) => {
                    self.ending = Some(match reason {
                        Ending::Finished => End::Finished,
                        Ending::Failed => End::Failed,
                        _ => End::Stopped,
                    });
                    continue;
                }
                _ => continue,
            };
            self.observer.observe(event.time, &record, &self.stage)?;
        }
        Ok(())
    }
}
