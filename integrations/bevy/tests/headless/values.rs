use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_animscript::Field;
use bevy_animscript::prelude::*;

use crate::game::{Game, HOME};
use crate::model::assert_turned;

/// An entity's component, halfway through a script of one second.
fn halfway<C: Component + Clone>(script: &str, bundle: impl Bundle) -> C {
    let mut game = Game::new(script);
    let entity = game.start(bundle);
    game.run(0.5);
    game.get::<C>(entity).clone()
}

#[test]
fn a_tween_starts_from_the_entitys_value_and_leaves_the_rest_alone() {
    let start = Transform::from_xyz(10.0, 20.0, 30.0).with_scale(Vec3::splat(3.0));
    for (script, expected) in [
        ("tween position.x by 8", [14.0, 20.0, 30.0]),
        ("tween position to (0, 0)", [5.0, 10.0, 30.0]),
        ("tween position to (0, 0, 0)", [5.0, 10.0, 15.0]),
        ("prop position = (1, 1); tween position to (0, 0)", [5.0, 10.0, 30.0]),
    ] {
        let expected = start.with_translation(expected.into());
        assert_eq!(halfway::<Transform>(script, start), expected, "{script}");
    }
}

#[test]
fn scale_is_a_number_or_a_vector() {
    for (script, expected) in [
        ("tween scale to 3", [2.0, 2.0, 2.0]),
        ("prop scale = 1; tween scale to 3", [2.0, 2.0, 2.0]),
        ("tween scale to (3, 5)", [2.0, 3.0, 1.0]),
        ("tween scale.z to 3", [1.0, 1.0, 2.0]),
    ] {
        assert_eq!(halfway::<Transform>(script, HOME).scale, expected.into(), "{script}");
    }
}

#[test]
fn rotation_is_degrees_about_z_or_euler_angles_or_a_quaternion() {
    let turn = |degrees: f32| degrees.to_radians();
    let askew = Quat::from_euler(EulerRot::YXZ, turn(20.0), turn(10.0), turn(30.0));
    for (script, expected) in [
        ("tween rotation by 540", Quat::from_rotation_z(turn(270.0))),
        ("tween rotation.y to 90", Quat::from_rotation_y(turn(45.0))),
        ("tween rotation to euler(90, 0, 0)", Quat::from_rotation_x(turn(45.0))),
        ("set rotation = (10, 20, 30)", askew),
        ("set rotation = euler(10, 20, 30)", askew),
    ] {
        let rotation = halfway::<Transform>(script, HOME).rotation;
        assert!(rotation.dot(expected).abs() > 0.999_999, "{script}: {rotation}");
    }
}

#[test]
fn a_number_in_rotation_keeps_a_models_yaw_and_pitch() {
    for (yaw, pitch) in [(90.0, 0.0), (180.0, 0.0), (-130.0, 20.0), (40.0, -90.0)] {
        let [yaw, pitch] = [yaw, pitch].map(f32::to_radians);
        let facing = Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
        let rolled = halfway::<Transform>("tween rotation by 60", HOME.with_rotation(facing));
        assert_turned(rolled.rotation, facing * Quat::from_rotation_z(30_f32.to_radians()));
    }
}

#[test]
fn the_game_can_turn_a_model_while_a_tween_rolls_it() {
    let mut game = Game::new("tween rotation to 80");
    let entity = game.start(HOME);
    for _ in 0..8 {
        game.get_mut::<Transform>(entity).rotate_y(0.3);
        game.frame(0.125);
    }
    let expected = Quat::from_rotation_y(2.4) * Quat::from_rotation_z(80_f32.to_radians());
    assert_turned(game.get::<Transform>(entity).rotation, expected);
}

#[test]
fn a_span_holds_what_is_yet_to_be_typed() {
    let mut game = Game::new(r#"tween text to "New best" speed 4"#);
    let label =
        game.start((Text::default(), TextFont::from_font_size(9.0), children![RemainingText]));
    let span = game.get::<Children>(label)[0];
    for parts in [("New ", "best"), ("New best", "")] {
        game.run(1.0);
        assert_eq!((&*game.get::<Text>(label).0, &*game.get::<TextSpan>(span).0), parts);
    }
    assert_eq!(game.get::<TextFont>(span), game.get::<TextFont>(label));
}

#[test]
fn a_sprite_has_colour_alpha_flips_and_visibility() {
    let glass = || Sprite::from_color(Color::srgba(0.0, 0.0, 1.0, 0.5), Vec2::ONE);
    for (script, expected) in [
        ("tween alpha to 0", Color::srgba(0.0, 0.0, 1.0, 0.25)),
        ("set color = #f00", Color::srgba(1.0, 0.0, 0.0, 0.5)),
        ("set color = #f00f", Color::srgba(1.0, 0.0, 0.0, 1.0)),
        ("tween color to #f00, alpha to 1 in srgb", Color::srgba(0.5, 0.0, 0.5, 0.75)),
    ] {
        assert_eq!(halfway::<Sprite>(script, glass()).color, expected, "{script}");
    }
    assert!(halfway::<Sprite>("set flip_x = true", glass()).flip_x);
    assert_eq!(halfway::<Visibility>("set visible = false", glass()), Visibility::Hidden);
    let hidden = (glass(), Visibility::Hidden);
    assert_eq!(halfway::<Visibility>("set visible = not visible", hidden), Visibility::Inherited);
}

#[test]
fn a_node_keeps_its_units() {
    let node = Node { width: percent(10), ..default() };
    let node = halfway::<Node>("tween width to 30, height to 8", node);
    assert_eq!((node.width, node.height), (percent(20), px(4)));

    let script = "tween position to (8, 4), scale to 3, rotation to 90";
    let UiTransform { translation, scale, rotation } = halfway(script, Node::default());
    assert_eq!(
        (translation, scale, rotation),
        (Val2::px(4, 2), Vec2::splat(2.0), Rot2::degrees(45.0))
    );
}

#[test]
fn the_colour_of_a_node_is_that_of_its_text_or_image_or_else_its_background() {
    let (script, red) = ("set color = #f00f", Color::srgb(1.0, 0.0, 0.0));
    assert_eq!(halfway::<BackgroundColor>(script, Node::default()).0, red);
    assert_eq!(halfway::<ImageNode>(script, ImageNode::default()).color, red);
    assert_eq!(halfway::<TextColor>(script, Text::default()).0, red);
    assert_eq!(halfway::<BackgroundColor>(script, Text::default()), default());
    assert_eq!(halfway::<BackgroundColor>("set background = #f00f", Text::default()).0, red);
    assert_eq!(halfway::<Text>("set text = text + 2", Text::new("Level ")).0, "Level 2");
}

#[derive(Component, Default)]
struct Lamp {
    glow: f32,
    ammo: u8,
    is_lit: bool,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Steady,
    Flicker,
}

impl Field for Mode {
    type Property = bool;

    fn read(&self) -> bool {
        *self == Self::Flicker
    }

    fn write(&mut self, flickers: bool) {
        *self = if flickers { Self::Flicker } else { Self::Steady };
    }
}

fn with_lamps(script: &str) -> Game {
    Game::with_plugin(&[("main.anim", script)], |app: &mut App| {
        app.bind_property("glow", |lamp: &mut Lamp| &mut lamp.glow)
            .bind_property("ammo", |lamp: &mut Lamp| &mut lamp.ammo)
            .bind_property("lit", |lamp: &mut Lamp| &mut lamp.is_lit)
            .bind_property("flickers", |lamp: &mut Lamp| &mut lamp.mode);
    })
}

#[test]
fn a_games_own_fields_go_both_ways() {
    let mut game = with_lamps("wait until lit; set flickers = true; tween glow by 8, ammo to 1003");
    let entity = game.start(Lamp { glow: 1.0, ..default() });
    game.run(1.0);
    assert_eq!(game.get::<Lamp>(entity).glow, 1.0);

    game.get_mut::<Lamp>(entity).is_lit = true;
    game.run(0.25);
    let lamp = game.get::<Lamp>(entity);
    assert_eq!((lamp.glow, lamp.ammo, lamp.mode), (3.0, 251, Mode::Flicker));
    game.run(0.25);
    assert_eq!(game.get::<Lamp>(entity).ammo, u8::MAX);
}

#[test]
fn a_type_that_does_not_fit_its_field_is_logged() {
    let mut game = with_lamps(r#"prop glow = "bright"; wait 1"#);
    game.start(Lamp::default());
    game.assert_logged(&["`glow`", "Lamp", "text"]);
}

#[test]
fn the_games_write_takes_only_the_parts_that_it_changes() {
    let mut game = Game::new("tween position to (8, 8)");
    let entity = game.start(HOME);
    game.run(0.25);
    game.get_mut::<Transform>(entity).translation.x = 100.0;
    game.run(0.25);
    assert_eq!(game.position(entity), Vec3::new(100.0, 4.0, 0.0));
}

#[test]
fn the_games_colour_does_not_disturb_a_fade() {
    for script in ["tween alpha to 0", "tween color.a to 0", "set color = #fff; tween alpha to 0"] {
        let mut game = Game::new(script);
        let entity = game.start(Sprite::default());
        game.run(0.25);
        game.get_mut::<Sprite>(entity).color = Color::srgba(1.0, 0.0, 0.0, 0.75);
        game.run(0.25);
        assert_eq!(game.get::<Sprite>(entity).color, Color::srgba(1.0, 0.0, 0.0, 0.5), "{script}");
    }
}

#[test]
fn a_shake_leaves_no_trace_on_what_physics_moves() {
    let mut game = Game::new("shake position by (50, 50)");
    game.app.add_systems(Update, |mut body: Single<&mut Transform>, time: Res<Time>| {
        body.translation.x += 8.0 * time.delta_secs();
    });
    let entity = game.start(HOME);
    game.run(0.375);
    assert!(game.position(entity).distance(Vec3::X * 3.0) > 1.0);
    game.run(1.625);
    assert_eq!(game.position(entity), Vec3::X * 16.0);
}

#[test]
fn a_component_may_come_late_and_go_and_come_back() {
    let mut game = Game::new("when go { tween position.x by 8 }");
    let entity = game.start(());
    for start in [10.0, 20.0] {
        game.entity(entity).insert(Transform::from_xyz(start, 0.0, 0.0)).signal("go");
        game.run(0.5);
        assert_eq!(game.x(entity), start + 4.0);
        game.entity(entity).remove::<Transform>();
        game.run(0.25);
    }
}

#[test]
fn a_disabled_entity_is_up_to_date_when_it_returns() {
    let mut game = Game::new("tween position.x to 8");
    let entity = game.start(HOME);
    game.entity(entity).insert(Disabled);
    game.run(2.0);
    game.entity(entity).remove::<Disabled>();
    game.settle();
    assert_eq!(game.x(entity), 8.0);
}
