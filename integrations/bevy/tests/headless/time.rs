use bevy::prelude::*;

use crate::game::{Game, HOME};

/// An entity whose x counts virtual seconds, and whose y real ones.
fn clocks() -> (Game, Entity) {
    let mut game = Game::new(
        "anim game { tween position.x to 64 over 64 }
         anim menu realtime { tween position.y to 64 over 64 }",
    );
    let entity = game.idle(HOME);
    game.animator(entity).play("game").play("menu");
    (game, entity)
}

#[test]
fn only_realtime_anims_ignore_the_virtual_clock() {
    let (mut game, entity) = clocks();
    game.world().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    game.run(1.0);
    assert_eq!(game.position(entity).xy(), Vec2::new(0.5, 1.0));
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.run(1.0);
    assert_eq!(game.position(entity).xy(), Vec2::new(0.5, 2.0));
    game.world().resource_mut::<Time<Virtual>>().unpause();
    game.run(1.0);
    assert_eq!(game.position(entity).xy(), Vec2::new(1.0, 3.0));
}

#[test]
fn a_long_frame_counts_as_bevy_counts_it() {
    let (mut game, entity) = clocks();
    game.world().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
    game.frame(4.0);
    let counted = game.world().resource::<Time<Virtual>>().elapsed_secs();
    assert!(counted < 1.0);
    assert_eq!(game.position(entity).xy(), Vec2::new(counted, 4.0));
}

#[test]
fn the_frame_rate_changes_nothing() {
    let [slow, fast] = [5, 200].map(|rate| {
        let mut game = Game::new(
            "loop { spring position.x to position.x + 3; emit step; tween rotation by 7 over 0.13 }",
        );
        let entity = game.start(HOME);
        (0..3 * rate).for_each(|_| game.frame(1.0 / f64::from(rate)));
        (*game.get::<Transform>(entity), game.heard())
    });
    assert!(slow.1.len() > 1);
    assert_eq!(slow, fast);
}
