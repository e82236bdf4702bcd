//! Ordinary `AnimationClip`s, such as a glTF file would bring.

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;

const LIMBS: [&str; 4] = ["near arm", "far arm", "near leg", "far leg"];

pub fn target(limb: &'static str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(limb))
}

pub fn clips() -> [(&'static str, AnimationClip); 4] {
    let (ahead, behind) = ([0.0, 35.0, 0.0, -35.0, 0.0], [0.0, -35.0, 0.0, 35.0, 0.0]);
    let waving = [0.0, 150.0, 110.0, 150.0, 110.0, 150.0, 0.0];
    let (sway, still) = ([-3.0, 5.0, -3.0], [0.0, 0.0]);
    [
        ("idle", clip(2.0, [&sway, &sway, &still, &still])),
        ("walk", clip(0.6, [&behind, &ahead, &ahead, &behind])),
        ("leap", clip(0.6, [&[-30.0, -130.0], &[30.0, 130.0], &[-40.0, -10.0], &[50.0, 10.0]])),
        ("wave", clip(1.4, [&still, &waving, &still, &still])),
    ]
}

/// Turns each of the [`LIMBS`] through its degrees, at even intervals.
fn clip(seconds: f32, angles: [&[f32]; 4]) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for (limb, angles) in LIMBS.into_iter().zip(angles) {
        let step = seconds / (angles.len() - 1) as f32;
        let turns = angles.iter().map(|degrees| Quat::from_rotation_z(degrees.to_radians()));
        let keys = turns.enumerate().map(|(place, turn)| (place as f32 * step, turn));
        let keys = AnimatableKeyframeCurve::new(keys).expect("two keys or more");
        let curve = AnimatableCurve::new(animated_field!(Transform::rotation), keys);
        clip.add_curve_to_target(target(limb), curve);
    }
    clip
}
