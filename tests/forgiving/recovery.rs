//! A half-written line has its one error, and the rest of the file is still read and checked.

use crate::diagnostics;

/// What is typed goes at each `@` in turn. Only a whole compilation finds the two wrong eases.
const SCRIPT: &str = "\
@anim first(size = 1) {
    tween x to size ease Wrong
    @if x > 0 {
        @wait 1
    }
    @loop 2 { wait 1 }
}

@anim second { tween x to 1 ease Wrong }
run first(2); run second
@";

const HALF_WRITTEN: &[&str] = &[
    "twe",
    "tween",
    "tween x to",
    "tween x to 1,",
    "tween x to 1 over",
    "tween x to (1,",
    "tween x via [(1, 2),",
    "tween door.",
    "set x =",
    "let n = 1 +",
    "wait until a and",
    "emit hit(",
    "emit say(\"hel",
    "if x",
    "if x {",
    "if x >",
    "for n in",
    "when hit {",
    "when hit { emit say(\"hel }",
    "parallel { wait 1;",
    "base {",
    "paralel {",
    "wait 1 on",
    "wait 1 on finish {",
    "wait 1 on finish { print(",
    "fork",
    "/* soon",
];

fn error_lines(source: &str) -> Vec<usize> {
    diagnostics(source).iter().filter(|it| it.is_error()).map(|it| it.line()).collect()
}

#[test]
fn one_line_at_a_time() {
    let mut faults = String::new();
    for (at, _) in SCRIPT.match_indices('@') {
        let (before, after) = SCRIPT.split_at(at);
        let indentation = before.rsplit('\n').next().unwrap();
        for typed in HALF_WRITTEN {
            let source = format!("{before}{typed}\n{indentation}{after}").replace('@', "");
            let numbered = (1..).zip(source.lines());
            let is_faulty = |&(number, line): &(usize, &str)| {
                line.contains("Wrong") || number == before.matches('\n').count() + 1
            };
            let expected: Vec<_> = numbered.filter(is_faulty).map(|(number, _)| number).collect();
            if error_lines(&source) != expected {
                faults += &format!("{typed} for {expected:?}: {:?}\n", diagnostics(&source));
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn several_at_once() {
    let cases: [(&str, &[usize]); 4] = [
        (
            "anim a {\n    let n =\n    let m =\n    wait n + m\nanim b {\nrun a; run c",
            &[1, 2, 3, 5, 6],
        ),
        ("anim a {\n    loop {\n        wait 1\n}\nanim b {\n    if x {\n}\nrun c", &[2, 6, 8]),
        ("anim a {\n    loop 2\n        wait 1\n        break\n    }\n}\nrun c", &[2, 7]),
        ("wiat 1\n/* a\n * b\nwait\n/* c", &[1, 2, 4, 5]),
    ];
    for (source, expected) in cases {
        for line_break in ["\n", "\r\n", "\r"] {
            let source = source.replace('\n', line_break);
            assert_eq!(error_lines(&source), expected, "{:?}", diagnostics(&source));
        }
    }
}

#[test]
fn a_keyword_may_still_be_a_name_on_a_later_line() {
    assert_eq!(error_lines("tween x to 1 +\n    mark,\n    weight to 2"), [0; 0]);
    assert_eq!(error_lines("tween x to 1,\n    weight to 2 oevr 1"), [2]);
}

#[test]
fn every_beginning_of_a_script_has_errors_only_within_it() {
    let script = include_str!("../../scripts/hooks.anim");
    for (end, _) in script.char_indices().step_by(3) {
        let found = diagnostics(&script[..end]);
        assert!(found.len() <= 3 && found.iter().all(|it| it.span().end <= end), "{found:?}");
    }
}
