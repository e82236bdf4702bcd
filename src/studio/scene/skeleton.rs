//! A glTF character as lines in space, which a painter shows from any side.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::shape::{Item, Shape, View};
use super::space::{self, Bounds, Occupant, Space};
use crate::studio::art::Art;
use crate::studio::chart::scale::{multiples, round_step};
use crate::studio::recording::{Layer, Pose, Recording};
use crate::studio::skeleton::{Character, Head, Sticks};
use crate::studio::text::clipped;
use crate::studio::theme::Ink;

/// How large a character is, in the units of `position`.
const SIZE: f32 = 96.0;
const BONE_WIDTH: f32 = 1.7;
const JOINT_RADIUS: f32 = 1.35;
const FINGER_WIDTH: f32 = 0.6;
const GUIDE_WIDTH: f32 = 0.4;
/// How many poses of each clip are looked at, to leave room for it.
const POSES_TO_FIT: u8 = 12;

pub struct Skeleton {
    character: Arc<Character>,
    sticks: Sticks,
    /// One for each frame.
    places: Vec<Affine3A>,
    space: Rc<Space>,
    /// Whether the actor's position, rotation and scale apply in space, and not on the stage.
    pub is_in_space: bool,
    /// Of those who share a space, one draws its floor.
    has_floor: bool,
    /// A declared stage has neither floors nor guides.
    has_guides: bool,
}

/// A member of the cast that has bones to show.
struct Rigged<'a> {
    member: usize,
    character: &'a Arc<Character>,
    sticks: Sticks,
    /// `None` if it has no place at all.
    is_in_space: Option<bool>,
}

/// The skeletons by member. Those that are placed in space share one with any that have no place.
pub fn cast(recording: &Recording, art: &Art) -> BTreeMap<usize, Skeleton> {
    let members = recording.cast.iter().enumerate().filter_map(|(member, actor)| {
        let character = art.character(&actor.name)?;
        let is_in_space = space::is_in_space(recording, member);
        Some(Rigged { member, character, sticks: Sticks::of(character)?, is_in_space })
    });
    let members: Vec<_> = members.collect();
    let has_space = members.iter().any(|it| it.is_in_space == Some(true));
    let (shared, alone): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|it| it.is_in_space.unwrap_or(has_space));
    let alone = alone.into_iter().map(|member| (vec![member], false));

    let (mut skeletons, frames) = (BTreeMap::new(), recording.frames.len());
    let has_guides = art.stage.is_none();
    for (members, is_in_space) in alone.chain([(shared, true)]) {
        let places = members.iter().map(|it| match is_in_space {
            true => space::places(recording, it.member),
            false => vec![Affine3A::IDENTITY; frames],
        });
        let places: Vec<_> = places.collect();
        let occupants = members.iter().zip(&places).map(|(it, places)| Occupant {
            rest: bounds(it.character, &it.sticks, std::iter::empty()),
            moving: bounds(it.character, &it.sticks, recording.poses(it.member)),
            places,
        });
        let space = Rc::new(Space::holding(&occupants.collect::<Vec<_>>(), frames));
        for (index, (member, places)) in members.into_iter().zip(places).enumerate() {
            let Rigged { member, character, sticks, .. } = member;
            let (character, space, has_floor) = (character.clone(), space.clone(), index == 0);
            let skeleton =
                Skeleton { character, sticks, places, space, is_in_space, has_floor, has_guides };
            skeletons.insert(member, skeleton);
        }
    }
    skeletons
}

/// The room that the rest pose and each of the played clips take.
fn bounds<'a>(
    character: &Character,
    sticks: &Sticks,
    poses: impl Iterator<Item = &'a Pose>,
) -> Bounds {
    let played: BTreeSet<_> = poses.flat_map(|pose| &pose.layers).map(|it| &it.clip).collect();
    let samples = played.into_iter().flat_map(|clip| {
        (0..=POSES_TO_FIT).map(|step| {
            let progress = f64::from(step) / f64::from(POSES_TO_FIT);
            vec![Layer { clip: clip.clone(), progress, weight: 1.0, ..Layer::default() }]
        })
    });
    samples.chain([Vec::new()]).fold(Bounds::default(), |bounds, layers| {
        let points = character.points(&layers);
        let points = sticks.nodes().map(|node| points[node]).filter(|point| point.is_finite());
        points.fold(bounds, Bounds::with)
    })
}

impl Skeleton {
    pub fn node_count(&self) -> usize {
        self.character.node_count()
    }

    /// Why some of the clips that it plays move nothing.
    pub fn problems<'a>(&self, poses: impl Iterator<Item = &'a Pose>) -> Vec<String> {
        let layers = poses.flat_map(|pose| &pose.layers);
        let played: BTreeSet<_> = layers.map(|it| (&it.clip, it.mask.as_deref())).collect();
        let problems = played.into_iter().filter_map(|(clip, mask)| {
            let fault = match mask.filter(|bone| !self.character.has_node(bone)) {
                Some(bone) => format!("there is no bone `{}`", clipped(bone, 60)),
                None if self.character.is_foreign(clip) => {
                    "its bones have other names than those of the first model".to_owned()
                }
                None => return None,
            };
            Some(format!("the clip `{}` moves nothing: {fault}", clipped(clip, 60)))
        });
        problems.collect()
    }

    /// The room that it takes on the stage however it is turned, at the usual tilt.
    pub fn size(&self) -> [f64; 2] {
        let Bounds { radius, low, high } = self.space.bounds;
        let (sine, cosine) = libm::sincosf(View::USUAL.tilt.to_radians());
        [2.0 * radius, (high - low) * cosine + 2.0 * radius * sine]
            .map(|side| f64::from(side * SIZE / self.space.unit + 2.0 * JOINT_RADIUS))
    }

    /// The shapes, around the origin.
    pub fn draw(&self, frame: usize, pose: &Pose, ink: Ink) -> Vec<Item> {
        let points = self.character.points(&pose.layers);
        let point = |&node: &usize| self.places[frame].transform_point3(points[node]);
        let wires = |chains: &[Vec<usize>], width, dot, ink| {
            let lines = chains.iter().map(|chain| chain.iter().map(point).collect());
            self.wires(frame, lines, width, dot, ink)
        };
        let mut items = Vec::new();
        if self.has_guides {
            let floor = || self.wires(frame, self.floor(frame), GUIDE_WIDTH, 0.0, Ink::MUTED);
            items.extend(self.has_floor.then(|| floor().faded(0.45)));
            items.push(wires(&self.sticks.guides, GUIDE_WIDTH, 0.0, ink).faded(0.2));
        }
        items.push(wires(&self.sticks.fingers, FINGER_WIDTH, 0.0, ink).faded(0.7));
        items.push(wires(&self.sticks.left, BONE_WIDTH, JOINT_RADIUS, ink).faded(0.5));
        items.push(wires(&self.sticks.rest, BONE_WIDTH, JOINT_RADIUS, ink));
        if let Some(Head { ends: [base, top], radius }) = self.sticks.head {
            let radius = self.places[frame].transform_vector3(Vec3::Y * radius).length();
            let middle = [vec![point(&base).midpoint(point(&top))]].into_iter();
            items.push(self.wires(frame, middle, BONE_WIDTH, radius * SIZE / self.space.unit, ink));
        }
        items
    }

    /// A grid in a disc around the focus. It passes under a character that the view follows.
    fn floor(&self, frame: usize) -> impl Iterator<Item = Vec<Vec3>> {
        let Bounds { radius, low, .. } = self.space.bounds;
        let (focus, step) = (self.space.focus[frame], round_step(f64::from(radius) / 4.0));
        // Feet may dip below the floor, but a model that is centred on its origin stands on it.
        let height = if low < -self.space.unit / 4.0 { low } else { 0.0 };
        [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)].into_iter().flat_map(move |(across, along)| {
            let middle = focus.dot(across);
            multiples(step, [middle - radius, middle + radius].map(f64::from)).map(move |place| {
                let offset = place as f32 - middle;
                let half = along * (radius * radius - offset * offset).max(0.0).sqrt();
                let centre = focus.with_y(height) + across * offset;
                vec![centre - half, centre + half]
            })
        })
    }

    fn wires(
        &self,
        frame: usize,
        lines: impl Iterator<Item = Vec<Vec3>>,
        width: f32,
        dot: f32,
        ink: Ink,
    ) -> Item {
        let Space { focus, bounds, unit } = &*self.space;
        let middle = focus[frame].with_y(bounds.low.midpoint(bounds.high));
        // Hundredths are finer than a pixel, and short to write.
        let shown = |point: Vec3| ((point - middle) * SIZE / unit * 100.0).round() / 100.0;
        let lines = lines.map(|line| {
            line.into_iter().map(shown).filter(|it| it.is_finite()).map(Vec3::into).collect()
        });
        Item::new(Shape::Wires { lines: lines.collect(), width, dot }, ink)
    }
}
