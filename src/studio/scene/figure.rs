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
    /// Where the figure stands if the actor has no `position`.
    default_position: [f64; 2],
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
        figures.map(|(index, &member)| Figure::new(recording, sheets, member, index)).collect();
    match_plates(&mut figures);
    size_to_the_motion(&mut figures);
    place_the_unplaced(&mut figures);
    // `self` is what the script is about, so nothing hides it.
    figures.sort_by_key(|figure| figure.member == 0);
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

/// Figures without a position stand in rows, below the others.
fn place_the_unplaced(figures: &mut [Figure]) {
    let (placed, unplaced): (Vec<_>, Vec<_>) = (figures.iter_mut())
        .partition(|figure| figure.placements.iter().any(|it| it.position.is_some()));
    let corners: Vec<_> = placed.iter().flat_map(|figure| figure.corners()).collect();
    let [across, down] =
        [0, 1].map(|axis| range(corners.iter().map(|it| it[axis])).unwrap_or_default());
    let reaches: Vec<_> = unplaced.iter().map(|figure| figure.widest_reach()).collect();
    let [width, height] = [0, 1].map(|axis| reaches.iter().map(|it| it[axis]).fold(0.0, f64::max));
    let has_captions = unplaced.iter().any(|figure| figure.tracks > 0);
    let gap = height * if has_captions { 3.0 } else { 1.5 };
    let columns = unplaced.len().min((3 * unplaced.len()).isqrt().max(5));
    let top = if placed.is_empty() { 0.0 } else { down[1] + gap + height };
    for (index, figure) in unplaced.into_iter().enumerate() {
        let column = (index % columns) as f64 - (columns - 1) as f64 / 2.0;
        figure.default_position = [
            across[0].midpoint(across[1]) + column * (2.0 * width + gap),
            top + (index / columns) as f64 * (2.0 * height + gap),
        ];
    }
}

impl Figure {
    fn new(recording: &Recording, sheets: &Sheets, member: usize, hue: usize) -> Self {
        let poses = recording.poses(member);
        let placements: Vec<_> =
            poses.clone().map(|pose| Placement::of(&recording.cast[member], pose)).collect();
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
            tracks: poses.map(|pose| pose.clips.len()).max().unwrap_or(0),
            unit: 1.0,
            default_position: [0.0; 2],
        }
    }

    pub fn position(&self, frame: usize) -> [f64; 2] {
        self.placements[frame].position.unwrap_or(self.default_position)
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

    fn widest_reach(&self) -> [f64; 2] {
        let reaches = self.visible_frames().map(|frame| self.reach(frame));
        reaches.fold([0.0; 2], |[across, down], [x, y]| [x.max(across), y.max(down)])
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
