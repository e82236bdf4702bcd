//! The outputs that programs read.

use std::io::Read;
use std::process::Stdio;

use insta::assert_snapshot;

use crate::folder::Folder;

#[test]
fn every_kind_of_value() {
    let folder = Folder::with_script(
        r#"prop position = (0, 0); prop color = #f00; prop visible = true; prop name = "a, b"
        clip jump 0.5
        fork play jump
        tween position to (0.1, 1) over 0.6 on finish { set("la" + "te", 1); print("done") }
        emit hit(3, self, (1, 2), ["a", true])"#,
    );
    assert_snapshot!(folder.transcript(&[
        "run a.anim --format jsonl --fps 4",
        "run a.anim --format csv --fps 4",
        "run a.anim --format csv --at 0.3,2,9 --until 5",
    ]));
}

#[test]
fn properties_that_appear_late_are_all_shown_under_their_own_names() {
    let folder = Folder::with_script("actor door; set a = 1; set b = 2; set door.c = 3; wait 0.3");
    let run = "run a.anim --set 0.1:door.b=4 --set 0.2:door.a=5 --fps 10 --format";
    assert_snapshot!(folder.transcript(&[&format!("{run} jsonl"), &format!("{run} csv")]));
}

#[test]
fn a_scripts_text_stays_text() {
    let folder =
        Folder::with_script(r#"rhai { set("name", "=1+1"); print("\x1b[2J\nfake\u202e") }"#);
    assert_snapshot!(folder.transcript(&["run a.anim", "run a.anim --format csv"]));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with_script("tween x to 1 pingpong");
    for format in ["jsonl", "csv"] {
        let mut command = folder.command(&format!("run a.anim --until 1e8 --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}
