//! Scripts that compile and cannot mean what they say, beside those like them that can.

use crate::diagnostics;

/// Each script gets one warning of `code`. `«…»` marks its place, and `→` leads to its replacement.
#[track_caller]
fn assert_warns(code: &str, cases: &[&str]) {
    for case in cases {
        let (marked, meant) = case.split_once(" → ").map_or((*case, None), |it| (it.0, Some(it.1)));
        let mut source = marked.replace(['«', '»'], "");
        let found = diagnostics(&source);
        let found: Vec<_> = found.iter().filter(|it| it.code() != "unused").collect();
        let [warning] = &found[..] else { panic!("{case}: {found:?}") };
        let place = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
        let shown = (warning.code(), warning.span(), warning.replacement());
        assert_eq!(shown, (code, place, meant), "{case}");
        assert!(warning.help().is_some() && !warning.is_error(), "{case}");
        if let Some(meant) = meant {
            source.replace_range(warning.span(), meant);
            assert_silent(&[&source]);
        }
    }
}

#[track_caller]
fn assert_silent(sources: &[&str]) {
    for source in sources {
        assert_eq!(diagnostics(source), [], "{source}");
    }
}

#[test]
fn names_that_read_as_zero() {
    assert_warns(
        "unset-name",
        &[
            "let fast = 0.2\nanim a { tween x to 1 over «fast» }",
            "let fast = 0.2\nanim a { if «fast» > 0 { wait 1 } }",
            "{ let n = 2 }; wait «n»",
            "wait «n»; let n = 2",
            "tween x to «velocty»; wait velocty",
            "tween x = «trget».x * t",
            "tween x to 10 * «t»",
            "tween color to «red» → #ff0000",
            "set tint = «RebeccaPurple» → #663399",
            "anim a(height) { tween y to «heigth» } → height",
            "set grounded = true; wait until «groundd» → grounded",
            "actor d; set d.width = 1; wait d.«widht» → width",
        ],
    );
    assert_silent(&[
        "prop reach = 0; tween x to reach",
        "base { walk speed pace if speed > 1; idle }; emit moved(speed)",
        "wait until grounded",
        "states { if hovered { wait 1 } }",
        "when click if enabled { wait 1 }",
        "actor target; tween x to target.x + self.reach",
        "tween x to position.x * scale",
        "anim a { set reach = 5 }\ntween x to reach",
        "actor d; rhai { d_set() }; rhai { fn d_set() { set(\"reach\", 5) } }; tween x to reach",
        "anim a(speed) { wait speed }\nwait until speed > 1",
    ]);
}

#[test]
fn an_at_that_comes_too_late() {
    assert_warns(
        "late-at",
        &[
            "tween x to 1 over 2\n«at 0.5 tween y to 1»",
            "wait 0.3; wait for go; emit a delay 0.3; «fork at 0.5 emit b»",
            "anim a { wait 1 }\nloop 2 { run a; «at 0 emit b» }",
        ],
    );
    assert_silent(&[
        "at 0.5 tween y to 1; tween x to 1 over 2",
        "wait 0.5; at 0.5 emit a; at 2 wait 5; at 1 emit b",
        "fork wait 2; wait for go; at 0.5 emit a",
        "parallel { wait 2; at 0.5 emit a }",
    ]);
}

#[test]
fn an_entrance_that_has_to_wait() {
    assert_warns(
        "late-from",
        &[
            "actor d[3]; «for a in d stagger 0.2» { tween a.alpha from 0 to 1 } → for a in d stagger 0.2 hold",
            "actor d[3]; «for» a in d { with a { tween scale from 0 } } → set d.scale = 0; for",
            "actor d[3]; «for a in d stagger 1» { tween a.y from 20 to 0 } → for a in d stagger 1 hold",
            "actor d[3]; «for» a in d stagger 1 { emit e; tween a.color.a from 0 } → set d.color.a = 0; for",
            "actor d; actor e; «for» a in [d, e] { tween a.alpha from 0 } → set [d, e].alpha = 0; for",
            "actor d[3]; anim show { tween alpha from 0 }; at 1 «for» a in d stagger 1 { run a.show }",
            "«tween alpha from 0 to 1 delay 2» → tween alpha from 0 to 1 delay 2 hold",
        ],
    );
    assert_silent(&[
        "actor d[3] { prop alpha = 0 }; for a in d stagger 1 { tween a.y from 9, a.alpha from 0 }",
        "actor d[3]; for a in d stagger 0 { tween a.alpha from 0 to 1 }",
        "actor d[3]; for a in d stagger 1 { tween a.scale from 1.5 to 1, a.color from #f00 }",
        "actor d[3]; for a in d stagger 1 { tween a.alpha from 1 to 0, a.x from 0 to 5 }",
        "actor d[3]; tween d.alpha to 0; for a in d stagger 1 { tween a.alpha from 0 to 1 }",
        "for _blink in 0..3 { tween alpha from 0 to 1 }",
    ]);
}

#[test]
fn a_timeline_that_forgets_its_end() {
    assert_warns(
        "missing-to",
        &[
            "anim a { tween alpha from «0» }; forward a → 0 to 1",
            "prop p = (1, 2); anim a { tween p from «(0, 0)» }; toggle a → (0, 0) to (1, 2)",
            "anim b { tween x from «5» }; anim a { run b }; forward a → 5 to 0",
            "anim a { tween x from «0» }; forward a",
        ],
    );
    assert_silent(&[
        "anim a { tween alpha from 0 }; run a",
        "anim a { tween x from 0 by 5 }; forward a",
        "anim a { set alpha = 1; tween alpha from 0 }; forward a",
    ]);
}

#[test]
fn a_for_that_ignores_its_actors() {
    assert_warns(
        "unused-item",
        &[
            "actor d[3]; for a in d «{ tween x by 1 }» → { with a { tween x by 1 } }",
            "actor d[3]; for a, i in d «{ wait i; play pop }» → { with a { wait i; play pop } }",
        ],
    );
    assert_silent(&[
        "actor d[3]; for _a in d { tween x by 1 }",
        "actor d[3]; for a in d { set count = count + 1; emit one; wait 1 }",
        "actor d[3]; for a, i in d { tween d[i].x to 1; punch scale by 1 }",
        "actor d[3]; for a in d { tween x to a.x }",
        "for pass in 0..3 { tween x by 1 }",
    ]);
}

#[test]
fn values_that_are_not_kept() {
    assert_warns(
        "color-range",
        &[
            "tween color to «rgb(255, 128, 0)» → #ff8000",
            "prop tint = «rgb(0, 0, 255, 0.5)» → rgb(0 / 255, 0 / 255, 255 / 255, 0.5)",
            "set color = «rgb(1, 0.5, 0, 128)» → rgb(1, 0.5, 0, 128 / 255)",
            "prop g = 0; set color = «rgb(255, g + 1, 0)» → rgb(255 / 255, (g + 1) / 255, 0 / 255)",
            "tween color.r to «255»",
        ],
    );
    assert_warns(
        "long-turn",
        &[
            "prop r = euler(0, 0, 0); tween r by «euler(0, 360, 0)» loop → (0, 360, 0)",
            "prop r = euler(0, 0, 0); tween r by «euler(-3 * 90, 0, 0)» → (-3 * 90, 0, 0)",
            "tween r by «euler(90, 270, 0)»",
            "tween r to «euler(0, 0, 720)»",
        ],
    );
    assert_warns(
        "inexact-number",
        &[
            "tween score to «123456789» round",
            "prop «score» = 16777217",
            "set p = «(0, -20000001)»",
        ],
    );
    assert_warns(
        "unfit-value",
        &[
            "spring x to 1 damping «0»",
            "punch x by 1 rate «-2»",
            "let a = 1; tween x to «[a, 2, a]»",
        ],
    );
    assert_silent(&[
        "tween color to rgb(1, 0.5, 1.2)",
        "tween r by euler(0, 180, 0); tween r to euler(0, 270, 0)",
        "tween score to 16777216; set score = 20000000; set far = 1e12",
    ]);
}

#[test]
fn realtime_that_counts_for_nothing() {
    assert_warns(
        "ignored-realtime",
        &[
            "anim menu realtime { wait 1 }; «run menu»",
            "anim menu realtime { wait 1 }; anim a { fork «run menu» }; anim b realtime { run a }; run a",
        ],
    );
    assert_silent(&[
        "anim menu realtime { wait 1 }; anim a { run menu }; anim b realtime { run a }",
        "anim menu realtime { wait 1 }; forward menu",
    ]);
}

#[test]
fn clips_that_are_not_there() {
    assert_warns(
        "missing-clip",
        &[
            "anim a { wait 1 }; «play a» → run a",
            "actor d; anim a { wait 1 }; fork «play d.a» → run d.a",
            "anim a { wait 1 }; play «a» loop 2",
            "clip idle 1; base «Nope»",
            "actor d { clip open 1 }; clip idle 1; play «open»",
            "import \"s.json\"; play «Jump» random",
        ],
    );
    assert_warns("similar-name", &["import \"s.json\"; play «Runing» → Running"]);
    assert_silent(&[
        "play anything",
        "anim jump { play jump }; play jump",
        "import \"s.json\"; play running",
        "clip idle_A 1; play idle random",
        "clip idle 1; clip wave; play wave; play bow",
        "clip idle 1; actor d { clip open 1 }; anim for_the_door { play open }",
    ]);
}

#[test]
fn clips_that_are_declared_by_mistake() {
    assert_warns(
        "phantom-clip",
        &[
            "import \"s.json\"; clip «Runing» { mark step at 0.1 } → Running",
            "import \"s.json\"; clip «running» 2; play running → Running",
            "actor d { import \"s.json\"; clip «Sprint» { mark step at 0.1 } }",
            "clip running 1; clip «runing» { mark step at 0.1 }",
        ],
    );
    assert_silent(&[
        "import \"s.json\"; clip running { mark step at 0.1 }; clip Running { mark b at 0 }",
        "import \"s.json\"; clip Sprint 1 { mark step at 0.1 }",
        "clip idle 1; clip attack { mark hit at 0.1 }",
    ]);
}
