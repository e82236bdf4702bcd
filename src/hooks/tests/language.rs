//! What hooks can say, and where their errors point.

use super::{Trial, assert_has, fault, notes};
use crate::diagnostic::Span;
use crate::hooks::{Bindings, SandboxBuilder};
use crate::value::Value;

#[test]
fn commands_reach_the_host_as_functions_and_as_methods() {
    let hook = r#"emit("a", 1, 2.5, "x", true); actor.signal("b"); start("c", [1, 2]); stop();
        actor.emit("d", 1, 2, 3, 4, 5, 6, 7, 8); actor.set("hp", 3); debug(actor.get("hp"))"#;
    let expected = "emit a [1, 2.5, x, true]\nsignal hero.b []\nstart c [(1, 2)]\nstop\n\
        emit hero.d [1, 2, 3, 4, 5, 6, 7, 8]\n3.0";
    assert_eq!(notes(hook), expected);
}

#[test]
fn circumstances_are_readable() {
    assert_eq!(
        notes("print(`${time} ${actor} ${direction} ${skipping}`)"),
        "1.5 hero reverse false"
    );
    let hook =
        r#"print([actor == "hero", "hero" == actor, actor != "hero", actor == actor, actor])"#;
    assert_eq!(notes(hook), "[true, true, false, true, hero]");
    assert_eq!(notes(r#"print("I am " + actor)"#), "I am hero");
}

#[test]
fn locals_hide_circumstances_and_reach_into_closures() {
    let locals = vec![("time", 7.into()), ("größe", 2.into()), ("at", [3.0, 4.0].into())];
    let mut trial = Trial { locals, ..Trial::default() };
    let hook = "print([1, 2].map(|n| n * größe + time)); print(loop { break at.y })";
    assert_eq!(trial.run(hook).unwrap(), "[9.0, 11.0]\n4.0");
    assert_eq!(
        trial.run("let at = at; at.x = 1; for i in 0..größe { print(at[i]) }").unwrap(),
        "1\n4.0"
    );
    assert_has(&trial.run("[1][größe / 4]").unwrap_err(), "`.to_int()`");
    for hook in ["größe += 1", "at.x = 1", "skipping = true", "[1].map(|n| { time = n })"] {
        let fault = trial.run(hook).unwrap_err();
        assert!(fault.starts_with("compile") && fault.contains("but not change it"), "{fault}");
    }
}

#[test]
fn integers_do_for_floats() {
    assert_eq!(
        notes("print([sqrt(16), random(0, 8), hypot(3, 4.0), cos(0)])"),
        "[4.0, 2.0, 5.0, 1.0]"
    );
}

#[test]
fn short_arrays_of_numbers_leave_as_vectors() {
    assert_eq!(
        notes(r#"emit("e", [1], [1, 2, 3], [1, 2, 3, 4, 5], [1, "a"], 0..3)"#),
        "emit e [[1], (1, 2, 3), [1, 2, 3, 4, 5], [1, a], 0..3]"
    );
    assert_has(&fault(r#"emit("e", #{})"#), "'emit' expected a value, but this is an object map");
    assert_has(&fault(r#"set("x", 1.0 / 0.0)"#), "not finite");
}

#[test]
fn unknown_names_are_compile_errors() {
    assert_eq!(
        fault("if false { emitt(\"a\"); print(tme) }"),
        "compile 0:11 'emitt' there is no function `emitt` (did you mean `emit`?)\n\
         compile 0:29 'tme' there is no variable `tme` (did you mean `time`?)"
    );
    assert_has(&fault("print(hp)"), "`get(\"hp\")`");
    assert_has(&fault("[1].map(|n| n + hp)"), "compile 0:16 'hp'");
    assert_has(&fault("[1].psh(2)"), "did you mean `push`?");
    assert_eq!(fault("stop(1)"), "compile 0:0 'stop' `stop` takes 0 arguments, but is given 1");
    let fault = Trial::with_libraries(&["fn late() { time }"]).run("").unwrap_err();
    assert_has(&fault, "compile 1:12 'time' there is no variable `time` (a function sees only");
}

#[test]
fn a_closure_in_a_map_is_a_method() {
    assert_eq!(notes("let tools = #{ double: |n| n * 2 }; print(tools.double(4))"), "8");
}

#[test]
fn functions_are_shared_between_blocks() {
    let mut trial = Trial::with_libraries(&[
        "fn scaled(items, by) { items.map(|item| twice(item) * by) }",
        "fn twice(n) { n * 2 } fn nothing() {}",
    ]);
    assert_eq!(trial.run("print(scaled([1], 3)); print([4].map(twice))").unwrap(), "[6]\n[8]");
    assert_eq!(trial.call("scaled", &[[1.0, 2.0].into(), 2.into()]), Ok(Value::Vec2([4.0, 8.0])));
    assert_has(&trial.call("nothing", &[]).unwrap_err(), "0:0 'nothing' `nothing` returns nothing");
    assert_has(&trial.call("twice", &[]).unwrap_err(), "takes 1 argument, but is given 0");
    assert_has(&trial.call("sin", &[1.into()]).unwrap_err(), "there is no function `sin`");
    let twice = Trial::with_libraries(&["fn a() { 1 }", "fn a() { 2 }"]).run("");
    assert_has(&twice.unwrap_err(), "2:7 '{' the function `a` is defined twice");
}

#[test]
fn errors_point_into_the_block_that_holds_the_function() {
    let mut trial = Trial::with_libraries(&[
        "\u{feff}// é\r\nfn pick(a) { pick(a, 5) }\r\nfn each(f) { f.call(1) }",
        "// ü\r\nfn pick(a, i) { /* ß */ a[i] }\rfn all(a) { a.map(|n| n / 0) }",
    ]);
    let place = |trial: &mut Trial, hook| trial.run(hook).unwrap_err();
    assert_eq!(place(&mut trial, "pick([1])"), "2:34 'i' there is no item 5 in an array of 1");
    assert_has(&trial.call("pick", &[[1.0, 2.0].into()]).unwrap_err(), "2:34 'i'");
    assert_has(&place(&mut trial, "all([1])"), "2:63 '/' division by zero");
    assert_has(&place(&mut trial, "each(|n| get(\"é\"))"), "0:9 'get' no such property");
}

#[test]
fn errors_are_placed_past_the_columns_that_rhai_counts() {
    let filler = "if `a;${ #{ b: 1 }.b },` == \"é;\" { 1; } ".repeat(2_000);
    let hook = format!("{filler}throw \"late\"");
    assert_eq!(fault(&hook), format!("0:{} 'throw' late", filler.len()));
    assert_has(&fault(&"\n".repeat(70_000)), "more than 65535 lines");
}

#[test]
fn errors_are_in_plain_words() {
    assert_has(&fault("print(1)\nprint(2)"), "compile 0:9 'print' expected `;` before this");
    assert_eq!(fault("let x = \n"), "compile 0:6 '=' this Rhai ends too early");
    assert_has(&fault("emit(1)"), "0:0 'emit' `emit` does not work with an integer (the name");
    assert_eq!(fault("true * 2.0"), "0:5 '*' `*` does not work with true or false and a float");
    assert_eq!(notes(r#"try { get("x") } catch (error) { print(error) }"#), "no such property");
}

#[test]
fn a_block_that_does_not_parse_still_declares_its_functions() {
    let mut builder = SandboxBuilder::new(&Bindings::default());
    assert!(builder.define("fn half(n) { n / }", Span::new(0, 0..18)).is_err());
    assert!(builder.call("half", 1, Span::default()).is_ok());
    assert_eq!(builder.define("fn a() {};", Span::new(0, 0..10)).ok(), Some(false));
    assert_eq!(builder.define("fn b() {} b()", Span::new(0, 0..13)).ok(), Some(true));
}

#[test]
fn a_script_without_rhai_has_no_engine() {
    let mut builder = SandboxBuilder::new(&Bindings::default());
    assert!(!builder.has_function("min"));
    assert!(builder.finish().0.engine.is_none());
}
