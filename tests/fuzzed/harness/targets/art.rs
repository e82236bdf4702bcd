//! The studio's readers of images and of the skeletons of models.

use std::sync::Arc;

use animscript::studio::art::Pixels;
use animscript::studio::recording::Layer;
use animscript::studio::skeleton::{Allowance, Character, Model, Sticks};
use png::{BitDepth, ColorType};

use crate::harness::rig::{CHEST, FOOT, HAND, Rig};

/// A larger image is allowed, but takes too long to decode again and again.
const LONGEST_SIDE: u32 = 512;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let times = [0.0, 0.5];
    let rig = Rig::swinging()
        .clip("hop", &[(FOOT, "translation", "STEP", &times, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0])])
        .clip("wave", &[(HAND, "scale", "CUBICSPLINE", &times, &[0.5; 18])])
        .clip("bow", &[(CHEST, "rotation", "CUBICSPLINE", &times, &[0.5; 24])]);
    let images = [
        (ColorType::Rgba, BitDepth::Eight),
        (ColorType::Rgb, BitDepth::Sixteen),
        (ColorType::GrayscaleAlpha, BitDepth::Eight),
        (ColorType::Grayscale, BitDepth::One),
        (ColorType::Indexed, BitDepth::Four),
    ];
    images.map(image).into_iter().chain([rig.glb(), rig.embedded(), Rig::packed().glb()]).collect()
}

fn image((color, depth): (ColorType, BitDepth)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(vec![9; 48]);
        encoder.set_trns(vec![128; 3]);
    }
    let samples: Vec<_> = (0..2 * color.samples() as u8 * depth as u8).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

/// Returns whether the input is an image or a model that can be shown.
pub(super) fn show(input: &[u8]) -> bool {
    decode_image(input) || pose_model(input)
}

fn decode_image(input: &[u8]) -> bool {
    let sides = input.get(16..24).unwrap_or_default().as_chunks().0;
    if sides.iter().any(|&side| u32::from_be_bytes(side) > LONGEST_SIDE) {
        return false;
    }
    let Ok(Pixels { size: [width, height], rgba }) = Pixels::decode(input) else { return false };
    assert_eq!(rgba.len(), (width * height) as usize);
    true
}

fn pose_model(input: &[u8]) -> bool {
    let beside = |_: &str| Ok(Rig::swinging().buffer);
    let Ok(model) = Model::read(input, &beside, &mut Allowance::default()) else { return false };
    let model = Arc::new(model);
    let mut character = Character::new(model.clone());
    let layer = |index: u32| {
        let clip = index.to_string();
        character.add_clip(&clip, &model, index as usize);
        let (track, additive, mask) = (index / 2, index == 3, (index == 2).then(|| "chest".into()));
        Layer { track, clip, blend: None, progress: 0.4, weight: 0.7, mask, additive }
    };
    let layers = [0, 1, 2, 3].map(layer);
    let points = character.points(&layers);
    assert_eq!(points.len(), character.node_count());
    assert!(Sticks::of(&character).iter().flat_map(Sticks::nodes).all(|node| node < points.len()));
    true
}
