//! A script's numbers, which are floats, where Rhai expects integers or uses the platform's maths.

use std::any::TypeId;
use std::collections::BTreeSet;

use rhai::{Engine, FLOAT};

use super::{Trial, assert_has, fault, notes};
use crate::hooks::standard::{STANDARD, signatures_in};
use crate::value::Value;

/// What a hook prints where `i` is the script's 1 and `at` is its `(0, 1)`.
#[track_caller]
fn with_locals(hook: &str) -> Result<String, String> {
    let locals = vec![("i", 1.into()), ("at", [0.0, 1.0].into())];
    Trial { locals, ..Trial::default() }.run(hook)
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for &(code, value) in cases {
        assert_eq!(with_locals(&format!("print({{ {code} }})")).as_deref(), Ok(value), "{code}");
    }
}

#[test]
fn a_switch_matches_equal_numbers_of_either_type() {
    assert_values(&[
        ("switch i { 0 => 'a', 1 => 'b', _ => 'c' }", "b"),
        ("switch i { 0 | 2 => 'a', 3 | 1 => 'b' }", "b"),
        ("switch i { 0 => 'a', 1..3 => 'b' }", "b"),
        ("switch i { 1.0 => 'a', _ => 'b' }", "a"),
        ("switch 1 { 0.5 | 1.0 => 'a', _ => 'b' }", "a"),
        ("switch i / 2 { 0 => 'a', 0.5 => 'b' }", "b"),
        ("switch -i { -1 => 'a', _ => 'b' }", "a"),
        ("switch -i { -1.0 => 'a', _ => 'b' }", "a"),
        ("switch -i * 0 { 0 => 'a', _ => 'b' }", "a"),
        ("switch at { [0, 0] => { 'a' } [0, 1.0] => 'b' }", "b"),
        ("switch #{ n: i } { #{ n: 1.0 } if true => 'a', _ => 'b' }", "a"),
        ("switch if i > 0 { i } else { 0 } /* { */ { 1 => 'a' }", "a"),
        ("switch switch i { 1 => i + 1 } { 2 => 'a' }", "a"),
        ("let f = |n| switch n { 1 => `${switch n { 1 => 'a' }}` }; f.call(i)", "a"),
        ("switch i {} switch i { 1 => 'a' }", "a"),
    ]);
    let mut trial = Trial::with_libraries(&["fn pick(n) { switch n { 1 => 10, _ => 20 } }"]);
    assert_eq!(trial.call("pick", &[1.into()]), Ok(10.into()));
}

#[test]
fn floats_outside_the_cases_of_a_switch_stay_floats() {
    assert_values(&[
        ("switch i { 1 if 1 / 2.0 > 0.0 => 3 / 2.0, 2 => 0 }", "1.5"),
        ("switch i { 1 => 3 / 2.0 + if i > 0 { 1.0 } else { 0 }, 2 => 0 }", "2.5"),
        ("switch i { 1 => if 1 / 2.0 > 0 { 3 / 2.0 } 2 => 0 }", "1.5"),
        ("switch i { 1 => [2.0], 2 => 0 }", "[2.0]"),
        ("switch i { 1 => i / 2 }", "0.5"),
        ("if true {} [i]", "[1.0]"),
    ]);
}

#[test]
fn a_whole_float_is_an_index() {
    assert_values(&[
        ("[5, 6][i]", "6"),
        ("let a = [[1, 2], [3, 4]]; a[i][i - 1] += 5; a[-i]", "[8, 4]"),
        ("let a = [2.0, 0.0, 7]; a[a[a[i]]]", "7"),
        ("let m = #{ a: [1, 2] }; let key = \"a\"; m[key]?[i]", "2"),
        ("\"abc\"[i] + \"abc\"[i..i + 2]", "bbc"),
        ("`${at[i // one\n]}`", "1.0"),
    ]);
    let fraction = with_locals("at[i / 2]").unwrap_err();
    assert_has(&fraction, "expected an integer, but this is a float");
    assert_eq!(with_locals("at[i]; at[i * 2]").unwrap_err().split(' ').next(), Some("0:10"));
}

#[test]
fn a_whole_float_is_an_integer_to_the_standard_functions() {
    assert_values(&[
        ("let a = [5, 6, 7]; a.remove(i); a.insert(i, i); a.pad(i * 4, 0); a", "[5, 1.0, 7, 0]"),
        ("[[5, 6].get(i), [0, i].extract(i, 1), \"abc\".sub_string(i, i)]", "[6, [1.0], \"b\"]"),
        ("let a = []; for n in range(i, 3) { a += n } a", "[1, 2]"),
        (
            "[i.is_odd(), i.is_even, i in 0..2, i / 2 in 0..1, i in 0..=0]",
            "[true, false, true, true, false]",
        ),
        ("[2 << i, i & 3, (i / 2).to_float(), i]", "[4, 1, 0.5, 1.0]"),
        ("[[0, 1].contains(i), [0, 1].index_of(i), at == [0, 1], i == 1]", "[true, 1, true, true]"),
        ("let a = [1, i, 2]; a.dedup(); a", "[1, 2]"),
    ]);
    assert_has(&with_locals("[1].get(i / 2)").unwrap_err(), "`.to_int()`");
    assert_has(&with_locals("const A = [1, 2]; A.remove(i)").unwrap_err(), "can only be read");
}

#[test]
fn floats_sort() {
    assert_values(&[
        ("let b = [0.3, 0.1, 0.2]; b.sort(|x, y| x - y); b", "[0.1, 0.2, 0.3]"),
        ("[0.3, 0.1, 2].order_by(|x, y| y - x)", "[2, 0.3, 0.1]"),
        ("let b = [2, i, 0]; b.sort(); b", "[0, 1.0, 2]"),
        ("[0, i, 2].order_desc()", "[2, 1.0, 0]"),
    ]);
}

#[test]
fn a_whole_float_has_no_point_in_a_name() {
    let hook = r#"signal(`coins[${i}].go${i}`); start("wave" + i); emit("coins[" + i + "].v1.0")"#;
    let expected = "signal coins[1].go1 []\nstart wave1 []\nemit coins[1].v1.0 []";
    assert_eq!(with_locals(hook).unwrap(), expected);
    let hook = r#"set(`coins[${i}].x`, 2); print(get("coins[1].x"))"#;
    assert_eq!(with_locals(hook).unwrap(), "2.0");
}

#[test]
fn no_text_has_a_minus_zero() {
    let hook =
        "let z = -0.0; print(`${z} ${[z]} ${#{ a: z }} ` + z + #{ a: [z] }.to_json()); debug(z)";
    assert_eq!(notes(hook), "0.0 [0.0] #{\"a\": 0.0} 0.0{\"a\":[0.0]}\n0.0");
}

/// The platform's `pow` differs from libm's in the last bit for some of these numbers.
#[test]
fn powers_have_the_bits_of_libm() {
    let mut trial = Trial::with_libraries(&["fn powers(x, y) {
        let a = x; a **= y + 0; let b = [x]; b[0] **= 7;
        [x ** y, a, x ** 7, b[0], 3 ** y, [y].map(|n| x ** n)[0]] }"]);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (x, y) = (rng.f64() * 100.0, rng.f64() * 20.0 - 10.0);
        let powers = [(x, y), (x, y), (x, 7.0), (x, 7.0), (3.0, y), (x, y)];
        let expected = powers.into_iter().map(|(x, y)| libm::pow(x, y).into()).collect();
        assert_eq!(trial.call("powers", &[x.into(), y.into()]), Ok(Value::List(expected)));
    }
}

#[test]
fn powers_keep_their_types_precedence_and_errors() {
    assert_values(&[
        ("[2 ** 3 ** 2, -2 ** 2, 2 * 3 ** 2 + 1, 2.0 **-i]", "[512, 4, 19, 0.5]"),
        ("let n = 2; n **= 1 + 2; switch i { 1 => n **= 2, 2 => 0 } n", "64"),
    ]);
    assert_eq!(fault("true ** 2"), "0:5 '**' `**` does not work with true or false and an integer");
    assert_has(&fault("2 ** 9999"), "0:2 '**'");
    assert_eq!(fault("2 ** 2; [1][0] + ;"), "compile 0:17 ';' unexpected `;`");
}

#[test]
fn a_games_indexer_still_gets_its_floats() {
    let mut trial = Trial::default();
    trial.bindings.configure_rhai(|engine| {
        engine.register_indexer_get(|_: &mut std::ops::Range<rhai::INT>, at: FLOAT| at * 2.0);
    });
    assert_eq!(trial.run("let t = 1.0; print((0..1)[t])").unwrap(), "2.0");
}

#[test]
fn each_function_of_floats_is_exact_or_replaced() {
    let exact = "abs fraction int is_finite is_infinite is_nan is_zero max min sign to_int \
        to_float range print debug to_string to_debug";
    let [packages, own] = [0, 1].map(|module| {
        let mut engine = Engine::new_raw();
        engine.register_global_module(STANDARD.modules[module].clone());
        signatures_in(&engine)
    });
    let of_floats = packages.iter().filter(|(_, types)| types.contains(&TypeId::of::<FLOAT>()));
    let left =
        of_floats.filter(|it| !own.contains(it) && !exact.split(' ').any(|name| name == it.0));
    assert_eq!(left.map(|(name, _)| name.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_reference_lists_the_functions_that_are_missing() {
    let rhais = signatures_in(&Engine::new());
    let is_for_blobs = |types: &[TypeId]| types.contains(&TypeId::of::<rhai::Blob>());
    let missing: BTreeSet<_> = (rhais.iter())
        .filter(|(name, types)| !STANDARD.signatures.contains_key(name) && !is_for_blobs(types))
        .map(|(name, _)| name.as_str())
        .collect();
    let (_, rest) =
        include_str!("../../../docs/language.md").split_once("Of Rhai's standard").unwrap();
    let listed = rest.split("\n\n").next().unwrap().split('`').skip(1).step_by(2);
    assert_eq!(listed.collect::<BTreeSet<_>>(), missing);
}
