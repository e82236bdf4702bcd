//! Atlas layouts from the Aseprite sheets that a script imports.

use std::io;

use animscript::{Script, SpriteClip, SpriteSheet};
use bevy::asset::LoadContext;
use bevy::prelude::*;

use super::imports::{Imports, resolve};

/// By the name of the declared actor, or `None` for `self`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheets(Vec<(Option<String>, Handle<TextureAtlasLayout>)>);

impl Sheets {
    /// A sprite has one image, so each actor gets its first sheet.
    pub(super) fn read(script: &Script, imports: &Imports, context: &mut LoadContext) -> Self {
        let mut sheets = Self::default();
        for clip in script.sprite_clips() {
            if sheets.of(clip.actor).is_some() {
                continue;
            }
            match layout(clip, imports) {
                Ok(layout) => {
                    let label = format!("Sheet/{}", clip.actor.unwrap_or("self"));
                    let layout = context.add_labeled_asset(label, layout);
                    sheets.0.push((clip.actor.map(str::to_owned), layout));
                }
                Err(error) => warn!("{}: {:?} gives no atlas: {error}", clip.importer, clip.path),
            }
        }
        sheets
    }

    pub fn of(&self, actor: Option<&str>) -> Option<&Handle<TextureAtlasLayout>> {
        self.0.iter().find(|(name, _)| name.as_deref() == actor).map(|(_, layout)| layout)
    }
}

fn layout(clip: SpriteClip, imports: &Imports) -> io::Result<TextureAtlasLayout> {
    let sheet = SpriteSheet::parse(&imports.bytes(&resolve(clip.importer, clip.path)?)?)?;
    if sheet.frames.iter().any(|frame| frame.area[2..] != frame.size) {
        let SpriteClip { importer, path, .. } = clip;
        warn!("{importer}: the frames of {path:?} will jitter: export them without trimming");
    }
    let mut layout = TextureAtlasLayout::new_empty(UVec2::ZERO);
    for [left, top, width, height] in sheet.frames.iter().map(|frame| frame.area) {
        let area = URect::new(left, top, left.saturating_add(width), top.saturating_add(height));
        layout.size = layout.size.max(area.max);
        layout.add_texture(area);
    }
    Ok(layout)
}
