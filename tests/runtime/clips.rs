//! Clips that the game plays without a script, and base rules in their finer points.

use animscript::ClipRequest;

use crate::Scene;

fn character() -> Scene {
    let mut scene = Scene::new("wait 0");
    for (name, seconds) in [("idle", 4.0), ("jump", 0.5), ("attack", 1.0)] {
        scene.runtime.declare_clip(scene.actor, name, seconds).unwrap();
    }
    scene.at(0.0).log();
    scene.runtime.set_base_clip(scene.actor, "idle").unwrap();
    scene
}

#[test]
fn a_queued_clip_waits_its_delay_on_the_last_frame_of_the_one_before() {
    let mut scene = character();
    scene.at(1.0);
    scene.runtime.play_clip(scene.actor, "jump").unwrap();
    scene.runtime.queue_clip(scene.actor, "attack", 0.5).unwrap();
    scene.runtime.queue_clip(scene.actor, ClipRequest::new("jump").speed(2.0), 0.0).unwrap();
    assert_eq!(scene.at(1.75).clips(), "jump 0.5 ×1");
    let log = "0 play idle, 1 play jump, 1.5 Finished, 2 play attack, 3 Finished, 3 play jump, 3.25 Finished, 3.25 play idle";
    assert_eq!((scene.at(4.0).log(), scene.clips()), (log.into(), "idle 0.75 ×1".into()));
}

#[test]
fn a_forced_clip_clears_the_queue_and_a_stopped_one_lets_the_next_go() {
    let mut scene = character();
    let first = scene.runtime.queue_clip(scene.actor, "jump", 5.0).unwrap();
    scene.runtime.queue_clip(scene.actor, "attack", 0.25).unwrap();
    scene.runtime.queue_clip(scene.actor, "attack", 0.0).unwrap();
    scene.at(1.0).runtime.stop(first).unwrap();
    scene.at(1.5);
    scene.runtime.play_clip(scene.actor, ClipRequest::new("jump").hold()).unwrap();
    assert_eq!(
        scene.at(3.0).log(),
        "0 play idle, 1 Stopped, 1.25 play attack, 1.5 Stopped, 1.5 play jump, 2 Finished, 2.25 Finished"
    );
    scene.runtime.release_clip(scene.actor, 0).unwrap();
    assert_eq!(scene.at(3.5).clips(), "idle 0.5 ×1");
}

#[test]
fn setting_the_base_clip_in_every_frame_does_not_start_it_again() {
    let mut scene = character();
    for frame in 1..=4 {
        let walk = ClipRequest::new("IDLE").speed(f64::from(frame));
        scene.runtime.set_base_clip(scene.actor, walk).unwrap();
        scene.at(f64::from(frame) / 4.0);
    }
    assert_eq!((scene.clips(), scene.log()), ("idle 2.5 ×1".into(), "0 play idle".into()));
}

#[test]
fn the_games_length_beats_the_scripts_and_the_scripts_marks_stay() {
    let mut scene = Scene::new("clip swing 1 { mark hit at 0.25 }; play swing");
    scene.runtime.declare_clip(scene.actor, "swing", 0.5).unwrap();
    assert_eq!(scene.at(2.0).log(), "0 play swing, 0.25 hit, 0.5 Finished");
}

#[test]
fn a_base_clip_passes_its_marks_at_its_live_speed_in_both_directions() {
    let mut scene = Scene::new(
        "prop v = 1; clip walk 1 { mark left at 0.25; mark right at 0.75 }; base walk speed v",
    );
    scene.at(1.5);
    scene.runtime.set_value(scene.actor, "v", -2).unwrap();
    assert_eq!(
        scene.at(2.0).log(),
        "0 Finished, 0 play walk, 0.25 left, 0.75 right, 1.25 left, 1.625 left, 1.875 right"
    );
}

#[test]
fn one_pass_ends_before_the_next_begins() {
    let log = |speed| {
        Scene::new(&format!(
            "clip a 1 {{ mark head at 0; mark tail at 1 }}; play a speed {speed} loop 2"
        ))
        .at(3.0)
        .log()
    };
    assert_eq!(log(1), "0 play a, 0 head, 1 tail, 1 head, 2 tail, 2 Finished");
    assert_eq!(log(-1), "0 play a, 0 tail, 1 head, 1 tail, 2 head, 2 Finished");
}

#[test]
fn a_random_base_picks_by_weight_at_each_wrap() {
    let mut scene =
        Scene::new("clip idle 1; clip idle_A 1; clip idle2 1; clip idler 1; base idle random 2");
    let log = scene.at(3999.5).log();
    let picks =
        ["idle,", "idle_A", "idle2", "idler"].map(|name| (log.clone() + ",").matches(name).count());
    assert_eq!(picks.iter().sum::<usize>(), 4000);
    assert!(
        picks
            .iter()
            .zip([2000, 1000, 1000, 0])
            .all(|(found, expected)| found.abs_diff(expected) < 120),
        "{picks:?}"
    );
}
