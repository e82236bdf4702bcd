use glam::vec2;
use magpie::{Phase, Press, SCREEN};

use crate::player::Player;

#[test]
fn it_tells_its_story_and_the_player_cannot_move() {
    let mut player = Player::at_the_opening();
    player.input.run = -1.0;
    player.wait(1.0);
    assert!(player.shows("run") && player.shows("purse") && player.text("Magpie").is_some());
    assert_eq!((player.game.camera().1, player.tiles_with("spin").len()), (2.0, 0));

    player.until(|player| player.text("Hey! Come back with that!").is_some());
    assert!(player.shows("fly"));
    assert_eq!(player.hero().position.x, 56.0);
}

#[test]
fn a_skip_at_any_moment_ends_as_watching_does() {
    let outcome = |skip_at: Option<f32>| {
        let mut player = Player::at_the_opening();
        player.frame_seconds = 0.1;
        if let Some(seconds) = skip_at {
            player.wait(seconds);
            assert_eq!(player.phase(), Phase::Cutscene);
            player.press(Press::Confirm);
        } else {
            player.until(|player| player.phase() == Phase::Playing);
        }
        assert_eq!(player.phase(), Phase::Playing);
        assert_eq!((player.hero().position, player.game.camera().1), (vec2(56.0, 152.0), 1.0));
        player.wait(1.0);
        assert_eq!(player.game.camera().0, SCREEN / 2.0);
        assert!(player.shows("idle") && !player.shows("fly") && !player.shows("purse"));
        assert!(player.text("Magpie").is_none() && player.text("0/8").is_some());
        player.tiles_with("spin")
    };
    let watched = outcome(None);
    assert_eq!(watched.len(), 8);
    // At once, in the stroll, in the swoop, with half of the coins spilt, and in the last line.
    for seconds in [0.0, 1.0, 3.4, 5.3, 7.5] {
        assert_eq!(outcome(Some(seconds)), watched, "skipped at {seconds} s");
    }
}
