//! The limits that hold while a script runs.

use animscript::{Error, EventKind, Limits, Runtime, SaveError, Script};

use crate::trial::{assert_limit, limits, nested, numbered};

fn defaults() -> Limits {
    Limits::default()
}

fn started(source: &str, limits: Limits) -> Runtime {
    let mut runtime = Runtime::new();
    runtime.set_limits(limits);
    let (script, actor) = (Script::compile("test.anim", source).unwrap(), runtime.add_actor());
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime
}

#[test]
fn the_manual_has_every_default() {
    let manual = include_str!("../../docs/limits.md").replace(',', "");
    let [usual, for_mods] = [defaults(), Limits::for_mods()].map(|it| format!("{it:#?}"));
    for lines in usual.lines().zip(for_mods.lines()).filter(|lines| lines.0.ends_with(',')) {
        let [(field, usual), (_, for_mods)] =
            [lines.0, lines.1].map(|line| line.trim_matches([' ', ',']).split_once(": ").unwrap());
        assert!(manual.contains(&format!("| `{field}` | {usual} | {for_mods} |")), "{lines:?}");
    }
}

#[test]
fn steps() {
    const WORDS: &str = "Limits::steps_per_second";
    let steps = |count| limits(|limits| limits.steps_per_second = count);
    // The anim, its block and the loop, and a block and a statement for each pass.
    assert_limit(steps(103), 50, WORDS, |n| format!("loop {n} {{ set x = 1 }}"));
    assert_limit(steps(12), 10, WORDS, |n| "wait 0.01; ".repeat(n));
    // Each member's rules are checked once, and its clip has a mark ten times a second.
    assert_limit(steps(100), 10, WORDS, |n| {
        format!("actor g[{n}] {{ clip c 0.1 {{ mark m at 0 }} }}; base g.c")
    });
}

#[test]
fn chains() {
    let source = |n| format!("loop {n} {{ fork wait 1 }}");
    assert_limit(limits(|limits| limits.chains = 21), 20, "Limits::chains", source);
}

#[test]
fn call_depth() {
    let source = |n| format!("anim dive(n) {{ if n > 1 {{ run dive(n - 1) }} }}; run dive({n})");
    assert_limit(defaults(), 256, "Limits::call_depth", source);
    assert_limit(limits(|limits| limits.call_depth = 2_000), 2_000, "Limits::call_depth", source);
}

#[test]
fn memory() {
    let megabyte = limits(|limits| limits.memory = 1_000_000);
    let text = "x".repeat(50_000);
    // The text is in a local too. The last loop asks for memory, so that what is held is counted.
    assert_limit(megabyte.clone(), 18, "Limits::memory", |n| {
        let keep = "anim keep(_s) { wait 9 }";
        format!(
            "{keep}; let s = \"{text}\"; loop {n} {{ fork run keep(s) }}; loop 2000 {{ set x = 1 }}"
        )
    });
    assert_limit(megabyte, 19, "Limits::memory", |n| {
        format!("actor g[{n}] {{ prop s = \"{text}\" }}")
    });
}

#[test]
fn actors() {
    // The script's own actor and the bystander are there already.
    let source = |n| format!("actor door; actor coins[{n}]");
    assert_limit(limits(|limits| limits.actors = 10), 7, "Limits::actors", source);
}

#[test]
fn a_reload_counts_the_new_actors_of_all_its_users() {
    let version = |source: &str| Script::compile("test.anim", source).unwrap();
    let mut runtime = started("wait 9", limits(|limits| limits.actors = 10));
    let second = runtime.add_actor();
    runtime.start(&version("wait 9").main().unwrap(), second).unwrap();
    let before = runtime.checksum();
    let refusal = runtime.reload(&version("actor g[5]; wait 9")).unwrap_err();
    assert_eq!(refusal.to_string(), "test.anim:1:7: this makes more than 10 actors");
    assert_eq!(runtime.checksum(), before);
    runtime.reload(&version("actor g[4]; wait 9")).unwrap();
    assert_eq!(runtime.actors().count(), 10);
}

#[test]
fn value_size() {
    const WORDS: &str = "Limits::value_size";
    assert_limit(defaults(), 65_536, WORDS, |n| {
        format!("let s = \"x\"; emit e(s + \"{}\")", "x".repeat(n - 1))
    });
    let ten = || limits(|limits| limits.value_size = 10);
    assert_limit(ten(), 10, WORDS, |n| format!("emit e([{}])", "x, ".repeat(n)));
    assert_limit(ten(), 10, WORDS, |n| format!("rhai {{ emit(\"e\", \"{}\") }}", "x".repeat(n)));
}

#[test]
fn properties() {
    const WORDS: &str = "Limits::properties";
    let ten = || limits(|limits| limits.properties = 10);
    assert_limit(ten(), 10, WORDS, |n| numbered("set p# = 0;", n));
    assert_limit(ten(), 10, WORDS, |n| format!("actor g[2] {{ {} }}", numbered("prop p# = 0;", n)));
    assert_limit(ten(), 10, WORDS, |n| {
        format!("rhai {{ for i in 0..{n} {{ set(\"p\" + i, 1) }} }}")
    });
}

#[test]
fn names() {
    // The bystander's signal has one.
    let source = |n| format!("rhai {{ for i in 0..{n} {{ set(\"p\" + i, 1) }} }}");
    assert_limit(limits(|limits| limits.names = 10), 9, "Limits::names", source);
    assert_limit(defaults(), 256, "longer than 256 bytes", |n| {
        format!("rhai {{ let name = \"\"; name.pad({n}, 'x'); set(name, 1) }}")
    });
}

#[test]
fn offsets() {
    let source = |n| format!("fork tween x to 1; loop {n} {{ fork punch x by 1 }}");
    assert_limit(defaults(), 1_024, "Limits::offsets", source);
}

#[test]
fn a_save_is_held_to_the_limits() {
    let source = "anim dive(n) slot s { if n > 1 { run dive(n - 1) }; wait 1 }
        loop 9 { fork shake x by 1 }; run dive(9)";
    let mut runtime = started(source, defaults());
    runtime.tick(0.5).unwrap();
    let save = runtime.save();
    let mut refusal = |offsets, call_depth| {
        runtime.set_limits(limits(|limits| {
            (limits.offsets, limits.call_depth) = (offsets, call_depth)
        }));
        match runtime.load(&save) {
            Err(Error::Save(SaveError::Limit { field, .. })) => Some(field),
            other => other.map(|()| None).unwrap(),
        }
    };
    assert_eq!(
        [refusal(9, 9), refusal(4, 9), refusal(9, 6)],
        [None, Some("offsets"), Some("call_depth")]
    );
}

#[test]
fn queued_signals() {
    let source = |n| format!("when go queued {{ wait 1 }}; loop {n} {{ signal go }}; wait 1");
    assert_limit(limits(|limits| limits.queued_signals = 5), 6, "Limits::queued_signals", source);
}

#[test]
fn rhai_operations() {
    let source = |n| format!("rhai {{ for i in 0..{n} {{}} }}");
    assert_limit(
        limits(|limits| limits.rhai_operations = 100),
        96,
        "Limits::rhai_operations",
        source,
    );
}

#[test]
fn events() {
    let mut runtime = started("loop 9 { emit tick; wait 1 }", limits(|limits| limits.events = 2));
    let mut tick = |seconds: f64| {
        runtime.tick(seconds).unwrap();
        let count = |kind| if let EventKind::Dropped { count, .. } = kind { count } else { 0 };
        runtime.drain_events().map(|event| count(event.kind)).collect::<Vec<_>>()
    };
    assert_eq!([tick(1.0), tick(3.0), tick(2.0)], [vec![0, 0], vec![0, 0, 1], vec![0, 0]]);
}

#[test]
fn a_flood_of_events_hides_none_of_the_first_hundred_errors() {
    let source = r#"loop { emit tick; rhai { throw "oops" }; wait 1 }"#;
    let mut runtime = started(source, limits(|limits| limits.events = 1));
    let mut errors_in = |seconds: f64| {
        runtime.tick(seconds).unwrap();
        runtime.drain_events().filter(|it| matches!(it.kind, EventKind::Diagnostic(_))).count()
    };
    assert_eq!([errors_in(2.0), errors_in(100.0), errors_in(101.0)], [3, 100, 100]);
}

#[test]
fn the_depth_of_lists() {
    assert_limit(defaults(), 15, "more than 16 deep", |n| {
        format!("let l = [1]; loop {n} {{ set l = [l] }}")
    });
}

#[test]
fn tracks() {
    assert_limit(defaults(), 255, "from 0 to 255", |n| format!("play walk track {n}"));
}

#[test]
fn formulas() {
    let chained = |n| (0..n).map(|n| format!("fork tween p{} = p{n};", n + 1)).collect();
    assert_limit(defaults(), 8, "more than 8 deep", chained);
    assert_limit(defaults(), 160, "more than 160 operations deep", |n| {
        format!("fork tween y = {}x; tween z = {}y", "-".repeat(99), "-".repeat(n - 101))
    });
    assert_limit(defaults(), 16_384, "more than 16384 operations", |n| {
        format!("tween y = max({})", "x, ".repeat(n - 1))
    });
    assert_limit(defaults(), 4_096, "longer than 4096 bytes", |n| {
        format!("let s = \"x\"; wait until s + \"{}\" != s", "x".repeat(n - 1))
    });
}

#[test]
fn rhais_own_limits() {
    let hook = |code: String| format!("rhai {{ {code} }}; wait 1");
    assert_limit(defaults(), 12, "more than 12 deep", |n| {
        hook(format!("fn f(n) {{ if n > 1 {{ f(n - 1) }} }} f({n})"))
    });
    assert_limit(defaults(), 65_536, "more than 65536 items", |n| {
        hook(format!("let a = []; a.pad({n}, 0)"))
    });
    assert_limit(defaults(), 65_536, "more than 65536 bytes", |n| {
        hook(format!("let s = \"\"; s.pad({n}, 'x')"))
    });
    assert_limit(defaults(), 1_024, "more than 1024 variables", |n| hook(numbered("let v#;", n)));
    assert_limit(defaults(), 23, "more than 24 deep", |n| {
        hook(format!("let a = 0; for i in 0..{n} {{ a = [a] }} a"))
    });
    assert_limit(defaults(), 23, "nested too deep", |n| hook(nested("(", "1", ")", n)));
    assert_limit(defaults(), 4_096, "longer than 4096 bytes", |n| {
        hook(format!("\"{}\"", "x".repeat(n)))
    });
    assert_limit(defaults(), 256, "longer than 256 bytes", |n| {
        hook(format!("let {};", "x".repeat(n)))
    });
    assert_limit(defaults(), 8_192, "more than 8192 names", |n| hook("time;".repeat(n)));
    assert_limit(defaults(), 4_096, "too many functions", |n| hook(numbered("fn f#() {}", n)));
    assert_limit(defaults(), 65_535, "more than 65535 lines", |n| hook("\n".repeat(n - 1)));
}

#[test]
fn a_refused_timeline_gives_the_actor_nothing() {
    let source = "actor door; prop hp = 0; clip c 1; anim a(n) { tween x to n / hp }; anim b { wait for go }";
    let script = Script::compile("test.anim", source).unwrap();
    let [a, b] = ["a", "b"].map(|name| script.anim(name).unwrap());
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    let before = runtime.checksum();
    assert!(runtime.timeline(&b, actor).forward().is_err());
    assert!(runtime.timeline(&a, actor).seek(0.5).is_err());
    assert!(runtime.timeline(&a, actor).with_args(&[1.into()]).toggle().is_err());
    assert_eq!((runtime.checksum(), runtime.actors().count()), (before, 1));

    runtime.set_value(actor, "hp", 2).unwrap();
    runtime.timeline(&a, actor).with_args(&[8.into()]).seek(0.5).unwrap();
    assert_eq!((runtime.value(actor, "x").unwrap(), runtime.actors().count()), (2.into(), 2));
}
