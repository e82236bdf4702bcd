//! Actors inside actors, as the stage shows them.

use animscript::Script;
use animscript::studio::art::Art;
use animscript::studio::page::EditedScript;
use animscript::studio::scenario::Scenario;
use serde_json::{Value, json};

/// The stage of a run, with a frame for each second.
fn stage(source: &str) -> Value {
    let mut edited = EditedScript::default();
    edited.accept(Script::compile("a.anim", source).unwrap(), Art::default());
    let choices = serde_json::from_value(json!({})).unwrap();
    json!(edited.state(Scenario::default(), choices, Some(1.0)))["run"]["stage"].take()
}

/// The matrix and the opacity of each plain body in the last frame, from back to front.
fn bodies(stage: &Value) -> Vec<([f64; 6], f64)> {
    let frame = stage["frames"].as_array().unwrap().last().unwrap().as_array().unwrap();
    let items = frame.iter().map(|index| &stage["items"][index.as_u64().unwrap() as usize]);
    let read = |it: &Value| serde_json::from_value(json!([it["transform"], it["opacity"]]));
    items.filter(|it| it["size"] == json!([32.0, 32.0])).map(|it| read(it).unwrap()).collect()
}

#[test]
fn a_child_shows_as_an_actor_with_the_composed_values_would() {
    let nested = stage(
        "actor panel {
            prop position = (100, 0); prop scale = 2; prop alpha = 0.5
            actor arm {
                prop position = (40, 0); prop scale = -1; prop alpha = 0.5
                actor hand { prop position = (0, 10) }
            }
        }
        tween panel.position.y by 64",
    );
    let flat = stage(
        "actor panel { prop position = (100, 0); prop scale = 2; prop alpha = 0.5 }
        actor arm { prop position = (180, 0); prop scale = -2; prop alpha = 0.25 }
        actor hand { prop position = (180, -20); prop scale = -2; prop alpha = 0.25 }
        tween panel.position.y by 64, arm.position.y by 64, hand.position.y by 64",
    );
    assert_eq!(bodies(&nested).len(), 3);
    assert_eq!(bodies(&nested), bodies(&flat));
    assert_eq!(nested["backdrop"], flat["backdrop"], "the trails differ");
}

#[test]
fn children_turn_about_a_parent_that_stands_in_a_row() {
    let stage = stage(
        "actor lamp { prop alpha = 1 }
        actor panel { actor stars[2] { prop position = (index * 64, 0) } }
        tween panel.rotation from 0 to 90",
    );
    let [_, (panel, _), (near, _), (far, _)] = bodies(&stage)[..] else { panic!("{stage}") };
    assert_eq!(near, panel);
    assert_eq!(far[..4], panel[..4]);
    let (zoom, right, down) = (panel[1], far[4] - panel[4], far[5] - panel[5]);
    assert!(zoom > 0.0 && right.abs() < 0.01 && (down / zoom - 64.0).abs() < 0.01, "{far:?}");
}

#[test]
fn a_hidden_parent_hides_its_children() {
    let stage = stage(
        "actor panel { prop visible = true; actor star { prop scale = 1 } }
        actor lamp { prop alpha = 0.5 }
        wait 1; set panel.visible = false",
    );
    assert!(matches!(bodies(&stage)[..], [(_, 0.5)]));
}
