//! Which `AnimationClip` a clip's name means.

use bevy::asset::AssetPath;
use bevy::prelude::*;

use crate::animator::Uncast;
use crate::asset::{AnimScript, resolve};
use crate::cast::Equipped;
use crate::clips::imported::Imported;
use crate::problems::Problems;
use crate::stage::{ActorId, ScriptRuntime};

/// Names `AnimationClip`s for the scripts that play clips on this entity, and tells them their
/// lengths. A script that imports a glTF file needs none of this.
///
/// Collect it from pairs of a name and a handle, such as those of `Gltf::named_animations`.
#[derive(Component, Clone, Debug, Default)]
pub struct ScriptClips(pub(super) Vec<(String, Handle<AnimationClip>)>);

impl ScriptClips {
    pub(crate) fn is_loading(&self, server: &AssetServer) -> bool {
        self.0.iter().any(|(_, clip)| server.load_state(clip).is_loading())
    }
}

impl<Name: Into<String>> FromIterator<(Name, Handle<AnimationClip>)> for ScriptClips {
    fn from_iter<I: IntoIterator<Item = (Name, Handle<AnimationClip>)>>(clips: I) -> Self {
        Self(clips.into_iter().map(|(name, clip)| (name.into(), clip)).collect())
    }
}

/// The glTF clips that a script imports for this entity.
pub(super) type ModelClips = Imported<(String, AssetPath<'static>)>;

/// A script that started now would have to guess the lengths.
pub(super) fn hold(
    mut uncast: ResMut<Uncast>,
    named: Query<(Entity, &ScriptClips)>,
    parents: Query<&ChildOf>,
    server: Res<AssetServer>,
) {
    uncast.held.clear();
    if uncast.animators.is_empty() {
        return;
    }
    for (entity, clips) in &named {
        if clips.is_loading(&server) {
            uncast.held.extend(std::iter::once(entity).chain(parents.iter_ancestors(entity)));
        }
    }
}

pub(super) fn hand_out_models(
    mut equipped: MessageReader<Equipped>,
    scripts: Res<Assets<AnimScript>>,
    mut commands: Commands,
) {
    for to in equipped.read() {
        let clips = scripts.get(to.script).into_iter().flat_map(|it| it.script().model_clips());
        let clips = clips.filter(|clip| clip.actor == to.role.as_deref()).filter_map(|clip| {
            // The label that Bevy's glTF loader gives it.
            let label = format!("Animation{}", clip.index);
            Some((clip.name.to_owned(), resolve(clip.importer, clip.path).ok()?.with_label(label)))
        });
        ModelClips::give(&mut commands, to, clips.collect());
    }
}

pub(super) fn declare_lengths(
    mut runtime: ResMut<ScriptRuntime>,
    mut problems: ResMut<Problems>,
    named: Query<(Entity, Ref<ActorId>, Ref<ScriptClips>)>,
    If(assets): If<Res<Assets<AnimationClip>>>,
) {
    for (entity, id, clips) in &named {
        if !(id.is_changed() || clips.is_changed() || assets.is_changed()) {
            continue;
        }
        for (name, clip) in &clips.0 {
            if let Some(clip) = assets.get(clip) {
                problems
                    .check(entity, runtime.declare_clip(id.actor, name, clip.duration().into()));
            }
        }
    }
}
