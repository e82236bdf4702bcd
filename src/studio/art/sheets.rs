//! The images and frames of the sprite sheets that a script imports.

use std::collections::BTreeMap;

use animscript::{Script, SheetFrame, SpriteSheet};
use indexmap::IndexMap;

use super::images::Pixels;
use crate::studio::simulation::group_of;

#[derive(Default)]
pub struct Sheets {
    pub all: Vec<Sheet>,
    /// Why some sheets cannot be shown. Their actors get plain bodies.
    pub problems: Vec<String>,
    /// For each actor or group, the sheet of each clip.
    by_actor: BTreeMap<String, IndexMap<String, usize>>,
}

pub struct Sheet {
    pub png: Vec<u8>,
    pub frames: Vec<SheetFrame>,
}

impl Sheet {
    /// `beside` reads a file in the folder of the JSON file, which is called `file_name`.
    ///
    /// Only the last part of the image's path counts: the rest is from the artist's machine, and
    /// must not lead to other files on this one.
    pub fn read(
        file_name: &str,
        json: &[u8],
        beside: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, String> {
        let SpriteSheet { image, frames, .. } =
            SpriteSheet::parse(json).map_err(|error| error.to_string())?;
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let namesake = format!("{stem}.png");
        let named = image.as_deref().and_then(|image| image.rsplit(['/', '\\']).next());
        let name = named.unwrap_or(&namesake);

        let png = beside(name).or_else(|cause| beside(&namesake).map_err(|_| cause));
        let png = png
            .map_err(|cause| format!("its image {name} cannot be read from beside it: {cause}"))?;
        Pixels::decode(&png).map_err(|fault| format!("its image {name} {fault}"))?;
        Ok(Self { png, frames })
    }
}

impl Sheets {
    /// `locate` finds a sheet from the importing file and the path that is written there. `read` is
    /// called once for each location, and gives the sheet or the problem to report.
    pub fn load<Location: Ord>(
        script: &Script,
        locate: impl Fn(&str, &str) -> Location,
        read: impl Fn(&Location) -> Result<Sheet, String>,
    ) -> Self {
        let mut sheets = Self::default();
        let mut by_location = BTreeMap::new();
        for clip in script.sprite_clips() {
            let entry = by_location.entry(locate(clip.importer, clip.path));
            if let Some(index) = *entry.or_insert_with_key(|location| sheets.add(read(location))) {
                let clips = sheets.by_actor.entry(clip.actor.unwrap_or("self").to_owned());
                clips.or_default().insert(clip.name.to_owned(), index);
            }
        }
        sheets
    }

    fn add(&mut self, sheet: Result<Sheet, String>) -> Option<usize> {
        match sheet {
            Ok(sheet) => {
                self.all.push(sheet);
                Some(self.all.len() - 1)
            }
            Err(problem) => {
                self.problems.push(problem);
                None
            }
        }
    }

    pub fn of_clip(&self, actor: &str, clip: &str) -> Option<usize> {
        self.by_actor.get(group_of(actor))?.get(clip).copied()
    }

    pub fn first_of(&self, actor: &str) -> Option<usize> {
        self.by_actor.get(group_of(actor))?.values().next().copied()
    }
}
