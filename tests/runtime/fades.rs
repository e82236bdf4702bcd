//! The weights of clips that are cut short, and the clocks that fading clips follow.

use crate::Scene;

fn scene(source: &str) -> Scene {
    Scene::new(&format!("clip a 8; clip b 8; clip c 8; clip idle 8; {source}"))
}

#[test]
fn a_clip_that_is_given_up_fades_out_from_its_weight_over_the_whole_fade() {
    for source in [
        "race { play a fade 1; wait 0.5 }",
        "play a fade 1 over 0.5",
        "fork play a fade 1; wait 0.5; release",
    ] {
        let mut scene = scene(source);
        assert!(scene.at(0.5).clips().ends_with("×0.5"), "{source}");
        assert!(scene.through_a_save().at(1.0).clips().ends_with("×0.25"), "{source}");
        assert_eq!(scene.at(1.5).clips(), "");
    }
}

#[test]
fn the_clips_under_a_new_one_keep_their_proportions() {
    let mut scene = scene("fork play a; wait 1; fork play b fade 1; wait 0.25; play c fade 1");
    assert_eq!(scene.at(1.75).clips(), "c 0.5 ×0.5, b 0.75 ×0.125, a 1.75 ×0.375");
}

#[test]
fn a_clip_that_never_showed_takes_no_share() {
    let mut scene = scene("base idle; wait 1; fork play a; play b fade 1");
    assert_eq!(scene.at(1.5).clips(), "b 0.5 ×0.5, idle 1.5 ×0.5");
}

#[test]
fn a_clip_has_shown_once_its_instant_is_over() {
    let mut scene = scene("base idle; when go { play a fade 1 }");
    scene.at(0.0);
    scene.runtime.signal(scene.actor, "go", &[]).unwrap();
    assert_eq!(scene.at(0.5).clips(), "a 0.5 ×0.5, idle 0.5 ×0.5");
}

#[test]
fn a_base_clip_fades_only_from_other_clips() {
    let mut scene =
        scene("base idle fade 1; wait 1; base none; wait 1; base a fade 1; wait 1; base b fade 1");
    assert_eq!(scene.at(0.25).clips(), "idle 0.25 ×1");
    assert_eq!(scene.at(2.25).clips(), "a 0.25 ×1");
    assert_eq!(scene.at(3.25).clips(), "b 0.25 ×0.25, a 1.25 ×0.75");
}

#[test]
fn a_clip_that_is_fading_out_pauses_with_its_playback() {
    let mut scene = scene("fork play a loop; wait 0.25; play b fade 0.5");
    scene.at(0.5).through_a_save();
    scene.runtime.pause(scene.playback).unwrap();
    assert_eq!(scene.at(0.6).through_a_save().at(0.8).clips(), "b 0.25 ×0.5, a 0.5 ×0.5");
}

#[test]
fn clips_keep_the_speed_of_a_playback_that_finishes_but_not_of_one_that_is_stopped() {
    let slowed = || {
        let mut scene = scene("base idle; wait 1; play a over 1 fade 0.5");
        scene.runtime.set_speed(scene.playback, 0.5).unwrap();
        scene
    };
    assert_eq!(slowed().at(4.25).through_a_save().at(4.5).clips(), "idle 0.5 ×0.5, a 8 ×0.5");

    let mut scene = slowed();
    scene.at(3.5);
    scene.runtime.pause(scene.playback).unwrap();
    scene.runtime.stop(scene.playback).unwrap();
    assert_eq!(scene.at(4.0).clips(), "idle 0.5 ×1");
}

#[test]
fn a_realtime_clip_gives_way_to_the_base_while_the_game_stands_still() {
    for (base, play) in [("", "fade 0.5"), ("fade 0.5", "")] {
        let mut scene =
            scene(&format!("base idle {base}; anim w realtime {{ play a over 1 {play} }}"));
        scene.at(1.0).runtime.set_time_scale(0.0).unwrap();
        scene.runtime.start(&scene.script.anim("w").unwrap(), scene.actor).unwrap();
        assert_eq!(scene.at(2.25).through_a_save().clips(), "idle 0 ×0.5, a 8 ×0.5");
        assert_eq!(scene.at(2.5).clips(), "idle 0 ×1");
    }
}

#[test]
fn a_backward_base_clip_passes_its_marks_as_a_backward_play_does() {
    let log = |statement| {
        Scene::new(&format!(
            "clip w 1 {{ mark a at 0; mark b at 0.5; mark c at 0.5; mark d at 1 }}; {statement}"
        ))
        .at(2.0)
        .log()
        .replace("0 Finished, ", "")
    };
    assert_eq!(log("base w speed -1"), log("play w speed -1 loop"));
}
