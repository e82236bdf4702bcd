//! A scene as the page gets it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use crate::studio::art::Art;
use crate::studio::recording::Recording;
use crate::studio::scene::{Item, Scene, View};
use crate::studio::theme::Ink;

const ASPECT: f64 = 16.0 / 9.0;
/// How many nodes of skeletons are posed for a page. Beyond that, some frames repeat.
const MAX_NODES: usize = 1_000_000;

#[derive(Serialize)]
pub struct Stage {
    size: [f64; 2],
    backdrop: Vec<Item>,
    items: Vec<Item>,
    /// For each frame, indices into the items. What stands still is sent once.
    frames: Vec<Vec<usize>>,
    declared: Option<Declared>,
    /// Where the view starts, if there are skeletons to turn.
    view: Option<View>,
    /// These and the images are `data:` addresses.
    sheets: Vec<String>,
    images: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// What only a declared stage has. Its aids lie over it, while they are switched on.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Declared {
    ground: Ink,
    fixed_aids: Vec<Item>,
    /// For each frame, indices into the items.
    aids: Vec<Vec<usize>>,
}

impl Stage {
    pub fn new(recording: &Recording, art: &Art) -> Self {
        let (scene, count) = (Scene::new(recording, art, ASPECT), recording.frames.len());
        let stride = (scene.skeleton_nodes() * count).div_ceil(MAX_NODES).max(1);
        let mut items = Vec::new();
        let mut list = |draw: &dyn Fn(usize) -> Vec<Item>| {
            let mut frames = Vec::<Vec<usize>>::new();
            for frame in 0..count {
                let before = frames.last().map_or(&[][..], Vec::as_slice);
                let is_drawn = frame % stride == 0 || frame + 1 == count;
                frames.push(if is_drawn {
                    add(draw(frame), before, &mut items)
                } else {
                    before.into()
                });
            }
            frames
        };
        let frames = list(&|frame| scene.frame(frame));
        let declared = scene.ground.map(|ground| Declared {
            ground,
            fixed_aids: scene.fixed_aids(),
            aids: list(&|frame| scene.aids(frame)),
        });
        let mut warnings = scene.warnings.clone();
        if stride > 1 {
            warnings.push(format!(
                "with so many bones, the stage shows 1 frame in {stride}; shorten the run to see all"
            ));
        }
        let address = |png| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        Self {
            size: scene.size,
            backdrop: scene.backdrop(),
            items,
            frames,
            declared,
            view: (scene.skeleton_nodes() > 0).then_some(View::USUAL),
            sheets: art.sheets.all.iter().map(|sheet| address(&sheet.png)).collect(),
            images: scene.images.all.iter().map(|(png, _)| address(png)).collect(),
            warnings,
        }
    }
}

/// The indices of a frame's items, of which only those that differ from `before` are added.
fn add(frame: Vec<Item>, before: &[usize], items: &mut Vec<Item>) -> Vec<usize> {
    let indices = frame.into_iter().enumerate().map(|(place, item)| {
        before.get(place).copied().filter(|&old| items[old] == item).unwrap_or_else(|| {
            items.push(item);
            items.len() - 1
        })
    });
    indices.collect()
}
