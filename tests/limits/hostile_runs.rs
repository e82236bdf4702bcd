//! Scripts that compile, and then try to take all the time or all the memory.

use animscript::{EventKind, Runtime, Script};

use crate::siege::{limits, refused, scaled, withstand};
use crate::trial::{first_error, nested, numbered};

const STEPS: &str = "Limits::steps_per_second";
const CHAINS: &str = "Limits::chains";
const MEMORY: &str = "Limits::memory";

/// Makes `s` a text of 32 kB.
const TEXT: &str = "let s = \"x\"; loop 15 { set s = s + s }; wait 1";

/// A sum of so many `x`, which is wide but not deep.
fn wide(terms: usize) -> String {
    format!("max({}0)", "x, ".repeat(terms))
}

/// Runs `inside` at the end of a long line of chains.
fn far_down(inside: &str) -> String {
    let deeper = nested("parallel {", "run down(n - 1)", "}", 20);
    format!("anim down(n) {{ if n > 0 {{ {deeper} }} else {{ {inside} }} }}; run down(60)")
}

// Without end.
refused! {
    recursion: "anim a { run a }; run a" => "Limits::call_depth";
    recursion_that_branches: "anim a(n) { if n > 0 { run a(n - 1); run a(n - 1) } }; run a(99)" => STEPS;
    a_fast_fork_bomb: "anim a(n) { if n > 0 { fork run a(n - 1); run a(n - 1) }; wait 1 }; run a(20)" => CHAINS;
    a_slow_fork_bomb: "anim a { wait 1; fork run a; run a }; run a" => CHAINS;
    a_fork_bomb_of_playbacks: r#"anim a { rhai { start("a"); start("a") } }"# => CHAINS;
    a_slow_fork_bomb_of_playbacks: r#"anim a { wait 1; rhai { start("a"); start("a") } }"# => CHAINS;
    a_hook_that_restarts_its_anim: r#"anim a { } on finish { start("a") }"# => STEPS;
    a_hook_that_restarts_what_is_cancelled: r#"anim a slot s { rhai { start("a") }; wait 1 } on cancel { start("a") }"# => STEPS;
    a_signal_that_answers_itself: "when go { signal go }; signal go; wait 1" => STEPS;
    conditions_that_undo_each_other: "states { if x > 0 { set x = 0 }; default { set x = 1 } }" => STEPS;
    gaps_of_one_flick: "tween x to 1 over 0 loop gap 2e-9 on loop { }" => STEPS;
    overlaps_that_never_wait: "let t = 9; loop 1e9 { tween x by 1 additive over 9 overlap t }" => "Limits::offsets";
    waits_of_one_flick: "loop { wait 2e-9 }" => STEPS;
    passes_of_one_flick: "tween x to 1 over 2e-9 loop on loop { }" => STEPS;
    a_skip_over_an_age: "skip; loop 1e18 { wait 1 }" => STEPS;
    a_timeline_of_an_age: "anim a { loop 1e18 { tween x by 1 over 0.01 } }; forward a" => "Limits::";
    a_huge_range: "for i in 0..1e18 { set x = i }" => STEPS;
    a_huge_staggered_range: "for _i in 0..1e18 stagger 1 { }" => CHAINS;
    a_doubling_text: "let s = \"x\"; loop 99 { set s = s + s; wait 1 }" => "Limits::value_size";
    a_doubling_list: "let l = [1]; loop 15 { set l = [l, l, l, l] }" => "Limits::value_size";
    a_list_that_is_long_when_written_out: "let l = [1e300]; loop 13 { set l = [l, l] }; emit e(\"\" + l)" => "Limits::value_size";
}

// Characters without end.
refused! {
    freezes_of_one_flick: "loop { freeze 2e-9 }" => STEPS;
    windows_of_one_flick: "clip a 6e-9 { mark w from 30% to 60% }; base a; wait 1" => STEPS;
    windows_that_change_the_base: "clip a 1 { mark w from 0 to 1 }; clip b 1; base { b if w; a }; wait 1" => STEPS;
    a_base_that_goes_by_what_shows: "clip a 1; clip b 1; base { b if showing(a); a }; wait 1" => STEPS;
    a_blend_with_passes_of_one_flick: "clip a 1; clip b 4e-9 { mark m at 50% }; blend c by x { a at 0; b at 1 }; fork set x = 1 delay 0.1; play c loop" => STEPS;
    a_blend_that_its_window_turns: "clip a 1 { mark w from 0 to 1 }; clip b 1; blend c by x { a at 0; b at 1 }; base c; states { if w { set x = 1 }; default { set x = 0 } }" => STEPS;
    parts_of_no_length: "clip a 1; loop { play a from 0.5 to 0.500000002 }" => STEPS;
    fades_in_sync_on_top_of_each_other: "clip a 1; loop { fork play a in sync fade 1e6; wait 1e-7 }" => "Limits::";
    live_weights_on_every_track: "clip a 1; fork tween x to 1 pingpong; for i in 0..256 { fork play a track i weight x loop }; loop { set y = 1; wait 1e-4 }" => STEPS;
}

// Much work in few statements.
refused! {
    joining_long_texts: format!("{TEXT}; loop OFTEN {{ set x = len(s + s) }}") => STEPS;
    comparing_long_lists: "let l = [1]; loop 14 { set l = [l, l] }; loop OFTEN { set same = l == l }" => STEPS;
    asking_a_whole_group: "actor g[MANY]; anim a { }; loop OFTEN { set any = playing(g.a) }" => STEPS;
    a_long_expression_for_each_member: format!("actor g[MANY]; set g.y = {}", wide(1_000)) => STEPS;
    a_long_default_for_each_member: format!("actor g[MANY]; anim a(_n = {}) {{ }}; run g.a", wide(1_000)) => STEPS;
    reading_a_long_formula: format!("fork tween y = {}; loop OFTEN {{ set z = y }}", wide(4_000)) => STEPS;
    writing_beside_a_long_formula: format!("prop p = (0, 0); fork tween p.x = {}; loop OFTEN {{ set p.y = 1 }}", wide(4_000)) => STEPS;
    conditions_on_a_long_formula: format!("fork tween y = {} over 9; loop 50 {{ fork wait until y > 1 }}", wide(4_000)) => STEPS;
    formulas_that_each_read_the_next_often: (0..7).map(|n| format!("fork tween p{} = max({}0);", n + 1, format!("p{n}, ").repeat(30))).collect::<String>() => "more than 16384 operations";
    piling_up_shakes: "loop MANY { fork shake x by 1 }" => "Limits::offsets";
    writing_under_many_shakes: "loop 1000 { fork shake x by 1 }; loop 10 { loop OFTEN { set x = 1 } }" => STEPS;
    many_hooks_on_many_chains: format!("loop 900 {{ fork wait 1 {} }}", "on finish { } ".repeat(2_000)) => STEPS;
    many_arms: format!("fork states {{ {} when go {{ }} }}; loop OFTEN {{ signal go }}; wait 1; return", numbered("when s# { };", 2_000)) => STEPS;
    calls_from_far_down: format!("anim leaf {{ }}; {}", far_down("loop OFTEN { run leaf }")) => STEPS;
    listeners_far_down: format!("fork states {{ when go {{ }} }}; fork loop OFTEN {{ signal go; wait 1e-6 }}; {}", far_down("loop { wait for go }")) => STEPS;
    searching_many_clips: format!("{} loop OFTEN {{ play C7 over 0 }}", numbered("clip c# 1;", 2_000)) => STEPS;
    base_clips_that_wrap_in_no_time: "actor g[MANY] { clip c 1e-3 { mark m at 0 } }; base g.c" => STEPS;
    base_rules_that_are_set_afresh: "clip c 1e-7 { mark m at 0 }; loop { base c; wait 1e-3; base none }" => STEPS;
    many_marks_on_many_actors: format!("actor g[MANY] {{ clip c 1 {{ {} }} }}; base g.c", "mark m at 0;".repeat(2_000)) => STEPS;
    steering_a_wide_timeline: "actor g[1000]; anim a { tween g.x to 1 }; loop OFTEN { reset a }" => STEPS;
    layouts_that_copy_a_group: "actor g[MANY]; anim a { set x = len(g) }; loop OFTEN { forward a; reverse a }" => STEPS;
    layouts_that_fail: r#"anim long { loop 1e9 { set x = 1 } }; anim a { forward long }; rhai { for i in 0..1000 { start("a") } }"# => STEPS;
}

// Much memory from little text.
refused! {
    a_huge_group: "actor g[1e12]" => "a group has from 0 to";
    many_large_groups: numbered("actor g#[MANY];", 50) => "Limits::actors";
    many_properties_on_a_large_group: format!("actor g[MANY] {{ {} }}", numbered("prop p# = 0;", 1_000)) => MEMORY;
    a_long_text_on_a_large_group: format!("actor g[MANY] {{ prop p = \"{}\" }}", "x".repeat(60_000)) => MEMORY;
    hoarding_texts: format!("{TEXT}; anim keep(_s) {{ wait forever }}; loop {{ fork run keep(s + 1); wait 1000 / MANY }}") => MEMORY;
    hoarding_locals: format!("anim keep {{ wait forever; {} }}; loop {{ fork run keep; wait 10 / MANY }}", "let _a = 0;".repeat(2_000)) => MEMORY;
    hoarding_signals: format!("{TEXT}; loop 99 {{ fork when go(_s) queued {{ wait forever }} }}; loop {{ signal go(s); wait 900 / MANY }}") => MEMORY;
    hoarding_subscriptions: "actor g[MANY]; loop { fork wait for g.go; wait 0.5 }" => MEMORY;
    hoarding_tracks: "actor g[MANY] { clip c 0 }; for n in 0..256 { play g.c track n; wait 0.5 }" => MEMORY;
    hoarding_paths: format!("actor g[MANY]; let way = [{}]; for one in g {{ fork tween one.x via way to 0 over 1e3; wait 5000 / MANY }}", numbered("#, ", 4_000)) => MEMORY;
    a_timeline_that_keeps_many_shakes_at_each_key: "anim a { loop 1000 { fork shake x by 1 over 1e6 }; loop OFTEN { set x = 1; wait 1 } }; forward a" => MEMORY;
}

#[test]
fn writes_do_not_pass_the_same_watchers_again_and_again() {
    let (many, often) = (scaled(90_000), scaled(200_000));
    let source = format!(
        "loop {many} {{ fork wait until x < 0 }}; wait 1; loop {often} {{ set x = 1 }}; wait 1; set x = -1"
    );
    let finished = withstand(move || {
        let mut runtime = Runtime::new();
        let (script, actor) = (Script::compile("test.anim", &source).unwrap(), runtime.add_actor());
        runtime.start(&script.main().unwrap(), actor).unwrap();
        runtime.tick(2.0).unwrap();
        runtime.drain_events().map(|event| format!("{:?}", event.kind)).collect::<Vec<_>>()
    });
    assert_eq!(finished, ["Ended { reason: Finished }"]);
}

#[test]
fn large_events_that_nobody_drains_are_dropped() {
    let kinds = withstand(|| {
        let (mut runtime, mut limits) = (Runtime::new(), limits());
        limits.events = scaled(limits.events);
        runtime.set_limits(limits);
        let source = format!("{TEXT}; loop OFTEN {{ emit e(s + 1); wait 1 }}")
            .replace("OFTEN", &scaled(100_000).to_string());
        let (script, actor) = (Script::compile("test.anim", &source).unwrap(), runtime.add_actor());
        runtime.start(&script.main().unwrap(), actor).unwrap();
        runtime.tick(1e6).unwrap();
        runtime.drain_events().last().map(|event| event.kind)
    });
    assert!(matches!(kinds, Some(EventKind::Dropped { .. })), "{kinds:?}");
}

/// The deepest expression calls Rhai, which recurses and reads the deepest formulas as it goes.
#[test]
fn all_kinds_of_nesting_together_fit_a_small_stack() {
    for (opener, closer) in [("abs(1 + ", ")"), ("g[", "].x"), ("[0, ", "][1]")] {
        let deep = |inside: &str, depth| nested(opener, inside, closer, depth);
        let formulas =
            format!("fork tween p = {}; fork tween q = {}", deep("x", 62), deep("p", 16));
        for nesting in [1, 3, 8] {
            let call = nested("abs(", "get(\"q\") + f()", ")", nesting);
            let source = format!(
                "actor g[1]; rhai {{ fn f() {{ {call} }} }}; {formulas}; wait {}",
                deep("f()", 62)
            );
            let error = withstand(move || first_error(&source, &limits())).unwrap();
            assert!(
                error.contains("one another more than") || error.contains("too deep here"),
                "{error}"
            );
        }
    }
}

#[test]
fn many_long_formulas_are_refused() {
    let source = format!("actor g[100]; tween g.y = {} over 9", wide(4_000));
    let error = withstand(move || first_error(&source, &animscript::Limits::default()));
    assert!(error.as_ref().is_some_and(|it| it.contains("Limits::formula_steps")), "{error:?}");
}
