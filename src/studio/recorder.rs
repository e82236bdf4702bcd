//! The observer that makes a recording.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use animscript::{Actor, Diagnostic, ShownClip, Time};

use super::error::{Error, Result};
use super::recording::{
    Clip, Layer, MAX_ACTORS, MAX_PROPERTIES, Mark, MarkKind, Member, Pose, RecordedFrame, Recording,
};
use super::simulation::{Observer, Plan, Reading, Record, Sampling, Simulation, simulate};
use super::text::{clipped, rounded};
use super::wording::{manner, narrate};

const MAX_MARKS: usize = 5_000;
const MAX_WINDOW_EDGES: usize = 10_000;
const MAX_MARK_WIDTH: usize = 120;
const MAX_DIAGNOSTICS: usize = 20;
/// Of one frame. Those that come first in the source are kept.
const MAX_STATEMENTS: usize = 500;
/// Of the properties' texts in all frames. One counts again only when it has changed.
const MAX_TEXT_MEBIBYTES: usize = 64;
/// A longer name of a clip or a bone, which only quotes allow, counts as a text of each frame.
const MAX_NAME_BYTES: usize = 256;

#[derive(Default)]
pub struct Recorder {
    recording: Recording,
    /// When each clip or blend last started, by its actor, track and name.
    starts: BTreeMap<(String, u32, String), Time>,
    window_edges: usize,
    text_bytes: usize,
    keeps_statements: bool,
}

impl Recorder {
    /// For a page, which lights the running statements. Finding them takes a look at every chain.
    pub fn with_statements() -> Self {
        Self { keeps_statements: true, ..Self::default() }
    }

    /// Records a run and does nothing else. The script's errors are left in the recording.
    pub fn record(mut self, plan: &Plan, sampling: &Sampling) -> Result<Recording> {
        simulate(plan, sampling, &mut self).map(|_| self.recording)
    }

    pub fn into_recording(self) -> Recording {
        self.recording
    }

    fn add_frame(&mut self, time: Time, simulation: &Simulation) -> Result {
        let excess = |(actor, _)| simulation.property_count(actor).saturating_sub(MAX_PROPERTIES);
        self.recording.properties_left_out = simulation.actors().take(MAX_ACTORS).map(excess).sum();
        self.recording.actors_left_out = simulation.actors().len().saturating_sub(MAX_ACTORS);
        let mut frame = RecordedFrame { time, poses: Vec::new(), statements: Vec::new() };
        for (index, (actor, name)) in simulation.actors().take(MAX_ACTORS).enumerate() {
            let cast = &mut self.recording.cast;
            if cast.len() == index {
                let parent = simulation.parent_of(actor).filter(|&parent| parent < MAX_ACTORS);
                cast.push(Member { name: name.to_owned(), parent, properties: Vec::new() });
            }
            let values = || simulation.values_of(actor).take(MAX_PROPERTIES);
            let new = values().skip(cast[index].properties.len());
            cast[index].properties.extend(new.map(|(name, _)| name.to_owned()));

            let values = values().map(|(_, reading)| reading.clone()).collect();
            let layers = shown_clips(simulation, actor)?.map(layer).collect();
            frame.poses.push(Pose {
                values,
                clips: self.leading_clips(simulation, actor)?,
                layers,
            });
        }
        if self.keeps_statements {
            frame.statements = self.running_statements(simulation)?;
        }
        self.text_bytes += new_text_bytes(&frame, self.recording.frames.last());
        self.recording.frames.push(frame);
        if self.text_bytes > MAX_TEXT_MEBIBYTES << 20 {
            return Err(Error(format!(
                "by {} s, the run's texts are more than the {MAX_TEXT_MEBIBYTES} MiB that can be \
                 recorded; shorten them or the run",
                rounded(time.as_secs())
            )));
        }
        Ok(())
    }

    fn running_statements(
        &mut self,
        simulation: &Simulation,
    ) -> Result<Vec<(usize, Range<usize>)>> {
        let (sources, mut statements) = (&mut self.recording.sources, Vec::new());
        for (actor, _) in simulation.actors().take(MAX_ACTORS) {
            for playback in simulation.runtime.playbacks(actor)? {
                for statement in simulation.runtime.running_statements(playback)? {
                    let source = sources.get_index_of(statement.file).unwrap_or_else(|| {
                        sources.insert_full(statement.file.into(), statement.source.into()).0
                    });
                    statements.push((source, statement.span));
                }
            }
        }
        statements.sort_by_key(|(source, span)| (*source, span.start, span.end));
        statements.dedup();
        statements.truncate(MAX_STATEMENTS);
        statements.shrink_to_fit();
        Ok(statements)
    }

    fn leading_clips(&self, simulation: &Simulation, actor: Actor) -> Result<Vec<Clip>> {
        let shown: Vec<_> = shown_clips(simulation, actor)?.collect();
        let tracks = shown.chunk_by(|one, other| one.0.track == other.0.track);
        let leaders = tracks
            .filter_map(|clips| clips.iter().max_by(|a, b| a.0.weight.total_cmp(&b.0.weight)));
        let clip = |(clip, blend): &(ShownClip, Option<&str>)| {
            let played = blend.unwrap_or(clip.name);
            let key = (simulation.name_of(actor).to_owned(), clip.track, played.to_owned());
            Clip {
                track: clip.track,
                name: clip.name.to_owned(),
                title: format!("{played}{}", manner(clip)),
                began: self.starts.get(&key).copied().unwrap_or_default(),
                progress: progress(clip),
                sprite_frame: clip.frame,
            }
        };
        Ok(leaders.map(clip).collect())
    }

    fn add_mark(&mut self, time: Time, kind: MarkKind, record: &Record, simulation: &Simulation) {
        if self.recording.marks.len() < MAX_MARKS
            && let Some((verb, detail)) = narrate(record, simulation)
        {
            let text = match record {
                Record::Emit { .. } | Record::Print(_) | Record::Signal(..) | Record::Set(..) => {
                    detail
                }
                // A page or a picture may be sent on, and must not tell of the author's folders.
                Record::Save(path) => {
                    format!("{verb} {}", path.rsplit(['/', '\\']).next().unwrap_or_default())
                }
                _ => format!("{verb} {detail}"),
            };
            self.recording.marks.push(Mark { time, kind, text: clipped(&text, MAX_MARK_WIDTH) });
        }
    }

    /// With too many, all windows are left to the frames, as other properties are.
    fn add_window_edge(&mut self, path: String, time: Time, is_open: bool) {
        self.window_edges += 1;
        if self.window_edges > MAX_WINDOW_EDGES {
            return self.recording.windows.clear();
        }
        self.recording.windows.entry(path).or_default().push((time, is_open));
    }

    fn add_diagnostic(&mut self, new: &Diagnostic) {
        let known = &mut self.recording.diagnostics;
        let is_alike = |old: &Diagnostic| (old.file(), old.span()) == (new.file(), new.span());
        let is_known = known.iter().any(|old| is_alike(old) && old.code() == new.code());
        let alike_in_severity = known.iter().filter(|old| old.is_error() == new.is_error());
        if !is_known && alike_in_severity.count() < MAX_DIAGNOSTICS {
            known.push(new.clone());
        }
    }
}

/// The size of the texts that a frame does not share with the one before it.
fn new_text_bytes(frame: &RecordedFrame, before: Option<&RecordedFrame>) -> usize {
    let mut bytes = 0;
    for (member, pose) in frame.poses.iter().enumerate() {
        let earlier = before.map_or(&[][..], |before| &before.poses[member].values);
        for (property, value) in pose.values.iter().enumerate() {
            bytes += match (value, earlier.get(property)) {
                (Reading::Text(text), Some(Reading::Text(old))) if Arc::ptr_eq(text, old) => 0,
                (Reading::Text(text), _) => text.len(),
                _ => 0,
            };
        }
        for Layer { clip, blend, mask, .. } in &pose.layers {
            let lengths = blend.iter().chain(mask).chain([clip]).map(String::len);
            bytes += lengths.filter(|&length| length > MAX_NAME_BYTES).sum::<usize>();
        }
    }
    bytes
}

/// Each with the blend that it is a member of.
fn shown_clips(
    simulation: &Simulation,
    actor: Actor,
) -> Result<impl Iterator<Item = (ShownClip<'_>, Option<&str>)>> {
    Ok(simulation.runtime.clips(actor)?.zip(simulation.runtime.blends_of_clips(actor)?))
}

fn layer((clip, blend): (ShownClip, Option<&str>)) -> Layer {
    Layer {
        track: clip.track,
        clip: clip.name.to_owned(),
        blend: blend.map(str::to_owned),
        progress: progress(&clip),
        weight: clip.weight,
        mask: clip.mask.map(str::to_owned),
        additive: clip.additive,
    }
}

fn progress(clip: &ShownClip) -> f64 {
    if clip.length == Time::ZERO { 1.0 } else { clip.time.as_secs() / clip.length.as_secs() }
}

impl Observer for Recorder {
    type Error = Error;

    fn observe(&mut self, time: Time, record: &Record, simulation: &Simulation) -> Result {
        match record {
            Record::Sample => self.add_frame(time, simulation)?,
            Record::Clip { actor, track, name } => {
                self.starts.insert(((*actor).to_owned(), *track, (*name).to_owned()), time);
            }
            Record::Window { actor, name, is_open } => {
                self.add_window_edge(format!("{actor}.{name}"), time, *is_open);
            }
            Record::Emit { .. } | Record::Print(_) => {
                self.add_mark(time, MarkKind::Event, record, simulation);
            }
            Record::Signal(..) | Record::Set(..) | Record::Save(_) => {
                self.add_mark(time, MarkKind::Input, record, simulation);
            }
            Record::Diagnostic(diagnostic) => {
                self.add_diagnostic(diagnostic);
                self.add_mark(time, MarkKind::Error, record, simulation);
            }
            Record::Dropped(_) | Record::End(_) | Record::Unfinished => {}
        }
        Ok(())
    }
}
