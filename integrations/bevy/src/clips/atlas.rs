//! Sprite clips as the frames of a texture atlas.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::asset::AnimScript;
use crate::cast::Equipped;
use crate::stage::{ActorId, ScriptRuntime};

pub(super) trait HasAtlas: Component<Mutability = Mutable> {
    fn atlas(&mut self) -> &mut Option<TextureAtlas>;
}

impl HasAtlas for Sprite {
    fn atlas(&mut self) -> &mut Option<TextureAtlas> {
        &mut self.texture_atlas
    }
}

#[cfg(feature = "ui")]
impl HasAtlas for ImageNode {
    fn atlas(&mut self) -> &mut Option<TextureAtlas> {
        &mut self.texture_atlas
    }
}

/// The layout of the sheet that a script imports for this entity.
#[derive(Component)]
pub(super) struct Sheet {
    layout: Handle<TextureAtlasLayout>,
    /// That of its script before, which is ours to replace.
    former: Option<AssetId<TextureAtlasLayout>>,
}

pub(super) fn hand_out_sheets(
    mut equipped: MessageReader<Equipped>,
    scripts: Res<Assets<AnimScript>>,
    sheets: Query<&Sheet>,
    mut commands: Commands,
) {
    for Equipped { entity, script, role } in equipped.read() {
        let former = sheets.get(*entity).ok().map(|sheet| sheet.layout.id());
        let layout = scripts.get(*script).and_then(|it| it.sheets.of(role.as_deref()));
        if let Some(layout) = layout.filter(|layout| Some(layout.id()) != former) {
            commands.entity(*entity).try_insert(Sheet { layout: layout.clone(), former });
        }
    }
}

/// Gives an image the atlas of its sheet, unless the game has given it one.
pub(super) fn lay_out<I: HasAtlas>(
    mut images: Query<(&Sheet, &mut I), Or<(Changed<Sheet>, Changed<I>)>>,
) {
    for (sheet, mut image) in &mut images {
        let atlas = image.bypass_change_detection().atlas();
        if atlas.as_ref().is_none_or(|atlas| Some(atlas.layout.id()) == sheet.former) {
            *image.atlas() = Some(sheet.layout.clone().into());
        }
    }
}

/// The highest track with a frame wins, and on that the heaviest clip. Between clips the last
/// frame stays.
pub(super) fn show<I: HasAtlas>(
    runtime: Res<ScriptRuntime>,
    mut images: Query<(&ActorId, &mut I)>,
) {
    for (id, mut image) in &mut images {
        let Some(atlas) = image.bypass_change_detection().atlas() else { continue };
        let clips = runtime.clips(id.actor).into_iter().flatten().filter(|it| it.frame.is_some());
        let leader = clips.reduce(|leader, clip| {
            if (clip.track, clip.weight) > (leader.track, leader.weight) { clip } else { leader }
        });
        let frame = leader.and_then(|clip| clip.frame).map(|frame| frame as usize);
        if let Some(frame) = frame.filter(|&frame| frame != atlas.index) {
            atlas.index = frame;
            image.set_changed();
        }
    }
}
