//! Reports as text. What comes from a script is made safe for a terminal.

use std::fmt::{self, Display, Formatter};

use super::report::{
    ActorReport, ChannelReport, Choice, Owner, Place, PlaybackReport, Reading, TrackReport,
    Verdict, Wait,
};
use crate::diagnostic::{listed, printable};
use crate::time::Time;
use crate::value::Value;

/// Deeper chains are indented no further.
const DEEPEST: usize = 32;

impl Display for ActorReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Value::Actor(self.actor))?;
        write_pace(f, self.is_frozen.then_some("frozen"), self.speed)?;
        if self.playbacks.is_empty() && self.tracks.is_empty() && self.channels.is_empty() {
            return f.write_str(": nothing is happening");
        }
        for playback in &self.playbacks {
            write!(f, "\n{playback}")?;
        }
        for track in &self.tracks {
            write!(f, "\n{track}")?;
        }
        self.channels.iter().try_for_each(|channel| write!(f, "\n{channel}"))
    }
}

impl Display for PlaybackReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (anim, actor) = (printable(&self.anim), Value::Actor(self.actor));
        write!(f, "playback {:?} of `{anim}` on {actor}", self.playback.0)?;
        write_pace(f, self.is_paused.then_some("paused"), self.speed)?;
        for chain in &self.chains {
            let indent = "  ".repeat(1 + chain.depth.min(DEEPEST));
            write!(f, "\n{indent}{}", chain.place)?;
            if chain.actor != self.actor {
                write!(f, " on {}", Value::Actor(chain.actor))?;
            }
            write!(f, " {}", chain.wait)?;
            chain.arms.iter().try_for_each(|arm| write!(f, "\n{indent}{arm}"))?;
        }
        Ok(())
    }
}

impl Display for TrackReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let clips =
            self.clips.iter().map(|clip| format!("{} ×{:.2}", printable(&clip.name), clip.weight));
        let clips = clips.reduce(|all, clip| format!("{all}, {clip}"));
        write!(f, "track {} shows {}", self.track, clips.as_deref().unwrap_or("nothing"))?;
        if let Some(blend) = &self.blend {
            write!(f, "\n  blended as `{}`", printable(&blend.name))?;
            write_readings(f, blend.input.as_slice())?;
        }
        if let Some(owner) = &self.owner {
            write!(f, "\n  played by {owner}")?;
        }
        if self.is_held {
            f.write_str("\n  held until a `release`")?;
        }
        self.rules.iter().try_for_each(|rule| write!(f, "\n  {rule}"))
    }
}

impl Display for ChannelReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verb = if self.is_offset { "offset" } else { "owned" };
        write!(f, "{} = {}, {verb} by {}", printable(&self.name), shown(&self.value), self.owner)
    }
}

impl Display for Owner {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} in playback {:?}", self.place, self.playback.0)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, text, span: _ } = self;
        write!(f, "{}:{line}:{column} `{}`", printable(file), printable(text))
    }
}

/// Goes on from the chain's statement, as in "waits for the signal `hit`".
impl Display for Wait {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tick => f.write_str("is ready to go on"),
            Self::Time { left } => write!(f, "waits another {}", seconds(*left)),
            Self::Motion { left: Some(left) } => write!(f, "runs another {}", seconds(*left)),
            Self::Motion { left: None } => f.write_str("runs with no end in sight"),
            Self::TakenOver { left } => {
                write!(f, "was taken over, and waits another {}", seconds(*left))
            }
            Self::Thaw { left } => write!(f, "thaws in {} of real time", seconds(*left)),
            Self::Signal { names, timeout } => {
                let noun = if names.len() == 1 { "signal" } else { "signals" };
                let names = printable(&listed(names.iter().map(String::as_str)));
                write!(f, "waits for the {noun} {names}")?;
                timeout
                    .iter()
                    .try_for_each(|&left| write!(f, ", another {} at most", seconds(left)))
            }
            Self::Condition { readings } => {
                f.write_str("waits for its condition")?;
                write_readings(f, readings)
            }
            Self::Forever => f.write_str("waits for ever"),
            Self::Chains => f.write_str("waits for what it has started"),
            Self::States => f.write_str("goes on until a `final` arm ends"),
            Self::Timeline => f.write_str("waits for a timeline's playhead"),
            Self::Track => f.write_str("waits for its turn on a track"),
        }
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bullet = if self.verdict == Verdict::Holds { '>' } else { '-' };
        write!(f, "{bullet} `{}` {}", printable(&self.place.text), self.verdict)?;
        write_readings(f, &self.readings)
    }
}

/// Goes on from the arm or the rule, as in "is false".
impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Holds => "holds",
            Self::False => "is false",
            Self::Faulty => "cannot be worked out",
            Self::Behind => "gives way to one that is true",
            Self::Next => "will hold at the next check",
            Self::Refused => "cannot break in on the active arm",
            Self::Listening => "waits for its signal",
            Self::Covered => "is covered by a played clip",
        })
    }
}

impl Display for Reading {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", printable(&self.name), shown(&self.value))
    }
}

fn write_pace(f: &mut Formatter<'_>, halt: Option<&str>, speed: f64) -> fmt::Result {
    halt.iter().try_for_each(|halt| write!(f, ", {halt}"))?;
    // A speed is kept in fixed point, which blurs its last digits.
    if speed == 1.0 { Ok(()) } else { write!(f, ", at speed {}", speed as f32) }
}

fn write_readings(f: &mut Formatter<'_>, readings: &[Reading]) -> fmt::Result {
    for (index, reading) in readings.iter().enumerate() {
        write!(f, "{} {reading}", if index == 0 { ", with" } else { "," })?;
    }
    Ok(())
}

fn shown(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("\"{}\"", printable(text)),
        other => printable(&other.to_string()),
    }
}

fn seconds(time: Time) -> String {
    format!("{} s", libm::ceil(time.as_secs() * 1e3 - 1e-3) / 1e3 + 0.0)
}
