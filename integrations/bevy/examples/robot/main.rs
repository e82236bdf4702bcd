//! A robot and its pause menu. The Rust is input and shapes, and `assets/*.anim` is the rest.
//!
//! Run it with `cargo run --example robot --features demo`, and edit the scripts meanwhile.

mod menu;
mod poses;
mod robot;

use bevy::prelude::*;
use bevy_animscript::prelude::*;

fn main() -> AppExit {
    if !cfg!(feature = "demo") {
        eprintln!("error: there is no window without `--features demo`");
        return AppExit::error();
    }
    let window = Window { title: "animscript".into(), resolution: (800, 450).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((AnimscriptPlugin, robot::plugin, menu::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(0x24, 0x2f, 0x4d)))
        .add_systems(Startup, scenery)
        .run()
}

fn scenery(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_xyz(0.0, 130.0, 0.0)));
    commands.spawn((
        Sprite::from_color(Color::srgb_u8(0x3f, 0x6b, 0x5a), Vec2::new(4000.0, 1000.0)),
        Transform::from_xyz(0.0, -500.0, -10.0),
    ));
    commands.spawn((
        Text::new("Left, Right: walk    Space: jump    W: wave    Esc: menu"),
        TextFont::from_font_size(16.0),
        Node { position_type: PositionType::Absolute, left: px(16), bottom: px(12), ..default() },
    ));
}
