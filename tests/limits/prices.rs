//! What takes long costs many steps, and what is only large does not.

use animscript::{EventKind, Runtime, Script};

use crate::trial::numbered;

/// The steps that a script takes to run to its end, and the events that it emits.
fn run(source: &str) -> (u64, Vec<String>) {
    let (script, mut runtime) = (Script::compile("test.anim", source).unwrap(), Runtime::new());
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(10.0).unwrap();
    let steps = runtime.drain_steps().map(|it| it.steps).sum();
    let emitted = runtime.drain_events().filter_map(|event| match event.kind {
        EventKind::Emit { name, .. } => Some(name.to_string()),
        EventKind::Diagnostic(error) => panic!("{error}"),
        _ => None,
    });
    (steps, emitted.collect())
}

#[track_caller]
fn assert_linear(source: impl Fn(usize) -> String) {
    let [small, large] = [200, 2_000].map(|count| run(&source(count)).0);
    assert!(large < 11 * small, "{small} steps, and then {large}");
}

fn marks(count: usize) -> String {
    numbered(&format!("mark m# at # / {count};"), count + 1)
}

#[test]
fn ten_times_the_marks_of_a_clip_take_ten_times_the_steps() {
    for play in
        ["play c", "play c speed -1 loop 2", "play c weight 0.5", "base c; wait 1; base none"]
    {
        assert_linear(|count| format!("clip c 1 {{ {} }}; {play}", marks(count)));
    }
}

#[test]
fn a_search_among_many_marks_windows_or_blends_is_paid_for_each_time() {
    let marks = format!("clip c 1 {{ {} }};", marks(800));
    let windows = "clip c 1 { mark w from 0.2 to 0.5 }; anim a { loop 200 { play c } };";
    let blends = numbered("blend b# by x { c at 0; d at 1 };", 400);
    let blends = format!("prop x = 0; clip c 1; clip d 1; {blends}");
    for (declarations, statements) in [
        (&*marks, "race { play c from m799; wait 0 }"),
        (windows, "seek a to 0.1; release"),
        (windows, "seek a to 0.1; race { play c; wait 0 }"),
        (&*blends, "base B399; base none"),
    ] {
        let steps = |count| run(&format!("{declarations} loop {count} {{ {statements} }}")).0;
        let each = (steps(11) - steps(1)) / 10;
        assert!(each >= 50, "{statements}: {each}");
    }
}

#[test]
fn each_of_many_marks_is_passed_once_in_each_pass_and_in_order() {
    let forward: Vec<_> = (0..=50).map(|number| format!("m{number}")).collect();
    let backward: Vec<_> = forward.iter().rev().cloned().collect();
    for (play, pass) in [
        ("play c loop 2", &forward),
        ("play c loop 2 gap 0.1 over 0.3", &forward),
        ("play c loop 2 over 1e-8", &forward),
        ("play c loop 2 speed -3", &backward),
        ("play c loop 2 speed -3 weight 0.5", &backward),
        ("base c; wait 2.001; base none", &forward),
        ("base c speed -1; wait 2.001; base none", &backward),
    ] {
        let mut emitted = run(&format!("clip c 1 {{ {} }}; {play}", marks(50))).1;
        // A base clip has begun its third pass.
        assert!(!play.starts_with("base") || emitted.pop().as_ref() == pass.first());
        if play.contains("1e-8") {
            emitted.sort_by_key(|name| name[1..].parse::<u32>().unwrap());
            assert!(emitted.iter().eq(pass.iter().flat_map(|name| [name; 2])), "{emitted:?}");
        } else {
            assert_eq!(emitted, [&pass[..]; 2].concat(), "{play}");
        }
    }
}

#[test]
fn ten_times_the_timelines_and_their_marks_take_ten_times_the_steps() {
    assert_linear(|count| numbered("anim a# { tween p# by 1 }; fork forward a#;", count));
    assert_linear(|count| {
        let marks = numbered("mark m#; wait 0.001;", count);
        format!("anim a {{ {marks} }}; {}", numbered("seek a to m#;", count))
    });
}

#[test]
fn a_layout_sees_the_properties_of_an_actor_that_has_many() {
    let source = format!(
        r#"{} prop hit = false; prop v = (1, 2); clip c 1 {{ mark hit from 0 to 0.5 }}
        rhai {{ fn third() {{ get("p3") }} }}
        anim a {{ tween p1 by p2 + third(); set v.y = v.x + p1; spring p4 to 9; shake p5 by 1; play c }}
        forward a
        if p1 == 6 and v == (1, 7) and p4 == 9 and p5 == 5 {{ emit there }}
        reverse a
        if p1 == 1 and v == (1, 2) and p4 == 4 and p6 == 6 {{ emit back }}"#,
        numbered("prop p# = #;", 30)
    );
    assert_eq!(run(&source).1, ["there", "back"]);
}

#[test]
fn rhai_pays_for_what_takes_longer_than_its_operations() {
    let steps = |code: &str| {
        let setup = "let a = []; a.pad(60, 1.0 / 7.0); let s = \"\"; s.pad(900, 'ß');";
        run(&format!("rhai {{ {setup} for i in 0..20 {{ try {{ {code} }} catch {{ }} }} }}")).0
    };
    let plain = steps("i + 1");
    for (code, times) in [
        ("a.to_string()", 30),
        ("a == a", 10),
        ("s.to_upper()", 20),
        (r#"Fn("none" + i).call(1, 2, 3, 4, 5, 6, 7, 8)"#, 30),
        (r#"emit("e", 1, 2, 3, 4, 5, 6, 7, 8)"#, 10),
        ("i / 0", 2),
    ] {
        assert!(steps(code) > times * plain, "{code}: {} to {plain}", steps(code));
    }
}
