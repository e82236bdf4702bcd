//! Rhai that tries to reach outside, or to work and allocate without being counted.

use crate::siege::{refused, scaled_for_rhai};
use crate::trial::numbered;

const OPERATIONS: &str = "Limits::rhai_operations";
const STEPS: &str = "Limits::steps_per_second";

/// A hook in which `a` is an array of 20,000 zeros, and `s` a text of 60 kB.
fn with_data(code: &str) -> String {
    let [items, bytes] = [20_000, 60_000].map(scaled_for_rhai);
    format!("rhai {{ let a = []; a.pad({items}, 0); let s = \"\"; s.pad({bytes}, 'x'); {code} }}")
}

refused! {
    an_endless_loop: "rhai { loop {} }" => OPERATIONS;
    an_endless_loop_that_catches: "rhai { loop { try { loop {} } catch {} } }" => OPERATIONS;
    endless_recursion: "rhai { fn f() { f() } }; wait f()" => "more than 12 deep";
    sleeping: "rhai { sleep(1000) }" => "there is no function `sleep`";
    sleeping_by_name: r#"rhai { Fn("sleep").call(1000) }"# => "`sleep`";
    an_import: r#"rhai { import "file" as file; }"# => "`import` is not available";
    a_doubling_text: r#"rhai { let s = "x"; loop { s += s } }"# => "more than 65536 bytes";
    hooks_without_end: "loop OFTEN { rhai { for i in 0..2000 {} } }" => STEPS;

    work_in_a_closure: with_data("a.map(|x| { for i in 0..1000 {} })") => OPERATIONS;
    work_in_a_comparison: "rhai { [3, 1, 2].sort(|x, y| { loop {} }) }" => OPERATIONS;
    a_closure_that_captures_much: with_data("let b = a; a.for_each(|| if false { b })") => OPERATIONS;
    a_curried_function: with_data(r#"a.map(curry(Fn("append"), a))"#) => "`curry` is not available";
    looking_for_a_large_value: with_data("a.contains(a)") => OPERATIONS;
    finding_a_large_value: with_data("a.index_of(a)") => OPERATIONS;
    carrying_a_large_value_along: with_data("a.reduce(|_so_far, _item| a, a)") => OPERATIONS;
    comparing_a_large_item_with_each: with_data("let b = [a]; b += a; b.dedup(|_x, _y| true)") => OPERATIONS;
    splitting_a_text_into_many: with_data(r#"for i in 0..100 { s.split("") }"#) => OPERATIONS;
    sorting_again_and_again: with_data("for i in 0..100 { a.sort() }") => OPERATIONS;
    sorting_what_has_no_order: "rhai { let a = [1.0, 0.0 / 0.0]; a.sort() }" => "has no order";
    a_long_literal: format!("rhai {{ loop {{ \"{}\".to_upper() }} }}", "x".repeat(5_000)) => "longer than 4096 bytes";
    a_map_that_is_slow_to_parse: format!("rhai {{ #{{ {} }} }}", numbered("k#: 0, ", 9_000)) => "more than 8192 names";

    calls_that_are_slow_to_fail: r#"rhai { for i in 0..9999 { try { Fn("q" + i).call(1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16) } catch { } } }"# => OPERATIONS;
    spelling_out_numbers: "loop 400 { rhai { let a = []; a.pad(60, 1.0/7.0); for i in 0..40 { a.to_string() } } }" => STEPS;
    events_that_are_slow_to_find: r#"loop OFTEN { rhai { emit("e",1,2,3,4,5,6,7,8) } }"# => STEPS;
    a_large_local_in_each_hook: "let l = [1]; loop 10 { set l = [l, l] }; loop OFTEN { rhai { if false { l } } }" => STEPS;
    errors_that_are_slow_to_place: format!("rhai {{ fn f() {{ throw 1; {} }} }}; rhai {{ for i in 0..500 {{ start(\"a\") }} }}; anim a {{ wait f() }}", "1;".repeat(20_000)) => STEPS;
    suggestions_without_end: format!("{} loop OFTEN {{ rhai {{ try {{ start(\"b\") }} catch {{}} }} }}", numbered("anim a# { };", 2_000)) => "Limits::steps";
    long_names: with_data("set(s, 1)") => "longer than 256 bytes";
    many_properties: r#"for i in 0..1e6 { rhai { set("p" + i.to_int(), 1) }; wait 0.005 }"# => "Limits::properties";
}
