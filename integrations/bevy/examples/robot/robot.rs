//! The character. The game moves it along x, and `robot.anim` does all else.

use bevy::animation::AnimatedBy;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_animscript::prelude::*;

use super::poses;

const SPEED: f32 = 180.0;
const EDGE: f32 = 360.0;

#[derive(Component, Default)]
pub struct Robot {
    velocity: f32,
}

pub fn plugin(app: &mut App) {
    app.bind_property("velocity", |robot: &mut Robot| &mut robot.velocity)
        .add_systems(Startup, spawn)
        .add_systems(Update, steer.run_if(|time: Res<Time<Virtual>>| !time.is_paused()));
}

fn spawn(
    mut commands: Commands,
    server: Res<AssetServer>,
    mut clips: ResMut<Assets<AnimationClip>>,
) {
    let clips = poses::clips().map(|(name, clip)| (name, clips.add(clip)));
    let robot = commands
        .spawn((Robot::default(), Transform::default(), Visibility::default()))
        .insert((Animator::new(server.load("robot.anim")), ScriptClips::from_iter(clips)))
        .insert(AnimationPlayer::default())
        .observe(kick_up_dust)
        .id();

    let limb = |name, color, length, [x, y, z]: [f32; 3]| {
        let bone = (poses::target(name), AnimatedBy(robot));
        (block(color, [13.0, length], [x, y, z]), Anchor::TOP_CENTER, bone)
    };
    let eye = |x| (Name::new("eyes"), block(0x1b2238, [8.0, 14.0], [x, 0.0, 0.1]));
    let aerial = block(0x9aa7c0, [4.0, 16.0], [0.0, 28.0, -0.1]);
    let lamp = (Name::new("lamp"), block(0xff5a5a, [11.0, 11.0], [0.0, 40.0, 0.0]));
    let face = children![eye(2.0), eye(19.0), aerial, lamp];
    let parts = children![
        limb("far arm", 0x7d8aa6, 44.0, [18.0, 94.0, -2.0]),
        limb("far leg", 0x7d8aa6, 48.0, [11.0, 48.0, -2.0]),
        limb("near leg", 0xb9c5dc, 48.0, [-11.0, 48.0, -1.0]),
        block(0xf2a541, [48.0, 58.0], [0.0, 70.0, 0.0]),
        (Name::new("head"), block(0xdfe7f5, [58.0, 42.0], [0.0, 122.0, 1.0]), face),
        limb("near arm", 0xb9c5dc, 44.0, [-16.0, 94.0, 2.0]),
    ];
    let body = (Name::new("body"), Transform::default(), Visibility::default(), parts);
    commands.spawn((body, ChildOf(robot)));
}

fn block(rgb: u32, size: [f32; 2], position: [f32; 3]) -> impl Bundle {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let sprite = Sprite::from_color(Color::srgb_u8(red, green, blue), size.into());
    (sprite, Transform::from_translation(position.into()))
}

fn steer(
    mut commands: Commands,
    robot: Single<(Entity, &mut Robot, &mut Transform)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let (entity, mut robot, mut transform) = robot.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    robot.velocity = SPEED * (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft));
    let x = transform.translation.x + robot.velocity * time.delta_secs();
    transform.translation.x = x.clamp(-EDGE, EDGE);
    for (key, signal) in [(KeyCode::Space, "jump"), (KeyCode::KeyW, "greet")] {
        if keys.just_pressed(key) {
            commands.entity(entity).signal(signal);
        }
    }
}

fn kick_up_dust(
    event: On<ScriptEvent>,
    robot: Single<&Transform, With<Robot>>,
    server: Res<AssetServer>,
    mut commands: Commands,
) {
    let puffs = match &*event.name {
        "step" => 2,
        "landed" => 10,
        _ => 0,
    };
    for _ in 0..puffs {
        let puff = block(0xe8dcc0, [10.0, 10.0], [robot.translation.x, 4.0, 5.0]);
        commands.spawn((puff, Animator::new(server.load("dust.anim")))).observe(
            |end: On<AnimEnded>, mut commands: Commands| commands.entity(end.entity).despawn(),
        );
    }
}
