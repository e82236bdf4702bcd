//! What `inspect` says of a simulation, as lines that call the actors by their names.

use animscript::Actor;
use animscript::inspect::{
    ActorReport, ChainReport, Choice, ClipReport, Place, PlaybackReport, Reading, TrackReport,
    Verdict, Wait,
};
use serde::Serialize;

use super::simulation::Simulation;
use super::text::{clipped, printable, rounded};
use super::wording::literal;

const MAX_TEXT_WIDTH: usize = 200;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub depth: usize,
    /// A statement, an arm, a rule or a name.
    pub subject: String,
    /// What is said of that.
    pub remark: String,
    /// `FILE:LINE:COLUMN`.
    pub place: Option<String>,
    /// Whether it is an arm or a rule that does not hold.
    pub is_idle: bool,
}

/// For each actor to which anything is happening: its name, its playbacks' chains, its tracks, and
/// the owners of its channels.
pub fn lines(simulation: &Simulation) -> impl Iterator<Item = Line> {
    let reports = simulation.actors().filter_map(|(it, _)| simulation.runtime.inspect(it).ok());
    reports.flat_map(|report| Writer(simulation).actor(&report))
}

/// The chains that only something from outside can move on, each with the arm that holds if it is
/// a `states`. A `wait forever` expects nothing.
pub fn open_waits(simulation: &Simulation) -> impl Iterator<Item = Line> {
    let (runtime, writer) = (&simulation.runtime, Writer(simulation));
    let playbacks = simulation.actors().filter_map(|(it, _)| runtime.playbacks(it).ok()).flatten();
    let reports = playbacks.filter_map(|playback| runtime.inspect_playback(playback).ok());
    let chains = reports.flat_map(|report| report.chains);
    chains.filter(|it| it.wait.may_never_end() && it.wait != Wait::Forever).map(move |chain| {
        let mut line = writer.chain(&chain, simulation.self_actor);
        if let Some(arm) = chain.arms.iter().find(|arm| arm.verdict == Verdict::Holds) {
            line.remark += &format!(", and is in `{}`", printable(&arm.place.text));
        }
        line
    })
}

#[derive(Clone, Copy)]
struct Writer<'a>(&'a Simulation);

impl Writer<'_> {
    fn actor(self, report: &ActorReport) -> Vec<Line> {
        let remark = if report.is_frozen { "is frozen" } else { "" };
        let mut lines = vec![line(0, self.0.name_of(report.actor), remark, None)];
        for playback in report.playbacks.iter().filter(|it| it.actor == report.actor) {
            self.playback(playback, &mut lines);
        }
        report.tracks.iter().for_each(|track| self.track(track, &mut lines));
        for channel in &report.channels {
            let subject = format!("{} = {}", channel.name, literal(&channel.value, self.0));
            let verb = if channel.is_offset { "offset" } else { "owned" };
            let remark = format!("is {verb} by `{}`", channel.owner.place.text);
            lines.push(line(1, &subject, &remark, Some(&channel.owner.place)));
        }
        if lines.len() > 1 || report.is_frozen { lines } else { Vec::new() }
    }

    fn playback(self, report: &PlaybackReport, lines: &mut Vec<Line>) {
        let remark = if report.is_paused { "is paused" } else { "is playing" };
        lines.push(line(1, &report.anim, remark, None));
        for chain in &report.chains {
            let depth = 2 + chain.depth;
            lines.push(Line { depth, ..self.chain(chain, report.actor) });
            lines.extend(chain.arms.iter().map(|arm| self.choice(depth + 1, arm)));
        }
    }

    fn chain(self, chain: &ChainReport, usual_actor: Actor) -> Line {
        let wait = match &chain.wait {
            Wait::Condition { readings, .. } => {
                format!("waits for its condition{}", self.readings(readings))
            }
            wait => wait.to_string(),
        };
        let remark = match chain.actor == usual_actor {
            true => wait,
            false => format!("on {} {wait}", self.0.name_of(chain.actor)),
        };
        line(0, &chain.place.text, &remark, Some(&chain.place))
    }

    fn track(self, report: &TrackReport, lines: &mut Vec<Line>) {
        let clip = |it: &ClipReport| format!("{} ×{}", it.name, rounded(it.weight.into()));
        let clips = report.clips.iter().map(clip).reduce(|all, clip| format!("{all}, {clip}"));
        let remark = format!("shows {}", clips.as_deref().unwrap_or("nothing"));
        lines.push(line(1, &format!("track {}", report.track), &remark, None));
        if let Some(blend) = &report.blend {
            let remark = format!("is blended{}", self.readings(blend.input.as_slice()));
            lines.push(line(2, &blend.name, &remark, None));
        }
        if let Some(owner) = &report.owner {
            lines.push(line(2, &owner.place.text, "has the track", Some(&owner.place)));
        }
        if report.is_held {
            lines.push(line(2, "hold", "keeps the track until a `release`", None));
        }
        lines.extend(report.rules.iter().map(|rule| self.choice(2, rule)));
    }

    fn choice(self, depth: usize, choice: &Choice) -> Line {
        let remark = format!("{}{}", choice.verdict, self.readings(&choice.readings));
        let is_idle = choice.verdict != Verdict::Holds;
        Line { is_idle, ..line(depth, &choice.place.text, &remark, Some(&choice.place)) }
    }

    fn readings(self, readings: &[Reading]) -> String {
        let each =
            readings.iter().map(|it| format!("{} = {}", it.name, literal(&it.value, self.0)));
        let all = each.reduce(|all, reading| format!("{all}, {reading}"));
        all.map(|all| format!(", with {all}")).unwrap_or_default()
    }
}

fn line(depth: usize, subject: &str, remark: &str, place: Option<&Place>) -> Line {
    Line {
        depth,
        subject: clipped(subject, MAX_TEXT_WIDTH),
        remark: clipped(remark, MAX_TEXT_WIDTH),
        place: place.map(|it| format!("{}:{}:{}", printable(&it.file), it.line, it.column)),
        is_idle: false,
    }
}
