//! How large a run is, found out before any of it is kept.

use animscript::Time;

use super::error::{Error, Result};
use super::recording::{MAX_ACTORS, MAX_PROPERTIES};
use super::simulation::{Observer, Plan, Record, Sampling, Simulation, simulate};

pub struct RunSize {
    pub start: Time,
    pub stop: Time,
    pub is_unfinished: bool,
    /// The actors and properties that one frame holds.
    pub values: usize,
}

impl RunSize {
    pub fn of(plan: &Plan) -> Result<Self> {
        let mut size =
            Self { start: plan.start(), stop: plan.start(), is_unfinished: false, values: 1 };
        let stop = simulate(plan, &Sampling::Ends, &mut size)?;
        Ok(Self { stop: stop.time, is_unfinished: stop.is_unfinished, ..size })
    }

    pub fn seconds(&self) -> f64 {
        (self.stop - self.start).as_secs()
    }

    /// `fps`, or less if the recording would have more than `frames` frames or `values` values.
    pub fn affordable_fps(&self, fps: f64, frames: usize, values: usize) -> f64 {
        fps.min(frames.min(values / self.values).max(1) as f64 / self.seconds())
    }
}

impl Observer for RunSize {
    type Error = Error;

    fn observe(&mut self, _: Time, record: &Record, simulation: &Simulation) -> Result {
        if let Record::Sample = record {
            let actors = simulation.actors().take(MAX_ACTORS);
            let counts =
                actors.map(|(actor, _)| simulation.values_of(actor).take(MAX_PROPERTIES).count());
            self.values = counts.map(|properties| 1 + properties).sum::<usize>().max(1);
        }
        Ok(())
    }
}
