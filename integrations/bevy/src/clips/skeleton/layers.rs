//! The clips that each actor shows in this frame.

use animscript::{ShownClip, Time};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::rig::Rig;
use crate::problems::{Problems, suggestion};
use crate::stage::{ActorId, ScriptRuntime};

/// One showing of one clip.
pub(super) struct Layer {
    pub track: u32,
    pub clip: AssetId<AnimationClip>,
    pub time: f32,
    pub weight: f32,
    /// Its place in [`Layers::masks`].
    pub mask: Option<usize>,
    pub is_additive: bool,
}

#[derive(Component, Default)]
pub(super) struct Layers {
    /// From the lowest track up.
    pub all: Vec<Layer>,
    /// The bones that masks have named.
    pub masks: Vec<Name>,
    /// Whether the last clips to show had a track to themselves, rather than fading out.
    was_whole: bool,
}

impl Layers {
    /// A script can make up names for masks without end.
    const REMEMBERED_MASKS: usize = 256;

    /// A door that has played `open` stays open, as a sprite keeps its last frame.
    pub fn keeps_last_pose(&self) -> bool {
        self.all.is_empty() && self.was_whole
    }

    fn has_whole_track(&self) -> bool {
        self.all.chunk_by(|one, next| one.track == next.track).any(|track| {
            track.iter().filter(|it| !it.is_additive).map(|it| it.weight).sum::<f32>() > 0.9999
        })
    }
}

/// A clip's time in its asset, since a script may give it another length than its own.
pub(super) fn time_in(asset: &AnimationClip, time: Time, length: Time) -> f32 {
    match length.as_secs() {
        0.0 => 0.0,
        length => (time.as_secs() * (f64::from(asset.duration()) / length)) as f32,
    }
}

/// Finds bones by name.
#[derive(SystemParam)]
pub(super) struct BoneNames<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    names: Query<'w, 's, (Entity, &'static Name)>,
}

impl BoneNames<'_, '_> {
    /// The nearest below the actor, or else what to tell the user.
    pub fn find(&self, actor: Entity, name: &str) -> Result<Entity, String> {
        let bones = || self.names.iter_many(self.children.iter_descendants(actor));
        let found = bones().find(|(_, it)| it.as_str() == name).map(|(bone, _)| bone);
        found.ok_or_else(|| {
            let hint = suggestion(name, bones().map(|(_, name)| name.as_str()));
            format!("the model has no bone `{name}`{hint}")
        })
    }
}

pub(super) fn prepare(rigs: Query<Entity, (With<Rig>, Without<Layers>)>, mut commands: Commands) {
    rigs.iter().for_each(|actor| _ = commands.entity(actor).try_insert(Layers::default()));
}

pub(super) fn gather(
    mut actors: Query<(Entity, Option<&ActorId>, &mut Rig, &mut Layers)>,
    mut players: Query<&mut AnimationPlayer>,
    (runtime, mut problems): (Res<ScriptRuntime>, ResMut<Problems>),
    If(assets): If<Res<Assets<AnimationClip>>>,
    bones: BoneNames,
) {
    for (entity, id, mut rig, layers) in &mut actors {
        let layers = layers.into_inner();
        layers.all.clear();
        if layers.masks.len() > Layers::REMEMBERED_MASKS {
            layers.masks.clear();
        }
        for shown in id.and_then(|id| runtime.clips(id.actor).ok()).into_iter().flatten() {
            let mut warn = |message| problems.warn(entity, message);
            let Some(clip) = find_clip(&rig, &shown, &mut warn) else { continue };
            let Some(asset) = assets.get(clip) else { continue };
            let mask = shown.mask.map(|mask| {
                layers.masks.iter().position(|it| it.as_str() == mask).unwrap_or_else(|| {
                    if let Err(fault) = bones.find(entity, mask) {
                        warn(format!("`{}` moves nothing through its mask: {fault}", shown.name));
                    }
                    layers.masks.push(Name::new(mask.to_owned()));
                    layers.masks.len() - 1
                })
            });
            let ShownClip { track, weight, additive: is_additive, .. } = shown;
            let time = time_in(asset, shown.time, shown.length);
            layers.all.push(Layer { track, clip, time, weight, mask, is_additive });
        }
        if !layers.all.is_empty() {
            layers.was_whole = layers.has_whole_track();
        }
        for wiring in &mut rig.wirings {
            if let Ok(mut player) = players.get_mut(wiring.player) {
                let is_given = wiring.is_given;
                let shown = layers.all.iter().filter(|it| is_given || !it.is_additive);
                wiring.show(&mut player, shown.map(|it| (it.clip, it.time, it.weight)));
            }
        }
    }
}

fn find_clip(
    rig: &Rig,
    &ShownClip { name, mask, additive, .. }: &ShownClip,
    mut warn: impl FnMut(String),
) -> Option<AssetId<AnimationClip>> {
    let Some(clip) = rig.clips.get(name).map(Handle::id) else {
        let hint = suggestion(name, rig.clips.keys().map(String::as_str));
        warn(format!("the model has no clip `{name}`{hint}"));
        return None;
    };
    let mut showing = rig.wirings.iter().filter(|wiring| wiring.has(clip)).peekable();
    if showing.peek().is_none() {
        warn(format!("the player's graph has no clip `{name}`"));
    } else if (mask.is_some() || additive) && showing.any(|wiring| wiring.is_given) {
        warn(format!(
            "the player's own graph ignores the `mask` or `additive` of `{name}`: \
             give the player no graph"
        ));
    }
    Some(clip)
}
