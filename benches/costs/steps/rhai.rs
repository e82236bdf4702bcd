//! Every function that a hook can call, Rhai's own syntax, and the ways in which it can fail.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, OnceLock};

use animscript::rhai::{self, Array, Dynamic, FLOAT, FnPtr, INT, ImmutableString, Map};
use animscript::{Actor, Compiler};

use super::Way;

/// For each type, a small value and a large one.
fn samples_of(wanted: TypeId) -> Option<[&'static str; 2]> {
    let known = [
        (TypeId::of::<INT>(), ["1", "60"]),
        (TypeId::of::<FLOAT>(), ["1.0", "1e300 / 7.0"]),
        (TypeId::of::<ImmutableString>(), ["\"x\"", "text()"]),
        (TypeId::of::<Array>(), ["[0.1]", "numbers()"]),
        (TypeId::of::<Map>(), ["#{a: 0.1}", "fields()"]),
        (TypeId::of::<Range<INT>>(), ["0..1", "1..60"]),
        (TypeId::of::<RangeInclusive<INT>>(), ["0..=1", "1..=60"]),
        (TypeId::of::<char>(), ["'x'", "'ß'"]),
        (TypeId::of::<bool>(), ["true", "false"]),
        (TypeId::of::<FnPtr>(), ["|a| false", "|a, b| false"]),
        (TypeId::of::<Dynamic>(), ["1", "1.0 / 7.0"]),
        (TypeId::of::<Actor>(), ["actor", "actor"]),
    ];
    known.into_iter().find(|&(id, _)| id == wanted).map(|(_, samples)| samples)
}

const LIBRARY: &str = r#"
    anim x(a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0) { }
    rhai {
        fn text() { let s = ""; s.pad(900, "aß x"); s }
        fn numbers() { let a = []; a.pad(60, 1.0 / 7.0); a }
        fn fields() { let m = #{}; for i in 0..30 { m["key" + i] = 1.0 / 7.0 } m }
        fn same(a) { a }
        fn fails(depth) { if depth == 0 { throw 1 } else { fails(depth - 1) } }
    }
"#;

/// A hook finds its functions anew each time that it runs, and so does a closure.
fn ways_to_run(name: &str, setup: &str, code: &str) -> [Way; 2] {
    let code = format!("try {{ {} }} catch {{ }}", [code; 4].join("; "));
    [
        ("in a loop", format!("{setup} for i in 0..50 {{ {code} }}")),
        ("in a closure", format!("[1, 2, 3, 4].map(|one| {{ {setup} {code} }})")),
    ]
    .map(|(manner, code)| {
        (format!("{name}, {manner}"), format!("{LIBRARY} loop 1e9 {{ rhai {{ {code} }} }}"))
    })
}

pub fn functions() -> Vec<Way> {
    let calls = |function: rhai::FuncInfo| {
        let rhai::FuncMetadata { name, param_types, .. } = function.metadata;
        let samples = param_types.iter().map(|&id| samples_of(id)).collect::<Option<Vec<_>>>()?;
        // `stop` would leave the budget unspent.
        let is_wanted = rhai::is_valid_identifier(name) && name != "stop" && !name.contains("__");
        let call = |size| (name.to_string(), Vec::from_iter(samples.iter().map(|it| it[size])));
        is_wanted.then(|| [call(0), call(1)])
    };
    let found = Arc::new(OnceLock::new());
    let sink = found.clone();
    let compiler = Compiler::new().configure_rhai(move |engine| {
        sink.get_or_init(|| engine.collect_fn_metadata(None, calls, true));
    });
    compiler.compile("bench.anim", "rhai { print(1) }").unwrap();

    let ways = |(name, arguments): &(String, Vec<&str>)| {
        let variables: Vec<_> = (0..arguments.len()).map(|index| format!("v{index}")).collect();
        let declare = |(variable, value)| format!("let {variable} = {value};");
        let setup: String = variables.iter().zip(arguments).map(declare).collect();
        let call = format!("{name}({})", variables.join(", "));
        ways_to_run(&format!("{name}({})", arguments.join(", ")), &setup, &call)
    };
    let calls: BTreeSet<_> = found.get().unwrap().iter().flatten().collect();
    calls.into_iter().flat_map(ways).collect()
}

const SETUP: &str = r#"let n = 7; let f = 1.0 / 7.0; let s = "abc"; let m = #{a: 1};"#;

const SYNTAX: &[&str] = &[
    "0",
    "text().len()",
    "let a = numbers(); for k in 0..9 { let b = a; }",
    "let a = numbers(); for k in 0..9 { a + a; }",
    "let a = fields(); for k in 0..9 { let b = a; }",
    "let a = fields(); for k in 0..9 { a + a; }",
    "let t = text(); t[700]; t[700]; t[700]",
    "let a = numbers(); a == a; a == a; a == a; a == a; a == a; a == a",
    "let a = fields(); a == a; a == a; a == a; a == a; a == a; a == a",
    "n += 1",
    "f = f * f + f",
    "f ** f",
    "n ** 2",
    "(1e300 + f) % f",
    "n == s",
    "s + s",
    "s + n",
    "s + f",
    "s += f; s = \"\"",
    "s + [f, f, f, f, f, f, f, f]",
    "`${f} ${f} ${f} ${n}`",
    "`${[f, f, f, f, f, f, f, f]}`",
    "`${#{a: f, b: f, c: f}}`",
    "`${actor}`",
    "actor == \"door\"",
    "s[1]",
    "s[0..2]",
    "n[1]",
    "m.a",
    "m.b = 1",
    "m[s]",
    "[f, f].x",
    "[n, n][n - 7]",
    "[1, 2, 3, 4, 5, 6, 7, 8]",
    "#{a: 1, b: 2, c: 3, d: 4}",
    "[f, f, f] == [f, f, f]",
    "m + m",
    "m == m",
    "n in [1, 2, 3]",
    "switch f { 1 => 1, 2..5 => 2, _ => 3 }",
    "switch s { \"a\" => 1, _ => 3 }",
    "for c in s { }",
    "for k in 0..f { }",
    "let a = 1; let b = 2; let c = 3",
    "same(n)",
    "same(same(same(n)))",
    "Fn(\"same\").call(n)",
    "(|a| a + n).call(1)",
    "type_of(f)",
    "is_def_fn(\"same\", 1)",
    "is_def_var(\"none\")",
    "throw 1",
    "try { throw s } catch (error) { }",
    "try { n / 0 } catch (error) { }",
    "try { sqrt(s) } catch (error) { }",
    "fails(9)",
    "n / 0",
    "n << 99999 >> -99999",
    "9223372036854775807 + n",
    "n - s",
    "n -= s",
    "n.none",
    "n.none = 1",
    "f[s]",
    "[1][n]",
    "if s { }",
    "for k in n { }",
    "sqrt(s)",
    "Fn(\"\")",
    "Fn(\"none\").call()",
    "Fn(\"none\" + n).call(1, 2, 3, 4)",
    "n += 1; Fn(\"none\" + n).call(1, 2, 3, 4, 5, 6, 7, 8)",
    "n += 1; Fn(\"none\" + n).call(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)",
    "[1].map(\"none\")",
    "[1].map(|a, b, c| 1)",
    "emit(1, 2, 3, 4, 5, 6, 7, 8, 9)",
    "get(\"none.x.y\")",
    "get(\"nobody[3].x\")",
    "set(\"x\", m)",
    "set(\"x\", s)",
    "start(\"none\")",
];

pub fn syntax() -> Vec<Way> {
    SYNTAX.iter().flat_map(|code| ways_to_run(code, SETUP, code)).collect()
}
