//! Every statement, and the expressions that take longest for their size.

use super::Way;

const DECLARATIONS: &str = r#"
    prop x = 0.37; prop y = 0.71; prop position = (0.1, 0.2); prop tint = #f80; prop label = ""
    prop turn = euler(10, 20, 30); prop flag = false
    clip idle 0.4; clip idle2 0.3; clip idle3 0.2; clip walk 0.7
    clip step 1e-5 { mark one at 0; mark two(1, 2) at 50% }
    clip chop 1e-5 { mark hit from 20% to 60% }
    blend gait by x { idle at 0; walk at 1; idle2 at 2 }
    blend strafe by (x, y) { idle at (0, 0); walk at (1, 0); idle2 at (0, 1); idle3 at (1, 1) }
    actor door { clip idle 1 }
    actor crowd[300] { prop position = (0, 0); clip idle 1 }
    anim nothing { }
    anim marked { mark a; mark b; mark c; mark d }
    anim given(a, b = 2, c = 3) { set x = a + b + c }
    anim posed slot pose { wait 9 }
    anim panel { tween x to 1 over 1e-6; mark middle; tween y to 1 over 1e-6; emit shown }
    anim clipped { play idle over 1e-6; shake x by 1 over 1e-6 }
    rhai { fn twice(n) { n * 2.0 } }
    const keys = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    const way = [(1, 2), (3, 1), (4, 4), (0, 9), (2, 2), (7, 1), (5, 5), (8, 0)]
    let n = 0.3; let word = "abcdefghijklmnopqrstuvwxyz"; let items = keys
"#;

/// Each is the body of a loop. `T` is a time that is almost none.
const BODIES: &[&str] = &[
    "set x = y",
    "set x = 1, y = 2, position = (3, 4), tint = #123",
    "set position.x = 1",
    "set door.x = 1",
    "set crowd.x = 1",
    "set label = word + x",
    "let a = 1; set a = 2",
    "wait T",
    "wait random(T, T)",
    "wait for go timeout T",
    "wait for crowd.go timeout T",
    "wait until x > 0",
    "emit e",
    "emit e(1, 2, 3, 4, 5, 6, 7, 8)",
    "emit crowd.e(x)",
    "signal go(1)",
    "run marked",
    "if x > 1 { } else if y > 1 { } else { }",
    "choose { emit a; { emit b } }",
    "for i in 0..100 { }",
    "for i in items { }",
    "for i in 0..100 stagger T { }",
    "for one in crowd stagger T from center { }",
    "for one in crowd stagger T from random { }",
    "for one in crowd stagger T grid 20 from center { }",
    "loop { break }",
    "with door { }",
    "with crowd { }",
    "parallel { wait T; wait T }",
    "race { wait T; wait 9; tween x to 1 }",
    "fork wait T; wait T",
    "{ at T emit e; wait T }",
    "run nothing",
    "run given(1)",
    "run crowd.nothing",
    "fork run posed; wait T",
    "fork run posed; stop posed",
    "stop crowd.posed",
    "race { when go(a) if a > 0 { emit heard }; { signal go(1); wait T } }",
    "race { when go queued { wait T }; { signal go; signal go; wait T } }",
    "race { states { if x > 1 { }; when go { }; default { } }; wait T }",
    "freeze T",
    "tween x to 1 over T",
    "tween x to 1 over 0",
    "tween x by 0.1, y by 0.1, position by 0.1 over T",
    "tween x to 1 over T ease bezier(0.4, 0, 0.2, 1)",
    "tween x to 1 over T ease bezier(n, 0, 0.2, 1)",
    "tween x to 1 over T ease ElasticOut(1 + n, 0.3)",
    "tween x to 1 over T ease steps(4) round",
    "tween x to 1 over T loop 3 gap T",
    "tween x by 1 additive over T",
    "tween x to 1 over T delay T hold",
    "tween x to 1 over 2 * T overlap T",
    "tween x by 1 speed 1e6",
    "tween tint from #f80 to #08f over T",
    "tween turn from euler(1, 2, 3) to euler(90, 0, 9) over T",
    "tween x through keys over T",
    "tween tint through [#123, #456 at 30% ease QuadIn, #789, #abc] over T",
    "tween position via way to (9, 9) over T",
    "tween position via [(1, 2)] to (9, 9) over T facing rotation",
    "tween position via way to (9, 9) speed 1e9",
    "tween position around (5, 5) by 90 over T facing rotation",
    "tween label from \"\" to word over T",
    "tween x = sin(t) + y over T",
    "tween crowd.x to 1 over T",
    "tween crowd.position via [(1, 2)] to (9, 9) over T",
    "tween crowd.position via way to (9, 9) over T",
    "tween crowd.x = t over T",
    "race { spring x from 0 to 1; wait T }",
    "race { spring position from (0, 0) to (1, 1) bounce 0.5; wait T }",
    "race { spring crowd.x to random(0, 1); wait T }",
    "race { follow x to y; { set y = random(0, 1); wait T } }",
    "shake position by 1 over T",
    "punch x by 1 over T",
    "shake crowd.x by 1 over T",
    "play idle over T",
    "play IDLE over T fade 0.1",
    "play idle random over T",
    "play crowd.idle over T",
    "play step",
    "play step loop 100",
    "play chop loop 100",
    "play gait over T",
    "play strafe over T",
    "play walk over T track 1 weight x mask \"spine\"",
    "race { play walk in sync fade 0.1; wait T }",
    "play idle over T hold; release",
    "base idle; wait T; base walk fade 0.1; wait T",
    "base { walk if x > 1; strafe }; wait T",
    "forward panel; reverse panel",
    "forward clipped; reverse clipped",
    "toggle panel",
    "forward panel to middle ease QuadIn; reset panel",
    "seek panel to 50%",
    "forward crowd.panel; reverse crowd.panel",
    "wait T on finish { }",
    "rhai { }",
    "rhai { n }",
    "rhai { items }",
    "rhai { start(\"nothing\") }",
    "rhai { throw 1 }",
    "set x = twice(1)",
    "set x = twice(twice(twice(twice(1))))",
];

/// Each is worked out once, a few times and many times in one statement.
const TERMS: &[&str] = &[
    "n",
    "x",
    "position.x",
    "door.x",
    "crowd[7].x",
    "never_written",
    "n * n",
    "sin(n)",
    "pow(n, n)",
    "atan2(n, n)",
    "random(0, 1)",
    "if(flag, n, n)",
    "items[3]",
    "len([n, n, n])",
    "len(word + n)",
    "len(\"\" + items)",
    "len(\"\" + position)",
    "len(format(n, \"0.00\"))",
    "length(normalize((n, n)))",
    "hsl(n, n, n).r",
    "lerp(tint, tint, n).r",
    "euler(n, n, n).x",
    "lerp(turn, turn, n).x",
    "if(items == items, 1, 0)",
    "if(playing(posed), 1, 0)",
    "if(showing(idle), 1, 0)",
];

pub fn ways() -> Vec<Way> {
    let way = |name: String, body: &str| {
        let body = body.replace(" T", " 1e-6").replace("(T", "(1e-6");
        (name, format!("{DECLARATIONS}\nloop 1e9 {{ {body} }}"))
    };
    // The loop's own step is cheap, and must not hide much.
    let repeated = |body: &str| [body; 8].join("\n");
    let mut ways: Vec<_> = BODIES.iter().map(|&it| way(it.to_owned(), &repeated(it))).collect();
    for (term, count) in TERMS.iter().flat_map(|term| [1, 5, 100].map(|count| (term, count))) {
        let sum = format!("max({}0)", format!("{term}, ").repeat(count));
        ways.push(way(format!("`set` to {count} of {term}"), &repeated(&format!("set z = {sum}"))));
        if count > 1 && !term.contains("random") {
            let body = format!("race {{ tween z = {sum}; loop 100 {{ set w = z }} }}");
            ways.push(way(format!("a formula of {count} of {term}"), &body));
        }
    }
    ways
}
