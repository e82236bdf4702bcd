//! One recorded run, with all that the page needs to show it.

use animscript::Script;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::controls::{self, Controls};
use super::listing::Listing;
use crate::studio::chart::Chart;
use crate::studio::error::Result;
use crate::studio::recording::Recording;
use crate::studio::run_size::RunSize;
use crate::studio::scenario::find_anim;
use crate::studio::scene::{Item, Scene};
use crate::studio::sheets::Sheets;
use crate::studio::simulation::{Plan, Sampling};

/// These limits keep a page quick to make and to load. A longer run gets fewer frames a second.
const MAX_FRAMES: usize = 7_200;
const MAX_VALUES: usize = 200_000;
const ASPECT: f64 = 16.0 / 9.0;

#[derive(Serialize)]
pub struct ShownRun {
    stage: Stage,
    chart: Chart,
    listing: Listing,
    controls: Vec<Controls>,
    anims: Vec<AnimChoice>,
    /// The name of the one that ran.
    anim: Option<String>,
}

#[derive(Serialize)]
struct Stage {
    size: [f64; 2],
    backdrop: Vec<Item>,
    items: Vec<Item>,
    /// For each frame, indices into the items. What stands still is sent once.
    frames: Vec<Vec<usize>>,
    /// As `data:` addresses.
    sheets: Vec<String>,
}

#[derive(Serialize)]
struct AnimChoice {
    name: String,
    parameters: Vec<String>,
}

pub fn sampling(plan: &Plan, fps: Option<f64>) -> Result<Sampling> {
    let size = RunSize::of(plan)?;
    // A short run can afford the frames that make slow motion smooth.
    let fps = fps.unwrap_or(if size.seconds() <= 5.0 { 120.0 } else { 60.0 });
    Ok(Sampling::Ticks(size.affordable_fps(fps, MAX_FRAMES, MAX_VALUES)))
}

impl ShownRun {
    pub fn new(
        recording: &Recording,
        sheets: &Sheets,
        script: Option<&Script>,
        anim: Option<&str>,
    ) -> Self {
        let anim = script.and_then(|script| find_anim(script, anim).ok());
        let anims = script.into_iter().flat_map(Script::anims).map(|anim| AnimChoice {
            name: anim.name().to_owned(),
            parameters: anim.parameters().map(str::to_owned).collect(),
        });
        let root = script.and_then(|script| Some((script.name(), script.source(script.name())?)));
        Self {
            stage: Stage::new(recording, sheets),
            chart: Chart::new(recording),
            listing: Listing::new(recording, root),
            controls: anim.iter().flat_map(|anim| controls::of(anim, recording)).collect(),
            anims: anims.collect(),
            anim: anim.map(|anim| anim.name().to_owned()),
        }
    }

    /// Leaves out what only a server can act on, and the names of the author's folders.
    pub fn make_portable(&mut self, without_folders: impl Fn(&str) -> String) {
        self.controls.clear();
        self.anims.retain(|anim| Some(&anim.name) == self.anim.as_ref());
        for file in &mut self.listing.files {
            file.name = without_folders(&file.name);
        }
    }
}

impl Stage {
    fn new(recording: &Recording, sheets: &Sheets) -> Self {
        let scene = Scene::new(recording, sheets, ASPECT);
        let (mut items, mut frames) = (Vec::new(), Vec::<Vec<usize>>::new());
        for frame in 0..recording.frames.len() {
            let before = frames.last().map_or(&[][..], Vec::as_slice);
            let indices = scene.frame(frame).into_iter().enumerate().map(|(place, item)| {
                before.get(place).copied().filter(|&old| items[old] == item).unwrap_or_else(|| {
                    items.push(item);
                    items.len() - 1
                })
            });
            let indices = indices.collect();
            frames.push(indices);
        }
        let address = |png| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        let sheets = sheets.all.iter().map(|sheet| address(&sheet.png)).collect();
        Self { size: scene.size, backdrop: scene.backdrop(), items, frames, sheets }
    }
}
