//! How large a run is, found out before any of it is kept.

use std::collections::{BTreeMap, BTreeSet};

use animscript::Time;

use super::error::{Error, Result};
use super::recording::{MAX_ACTORS, MAX_PROPERTIES};
use super::simulation::{Observer, Plan, Record, Sampling, Simulation, Stop, simulate};

pub struct RunSize {
    pub start: Time,
    pub stop: Time,
    pub is_unfinished: bool,
    /// The actors, properties and upper tracks that one frame may hold.
    pub values: usize,
}

impl RunSize {
    pub fn of(plan: &Plan) -> Result<Self> {
        let mut census = Census::default();
        let Stop { time, is_unfinished } = simulate(plan, &Sampling::Ends, &mut census)?;
        Ok(Self { start: plan.start(), stop: time, is_unfinished, values: census.values.max(1) })
    }

    pub fn seconds(&self) -> f64 {
        (self.stop - self.start).as_secs()
    }

    /// `fps`, or less if the recording would have more than `frames` frames or `values` values.
    pub fn affordable_fps(&self, fps: f64, frames: usize, values: usize) -> f64 {
        fps.min(frames.min(values / self.values).max(1) as f64 / self.seconds())
    }
}

#[derive(Default)]
struct Census {
    values: usize,
    /// By actor, the tracks that have shown a clip, other than the first.
    tracks: BTreeMap<String, BTreeSet<u32>>,
}

impl Census {
    fn add_track(&mut self, actor: &str, track: u32) {
        if track > 0 {
            self.tracks.entry(actor.to_owned()).or_default().insert(track);
        }
    }
}

impl Observer for Census {
    type Error = Error;

    fn observe(&mut self, _: Time, record: &Record, simulation: &Simulation) -> Result {
        match *record {
            Record::Clip { actor, track, .. } => self.add_track(actor, track),
            Record::Sample => {
                // A save's clips have started before the run.
                simulation.clips().for_each(|(actor, clip)| self.add_track(actor, clip.track));
                let counts = simulation.actors().take(MAX_ACTORS).map(|(actor, name)| {
                    let tracks = self.tracks.get(name).map_or(0, BTreeSet::len);
                    1 + simulation.property_count(actor).min(MAX_PROPERTIES) + tracks
                });
                self.values = counts.sum();
            }
            _ => {}
        }
        Ok(())
    }
}
