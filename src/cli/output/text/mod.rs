//! A summary of a run that fits a screen or two, however long the run is.

mod axis;
mod chart;
mod log;
mod trace;

use std::io::Write;

use animscript::Time;
use animscript::studio::simulation::{
    Observer, Plan, Record, Sampling, Simulation, Stop, simulate,
};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::terminal;
use axis::Axis;
use chart::Chart;
use log::Log;

pub struct Text {
    log: Log,
    chart: Chart,
    /// The times at which the user wants the values listed, in order.
    listed_times: Vec<Time>,
}

impl Text {
    /// The summary, and the samples that it needs.
    pub fn new(plan: &Plan, mut listed_times: Vec<Time>) -> Outcome<(Self, Sampling)> {
        let stop = simulate(plan, &Sampling::at(Vec::new()), &mut ())?;
        let axis = Axis::new(plan.start(), stop.time);
        listed_times.sort();
        let sampling =
            Sampling::at(axis.sample_times().chain(listed_times.iter().copied()).collect());
        Ok((Self { log: Log::default(), chart: Chart::new(axis), listed_times }, sampling))
    }
}

impl Observer for Text {
    type Error = Failure;

    fn observe(&mut self, time: Time, record: &Record, simulation: &Simulation) -> Outcome {
        if let Record::Sample = record {
            self.chart.sample(time, simulation);
            if self.listed_times.binary_search(&time).is_err() {
                return Ok(());
            }
        }
        self.log.add(time, record, simulation);
        Ok(())
    }

    fn finish(&mut self, _: Stop) -> Outcome {
        let sections = [self.log.lines(), self.chart.lines(), self.chart.steady_values()];
        let sections =
            sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
        Ok(writeln!(terminal::stdout(), "{}", sections.collect::<Vec<_>>().join("\n\n"))?)
    }
}
