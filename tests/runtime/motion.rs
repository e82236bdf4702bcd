//! What a game sees of keyframes, holds, groups and marks, also across a save and a reload.

use animscript::{Error, Time};

use crate::{Scene, compile};

/// Each script, a moment in its middle, a later one, and `x` then.
const MIDDLES: &[(&str, f64, f64, f64)] = &[
    ("tween x through [8 at 25%, 2] over 4", 0.5, 2.5, 5.0),
    ("tween x from 0 to 8 over 1 loop 2 gap 1", 1.5, 2.25, 2.0),
    ("tween x from 4 to 8 over 2 delay 1 hold", 0.25, 0.75, 4.0),
    ("tween y to 1 over 2 overlap 1; tween x to 8 over 2", 0.5, 1.5, 2.0),
    ("prop p = (0, 0); tween p to (0, 4) over 2 facing x + 5", 0.5, 1.0, 95.0),
    ("prop p = (1, 0); tween p around (0, 0) by 360 over 4 facing x", 0.5, 3.0, 360.0),
    ("tween x to 8 over 2 ease BackIn(1)", 0.5, 1.0, 0.0),
    ("let e = \"QuadIn\"; tween x to 8 over 2 ease (e)", 0.5, 1.0, 2.0),
    ("prop y = 0; fork { wait 1; set y = 6 }; follow x to y period 0.1", 0.5, 3.0, 6.0),
    ("for n in 0..3 stagger 1 from end { set x = n }", 0.5, 1.5, 1.0),
    ("anim a { tween x to 4; mark m; tween x to 0 }; forward a to m over 2", 0.5, 9.0, 4.0),
    ("anim a { tween x to 8 }; forward a over 2 ease QuadIn", 0.5, 1.0, 2.0),
    ("anim a { tween x to 8 over 8 }; fork run a; wait 3; stop a; wait 9", 0.5, 5.0, 3.0),
];

#[test]
fn each_word_goes_on_from_a_save_and_through_a_reload_of_the_same_code() {
    for &(source, middle, later, expected) in MIDDLES {
        let mut scene = Scene::new(source);
        scene.at(middle).through_a_save();
        scene.runtime.reload(&compile(&format!("{source} // Edited."))).unwrap();
        let found = scene.at(later).number("x");
        assert!((found - expected).abs() < 1e-4, "{source}: {found}");
    }
}

#[test]
fn a_function_with_the_name_of_a_new_modifier_still_gives_a_count() {
    let tween = "tween x from 0 to 8 over 1 loop gap (1 + 1)";
    let mut counted = Scene::new(&format!("rhai {{ fn gap(n) {{ n }} }}; {tween}"));
    assert_eq!([1.5, 3.5].map(|time| counted.at(time).number("x")), [4.0, 8.0]);
    let mut rested = Scene::new(tween);
    assert_eq!([1.5, 3.5].map(|time| rested.at(time).number("x")), [8.0, 4.0]);
}

#[test]
fn a_changed_constant_starts_just_the_anims_again_that_use_it() {
    let source = |far| {
        format!(
            "const far = {far}; anim go {{ tween x from 0 to far over 4 }}; tween y to 8 over 4"
        )
    };
    let mut scene = Scene::new(&source(8));
    scene.runtime.start(&scene.script.anim("go").unwrap(), scene.actor).unwrap();
    scene.at(1.0).runtime.reload(&compile(&source(16))).unwrap();
    assert_eq!(["x", "y"].map(|name| scene.at(2.0).number(name)), [4.0, 4.0]);
    assert_eq!(["x", "y"].map(|name| scene.at(3.0).number(name)), [8.0, 6.0]);
}

#[test]
fn the_game_reads_the_whole_of_a_text_while_it_is_typed() {
    let mut scene = Scene::new("prop text = \"Hi \"; tween text to \"Hi 👩‍👩‍👧e\u{301}!\" speed 1");
    let text = scene.runtime.property::<String>(scene.actor, "text").unwrap();
    let typed = scene.at(1.5).runtime.typed_text(text).unwrap().unwrap();
    assert_eq!((typed.whole, typed.shown, typed.clusters), ("Hi 👩‍👩‍👧e\u{301}!", "Hi 👩‍👩‍👧", 4));
    assert_eq!(scene.at(2.0).runtime.get(text).unwrap(), "Hi 👩‍👩‍👧e\u{301}");
    assert_eq!(scene.at(3.0).runtime.typed_text(text).unwrap(), None);
}

#[test]
fn the_cast_tells_each_childs_parent() {
    let mut scene =
        Scene::new("actor panel { actor row { actor stars[2] { prop x = index } } }; wait 1");
    let actor = scene.through_a_save().actor;
    let cast: Vec<_> = scene.runtime.cast(actor).unwrap().collect();
    let name_of = |parent| cast.iter().find(|it| Some(it.actor) == parent).map(|it| it.name);
    let parents: Vec<_> = cast.iter().map(|it| (it.name, name_of(it.parent))).collect();
    let star = ("stars", Some("row"));
    assert_eq!(parents, [("panel", None), ("row", Some("panel")), star, star]);
    assert_eq!(scene.runtime.value(cast[3].actor, "x").unwrap(), 1.into());
}

#[test]
fn the_game_lists_marks_and_is_told_of_one_that_is_missing() {
    let mut scene = Scene::new("anim a { mark b; wait 1; loop 2 { mark c; wait 1 } }; wait 1");
    let anim = scene.script.anim("a").unwrap();
    let mut timeline = scene.runtime.timeline(&anim, scene.actor);
    timeline.seek_mark("c").unwrap();
    assert_eq!(timeline.marks().collect::<Vec<_>>(), [("b", Time::ZERO), ("c", Time::SECOND)]);
    let error: Error = timeline.seek_mark("d").unwrap_err();
    assert!(error.to_string().contains("`d`"), "{error}");
    assert_eq!(timeline.position(), Time::SECOND);
}

#[test]
fn a_follower_at_rest_has_nothing_due_until_its_goal_moves() {
    let mut scene = Scene::new("prop goal = 5; follow x to goal period 0.2");
    assert_eq!(scene.at(2.0).number("x"), 5.0);
    assert_eq!(scene.runtime.next_due(), None);
    scene.runtime.set_value(scene.actor, "goal", -1).unwrap();
    assert!((-1.0..5.0).contains(&scene.at(2.05).number("x")));
    assert_eq!(scene.at(4.0).number("x"), -1.0);
}
