//! A run in real time for a pipe: a line for each event, and for the values that have changed.

use std::collections::HashMap;
use std::io::Write;

use animscript::Time;
use animscript::studio::simulation::{Observer, Reading, Record, Simulation};
use animscript::studio::text::clipped;
use animscript::studio::wording::{describe, narrate, without_self};

use super::pace::Pace;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::terminal;

const MAX_LINE_WIDTH: usize = 200;

pub struct Ticker {
    pace: Pace,
    told: HashMap<String, Reading>,
}

impl Ticker {
    pub fn new(pace: Pace) -> Self {
        Self { pace, told: HashMap::new() }
    }

    fn changes(&mut self, simulation: &Simulation) -> Vec<String> {
        let is_news = |&(name, value): &(&str, &Reading)| {
            self.told.insert(name.to_owned(), value.clone()).as_ref() != Some(value)
        };
        let tell = |(name, value)| format!("{} = {}", without_self(name), describe(value));
        simulation.values().filter(is_news).map(tell).collect()
    }
}

impl Observer for Ticker {
    type Error = Failure;

    fn observe(&mut self, time: Time, record: &Record, simulation: &Simulation) -> Outcome {
        self.pace.wait_for(time);
        let line = match narrate(record, simulation) {
            Some((verb, detail)) => format!("{verb} {detail}"),
            None if matches!(record, Record::Sample) => self.changes(simulation).join(", "),
            None => String::new(),
        };
        if !line.is_empty() {
            let line = clipped(line.trim_end(), MAX_LINE_WIDTH);
            writeln!(terminal::stdout(), "{:.3} s  {line}", time.as_secs())?;
        }
        Ok(())
    }
}
