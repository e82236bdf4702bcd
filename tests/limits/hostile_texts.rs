//! Texts that attack the compiler, or whoever shows its errors.

use animscript::{Limits, Script};

use crate::siege::{refused, scaled, withstand};
use crate::trial::{compile, compiler, nested, numbered};

const NESTING: &str = "more than 64 deep";
const OPERATIONS: &str = "more than 128 operations deep";

fn times(piece: &str) -> String {
    piece.repeat(scaled(200_000))
}

refused! {
    nested_braces: nested("{", "", "}", 200_000) => NESTING;
    nested_brackets: format!("wait {}", times("([")) => NESTING;
    nested_rhai: format!("rhai {}", times("{")) => NESTING;
    nested_rhai_brackets: format!("rhai {{ {} }}", times("(")) => "nested too deep";
    nested_forks: times("fork ") + "wait 1" => NESTING;
    minus_signs: format!("wait {}1", times("-")) => OPERATIONS;
    a_chain_of_operators: format!("wait {}1", times("x + ")) => OPERATIONS;
    a_chain_of_members: format!("wait x{}", times(".x")) => OPERATIONS;
    constants_that_double: (1..60).fold("const c0 = \"x\"".to_owned(), |all, n| format!("{all}; const c{n} = [c{0}, c{0}]", n - 1)) => "limit";
    nested_actors: nested("actor a {", "", "}", 200_000) => NESTING;
    nested_keys: format!("tween x through {}", times("[1 at (")) => NESTING;
    a_huge_file: " ".repeat(5 << 20) => "Limits::source_size";
    a_huge_name: format!("emit {}", times("x")) => "longer than 256 bytes";
    errors_without_end: times("?\n") => "syntax";
    blocks_that_are_never_closed: ["if a {\nwait 1 +\n".repeat(60), times("wait 1\n")].concat() => "never closed";
    slips_for_many_long_names: numbered(&format!("anim a{0}# {{ }}; run b{0}#;", "x".repeat(58)), scaled(10_000)) => "unknown-anim";
    unknown_names_after_a_long_slip: format!("? {}\n{}", times("a."), "run q\n".repeat(scaled(50_000))) => "syntax";
}

#[test]
fn an_error_far_into_a_line_is_placed_and_shown_in_short() {
    let source = format!("wait 1\n/*{}*/ run nothing", "é".repeat(100_000));
    let error = withstand(move || Script::compile("test.anim", &source)).unwrap_err();
    let error = &error.diagnostics()[0];
    assert_eq!((error.line(), error.column()), (2, 100_010));
    let mut shown = String::new();
    miette::NarratableReportHandler::new().render_report(&mut shown, error).unwrap();
    assert!(shown.contains("run nothing") && shown.len() < 1_000, "{shown}");
}

#[test]
fn imports_that_branch_without_end() {
    let file = |path: &str| match path.len() {
        ..20 => numbered(&format!("import \"#{path}\";"), 10),
        _ => String::new(),
    };
    let error =
        withstand(move || compile(&compiler(&Limits::default(), file), "import \"a.anim\"").err());
    assert!(error.unwrap().contains("Limits::imports"));
}

#[test]
fn a_file_of_an_unknown_kind_is_not_opened() {
    let compiler = compiler(&Limits::default(), |path| panic!("{path} was opened"));
    assert!(compile(&compiler, "import \"secret\"").unwrap_err().contains("cannot be imported"));
}

#[test]
#[cfg(all(unix, feature = "cli"))]
fn an_import_of_a_device_that_never_ends() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/zero", folder.path().join("zero.anim")).unwrap();
    std::fs::write(folder.path().join("a.anim"), "import \"zero.anim\"").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_animscript"));
    let output = command.args(["check", "a.anim"]).current_dir(&folder).output().unwrap();
    assert!(
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
            .contains("not a regular file")
    );
}
