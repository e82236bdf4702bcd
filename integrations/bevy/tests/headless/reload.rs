use bevy::prelude::*;

use crate::game::{Game, HOME};

#[test]
fn an_edit_takes_over_from_the_current_values() {
    let mut game = Game::new("tween position.x by 8");
    let entity = game.start(Sprite::default());
    game.run(0.5);
    game.save("main.anim", "tween position.x by 80, alpha to 0");
    game.run(0.5);
    assert_eq!((game.x(entity), game.get::<Sprite>(entity).color.alpha()), (44.0, 0.5));
}

#[test]
fn an_edit_of_a_comment_disturbs_nothing() {
    let mut game = Game::new("tween position.x by 8");
    let entity = game.start(HOME);
    game.run(0.5);
    game.save("main.anim", "// Slides.\ntween position.x by 8");
    game.run(1.0);
    assert_eq!(game.x(entity), 8.0);
}

const SLIDER: (&str, &str) = ("main.anim", r#"import "moves.anim"; run slide"#);

#[test]
fn an_edit_of_an_import_reloads_its_importer() {
    let mut game = Game::with_files(&[SLIDER, ("moves.anim", "anim slide { wait forever }")]);
    let entity = game.start(HOME);
    game.save("moves.anim", "anim slide { tween position.x by 8 }");
    game.run(0.5);
    assert_eq!(game.x(entity), 4.0);
}

#[test]
fn the_old_version_goes_on_until_a_broken_edit_is_mended() {
    for (file, broken, mended) in [
        ("main.anim", "tween by", "tween position.x by 80"),
        ("moves.anim", "anim slide { tween by }", "anim slide { tween position.x by 80 }"),
    ] {
        let moves = ("moves.anim", "anim slide { tween position.x by 8 }");
        let mut game = Game::with_files(&[SLIDER, moves]);
        let entity = game.start(HOME);
        game.save(file, broken);
        game.assert_logged(&[&format!("{file}:1:")]);
        game.run(0.5);
        assert_eq!(game.x(entity), 4.0);
        game.save(file, mended);
        game.run(0.5);
        assert_eq!(game.x(entity), 44.0);
    }
}

#[test]
fn a_script_that_never_loaded_starts_when_its_import_is_mended_or_made() {
    for files in [&[SLIDER, ("moves.anim", "anim slide { tween by }")][..], &[SLIDER]] {
        let mut game = Game::with_files(files);
        let entity = game.start(HOME);
        game.assert_logged(&["moves.anim"]);
        game.run(1.0);
        assert_eq!(game.log(), "", "it is not tried again and again");
        game.save("moves.anim", "anim slide { tween position.x by 8 }");
        game.run(0.5);
        assert_eq!(game.x(entity), 4.0);
    }
}

#[test]
fn a_script_that_failed_as_it_ran_starts_again_after_an_edit() {
    let mut game = Game::new("tween position.x by 8 / position.y");
    let entity = game.start(HOME);
    game.assert_logged(&["main.anim:1:"]);
    game.save("main.anim", "tween position.x by 8");
    game.run(0.5);
    assert_eq!(game.x(entity), 4.0);
}

#[test]
fn an_edit_can_bring_in_an_actor() {
    let mut game = Game::new("wait forever");
    let house = game.start((HOME, children![(Name::new("door"), HOME)]));
    game.save("main.anim", "actor door; tween door.position.x by 8");
    game.run(0.5);
    assert_eq!(game.x(game.get::<Children>(house)[0]), 4.0);
}
