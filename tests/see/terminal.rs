//! `run --live` into a pipe, and `eases`.

use insta::assert_snapshot;

use crate::folder::Folder;

#[test]
fn a_live_run_in_a_pipe_is_a_line_at_a_time() {
    let script = r#"clip hop 0.1; play hop; tween x to 4 over 0.4; emit said("<b>你好\u{1b}[2J")"#;
    let folder = Folder::with_script(script);
    assert_snapshot!(folder.transcript(&["run a.anim --live", "run a.anim --live --format csv"]));
}

#[test]
fn eases_lists_every_name() {
    let listed = Folder::with_script("").stdout("eases");
    for name in animscript::tools::ease_names() {
        assert!(listed.split_whitespace().any(|word| word == name), "{name}");
    }
}

#[test]
fn chosen_eases_have_their_shapes() {
    let lines = ["eases Linear bounce_out steps(3)", "eases BonceOut"];
    assert_snapshot!(Folder::with_script("").transcript(&lines));
}
