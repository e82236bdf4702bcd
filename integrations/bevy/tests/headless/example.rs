//! The example, played with keys.

use bevy::prelude::*;
use bevy_animscript::prelude::*;

use crate::game::Game;
use crate::{menu, robot};

fn example() -> Game {
    let files = [
        ("dust.anim", include_str!("../../assets/dust.anim")),
        ("menu.anim", include_str!("../../assets/menu.anim")),
        ("robot.anim", include_str!("../../assets/robot.anim")),
    ];
    let mut game = Game::with_plugin(&files, |app: &mut App| {
        app.init_resource::<ButtonInput<KeyCode>>().add_plugins((robot::plugin, menu::plugin));
    });
    game.settle();
    game
}

fn hold(game: &mut Game, key: KeyCode, seconds: f64) {
    game.world().resource_mut::<ButtonInput<KeyCode>>().press(key);
    game.frame(0.0);
    game.world().resource_mut::<ButtonInput<KeyCode>>().clear();
    game.run(seconds);
    game.world().resource_mut::<ButtonInput<KeyCode>>().reset_all();
}

fn all<C: Component>(game: &mut Game) -> Vec<Entity> {
    game.world().query_filtered::<Entity, With<C>>().iter(game.app.world()).collect()
}

#[test]
fn the_robot_walks_turns_and_jumps_and_its_dust_settles() {
    let mut game = example();
    let robot = all::<robot::Robot>(&mut game)[0];
    hold(&mut game, KeyCode::ArrowLeft, 0.5);
    assert_eq!((game.x(robot), game.get::<Transform>(robot).scale.x), (-90.0, -1.0));
    assert_eq!(game.heard(), ["step", "step"]);

    hold(&mut game, KeyCode::Space, 0.375);
    assert!(game.position(robot).y > 100.0);
    game.run(0.5);
    assert_eq!((game.position(robot).y, game.heard()), (0.0, vec!["landed".to_owned()]));
    assert_eq!(all::<Animator>(&mut game).len(), 12);
    game.run(1.0);
    assert_eq!(all::<Animator>(&mut game).len(), 2);
}

#[test]
fn the_menu_works_while_the_game_is_paused() {
    let mut game = example();
    let menu = all::<menu::Menu>(&mut game)[0];
    hold(&mut game, KeyCode::Escape, 1.0);
    assert!(game.world().resource::<Time<Virtual>>().is_paused());
    assert_eq!(game.get::<Visibility>(menu), Visibility::Inherited);

    hold(&mut game, KeyCode::ArrowDown, 0.25);
    let items = game.get::<Children>(game.get::<Children>(menu)[0]).iter();
    let sizes: Vec<_> = items.map(|item| game.get::<UiTransform>(item).scale.x).collect();
    assert_eq!(sizes, [1.0, 1.25, 1.0]);

    hold(&mut game, KeyCode::Enter, 1.5);
    assert_eq!(game.world().resource::<Time<Virtual>>().effective_speed(), 0.25);
    assert_eq!(game.get::<Visibility>(menu), Visibility::Hidden);
}
