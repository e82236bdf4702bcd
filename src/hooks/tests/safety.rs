//! No hook can hang, crash or reach outside.

use super::{assert_has, fault, notes};

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn files_clocks_and_eval_are_out_of_reach() {
    assert_has(&fault(r#"import "a" as a;"#), "compile 0:0 'import' `import` is not available");
    assert_has(&fault(r#"eval("1")"#), "compile 0:0 'eval' `eval` is not available");
    assert_has(&fault("fn f() { this }"), "`this` is not available");
    for hook in ["sleep(1)", "sleep(0.5)", "timestamp()"] {
        assert_has(&fault(hook), "there is no function");
    }
    assert_has(&fault(r#"Fn("sleep").call(1)"#), "`sleep`");
    assert_has(&fault(r#"Fn("ev" + "al").call("1")"#), "eval");
}

#[test]
fn operations_are_counted_wherever_they_happen() {
    for hook in [
        "loop {}",
        "loop { try { loop {} } catch {} }",
        "let a = []; a.pad(300, 0); a.map(|x| { for i in 0..1000 {} })",
        "[3, 1, 2].sort(|a, b| { loop {} })",
        "let a = []; a.pad(60000, 0); for i in 0..1000 { let copy = a; }",
    ] {
        assert_has(&fault(hook), "took more than 100000 operations");
    }
    assert_eq!(notes("let sum = 0; for i in 0..10000 { sum += i } print(sum)"), "49995000");
}

#[test]
fn data_is_bounded() {
    on_a_small_stack(|| {
        assert_has(&fault(r#"let s = "a"; loop { s += s }"#), "more than 65536 bytes");
        assert_has(&fault("let a = [1]; loop { a += a }"), "more than 65536 items");
        assert_has(&fault(r#"let s = ""; s.pad(60000, 'a'); s.replace("a", s)"#), "65536 bytes");
        assert_has(&fault("let a = []; loop { a = [a] }"), "nested more than 24 deep");
        assert_has(&fault("let f = || 1; loop { let g = f; f = || g }"), "nested more than");
        assert_has(&fault(r#"let a = []; for i in 0..16 { a = [a] } emit("e", a)"#), "16 deep");
        assert_eq!(notes(r#"let s = "a"; s.pad(3, ""); s.pad(4, "xy"); print(s)"#), "axyx");
    });
}

/// Rhai's own functions are the reference for those that stand in for them.
#[test]
fn the_metered_functions_do_what_rhais_do() {
    for code in [
        "a.contains(3)",
        "[`3` in a, [1] in [[1]], a.index_of(1), a.index_of(1, 2), a.index_of(1, -9), a.index_of(1, 9)]",
        "[a.index_of(1, -2), a.index_of(|x| x > 3), [`a`, `b`].index_of(`b`)]",
        "a += [5, 5, `5`, [5], [5]]; a.dedup(); a",
        "a.dedup(|x, y| x > y); a",
        "[a.reduce(|s, x| `${s}${x}`), a.reduce(|s, x, i| s + x * i, 7), a.reduce(`add`, 0)]",
        "[a.reduce_rev(|s, x| `${s}${x}`), a.reduce_rev(|s, x, i| `${s}${i}`, 7)]",
        "[a.retain(|x| x > 1), a]",
        "[a.drain(|x, i| x > i), a.drain(1..2), a]",
        "a.sort(|x, y| y % 3 - x % 3); a",
        "a.sort_by(|x, y| x < y); a",
        "[a.order(|x, y| y - x), a.order(), a.order_desc(), a]",
        "a.sort(); let b = a; a.sort_desc(); [a, b]",
        "const S = `a b,c`; [S.split(), S.split(`,`), S.split(' '), S.split(2), S.split(``, 3), S.split_rev(`b`), S.to_chars(), S]",
        "[a.split(2), a, #{ a: [1.5] }.to_json()]",
    ] {
        let code = format!("fn add(x, y) {{ x + y }} let a = [3, 1, 4, 1, 5]; `${{ {code} }}`");
        let expected: String = rhai::Engine::new().eval(&code).unwrap();
        let (setup, shown) = code.split_once("; ").unwrap();
        assert_eq!(notes(&format!("{setup}; print({shown})")), expected, "{code}");
    }
}

#[test]
fn an_inconsistent_order_does_not_panic() {
    let hook = "let a = []; for i in 0..100 { a.push(i) }
        a.sort(|x, y| (x * 7 + y * 3) % 11 - 5); print(a.len())";
    assert_eq!(notes(hook), "100");
}

#[test]
fn closures_capture_copies_that_they_cannot_change() {
    let hook = "let a = [1]; let f = |n| a.len(); a.push(2); print(a.map(f)); const B = [1]; print(B.map(|n| B.len()))";
    assert_eq!(notes(hook), "[1, 1]\n[1]");
    assert_has(&fault("let f; f = || f = 1;"), "compile 0:14 'f' a closure can read `f`");
    assert_has(&fault("let out = []; [1].map(|n| out.push(n))"), "can only be read here");
}

#[test]
fn recursion_and_nesting_fit_a_small_stack() {
    on_a_small_stack(|| {
        let count = |depth| {
            format!("fn f(n) {{ if n > 1 {{ 1 + f(n - 1) }} else {{ 1 }} }} print(f({depth}))")
        };
        assert_eq!(notes(&count(12)), "12");
        assert_has(&fault(&count(13)), "more than 12 deep");
        assert_has(&fault("fn f() { [1].map(|n| f()) } f()"), "deep");

        for (open, close) in [
            ("(", ")"),
            ("[", "]"),
            ("{", "}"),
            ("abs(", ")"),
            ("|| ", ""),
            ("-", ""),
            ("1 + ", ""),
            ("", ".abs()"),
            ("if true {", "}"),
            ("`${", "}`"),
            ("switch 1 { _ => ", "}"),
            ("switch ", " { _ => 1 }"),
            ("[0][", "]"),
            ("1 ** ", ""),
        ] {
            let nested =
                |depth: usize| format!("{} f() {}", open.repeat(depth), close.repeat(depth));
            assert!(fault(&nested(5_000)).starts_with("compile"), "{open}");
            for depth in 1..48 {
                let hook = format!("fn f() {{ {}; f() }} f()", nested(depth));
                assert!(!fault(&hook).is_empty());
            }
        }
    });
}

#[test]
fn code_at_the_limit_of_nesting_means_what_other_code_means() {
    let nested = |depth: usize| {
        let index = format!("{}i{}", "a[".repeat(depth), "]".repeat(depth));
        format!("let a = [0.0]; let i = 0.0; print({index}); throw 1")
    };
    on_a_small_stack(move || {
        let deepest = (1..).take_while(|&depth| !fault(&nested(depth)).contains("too deep")).last();
        let hook = nested(deepest.unwrap());
        assert_eq!(notes(hook.trim_end_matches("throw 1")), notes("print(0.0)"));
    });
}
