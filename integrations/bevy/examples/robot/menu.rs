//! The pause menu. The game says what is open and selected, and `menu.anim` shows it.

use bevy::prelude::*;
use bevy_animscript::prelude::*;

const ITEMS: [&str; 3] = ["Resume", "Slow motion", "Quit"];

#[derive(Component, Default)]
pub struct Menu {
    is_open: bool,
    selected: usize,
}

pub fn plugin(app: &mut App) {
    app.bind_property("is_open", |menu: &mut Menu| &mut menu.is_open)
        .bind_property("selected", |menu: &mut Menu| &mut menu.selected)
        .add_systems(Startup, spawn)
        .add_systems(Update, (navigate, pause).chain());
}

fn spawn(mut commands: Commands, server: Res<AssetServer>) {
    let column = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(14),
        ..default()
    };
    let item = |label| (Name::new("items"), Text::new(label), TextFont::from_font_size(26.0));
    let panel = (
        Name::new("panel"),
        Node {
            padding: UiRect::axes(px(56), px(28)),
            border_radius: BorderRadius::all(px(14)),
            ..column.clone()
        },
        BackgroundColor(Color::srgb_u8(0x4a, 0x3b, 0x78)),
        Children::spawn(SpawnIter(ITEMS.into_iter().map(item))),
    );
    commands
        .spawn((Menu::default(), Animator::new(server.load("menu.anim")), children![panel]))
        .insert((Node { width: percent(100), height: percent(100), ..column }, Visibility::Hidden))
        .observe(choose);
}

fn navigate(
    mut commands: Commands,
    menu: Single<(Entity, &mut Menu)>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (entity, mut menu) = menu.into_inner();
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::Escape => menu.is_open = !menu.is_open,
            _ if !menu.is_open => {}
            KeyCode::ArrowDown => menu.selected = (menu.selected + 1) % ITEMS.len(),
            KeyCode::ArrowUp => menu.selected = (menu.selected + ITEMS.len() - 1) % ITEMS.len(),
            KeyCode::Enter => _ = commands.entity(entity).signal("confirm"),
            _ => {}
        }
    }
}

fn pause(menu: Single<&Menu, Changed<Menu>>, mut time: ResMut<Time<Virtual>>) {
    match menu.is_open {
        true => time.pause(),
        false => time.unpause(),
    }
}

/// The script's only event comes when it has shown the choice.
fn choose(
    event: On<ScriptEvent>,
    mut menu: Single<&mut Menu>,
    mut time: ResMut<Time<Virtual>>,
    mut exit: MessageWriter<AppExit>,
) {
    menu.is_open = false;
    match event.args.first().and_then(|label| label.as_text()) {
        Some("Slow motion") => {
            let speed = if time.relative_speed() == 1.0 { 0.25 } else { 1.0 };
            time.set_relative_speed(speed);
        }
        Some("Quit") => _ = exit.write(AppExit::Success),
        _ => {}
    }
}
