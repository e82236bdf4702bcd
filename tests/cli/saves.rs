//! `--save` and `--resume`.

use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;

use crate::folder::Folder;

const SCRIPT: &str = "actor door\nclip walk 0.7\nbase walk\n\
    loop 4 { tween door.x by random(1, 2) over 0.5; emit step }\nwait for go\nemit done";

#[test]
fn a_resumed_run_goes_on_as_the_whole_one_does() {
    let folder = Folder::with_script(SCRIPT);
    let flags = "--format jsonl --fps 4 --signal 3:go";
    let whole = folder.stdout(&format!("run a.anim --seed 7 --save 1:game.save {flags}"));
    fs::remove_file(folder.path().join("a.anim")).unwrap();
    let from_the_save = whole.find(r#"{"t":1.0,"type":"sample""#).unwrap();
    assert_eq!(folder.stdout(&format!("run --resume game.save {flags}")), whole[from_the_save..]);
    assert!(whole.ends_with("{\"t\":3.0,\"type\":\"end\",\"reason\":\"finished\"}\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_does_not_lose_the_save() {
    let folder = Folder::with_script("tween x to 1 pingpong");
    let mut command = folder.command("run a.anim --format jsonl --save 1000:game.save");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let resumed = folder.stdout("run --resume game.save --until 1000.5 --at 1000.5 --format csv");
    assert_eq!(resumed, "t,self.x\n1000.5,0.5\n");
}

#[test]
fn wrong_calls() {
    let folder = Folder::with_script(SCRIPT).with("folder/file", "");
    folder.stdout("run a.anim --save 1:game.save");
    assert_snapshot!(folder.transcript(&[
        "run --resume a.anim",
        "run --resume game.save --at 0.5",
        "run a.anim --save 2:late.save --until 1",
        "run a.anim --save 1:folder",
    ]));
}

#[test]
fn an_unnamed_actor_takes_no_name_of_the_script() {
    let script = animscript::Script::compile("a.anim", "actor actor2; set actor2.x = 1").unwrap();
    let mut runtime = animscript::Runtime::new();
    let own = runtime.add_actor();
    runtime.start(&script.main().unwrap(), own).unwrap();
    let unnamed = runtime.add_actor();
    runtime.set_value(unnamed, "x", 2.0).unwrap();
    let folder = Folder::with_script("").with("game.save", runtime.save());
    let resumed = folder.stdout("run --resume game.save --format csv");
    assert_eq!(resumed, "t,actor2.x,actor2_.x\n0,1,2\n");
}

#[test]
fn an_actor_that_the_game_removed_is_left_out() {
    let source = "actor coins[2] { prop x = index + 5 }; wait 0";
    let script = animscript::Script::compile("a.anim", source).unwrap();
    let mut runtime = animscript::Runtime::new();
    let own = runtime.add_actor();
    runtime.start(&script.main().unwrap(), own).unwrap();
    let first = runtime.cast(own).unwrap().next().unwrap().actor;
    runtime.remove_actor(first).unwrap();
    let folder = Folder::with_script("").with("game.save", runtime.save());
    assert_eq!(folder.stdout("run --resume game.save --format csv"), "t,coins[1].x\n0,6\n");
}
