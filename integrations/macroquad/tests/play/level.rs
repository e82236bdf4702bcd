use glam::{Vec2, vec2};
use magpie::{Phase, Press, SCREEN};

use crate::player::Player;

#[test]
fn the_hero_faces_the_way_it_runs_and_stops_at_the_edge() {
    let mut player = Player::in_the_level();
    player.input.run = -1.0;
    player.wait(0.2);
    assert!(player.shows("run"));
    assert_eq!(player.hero().scale, vec2(-1.0, 1.0));

    player.wait(1.0);
    assert!(player.shows("idle"));
    assert!((4.0..5.0).contains(&player.hero().position.x));
}

#[test]
fn a_jump_stretches_the_hero_and_landing_squashes_it() {
    let mut player = Player::in_the_level();
    player.press(Press::Jump);
    let stretched = player.hero().scale;
    assert!(player.shows("jump") && stretched.x < 0.9 && stretched.y > 1.1, "{stretched}");

    player.until(|player| player.shows("fall"));
    player.until(|player| player.shows("idle"));
    let squashed = player.hero().scale;
    assert!(player.shows("puff") && squashed.x > 1.1 && squashed.y < 0.9, "{squashed}");

    player.wait(1.5);
    assert_eq!(player.hero().scale, Vec2::ONE);
}

#[test]
fn a_coin_scores_when_it_reaches_the_counter() {
    let mut player = Player::in_the_level();
    player.run_to(114.0);
    assert!(player.shows("spark"));
    assert_eq!(player.game.round().score(), 0);

    player.until(|player| player.game.round().score() == 1);
    player.frame();
    assert!(player.text("1/8").unwrap().scale.x > 1.0);
    assert_eq!(player.tiles_with("spin").len(), 7);
}

#[test]
fn a_hit_shakes_the_camera_and_costs_one_heart() {
    let mut player = Player::in_the_level();
    player.input.run = 1.0;
    player.until(|player| player.shows("hurt"));
    player.input.run = 0.0;
    assert_ne!(player.game.camera().0, SCREEN / 2.0);
    player.until(|player| player.hero().color.w < 0.6);

    player.wait(2.0);
    assert_eq!((player.game.round().hearts(), player.game.camera().0), (2, SCREEN / 2.0));
    assert_eq!(player.hero().color, glam::Vec4::ONE);
}

#[test]
fn a_stomped_slime_is_harmless_until_its_script_says_otherwise() {
    let mut player = Player::in_the_level();
    player.until(|player| player.tiles_with("crawl")[0].x < 96.0);
    player.jump_to(80.0);
    assert!(player.shows("dazed"));
    player.wait(2.0);
    assert!(player.shows("dazed"));
    assert_eq!(player.game.round().hearts(), 3);
    player.until(|player| !player.shows("dazed"));
    assert_eq!(player.game.round().hearts(), 2);
}

#[test]
fn three_hits_lose_the_round() {
    let mut player = Player::in_the_level();
    player.until(|player| {
        let slime = player.tiles_with("crawl").into_iter().find(|tile| tile.y == 152.0).unwrap();
        player.input.run = (slime.x - player.hero().position.x).signum();
        player.phase() == Phase::Lost
    });
    player.wait(1.0);
    assert!(player.text("Slimed!").is_some() && player.shows("hurt"));
}

#[test]
fn the_game_can_be_won_and_played_again() {
    let mut player = Player::in_the_level();
    player.run_to(120.0);
    for x in [140.0, 152.0, 100.0, 88.0, 72.0, 40.0] {
        player.jump_to(x);
    }
    player.run_to(88.0);
    player.run_to(104.0);
    for x in [140.0, 152.0] {
        player.jump_to(x);
    }
    player.run_to(172.0);
    player.until(|player| player.tiles_with("crawl").contains(&vec2(200.0, 88.0)));
    for x in [232.0, 268.0] {
        player.jump_to(x);
    }
    player.run_to(280.0);
    player.run_to(314.0);
    player.until(|player| player.shows("idle"));
    player.run_to(296.0);
    player.until(|player| player.phase() == Phase::Won);
    player.wait(1.0);
    assert!(player.text("Every coin!").is_some() && player.text("8/8").is_some());
    assert!(player.shows("cheer"));

    player.press(Press::Confirm);
    assert_eq!((player.phase(), player.game.round().score()), (Phase::Cutscene, 0));
    assert!(player.text("Every coin!").is_none());
}
