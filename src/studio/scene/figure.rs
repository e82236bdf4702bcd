//! The actors that have something to show, and where each one stands.

use super::body::{Body, SIDE};
use super::placement::{self, Placement};
use super::shape::{Item, Transform};
use crate::studio::chart::scale::range;
use crate::studio::recording::Recording;
use crate::studio::sheets::Sheets;
use crate::studio::simulation::group_of;
use crate::studio::theme::{Ink, Rgb};

pub struct Figure {
    /// The actor's index in the cast.
    pub member: usize,
    pub name: String,
    /// The actor's own colour if that never changes, or else one that tells the actors apart.
    pub hue: Ink,
    pub body: Body,
    /// One for each frame.
    pub placements: Vec<Placement>,
    /// The most tracks on which the actor shows clips at once.
    pub tracks: usize,
    /// How much larger than its usual size the body is drawn.
    pub unit: f64,
    spins: bool,
    /// The members with a body that the actor is inside, from the outermost, and then its own.
    path: Vec<usize>,
    /// Where positions count from. That is a place in a row if the outermost actor has none.
    origin: [f64; 2],
}

/// The figures, from back to front. With `needs_one`, `self` stands in if there are none.
pub fn cast(recording: &Recording, sheets: &Sheets, needs_one: bool) -> Vec<Figure> {
    let members = 0..recording.cast.len();
    let mut shown: Vec<_> = members.clone().filter(|&it| has_body(recording, sheets, it)).collect();
    if shown.is_empty() && needs_one {
        shown.extend(members.take(1));
    }
    let figures = shown.iter().enumerate();
    let mut figures: Vec<_> =
        figures.map(|(hue, &member)| Figure::new(recording, sheets, member, &shown, hue)).collect();
    match_plates(&mut figures);
    size_to_the_motion(&mut figures);
    // Each child comes straight after its parent, and so is drawn over it.
    figures.sort_by(|one, other| one.path.cmp(&other.path));
    place_the_unplaced(&mut figures);
    // `self` is what the script is about, so nothing else hides it.
    figures.sort_by_key(|figure| figure.outermost() == 0);
    figures
}

fn has_body(recording: &Recording, sheets: &Sheets, index: usize) -> bool {
    let member = &recording.cast[index];
    let values = recording.frames.last().map_or(&[][..], |frame| &frame.poses[index].values);
    let is_usual =
        |(name, value): (&String, _)| (0..3).any(|it| placement::is_shown(name, value, it));
    member.properties.iter().zip(values).any(is_usual)
        || sheets.first_of(&member.name).is_some()
        || recording.poses(index).any(|pose| !pose.clips.is_empty())
}

/// The buttons of a group are all as wide as the widest.
fn match_plates(figures: &mut [Figure]) {
    for group in figures.chunk_by_mut(|one, other| group_of(&one.name) == group_of(&other.name)) {
        let mut widths: Vec<_> = (group.iter_mut())
            .filter_map(|figure| match &mut figure.body {
                Body::Plate { width } => Some(width),
                _ => None,
            })
            .collect();
        let widest = widths.iter().fold(0.0, |widest: f64, width| widest.max(**width));
        widths.iter_mut().for_each(|width| **width = widest);
    }
}

/// Positions may be in metres or across a whole level, and both the motion and the bodies must
/// show. A sprite's size is real, so it never shrinks.
fn size_to_the_motion(figures: &mut [Figure]) {
    let positions = || figures.iter().flat_map(|it| &it.placements).filter_map(|it| it.position);
    let extents = [0, 1].map(|axis| range(positions().map(|position| position[axis])));
    let extent = extents.into_iter().flatten().map(|[low, high]| high - low).fold(0.0, f64::max);
    let unit = if extent > 0.0 { SIDE.clamp(extent / 24.0, extent / 2.0) / SIDE } else { 1.0 };
    for figure in figures {
        figure.unit = if matches!(figure.body, Body::Sprite(_)) { unit.max(1.0) } else { unit };
    }
}

/// Figures without a position stand in rows, below the others, and take their children along.
fn place_the_unplaced(figures: &mut [Figure]) {
    let families = figures.chunk_by_mut(|one, other| one.outermost() == other.outermost());
    let (placed, unplaced): (Vec<_>, Vec<_>) =
        families.partition(|family| family[0].placements.iter().any(|it| it.position.is_some()));
    let corners = corners_of(&placed);
    let [across, down] =
        [0, 1].map(|axis| range(corners.iter().map(|it| it[axis])).unwrap_or_default());
    let reaches = corners_of(&unplaced);
    let [width, height] =
        [0, 1].map(|axis| reaches.iter().map(|it| it[axis].abs()).fold(0.0, f64::max));
    let has_captions = unplaced.iter().flat_map(|family| &**family).any(|figure| figure.tracks > 0);
    let gap = height * if has_captions { 3.0 } else { 1.5 };
    let columns = unplaced.len().min((3 * unplaced.len()).isqrt().max(5));
    let top = if placed.is_empty() { 0.0 } else { down[1] + gap + height };
    for (index, family) in unplaced.into_iter().enumerate() {
        let column = (index % columns) as f64 - (columns - 1) as f64 / 2.0;
        let origin = [
            across[0].midpoint(across[1]) + column * (2.0 * width + gap),
            top + (index / columns) as f64 * (2.0 * height + gap),
        ];
        family.iter_mut().for_each(|figure| figure.origin = origin);
    }
}

fn corners_of(families: &[&mut [Figure]]) -> Vec<[f64; 2]> {
    families.iter().flat_map(|family| &**family).flat_map(Figure::corners).collect()
}

impl Figure {
    fn new(
        recording: &Recording,
        sheets: &Sheets,
        member: usize,
        shown: &[usize],
        hue: usize,
    ) -> Self {
        let placements = Placement::all_of(recording, member);
        let first_color = placements.first().and_then(|placement| placement.color);
        let own_color = first_color.filter(|&color| {
            color != Rgb::WHITE && placements.iter().all(|it| it.color == first_color)
        });
        Self {
            member,
            name: recording.cast[member].name.clone(),
            hue: own_color.map_or(Ink::hue(hue), Ink::Own),
            body: Body::choose(recording, sheets, member, &placements),
            spins: placements.iter().any(|it| it.scale_and_rotation.0[1] != 0.0),
            placements,
            tracks: recording.poses(member).map(|pose| pose.clips.len()).max().unwrap_or(0),
            unit: 1.0,
            path: recording
                .lineage(member)
                .into_iter()
                .rev()
                .filter(|it| shown.contains(it))
                .collect(),
            origin: [0.0; 2],
        }
    }

    fn outermost(&self) -> usize {
        self.path.first().copied().unwrap_or(self.member)
    }

    pub fn position(&self, frame: usize) -> [f64; 2] {
        let [x, y] = self.placements[frame].position.unwrap_or_default();
        [self.origin[0] + x, self.origin[1] + y]
    }

    /// The actor's colour in a frame, or else the figure's hue.
    pub fn ink(&self, frame: usize) -> Ink {
        self.placements[frame].color.map_or(self.hue, Ink::Own)
    }

    pub fn visible_frames(&self) -> impl Iterator<Item = usize> {
        (0..self.placements.len()).filter(|&frame| self.placements[frame].is_visible())
    }

    /// The top left and the bottom right of the body, in every frame in which the body shows.
    pub fn corners(&self) -> impl Iterator<Item = [f64; 2]> {
        self.visible_frames().flat_map(|frame| {
            let ([x, y], [across, down]) = (self.position(frame), self.reach(frame));
            [[x - across, y - down], [x + across, y + down]]
        })
    }

    pub fn reach(&self, frame: usize) -> [f64; 2] {
        self.placements[frame]
            .scale_and_rotation
            .reach(self.body.size(frame).map(|side| side * self.unit))
    }

    /// How far below the figure's middle a caption is clear of the body, however the body turns.
    pub fn depth(&self, frame: usize) -> f64 {
        if !self.spins {
            return self.reach(frame)[1];
        }
        let ([a, b, c, d, ..], [width, height]) =
            (self.placements[frame].scale_and_rotation.0, self.body.size(frame));
        libm::hypot(libm::hypot(a, b) * width, libm::hypot(c, d) * height) * self.unit / 2.0
    }

    pub fn draw(&self, frame: usize, view: Transform) -> Vec<Item> {
        let placement = &self.placements[frame];
        if !placement.is_visible() {
            return Vec::new();
        }
        let [x, y] = self.position(frame);
        let transform = Transform::scale(self.unit, self.unit)
            .then(placement.scale_and_rotation)
            .then(Transform::shift(x, y))
            .then(view);
        let parts = self.body.draw(frame, placement, self.hue).into_iter();
        parts.map(|part| part.through(transform).faded(placement.opacity)).collect()
    }
}
