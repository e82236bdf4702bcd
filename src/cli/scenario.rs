//! The flags that say what to simulate.

use std::path::{Path, PathBuf};

use animscript::studio::notation::{parse_call, parse_save, parse_set, parse_signal, parse_time};
use animscript::studio::scenario::{Call, Scenario};
use animscript::studio::simulation::{Action, Plan, Save, TimedAction};
use animscript::{Script, Time};
use clap::Args;

use super::failure::Outcome;
use super::terminal::note;
use super::{files, project, source};

#[derive(Args)]
pub struct ScenarioFlags {
    /// The script; - is standard input
    #[arg(required_unless_present = "resume")]
    pub file: Option<PathBuf>,
    /// The anim to run, with any arguments in brackets [default: the top-level statements, or the only anim]
    #[arg(long, value_name = "NAME", value_parser = parse_call)]
    pub anim: Option<Call>,
    /// Stop at this time
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    pub until: Option<Time>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Send a signal at a time, with any arguments in brackets
    #[arg(long, value_name = "T:[ACTOR.]NAME", value_parser = parse_signal, allow_hyphen_values = true)]
    signal: Vec<TimedAction>,
    /// Write a property at a time
    #[arg(long, value_name = "T:[ACTOR.]PROP=VALUE", value_parser = parse_set, allow_hyphen_values = true)]
    set: Vec<TimedAction>,
    /// Write the whole state to a file at a time
    #[arg(long, value_name = "T:FILE", value_parser = parse_save, allow_hyphen_values = true)]
    save: Vec<TimedAction>,
    /// Go on from a file that --save wrote, in place of a script
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "anim", "seed"])]
    pub resume: Option<PathBuf>,
}

impl ScenarioFlags {
    /// Compiles the script and shows its warnings. A run that goes on from a save has none.
    pub fn script(&self) -> Outcome<Option<Script>> {
        self.file.as_deref().map(source::script).transpose()
    }

    /// The name of the script or the save, without its folder.
    pub fn title(&self) -> String {
        let path = self.file.as_ref().or(self.resume.as_ref());
        files::name_of(path.and_then(|path| path.file_name()).unwrap_or_default().as_ref())
    }

    /// What the flags ask for, with the save to resume from read.
    pub fn read(&self) -> Outcome<Scenario> {
        let save = |path: &Path| -> Outcome<Save> {
            let (name, bytes) = (files::name_of(path), files::read(path)?);
            Ok(Save { name, bytes, compiler: project::compiler(path)? })
        };
        Ok(Scenario {
            anim: self.anim.clone(),
            seed: self.seed,
            resume: self.resume.as_deref().map(save).transpose()?,
            actions: [&self.set[..], &self.signal, &self.save].concat(),
            until: self.until,
        })
    }

    /// Plans a run that lasts at least until each of `times`, and shows the plan's warning.
    pub fn plan(&self, script: Option<&Script>, times: &[Time]) -> Outcome<Plan> {
        let mut scenario = self.read()?;
        scenario
            .actions
            .extend(times.iter().map(|&time| TimedAction { time, action: Action::KeepRunning }));
        let plan = scenario.plan(script)?;
        plan.warning().into_iter().for_each(note);
        Ok(plan)
    }
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    const MAX_FPS: f64 = 1e6;
    let fps = text.parse().ok().filter(|&fps| fps > 0.0 && fps <= MAX_FPS);
    fps.ok_or_else(|| format!("expected a number above 0 and up to {MAX_FPS}"))
}
