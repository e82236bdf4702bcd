use std::fs;

use magpie::{Game, Phase, Press};

use crate::player::{Player, copy_of_assets};

fn jump_stretches(player: &mut Player) -> bool {
    player.wait(2.0);
    player.press(Press::Jump);
    player.hero().scale.y > 1.0
}

#[test]
fn an_edit_changes_the_running_game() {
    let mut player = Player::in_the_level();
    player.run_to(30.0);
    player.wait(0.2);
    let place = player.hero().position;
    player.edit("hero.anim", "squash(-0.35)", "squash(0.35)");
    assert!(player.text("Reloaded hero.anim").is_some());
    assert_eq!(player.hero().position, place);
    assert!(!jump_stretches(&mut player));
}

#[test]
fn an_edit_reaches_those_who_import_the_file() {
    let mut player = Player::in_the_level();
    player.edit("effects.anim", "alpha from 1 to 0", "alpha from 1 to 1");
    assert_eq!(player.phase(), Phase::Playing);
    assert!(!player.shows("purse"), "the cutscene came back");
    player.press(Press::Jump);
    player.wait(2.0);
    assert!(player.shows("puff"));
}

#[test]
fn a_script_that_is_named_as_a_text_is_watched_too() {
    let mut player = Player::in_the_level();
    player.save("extra.anim.txt", "const stretch = -0.35");
    let hero = player.read("hero.anim").replace("squash(-0.35)", "squash(stretch)");
    player.save("hero.anim", &format!("import \"extra.anim.txt\"\n{hero}"));
    assert!(jump_stretches(&mut player));
    player.edit("extra.anim.txt", "-0.35", "0.35");
    assert!(!jump_stretches(&mut player));
}

#[test]
fn a_broken_edit_is_explained_and_the_old_script_goes_on() {
    let mut player = Player::in_the_level();
    let script = player.read("hero.anim");
    player.save("hero.anim", "\ntween x to 1 ease BakOut");
    let expected = "hero.anim:2:19: `BakOut` is not an ease\n\
                    tween x to 1 ease BakOut\n                  ^^^^^^\n\
                    help: did you mean `BackOut`?";
    assert_eq!(player.problems(), [expected]);
    assert!(player.text("Reloaded hero.anim").is_none());
    assert!(jump_stretches(&mut player));

    player.save("hero.anim", "");
    assert_eq!(player.problems(), ["hero.anim is empty"]);
    player.save("hero.anim", "anim other { wait 1 }");
    assert!(player.problems()[0].contains("there is no anim `main`"));
    assert!(jump_stretches(&mut player));
    player.save("hero.anim", &script);
}

#[test]
fn a_script_that_fails_as_it_runs_starts_again_when_it_is_mended() {
    let mut player = Player::in_the_level();
    player.edit("hero.anim", "squash(-0.35)", "squash(1 / (hearts - 3))");
    assert!(!jump_stretches(&mut player));
    assert!(player.problems()[0].starts_with("hero.anim:"), "{:?}", player.problems());

    player.edit("hero.anim", "squash(1 / (hearts - 3))", "squash(-0.35)");
    assert!(jump_stretches(&mut player));
}

#[test]
fn a_value_that_cannot_be_drawn_is_reported() {
    let mut player = Player::in_the_level();
    player.edit("camera.anim", "when hurt", "actor sign { prop size = \"big\" }\nwhen hurt");
    player.game.figures();
    let expected = "camera.anim: cannot draw `sign`: its `size` must be a pair, but is `big`";
    assert_eq!(player.problems(), [expected]);
    player.edit("camera.anim", "actor sign { prop size = \"big\" }\n", "");
    player.restart();
}

#[test]
fn a_coin_that_is_edited_in_flight_scores_once() {
    let mut player = Player::in_the_level();
    player.run_to(114.0);
    player.edit("coin.anim", "ease CubicIn", "ease QuadIn");
    assert_eq!(player.game.round().score(), 0);
    player.wait(1.0);
    assert_eq!((player.game.round().score(), player.tiles_with("spin").len()), (1, 7));
}

#[test]
fn the_menu_can_be_edited_while_it_is_open() {
    let mut player = Player::in_the_level();
    player.press(Press::Pause);
    player.edit("menu.anim", "from 74 to 64", "from 74 to 50");
    player.wait(1.0);
    assert_eq!(player.text("Paused").unwrap().position.y, 50.0);
    player.edit("menu.anim", "from 74 to 50", "from 74 to 55");
    player.press(Press::Pause);
    player.wait(1.0);
    assert!(player.text("Paused").is_none());
}

#[test]
fn the_cutscene_can_be_edited_while_it_spills_coins() {
    let mut player = Player::at_the_opening();
    player.until(|player| player.tiles_with("spin").len() == 3);
    player.edit("cutscene.anim", "A fine evening", "A cold night");
    player.until(|player| player.text("A cold night, and a full purse.").is_some());
    assert!(player.shows("purse"));
    player.until(|player| player.phase() == Phase::Playing);
    assert_eq!(player.tiles_with("spin").len(), 8);
}

#[test]
fn the_game_does_not_start_without_its_scripts() {
    let folder = copy_of_assets();
    fs::remove_file(folder.path().join("coin.anim")).unwrap();
    let message = Game::new(folder.path()).err().unwrap().message;
    assert!(message.starts_with("cannot read") && message.contains("coin.anim"), "{message}");
}
