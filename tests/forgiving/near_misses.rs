//! Taking each diagnostic's replacement must lead to the script that was meant.

use crate::diagnostics;

/// Puts `lines` among others, and applies fixes until nothing is left to say.
fn fixed(lines: &str) -> Result<String, String> {
    const BEFORE: &str = "anim pop(size = 1) { wait size }\n";
    const AFTER: &str = "\nemit done\n";
    let mut source = format!("{BEFORE}{lines}{AFTER}");
    let has_fix = |it: &animscript::Diagnostic| it.is_error() || it.replacement().is_some();
    for _ in 0..8 {
        let found: Vec<_> = diagnostics(&source).into_iter().filter(has_fix).collect();
        let Some(first) = found.first() else {
            let lines = &source[BEFORE.len()..source.len() - AFTER.len()];
            return Ok(animscript::format("a.anim", lines).unwrap().trim_end().to_owned());
        };
        let own_lines = 2..2 + lines.lines().count();
        if found.iter().any(|it| !own_lines.contains(&it.line()) || it.help().is_none()) {
            return Err(format!("misplaced or without help: {found:?}"));
        }
        let replacement = first.replacement().ok_or_else(|| format!("no fix: {first:?}"))?;
        source.replace_range(first.span(), replacement);
    }
    Err(format!("the fixes go on for ever: {source}"))
}

#[track_caller]
fn assert_fixes(cases: &[(&str, &str)]) {
    let fault = |&(wrong, right): &(&str, &str)| {
        let found = fixed(wrong);
        (found.as_deref() != Ok(right)).then(|| format!("{wrong} became {found:?}\n"))
    };
    let faults: String = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn numbers() {
    assert_fixes(&[
        ("wait 0,5", "wait 0.5"),
        ("tween x to 1,25 over 0,5", "tween x to 1.25 over 0.5"),
        ("tween position to 10, -20 over 1", "tween position to (10, -20) over 1"),
        ("set position = 1.5,2", "set position = (1.5, 2)"),
        ("set position = Vector2(1f, 2f)", "set position = (1, 2)"),
        ("wait 0.5f", "wait 0.5"),
        ("tween angle to 90°", "tween angle to 90"),
        ("tween angle to 90 degrees over 2 seconds", "tween angle to 90 over 2"),
        ("tween angle to 3.14159rad", "tween angle to 180"),
        ("tween x to 10px over 250 ms", "tween x to 10 over 250ms"),
        ("tween alpha to 7%", "tween alpha to 0.07"),
        ("tween alpha to 50% over 1", "tween alpha to 0.5 over 1"),
        ("loop 3 times { wait 1 }", "loop 3 { wait 1 }"),
        ("set color = 0xff8800", "set color = #ff8800"),
    ]);
}

#[test]
fn comments_quotes_and_lookalikes() {
    assert_fixes(&[
        ("# first; then {", "// first; then {"),
        ("-- it's Lua", "// it's Lua"),
        ("wait 1 # a pause", "wait 1 // a pause"),
        ("emit say(“it’s, well”)", "emit say(\"it’s, well\")"),
        ("emit say('it's \"so\"')", "emit say(\"it's \\\"so\\\"\")"),
        ("emit say(\"hello”)", "emit say(\"hello\")"),
        ("set text = 「跳」", "set text = \"跳\""),
        ("emit hit（1，2）；wait ０。５", "emit hit(1, 2); wait 0.5"),
        ("ｗａｉｔ 1０", "wait 10"),
        ("loop 2 ｛ wait 1 ｝", "loop 2 { wait 1 }"),
        ("tween x to −5 × 2", "tween x to -5 * 2"),
        ("wait \u{2060}1", "wait 1"),
        ("wait 1 on finish { print(“a”) }", "wait 1 on finish { print(\"a\") }"),
    ]);
}

#[test]
fn eases() {
    assert_fixes(&[
        ("tween x to 1 ease ease-in", "tween x to 1 ease EaseIn"),
        ("tween x to 1 ease-in-out", "tween x to 1 ease EaseInOut"),
        ("tween x to 1 ease: \"power2.out\"", "tween x to 1 ease CubicOut"),
        ("tween x to 1 ease Back.easeIn", "tween x to 1 ease BackIn"),
        ("tween x to 1 ease Ease.OutQuad", "tween x to 1 ease QuadOut"),
        ("tween x to 1 ease Quad Out", "tween x to 1 ease QuadOut"),
        ("tween x to 1 BounceOut", "tween x to 1 ease BounceOut"),
        ("tween x to 1 ease cubic-bezier(0, 0, 1, 1)", "tween x to 1 ease bezier(0, 0, 1, 1)"),
    ]);
}

#[test]
fn the_words_of_other_tools() {
    assert_fixes(&[
        ("tween x to 1 yoyo", "tween x to 1 pingpong"),
        ("tween x to 1 duration: 2 yoyo: true", "tween x to 1 over 2 pingpong"),
        ("tween x to 1 repeat 3", "tween x to 1 loop 3"),
        ("tween x to 1\n    duration 2\n    repeat: -1", "tween x to 1\n    over 2\n    loop"),
        ("tween x to 1 loop forever", "tween x to 1 loop"),
        ("loop forever { wait 1 }", "loop { wait 1 }"),
        ("repeat 3 { wait 1 }", "loop 3 { wait 1 }"),
        ("while true { wait 1 }", "loop { wait 1 }"),
        ("tween x to 1 in 2", "tween x to 1 over 2"),
        ("wait 1 onComplete { print(1) }", "wait 1 on finish { print(1) }"),
        ("wait 1 on complete { print(1) }", "wait 1 on finish { print(1) }"),
        ("easein 0.5 x 100", "tween x to 100 over 0.5 ease SineOut"),
        ("wait for 2 seconds", "wait 2"),
        ("sequence { sleep 1 }", "{ wait 1 }"),
        ("print(\"a\")", "rhai { print(\"a\") }"),
    ]);
}

#[test]
fn the_punctuation_of_other_languages() {
    assert_fixes(&[
        ("if !a&&b||c !== 1 { skip }", "if not a and b or c != 1 { skip }"),
        ("if hp = 0 or hp => 9 then { skip }", "if hp == 0 or hp >= 9 { skip }"),
        ("position.x += 1", "set position.x = position.x + 1"),
        ("set x to 5; set y 6; set z == 7", "set x = 5; set y = 6; set z = 7"),
        ("prop hp: float = 1; prop mp: 2; prop sp := 3", "prop hp = 1; prop mp = 2; prop sp = 3"),
        ("anim my-hop(n: float) { wait n }", "anim my_hop(n) { wait n }"),
        ("pop(size: 2)", "run pop(size = 2)"),
        ("tween x 5, y -> 6, over: 2", "tween x to 5, y to 6 over 2"),
        ("tween x to 1, over 2", "tween x to 1 over 2"),
        ("play walk-left, speed 2 wait 1", "play \"walk-left\" speed 2; wait 1"),
        ("for n of [1] { wait n }", "for n in [1] { wait n }"),
        ("clip a 1 { mark hit 0.5 }", "clip a 1 { mark hit at 0.5 }"),
        ("tween x to 1 \\\n    over 2", "tween x to 1\n    over 2"),
    ]);
}
