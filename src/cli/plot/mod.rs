//! `animscript plot`.

// Each module imports only from those listed before it.
mod panels;
mod simplify;
mod svg;

mod drawing;

use std::path::PathBuf;

use animscript::studio::chart::Chart;
use animscript::studio::simulation::Sampling;
use animscript::studio::text::counted;
use animscript::studio::{Recorder, RunSize};
use clap::Args;

use super::failure::{Failure, Outcome};
use super::scenario::{ScenarioFlags, parse_fps};
use super::terminal::note;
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
    /// Show only these actors and properties, such as door,position.x or '*.alpha'
    #[arg(long, value_name = "NAME,NAME,...", value_delimiter = ',')]
    rows: Vec<String>,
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
        let recording = effects::record(&plan, &Sampling::Ticks(fps), Recorder::default())?;
        let title = match &self.scenario.anim {
            Some(anim) => format!("{}: {}", self.scenario.title(), anim.title()),
            None => self.scenario.title(),
        };
        let mut chart = Chart::whole(&recording);
        let panels = panels::arrange(&mut chart, &self.rows).map_err(Failure::Call)?;
        if chart.left_out > 0 {
            note(format_args!("{} not shown; --rows chooses", counted(chart.left_out, "more row")));
        }
        let svg = drawing::draw(&chart, &panels, &title, self.theme.into());
        files::write_atomically(&self.output, svg.as_bytes())
    }
}
