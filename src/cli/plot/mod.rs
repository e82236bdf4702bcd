//! `animscript plot`.

mod drawing;
mod svg;

use std::path::PathBuf;

use animscript::studio::RunSize;
use animscript::studio::chart::Chart;
use animscript::studio::simulation::Sampling;
use clap::Args;

use super::failure::Outcome;
use super::scenario::{ScenarioFlags, parse_fps};
use super::theme_flag::ThemeFlag;
use super::{effects, files};

/// A few for each pixel. It is odd, so that a fast loop cannot keep step with the samples.
const SAMPLES: usize = 2_401;
const MAX_SAMPLES: usize = 100_000;
const MAX_VALUES: usize = 2_000_000;

#[derive(Args)]
pub struct Plot {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// The .svg file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Samples a second [default: a few for each pixel]
    #[arg(long, value_name = "N", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: Option<f64>,
    /// The colours of the plot
    #[arg(long, value_enum, default_value_t = ThemeFlag::Light)]
    theme: ThemeFlag,
}

impl Plot {
    pub fn execute(self) -> Outcome {
        files::check_extension(&self.output, &["svg"])?;
        let plan = self.scenario.plan(self.scenario.script(Some(&self.output))?.as_ref(), &[])?;
        let (fps, samples) = self.fps.map_or((1e6, SAMPLES), |fps| (fps, MAX_SAMPLES));
        let fps = RunSize::of(&plan)?.affordable_fps(fps, samples, MAX_VALUES);
        let recording = effects::record(&plan, &Sampling::Ticks(fps))?;
        let title = match &self.scenario.anim {
            Some(anim) => format!("{}: {}", self.scenario.title(), anim.name),
            None => self.scenario.title(),
        };
        let svg = drawing::draw(&Chart::new(&recording), &title, self.theme.into());
        files::write_atomically(&self.output, svg.as_bytes())
    }
}
