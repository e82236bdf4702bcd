//! The flags that say what to simulate.

use std::path::PathBuf;

use animscript::{Script, Time, Value};
use clap::Args;

use super::failure::{Failure, Outcome};
use super::simulation::{Action, Cue, Origin, Plan};
use super::{files, project, source};

#[derive(Args, Clone)]
pub struct Scenario {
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
    pub signal: Vec<Cue>,
    /// Write a property at a time
    #[arg(long, value_name = "T:[ACTOR.]PROP=VALUE", value_parser = parse_set, allow_hyphen_values = true)]
    pub set: Vec<Cue>,
    /// Write the whole state to a file at a time
    #[arg(long, value_name = "T:FILE", value_parser = parse_save, allow_hyphen_values = true)]
    pub save: Vec<Cue>,
    /// Go on from a file that --save wrote, in place of a script
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "anim", "seed"])]
    pub resume: Option<PathBuf>,
}

/// An anim or a signal by name, with its arguments.
#[derive(Clone)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Value>,
}

impl Scenario {
    /// Compiles the script and shows its warnings. A run that goes on from a save has none.
    pub fn script(&self) -> Outcome<Option<Script>> {
        self.file.as_deref().map(source::script).transpose()
    }

    /// The name of the script or the save, without its folder.
    pub fn title(&self) -> String {
        let path = self.file.as_ref().or(self.resume.as_ref());
        files::name_of(path.and_then(|path| path.file_name()).unwrap_or_default().as_ref())
    }

    pub fn anim_name(&self) -> Option<&str> {
        self.anim.as_ref().map(|call| call.name.as_str())
    }

    /// The run will last at least until each of `looks`.
    pub fn plan(&self, script: Option<&Script>, looks: &[Time]) -> Outcome<Plan> {
        let origin = match (&self.resume, script) {
            (Some(path), _) => Origin::Save {
                name: files::name_of(path),
                bytes: files::read(path)?,
                compiler: project::compiler(path)?,
            },
            (None, Some(script)) => Origin::Anim {
                anim: source::anim(script, self.anim_name())?,
                arguments: self.anim.iter().flat_map(|call| call.arguments.clone()).collect(),
                seed: self.seed,
            },
            (None, None) => return Err(Failure::Call("there is no script to run".to_owned())),
        };
        let looks: Vec<_> = looks.iter().map(|&time| Cue { time, action: Action::Look }).collect();
        // At one time they act in this order, so a signal's handler sees the values set with it.
        Plan::new(origin, [&self.set[..], &self.signal, &self.save, &looks].concat(), self.until)
    }
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    const MAX_FPS: f64 = 1e6;
    let fps = text.parse().ok().filter(|&fps| fps > 0.0 && fps <= MAX_FPS);
    fps.ok_or_else(|| format!("expected a number above 0 and up to {MAX_FPS}"))
}

/// `name`, or `name(1, "two")`.
pub fn parse_call(text: &str) -> Result<Call, String> {
    let (name, rest) = text.trim().split_once('(').unwrap_or((text, ")"));
    let list = rest.strip_suffix(')').ok_or("expected `)` after the arguments")?;
    match format!("[{list}]").parse::<Value>().map_err(|error| error.message().to_owned())? {
        Value::List(items) => Ok(Call { name: name.trim().to_owned(), arguments: items.to_vec() }),
        _ => Err("expected arguments with commas between them".to_owned()),
    }
}

/// Seconds, with the units that a script allows.
pub fn parse_time(text: &str) -> Result<Time, String> {
    let text = text.trim();
    let seconds = match text.strip_suffix("ms") {
        Some(milliseconds) => milliseconds.parse().map(|milliseconds: f64| milliseconds / 1000.0),
        None => text.strip_suffix('s').unwrap_or(text).parse(),
    };
    match seconds {
        Ok(seconds) if seconds < 0.0 => Err("a time cannot be negative".to_owned()),
        Ok(seconds) if !seconds.is_nan() => Time::from_secs(seconds)
            .ok_or_else(|| "the clock ends after about 200 years".to_owned()),
        _ => Err("expected a time in seconds, such as 1.5 or 250ms".to_owned()),
    }
}

pub fn parse_signal(text: &str) -> Result<Cue, String> {
    parse_cue(text, "1.5:click", |call| {
        parse_call(call).map(|call| Action::Signal(call.name, call.arguments))
    })
}

pub fn parse_set(text: &str) -> Result<Cue, String> {
    parse_cue(text, "1.5:hp=3", |assignment| {
        let (name, value) =
            assignment.split_once('=').ok_or("expected `=` and a value, as in 1.5:hp=3")?;
        let value = value.parse::<Value>().map_err(|error| error.message().to_owned())?;
        Ok(Action::Set(name.trim().to_owned(), value))
    })
}

fn parse_save(text: &str) -> Result<Cue, String> {
    parse_cue(text, "1.5:game.save", |path| Ok(Action::Save(path.into())))
}

fn parse_cue(
    text: &str,
    example: &str,
    action: impl FnOnce(&str) -> Result<Action, String>,
) -> Result<Cue, String> {
    let parts = text.split_once(':').filter(|(_, rest)| !rest.trim().is_empty());
    let (time, rest) =
        parts.ok_or_else(|| format!("expected a time, a colon and more, as in {example}"))?;
    Ok(Cue { time: parse_time(time)?, action: action(rest)? })
}
