use magpie::{Figure, Phase, Press, Shape};

use crate::player::Player;

/// The menu's veil and texts. Its pointer is left out, because that spins on regardless.
fn menu(player: &mut Player) -> Vec<Figure> {
    let is_sprite = |figure: &Figure| matches!(figure.shape, Shape::Sprite { .. });
    player
        .game
        .figures()
        .into_iter()
        .filter(|it| it.layer == 200.0 || it.layer == 203.0 && !is_sprite(it))
        .collect()
}

#[test]
fn the_world_stands_still_while_the_menu_moves() {
    let mut player = Player::in_the_level();
    player.press(Press::Jump);
    let world = player.world();
    player.press(Press::Pause);
    assert!(player.text("Quit").is_none());
    player.wait(1.0);
    assert_eq!(player.text("Quit").unwrap().color.w, 1.0);
    assert_eq!(player.world(), world);

    player.press(Press::Confirm);
    assert_ne!(player.world(), world);
    player.wait(1.0);
    assert_eq!(menu(&mut player), []);
}

#[test]
fn closing_it_halfway_retraces_the_opening() {
    let mut player = Player::in_the_level();
    player.frame_seconds = 0.05;
    player.press(Press::Pause);
    let mut opening = Vec::new();
    for _ in 0..4 {
        opening.push(menu(&mut player));
        player.frame();
    }
    assert!(opening.windows(2).all(|pair| pair[0] != pair[1]));

    player.press(Press::Pause);
    for expected in opening.iter().rev() {
        assert_eq!(&menu(&mut player), expected);
        player.frame();
    }
}

#[test]
fn it_restarts_and_quits() {
    let mut player = Player::in_the_level();
    let figures = player.world().len();
    player.restart();
    assert_eq!(player.phase(), Phase::Cutscene);
    player.press(Press::Confirm);
    player.wait(1.0);
    assert_eq!(player.tiles_with("spin").len(), 8);
    assert_eq!(player.world().len(), figures, "the first round left something behind");

    player.press(Press::Pause);
    player.press(Press::Up);
    assert!(!player.game.has_quit());
    player.press(Press::Confirm);
    assert!(player.game.has_quit());
}
