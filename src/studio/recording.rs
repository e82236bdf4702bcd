//! A whole run kept in memory, for the views that must see all of it before they draw any.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::ops::Range;

use animscript::{Diagnostic, Time};
use indexmap::IndexMap;

use super::simulation::Reading;
use super::text::counted;

/// How many actors are recorded, and how many properties of each.
pub(super) const MAX_ACTORS: usize = 256;
pub(super) const MAX_PROPERTIES: usize = 64;

#[derive(Default)]
pub struct Recording {
    pub cast: Vec<Member>,
    /// How many more actors there are, and how many more properties those in the cast have.
    pub actors_left_out: usize,
    pub properties_left_out: usize,
    pub frames: Vec<RecordedFrame>,
    pub marks: Vec<Mark>,
    /// By `ACTOR.NAME`, when each window opened (true) and closed. It is empty if they are too many.
    pub windows: BTreeMap<String, Vec<(Time, bool)>>,
    /// The text of each file in which a statement ran, by its name.
    pub sources: IndexMap<String, String>,
    /// Errors and warnings, one for each place in the source.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Member {
    pub name: String,
    /// The index in the cast of the actor that this one's values are relative to.
    pub parent: Option<usize>,
    pub properties: Vec<String>,
}

pub struct RecordedFrame {
    pub time: Time,
    /// One for each member of the cast.
    pub poses: Vec<Pose>,
    /// The running statements, if the recorder keeps them: an index into the sources and a range of
    /// bytes for each.
    pub statements: Vec<(usize, Range<usize>)>,
}

pub struct Pose {
    /// In the order of the member's properties, of which the last may not exist yet.
    pub values: Vec<Reading>,
    /// The clip with the most weight on each track.
    pub clips: Vec<Clip>,
    /// All the clips that show, by track.
    pub layers: Vec<Layer>,
}

/// A clip's part in a pose.
#[derive(Default)]
pub struct Layer {
    pub track: u32,
    pub clip: String,
    /// The blend that it shows as a member of.
    pub blend: Option<String>,
    /// From 0 to 1.
    pub progress: f64,
    pub weight: f32,
    pub mask: Option<String>,
    pub additive: bool,
}

pub struct Clip {
    pub track: u32,
    pub name: String,
    /// Its blend's name or its own, with any mask and whether it is additive.
    pub title: String,
    /// Tells one play of a clip from the next.
    pub began: Time,
    /// From 0 to 1.
    pub progress: f64,
    pub sprite_frame: Option<u32>,
}

/// Something that happened at an instant.
pub struct Mark {
    pub time: Time,
    pub kind: MarkKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// From the script.
    Event,
    /// From the user.
    Input,
    Error,
}

impl Recording {
    /// Tells of the actors and properties that were left out.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let (actors, properties) = (self.actors_left_out, self.properties_left_out);
        let of_actors =
            (actors > 0).then(|| format!("{} not shown", counted(actors, "more actor")));
        let of_properties = (properties > 0).then(|| {
            format!(
                "an actor shows its first {MAX_PROPERTIES} properties; {properties} more not shown"
            )
        });
        of_actors.into_iter().chain(of_properties)
    }

    /// The times of the first frame and the last, in seconds.
    pub fn span(&self) -> [f64; 2] {
        [self.frames.first(), self.frames.last()]
            .map(|frame| frame.map_or(0.0, |frame| frame.time.as_secs()))
    }

    /// The index of the last frame that is not later than `time`.
    pub fn frame_at(&self, time: Time) -> usize {
        self.frames.partition_point(|frame| frame.time <= time).saturating_sub(1)
    }

    /// A member, its parent, and so on outwards. A game's bindings may close a circle, which is cut.
    pub fn lineage(&self, member: usize) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let outwards = successors(Some(member), |&child| self.cast[child].parent);
        outwards.take_while(|&member| seen.insert(member)).collect()
    }

    /// One member's pose in each frame.
    pub fn poses(&self, member: usize) -> impl Iterator<Item = &Pose> + Clone {
        self.frames.iter().map(move |frame| &frame.poses[member])
    }

    /// One property's value in each frame.
    pub fn history(
        &self,
        member: usize,
        property: usize,
    ) -> impl Iterator<Item = Option<&Reading>> + Clone {
        self.poses(member).map(move |pose| pose.values.get(property))
    }
}
