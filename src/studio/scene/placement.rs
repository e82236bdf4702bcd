//! What the usual properties mean on the stage.

use std::sync::Arc;

use super::shape::Transform;
use crate::studio::recording::{Member, Pose, Recording};
use crate::studio::simulation::Reading;
use crate::studio::text::rounded;
use crate::studio::theme::Rgb;

/// The side of a plain body, in the units of `position`.
pub const SIDE: f64 = 32.0;

pub type IsShown = fn(&str, &Reading, usize) -> bool;

/// How one actor shows in one frame. Y points down, and angles are in degrees, clockwise.
pub struct Placement {
    pub position: Option<[f64; 2]>,
    pub scale_and_rotation: Transform,
    pub color: Option<Rgb>,
    /// On a declared stage, the alpha of `color`, which children do not take on.
    pub color_alpha: f64,
    pub opacity: f64,
    pub z: f64,
    pub text: Arc<str>,
}

/// Whether the actor's body shows this component of a property. Any other needs a gauge.
pub fn is_shown(name: &str, value: &Reading, component: usize) -> bool {
    use Reading::{Bool, Color, Number, Text, Vec2, Vec3, Vec4};
    match (name, value) {
        ("position", Vec2(_) | Vec3(_)) | ("scale", Number(_) | Vec2(_) | Vec3(_)) => component < 2,
        ("rotation", Vec3(_)) => component == 2,
        ("position" | "alpha" | "opacity" | "text", Number(_))
        | ("rotation", Number(_) | Vec4(_))
        | ("color", Color(_))
        | ("visible", Bool(_))
        | ("text", Text(_)) => true,
        _ => false,
    }
}

impl Placement {
    /// A member's placement in each frame, with those of the actors that it is inside applied.
    pub fn all_of(recording: &Recording, member: usize, is_declared: bool) -> Vec<Self> {
        let lineage = recording.lineage(member);
        let frames = recording.frames.iter().filter_map(|frame| {
            let own = lineage
                .iter()
                .map(|&it| Self::of(&recording.cast[it], &frame.poses[it], is_declared));
            own.reduce(Self::inside)
        });
        frames.collect()
    }

    fn of(member: &Member, pose: &Pose, is_declared: bool) -> Self {
        use Reading::{Bool, Color, Number, Text, Vec2, Vec3, Vec4};
        let unchanged = Transform::scale(1.0, 1.0);
        let (mut scale, mut rotation) = (unchanged, unchanged);
        let (mut position, mut color, mut opacity, mut text) = (None, None, 1.0, Arc::default());
        let (mut color_alpha, mut z) = (1.0, 0.0);
        for (name, value) in member.properties.iter().zip(&pose.values) {
            match (name.as_str(), value) {
                ("position", &Number(x)) => position = Some([x.into(), 0.0]),
                ("position", &(Vec2([x, y]) | Vec3([x, y, _]))) => {
                    position = Some([x.into(), y.into()]);
                }
                ("scale", &Number(both)) => scale = Transform::scale(both.into(), both.into()),
                ("scale", &(Vec2([x, y]) | Vec3([x, y, _]))) => {
                    scale = Transform::scale(x.into(), y.into());
                }
                ("rotation", &(Number(degrees) | Vec3([_, _, degrees]))) => {
                    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
                    rotation = Transform([cosine, sine, -sine, cosine, 0.0, 0.0]);
                }
                ("rotation", &Vec4(quaternion)) => rotation = seen_from_the_front(quaternion),
                ("color", &Color(rgba)) => {
                    color = Some(Rgb::of(rgba));
                    let faded = if is_declared { &mut color_alpha } else { &mut opacity };
                    *faded *= f64::from(rgba[3]).clamp(0.0, 1.0);
                }
                ("alpha" | "opacity", &Number(alpha)) => {
                    opacity *= f64::from(alpha).clamp(0.0, 1.0)
                }
                ("z", &Number(order)) => z = order.into(),
                ("visible", Bool(false)) => opacity = 0.0,
                ("text", Text(words)) => text = Arc::clone(words),
                ("text", &Number(number)) => text = rounded(number.into()).into(),
                _ => {}
            }
        }
        Self {
            position,
            scale_and_rotation: scale.then(rotation),
            color,
            color_alpha,
            opacity,
            z,
            text,
        }
    }

    fn inside(self, parent: Self) -> Self {
        let [x, y] = parent.position.unwrap_or_default();
        let outwards = parent.scale_and_rotation.then(Transform::shift(x, y));
        Self {
            position: self.position.map(|own| outwards.apply(own)).or(parent.position),
            scale_and_rotation: self.scale_and_rotation.then(parent.scale_and_rotation),
            opacity: self.opacity * parent.opacity,
            z: self.z + parent.z,
            ..self
        }
    }

    /// Puts the body at the origin, as it is.
    pub fn centre(&mut self) {
        (self.position, self.scale_and_rotation) = (Some([0.0; 2]), Transform::scale(1.0, 1.0));
    }

    pub fn is_visible(&self) -> bool {
        self.opacity > 0.0
    }
}

/// What a turn in space does to a card that faces the viewer.
fn seen_from_the_front(quaternion: [f32; 4]) -> Transform {
    let [x, y, z, w] = quaternion.map(f64::from);
    let twice = 2.0 / (x * x + y * y + z * z + w * w).max(f64::EPSILON);
    Transform([
        1.0 - twice * (y * y + z * z),
        twice * (x * y + z * w),
        twice * (x * y - z * w),
        1.0 - twice * (x * x + z * z),
        0.0,
        0.0,
    ])
}
