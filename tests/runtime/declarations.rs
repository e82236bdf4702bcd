//! What a second declaration of a clip may change, and what a reload reaches.

use animscript::{Runtime, Script};

use crate::{Scene, compile};

const HERO: &str = "clip attack 2 { mark windup at 0.5; mark hit at 1 }; when go { play attack }";

/// The events of one attack, with the time at which it begins as 0.
fn attack(scene: &mut Scene) -> String {
    scene.at(0.0).log();
    scene.runtime.play_clip(scene.actor, "attack").unwrap();
    scene.at(9.0).log().replace("0 play attack, ", "")
}

#[test]
fn a_declaration_changes_what_it_gives_and_nothing_else() {
    for (second, expected) in [
        ("clip attack 2", "0.5 windup, 1 hit, 2 Finished"),
        ("clip attack 3", "0.5 windup, 1 hit, 3 Finished"),
        ("clip attack { mark step at 1.5 }", "0.5 windup, 1 hit, 1.5 step, 2 Finished"),
        ("clip ATTACK { mark hit at 1.5 }", "0.5 windup, 1.5 hit, 2 Finished"),
    ] {
        let mut scene = Scene::new(HERO);
        scene.runtime.equip(scene.actor, &compile(second)).unwrap();
        assert_eq!(attack(&mut scene), expected, "{second}");
    }
}

#[test]
fn a_cutscene_leaves_its_hero_his_marks() {
    let mut scene = Scene::new(HERO);
    let cutscene =
        Script::compile("cutscene.anim", "actor hero { clip attack 2 }; wait 1").unwrap();
    let director = scene.runtime.add_actor();
    scene.runtime.bind(director, "hero", scene.actor).unwrap();
    scene.runtime.equip(director, &cutscene).unwrap();
    assert_eq!(attack(&mut scene), "0.5 windup, 1 hit, 2 Finished");
}

#[test]
fn a_reload_takes_back_its_own_marks_even_from_an_actor_at_rest() {
    let mut scene = Scene::new("clip attack 2 { mark windup at 0.5; mark hit at 1 }");
    let steps = Script::compile("steps.anim", "clip attack { mark step at 1.5 }").unwrap();
    scene.runtime.equip(scene.actor, &steps).unwrap();
    scene
        .at(0.0)
        .through_a_save()
        .runtime
        .reload(&compile("clip attack 2 { mark hit at 0.75 }"))
        .unwrap();
    assert_eq!(attack(&mut scene), "0.75 hit, 1.5 step, 2 Finished");
}

#[test]
fn a_reload_gives_a_loop_its_new_length_from_the_same_share() {
    let source = |length, statement| format!("clip c {length} {{ mark m at 0 }}; {statement}");
    for (statement, expected) in [
        ("base c", "1.5 m, 3.5 m"),
        ("play c loop", "1.5 m, 3.5 m"),
        ("play c loop 2", "1.5 m, 3.5 Finished"),
        ("play c over 1 loop 2", "1 m, 2 Finished"),
    ] {
        let mut scene = Scene::new(&source(1, statement));
        scene.at(0.0).log();
        scene.at(0.5).runtime.reload(&compile(&source(2, statement))).unwrap();
        assert_eq!(scene.through_a_save().at(4.0).log(), expected, "{statement}");
    }
}

#[test]
fn a_reload_reaches_base_rules_beside_locals() {
    let source = |clip| format!("clip a 9; clip b 9; let n = 1; set x = n; base {clip}");
    let mut scene = Scene::new(&source("a"));
    scene.at(1.0).runtime.reload(&compile(&source("b"))).unwrap();
    assert_eq!(scene.through_a_save().at(2.0).clips(), "b 1 ×1");
}

#[test]
fn a_reload_that_adds_or_removes_realtime_counts() {
    let source = |realtime| format!("anim a {realtime} {{ tween x from 0 to 4 over 4 }}");
    for as_timeline in [false, true] {
        let (script, mut runtime) = (compile(&source("")), Runtime::new());
        let (actor, anim) = (runtime.add_actor(), script.anim("a").unwrap());
        let playback = match as_timeline {
            true => runtime.timeline(&anim, actor).forward().unwrap().unwrap(),
            false => runtime.start(&anim, actor).unwrap(),
        };
        runtime.set_time_scale(0.5).unwrap();
        let mut scene = Scene { runtime, script, actor, playback };
        scene.at(1.0).runtime.reload(&compile(&source("realtime"))).unwrap();
        assert_eq!(scene.through_a_save().at(3.0).number("x"), 2.0);
        scene.runtime.reload(&compile(&source(""))).unwrap();
        assert_eq!(scene.at(5.0).number("x"), 1.0);
        assert!(scene.at(11.0).log().ends_with("11 Finished"));
    }
}

#[test]
fn two_scripts_in_turn_give_a_cast_its_declarations_once_and_again_when_they_conflict() {
    let [short, long, other] = ["clip c 1", "clip c 2", "prop hp = 3"]
        .map(|inside| crate::compile(&format!("actor crowd[500] {{ {inside} }}; play crowd.c")));
    let mut runtime = animscript::Runtime::new();
    let own = runtime.add_actor();
    let mut equip = |script| allocation_counter::measure(|| runtime.equip(own, script).unwrap());
    [&short, &other].into_iter().for_each(|script| _ = equip(script));
    assert_eq!([&short, &other, &short].map(|script| equip(script).count_total), [0; 3]);

    for (script, length) in [(&long, 2.0), (&other, 2.0), (&short, 1.0), (&long, 2.0)] {
        runtime.equip(own, script).unwrap();
        let member = runtime.cast(own).unwrap().last().unwrap().actor;
        runtime.play_clip(member, "c").unwrap();
        runtime.tick(0.0).unwrap();
        assert_eq!(runtime.clips(member).unwrap().next().unwrap().length.as_secs(), length);
    }
}
