//! Clips that the game makes, on bones that it makes.

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_animscript::prelude::*;

use crate::change_detection::changes;
use crate::game::{Game, HOME};

fn bone_id() -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new("bone"))
}

/// Takes the bone from the origin to `end`.
fn clip(end: Vec3, seconds: f32) -> AnimationClip {
    let keys = AnimatableKeyframeCurve::new([(0.0, Vec3::ZERO), (seconds, end)]).unwrap();
    let mut clip = AnimationClip::default();
    clip.add_curve_to_target(
        bone_id(),
        AnimatableCurve::new(animated_field!(Transform::translation), keys),
    );
    clip
}

/// In each of them the bone moves by 8 a second: along x in `walk`, and along y in `jump`.
fn clips() -> [AnimationClip; 2] {
    [clip(Vec3::X * 16.0, 2.0), clip(Vec3::Y * 8.0, 1.0)]
}

fn add_clips(game: &mut Game) -> [Handle<AnimationClip>; 2] {
    clips().map(|clip| game.world().resource_mut::<Assets<AnimationClip>>().add(clip))
}

fn start(game: &mut Game, [walk, jump]: [Handle<AnimationClip>; 2]) -> Entity {
    game.start((HOME, ScriptClips::from_iter([("walk", walk), ("jump", jump)])))
}

/// Puts a player below the entity, as a scene does when it has loaded. Gives that and its bone.
fn rig(game: &mut Game, entity: Entity, extra: impl Bundle) -> (Entity, Entity) {
    let player =
        game.world().spawn((AnimationPlayer::default(), HOME, ChildOf(entity), extra)).id();
    (player, game.spawn((bone_id(), AnimatedBy(player), HOME, ChildOf(player))))
}

fn rigged(script: &str) -> (Game, Entity, Entity, Entity) {
    let mut game = Game::new(script);
    let clips = add_clips(&mut game);
    let entity = start(&mut game, clips);
    let (player, bone) = rig(&mut game, entity, ());
    (game, entity, player, bone)
}

#[test]
fn clips_have_their_own_lengths_and_the_scripts_times() {
    let (mut game, _, _, bone) = rigged("play walk speed 2; emit walked; play jump speed -1");
    game.run(0.5);
    assert_eq!(game.position(bone), Vec3::X * 8.0);
    game.run(0.375);
    assert!(game.heard().is_empty());
    game.run(0.375);
    assert_eq!((game.position(bone), game.heard()), (Vec3::Y * 6.0, vec!["walked".to_owned()]));
}

#[test]
fn a_clip_needs_no_script_and_starts_in_its_frame() {
    let mut game = Game::new("");
    let [walk, _] = add_clips(&mut game);
    let entity = game.spawn((HOME, ScriptClips::from_iter([("walk", walk)])));
    let (_, bone) = rig(&mut game, entity, ());
    game.entity(entity).play_clip("walk");
    game.frame(0.125);
    assert_eq!(game.position(bone), Vec3::X);
}

#[test]
fn a_fade_blends_by_the_scripts_weights() {
    let (mut game, _, player, bone) = rigged("base walk; wait 1; play jump fade 0.5");
    game.run(1.125);
    let (walking, jumping) = (Vec3::X * 9.0, Vec3::Y);
    assert_eq!(game.position(bone), walking * 0.75 + jumping * 0.25);
    game.run(0.5);
    assert_eq!(game.position(bone), Vec3::Y * 5.0);
    assert_eq!(game.get::<AnimationPlayer>(player).playing_animations().count(), 1);
}

#[test]
fn a_mark_is_an_event() {
    let (mut game, ..) = rigged("clip walk 2 { mark step at 0.5 }; play walk loop");
    game.run(3.0);
    assert_eq!(game.heard(), ["step", "step"]);
}

#[test]
fn the_player_stops_with_the_animator() {
    let (mut game, entity, player, _) = rigged("base walk");
    game.run(0.5);
    assert_eq!(game.get::<AnimationPlayer>(player).playing_animations().count(), 1);
    game.entity(entity).remove::<Animator>();
    game.settle();
    assert_eq!(game.get::<AnimationPlayer>(player).playing_animations().count(), 0);
}

#[test]
fn a_held_clip_stays_on_its_last_pose() {
    let (mut game, entity, _, bone) = rigged("play jump hold");
    game.run(2.0);
    assert_eq!(game.position(bone), Vec3::Y * 8.0);
    assert_eq!(changes::<Transform>(&mut game, entity), 0);
}

#[test]
fn the_games_own_graph_can_add_one_track_to_another() {
    let mut game = Game::new("base walk; play jump track 1");
    let clips = add_clips(&mut game);
    let mut graph = AnimationGraph::new();
    let sum = graph.add_additive_blend(1.0, graph.root);
    graph.add_clips(clips.clone(), 1.0, sum).for_each(drop);
    let graph = game.world().resource_mut::<Assets<AnimationGraph>>().add(graph);
    let entity = start(&mut game, clips);
    let (_, bone) = rig(&mut game, entity, AnimationGraphHandle(graph));
    game.run(0.5);
    assert_eq!(game.position(bone), Vec3::new(4.0, 4.0, 0.0));
}

#[test]
fn a_clip_that_the_player_lacks_is_logged() {
    let (game, ..) = rigged("clip swim 1; play swim");
    game.assert_logged(&["no clip `swim`"]);
}

#[test]
fn an_unknown_mask_is_logged_with_the_nearest_name() {
    let mut game = Game::new(r#"play walk mask "bome""#);
    let clips = add_clips(&mut game);
    let entity = start(&mut game, clips);
    let (_, bone) = rig(&mut game, entity, Name::new("bone"));
    game.run(0.5);
    assert_eq!(game.position(bone), Vec3::ZERO);
    game.assert_logged(&["no bone `bome`; did you mean `bone`?"]);
}

#[test]
fn a_graph_that_comes_late_takes_over_and_cannot_have_the_scripts_masks() {
    let mut game = Game::new(r#"base walk; wait 1; play jump track 1 mask "hips""#);
    let clips = add_clips(&mut game);
    let (graph, _) = AnimationGraph::from_clips(clips.clone().into_iter().rev());
    let graph = game.world().resource_mut::<Assets<AnimationGraph>>().add(graph);
    let entity = start(&mut game, clips);
    let (player, bone) = rig(&mut game, entity, Name::new("hips"));
    game.run(0.5);
    game.entity(player).insert(AnimationGraphHandle(graph));
    game.run(1.0);
    assert_eq!(game.position(bone), Vec3::new(6.0, 2.0, 0.0));
    game.assert_logged(&["own graph ignores the `mask`"]);
}

#[test]
fn a_player_that_the_clips_do_not_move_is_left_alone() {
    let (mut game, entity, _, bone) = rigged("base walk");
    let pet = game.spawn((AnimationPlayer::default(), ChildOf(entity)));
    let (_, twin) = rig(&mut game, entity, ());
    game.run(0.5);
    assert_eq!([bone, twin].map(|it| game.x(it)), [4.0, 4.0]);
    assert!(!game.entity(pet).contains::<AnimationGraphHandle>());
}

#[test]
fn curves_of_other_components_play_too() {
    #[derive(Component, Reflect, Clone)]
    #[reflect(no_auto_register)]
    struct Lamp {
        glow: f32,
    }

    let mut game = Game::new("base walk");
    let [mut walk, _] = clips();
    let keys = AnimatableKeyframeCurve::new([(0.0, 0.0), (2.0, 8.0)]).unwrap();
    walk.add_curve_to_target(bone_id(), AnimatableCurve::new(animated_field!(Lamp::glow), keys));
    let walk = game.world().resource_mut::<Assets<AnimationClip>>().add(walk);
    let entity = start(&mut game, [walk.clone(), walk]);
    game.entity(entity).insert(AnimationPlayer::default());
    let bone = game.spawn((bone_id(), AnimatedBy(entity), HOME, Lamp { glow: 0.0 }));
    game.run(0.5);
    assert_eq!((game.x(bone), game.get::<Lamp>(bone).glow), (4.0, 2.0));
}
