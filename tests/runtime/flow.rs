//! What the language does where several of its rules meet.

use crate::Scene;

#[track_caller]
fn assert_log(source: &str, expected: &str) {
    assert_eq!(Scene::new(source).at(10.0).log(), expected);
}

#[test]
fn each_fork_keeps_the_locals_of_its_own_pass() {
    assert_log(
        "for i in 0..2 { let n = i * 10; fork { wait 1; emit saw(i, n) } }",
        "1 saw[0, 0], 1 saw[1, 10], 1 Finished",
    );
}

#[test]
fn break_leaves_a_loop_from_inside_a_branch_or_a_handler() {
    assert_log(
        "loop { parallel { wait 5 on cancel { print(\"cut\") }; { wait 1; break } } }; emit out",
        "1 cut, 1 out, 1 Finished",
    );
    assert_log(
        "at 2 signal go; loop { when go { break }; wait 0.75 }; emit out",
        "2 out, 2 Finished",
    );
}

#[test]
fn an_endless_tween_that_is_taken_over_ends_its_callers_but_not_their_handlers() {
    let source = "anim spin { tween x by 1 loop } on cancel { print(\"spin\") }
        at 1 signal hit
        when hit { tween x to 0; emit handled }
        run spin; emit never";
    assert_log(source, "1 spin, 2 handled, 2 Finished");
}

#[test]
fn an_anim_can_run_another_in_its_own_slot() {
    assert_log(
        "anim a slot s { wait 1; run b; emit back }; anim b slot s { wait 1 }; run a",
        "2 back, 2 Finished",
    );
}

#[test]
fn a_cancel_hook_runs_before_the_new_writer_reads_or_writes() {
    let old = "fork tween x to 100 over 100 on cancel { set(\"x\", 50) }; wait 1";
    assert_eq!(Scene::new(&format!("{old}; tween x to 60")).at(1.5).number("x"), 55.0);
    assert_eq!(Scene::new(&format!("{old}; set x = 7")).at(1.5).number("x"), 7.0);
}

#[test]
fn short_decimals_compare_equal_after_they_have_been_stored() {
    assert_log(
        "tween x to 0.7; wait until x >= 0.7; loop 10 { tween y by 0.1 over 0 }; emit same(x == 0.7, y == 1)",
        "1 same[true, true], 1 Finished",
    );
}

#[test]
fn a_groups_signal_is_awaited_from_every_member() {
    assert_log(
        "actor c[2]; at 1 signal c[1].ready; at 2 signal c[0].ready; wait for c.ready; emit all",
        "2 all, 2 Finished",
    );
}

#[test]
fn the_first_to_wait_for_a_condition_gets_it() {
    let source = "prop free = false; at 1 set free = true
        for i in 0..2 stagger 0 { wait until free; set free = false; emit got(i); wait 1; set free = true }";
    assert_log(source, "1 got[0], 2 got[1], 3 Finished");
}

#[test]
fn a_formula_that_is_not_finite_for_a_moment_fails_only_if_it_ends_there() {
    let mut scene = Scene::new("prop x = 3; tween x = 1 / (t - 0.5)");
    assert_eq!(
        (scene.at(0.5).number("x"), scene.at(1.0).number("x"), scene.log()),
        (3.0, 2.0, "1 Finished".into())
    );
    assert_log("tween x = 1 / (t - 1)", "1 not-finite at line 1, 1 Failed");
}

#[test]
fn a_path_is_travelled_at_even_speed() {
    let mut scene =
        Scene::new("tween p from (0, 0) via [(1, 8), (9, 9), (10, 0)] to (30, 0) speed 10");
    let points = (0..70)
        .map(|step| ["p.x", "p.y"].map(|name| scene.at(f64::from(step) / 20.0).number(name)));
    for pair in points.collect::<Vec<_>>().windows(2) {
        let [dx, dy] = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
        assert!((0.48..0.51).contains(&(dx * dx + dy * dy).sqrt()), "{pair:?}");
    }
}

#[test]
fn a_quaternion_turns_the_short_way_to_a_rotation_and_all_the_way_by_degrees() {
    let mut scene =
        Scene::new("prop q = euler(0, 0, 0); tween q to euler(0, 0, 270); tween q by (0, 0, 450)");
    let mut z_at = |seconds| scene.at(seconds).number("q.z").abs();
    assert!((z_at(0.5) - 0.382_683).abs() < 1e-6, "45 degrees back");
    assert!((z_at(1.6) - 1.0).abs() < 1e-6, "270 degrees on from 270");
}

#[test]
fn a_colour_that_goes_nowhere_stays_exactly_as_it_is() {
    let mut scene = Scene::new("tween color from #ffffff to #ffffff80");
    assert_eq!(["color.r", "color.g", "color.b"].map(|name| scene.at(0.3).number(name)), [1.0; 3]);
}

#[test]
fn passes_that_take_no_time_do_what_very_short_ones_do() {
    let names = |statement: &str, length| {
        let source = format!(
            "clip c 1 {{ mark a at 0; mark b at 0.5; mark z at 1 }}; {statement} over {length} loop 3 on loop {{ emit(\"hook\") }}; emit after"
        );
        let log = Scene::new(&source).at(1.0).log();
        log.split(", ").map(|event| event.split_once(' ').unwrap().1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names("tween x to 1", "0"), "hook hook after Finished");
    for statement in ["play c", "tween x to 1"] {
        assert_eq!(names(statement, "0"), names(statement, "0.000001"));
    }
    assert!(
        Scene::new("tween x to 1 over 0 loop 1e15 on loop { }").at(0.0).log().ends_with("Failed")
    );
}

#[test]
fn a_text_has_no_minus_zero() {
    let mut scene = Scene::new("prop n = -0.1; emit e(\"Lives \" + round(n), \"\" + n * 0)");
    assert_eq!(scene.at(0.0).log(), "0 e[Lives 0, 0], 0 Finished");
}

#[test]
fn playing_follows_an_anim_however_it_was_started() {
    let mut scene = Scene::new(
        "anim h { wait 1 }; actor crowd[2]
        fork loop { wait until playing(h); emit on; wait until not playing(h); emit off }
        wait 1; run h; wait 1; fork run crowd[1].h
        emit others(playing(h), playing(crowd[0].h), playing(crowd.h))",
    );
    assert_eq!(scene.at(5.0).log(), "1 on, 2 off, 3 others[false, false, true]");
    scene.runtime.start(&scene.script.anim("h").unwrap(), scene.actor).unwrap();
    assert_eq!(scene.at(5.5).log(), "5 on");
    assert_eq!(scene.through_a_save().at(7.0).log(), "6 Finished, 6 off");
}

#[test]
fn what_a_seek_lands_on_happens_when_the_playhead_leaves_it_forward() {
    for (place, expected) in [(0.0, "2 first, 3 second, 4 Finished"), (1.0, "2 second, 3 Finished")]
    {
        let mut scene =
            Scene::new("anim t { emit first; tween x to 1; emit second; tween x to 2 }; wait 9");
        let anim = scene.script.anim("t").unwrap();
        let playback = scene.runtime.timeline(&anim, scene.actor).forward().unwrap().unwrap();
        scene.at(1.5).runtime.pause(playback).unwrap();
        scene.log();
        scene.runtime.timeline(&anim, scene.actor).seek(place).unwrap();
        assert_eq!(scene.at(2.0).log(), "");
        scene.through_a_save().runtime.resume(playback).unwrap();
        assert_eq!(scene.at(5.0).log(), expected);
    }
}
