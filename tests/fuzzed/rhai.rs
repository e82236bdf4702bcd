//! Each of Rhai's functions and operators, on every mix of awkward arguments. A fuzzer would take
//! days to spell them all.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use animscript::rhai::{self, Array, Dynamic, FLOAT, FnPtr, INT, ImmutableString, Map};
use animscript::{Compiler, EventKind, Limits, Runtime, Script, Value};

type Samples = &'static [&'static str];

const INTEGERS: Samples = &["0", "2", "-1", "64", "MAX", "MIN"];
const FLOATS: Samples = &["0.0", "-1.5", "1e308", "9223372036854775808.0", "0.0 / 0.0"];
const TEXTS: Samples = &["\"\"", "\"a跳b\""];
const ARRAYS: Samples = &["[]", "[3, 1, 2]"];
const RANGES: Samples = &["0..0", "2..1", "1..64", "-1..2", "0..MAX", "MIN..MAX", "MAX..MIN"];
const CLOSED_RANGES: Samples = &["0..=0", "2..=1", "0..=63", "0..=MAX", "MIN..=MAX", "MAX..=MIN"];

fn samples_of(wanted: TypeId) -> Option<Samples> {
    let known: [(_, Samples); _] = [
        (TypeId::of::<INT>(), INTEGERS),
        (TypeId::of::<FLOAT>(), FLOATS),
        (TypeId::of::<ImmutableString>(), TEXTS),
        (TypeId::of::<Array>(), ARRAYS),
        (TypeId::of::<Range<INT>>(), RANGES),
        (TypeId::of::<RangeInclusive<INT>>(), CLOSED_RANGES),
        (TypeId::of::<char>(), &["'跳'"]),
        (TypeId::of::<bool>(), &["true"]),
        (TypeId::of::<Map>(), &["#{a: 1}"]),
        (TypeId::of::<FnPtr>(), &["|a| true", "|a, b| MIN"]),
        (TypeId::of::<Dynamic>(), &["1", "\"a\""]),
    ];
    known.into_iter().find(|&(id, _)| id == wanted).map(|(_, samples)| samples)
}

/// The functions that a hook can call, with samples for their parameters.
fn functions() -> Vec<(String, Vec<Samples>)> {
    let signature = |function: rhai::FuncInfo| {
        let rhai::FuncMetadata { name, param_types, .. } = function.metadata;
        let samples = param_types.iter().map(|&id| samples_of(id)).collect::<Option<Vec<_>>>()?;
        let is_wanted = rhai::is_valid_identifier(name) && samples.len() <= 4;
        is_wanted.then(|| (name.to_string(), samples))
    };
    let found = Arc::new(OnceLock::new());
    let sink = found.clone();
    let compiler = Compiler::new().configure_rhai(move |engine| {
        sink.get_or_init(|| engine.collect_fn_metadata(None, signature, true));
    });
    compiler.compile("test.anim", "rhai { print(1) }").unwrap();
    found.get().unwrap().clone()
}

/// The first arguments for which `code` panics. They are called `a`, `b`, `c` and `d`.
fn first_panic(code: &str, parameters: &[Samples]) -> Option<String> {
    let mut source =
        "let MAX = 9223372036854775807; let MIN = -MAX - 1; let n = mix.to_int();".to_owned();
    for (name, samples) in ('a'..).zip(parameters) {
        let (list, count) = (samples.join(", "), samples.len());
        source += &format!("let {name} = [{list}][n % {count}]; n /= {count};");
    }
    let source = format!("anim main(mix) {{ rhai {{ {source} print(0); {code} }} }}");
    let main = Script::compile("test.anim", &source).unwrap_or_else(|it| panic!("{code}: {it}"));
    let (main, mut limits) = (main.main().unwrap(), Limits::default());
    limits.rhai_operations = 300;

    let mixes: usize = parameters.iter().map(|samples| samples.len()).product();
    let panics = |&mix: &usize| {
        let mut runtime = Runtime::new();
        runtime.set_limits(limits.clone());
        let actor = runtime.add_actor();
        runtime.start_with(&main, actor, &[Value::Number(mix as f64)]).unwrap();
        let has_panicked = catch_unwind(AssertUnwindSafe(|| runtime.tick(0.0))).is_err();
        let first = runtime.drain_events().next().unwrap();
        assert!(matches!(first.kind, EventKind::Print { .. }), "{code} never ran: {first:?}");
        has_panicked
    };
    let mut mix = (0..mixes).find(panics)?;
    let argument = |samples: &Samples| {
        let sample = samples[mix % samples.len()];
        mix /= samples.len();
        sample
    };
    Some(format!("{code} with {:?}", parameters.iter().map(argument).collect::<Vec<_>>()))
}

#[test]
fn no_function_panics() {
    let functions = functions();
    assert!(functions.len() > 200, "only {} functions", functions.len());
    let call = |(name, parameters): &(String, Vec<Samples>)| {
        let arguments = ["a", "b", "c", "d"][..parameters.len()].join(", ");
        // Some give an iterator, which does its work only in a loop.
        first_panic(&format!("for item in {name}({arguments}) {{}}"), parameters)
    };
    assert_eq!(functions.iter().filter_map(call).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_operator_panics() {
    let mut panics = Vec::new();
    for operator in ["+", "-", "*", "/", "%", "**", "<<", ">>"] {
        for code in
            [format!("-a {operator} b"), format!("a {operator} b"), format!("a {operator}= b")]
        {
            for operands in [[INTEGERS, INTEGERS], [FLOATS, INTEGERS], [INTEGERS, FLOATS]] {
                panics.extend(first_panic(&code, &operands));
            }
        }
    }
    for code in ["a[b]", "a[b] = 1", "a[b] = true", "a[b] = '跳'", "a[b] = \"跳\"", "a in b"] {
        for whole in [INTEGERS, TEXTS, ARRAYS] {
            for index in [INTEGERS, RANGES, CLOSED_RANGES] {
                panics.extend(first_panic(code, &[whole, index]));
            }
        }
    }
    assert_eq!(panics, [""; 0]);
}
