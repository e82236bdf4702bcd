//! The warnings of a `--signal` that nothing hears and a `--set` that nothing reads.

use crate::folder::Folder;

const SCRIPT: &str = "actor door; actor coins[3]
    fork { wait until grounded and door.open and coins[1].taken and aim.x > 0 }
    fork { wait 2; wait for go }
    when attack { }
    when hit if false { }
    when door.knock { set x = 1 }
    when coins[1].spin { }
    states { when click { wait 1 }; default { wait forever } }";

/// What a run that succeeds warns of, without the flag and its time.
#[track_caller]
fn warnings(folder: &Folder, line: &str) -> Vec<String> {
    let output = folder.command(line).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{line}: {stderr}");
    let warnings = stderr.lines().filter(|line| line.starts_with("warning: --"));
    warnings.map(|line| line.split_once(" s: ").unwrap().1.to_owned()).collect()
}

fn assert_warnings(script: &str, cases: &[(&str, &[&str])]) {
    let folder = Folder::with_script(script);
    folder.stdout("run a.anim --until 0 --save 0:game.save");
    for (flags, expected) in cases {
        for source in ["a.anim", "--resume game.save"] {
            let line = format!("run {source} {flags}");
            assert_eq!(warnings(&folder, &line), *expected, "{line}");
        }
    }
}

#[test]
fn what_is_in_vain_gets_one_warning_with_the_near_name() {
    let too_soon = "nothing listens for `go` at that time, and a signal is not kept for later";
    let cases: &[(_, &[_])] = &[
        (
            "--signal 1:atack --signal 2:atack",
            &["nothing listens for `atack`; did you mean `attack`?"],
        ),
        ("--signal 0:Hit", &["nothing listens for `Hit`; did you mean `hit`?"]),
        ("--signal 1:knock", &["nothing listens for `knock`; did you mean `door.knock`?"]),
        ("--signal 1:door.hit", &["nothing listens for `door.hit`; did you mean `hit`?"]),
        ("--signal 1:zzz", &["nothing listens for `zzz`"]),
        ("--signal 1:go", &[too_soon]),
        ("--signal 2:go --signal 2:go --until 3", &[too_soon]),
        ("--set 1:groundd=true", &["nothing reads `groundd`; did you mean `grounded`?"]),
        (
            "--set 1:open=true --set 2:open=false",
            &["nothing reads `open`; did you mean `door.open`?"],
        ),
        ("--set 1:coins.takn=true", &["nothing reads `coins.takn`; did you mean `coins.taken`?"]),
        ("--set 1:alhpa=0", &["nothing reads `alhpa`; did you mean `alpha`?"]),
        ("--set 1:attack=1", &["nothing reads `attack`"]),
    ];
    assert_warnings(SCRIPT, cases);
}

#[test]
fn what_is_heard_or_read_gets_none() {
    let cases: &[(_, &[_])] = &[
        ("--signal 0:attack --signal 0:attack --signal 1:hit --signal 2:go", &[]),
        ("--signal 1:door.knock --signal 1:door.knock --signal 1:coins.spin --signal 1:click", &[]),
        ("--set 1:grounded=true --set 1:self.aim.x=1 --set 1:coins.taken=true --set 1:x=2", &[]),
        ("--set 1:alpha=0 --set 1:door.position=(1,2) --set 1:coins[0].visible=false", &[]),
    ];
    assert_warnings(SCRIPT, cases);
}

#[test]
fn what_only_a_run_can_tell_gets_none() {
    for script in [
        "wait 2; rhai { print(get(\"door.hp1\")) }",
        "wait 2; rhai { print(get(\"door.hp\" + 1)) }",
        "wait 2; rhai { print(get(`door.hp${1}`)) }",
        "rhai { fn health(of) { of.get(\"hp1\") } }; wait 2; emit seen(health(door))",
        "when look(at_it) { emit seen(at_it.hp1) }; wait 2; signal look(door)",
    ] {
        assert_warnings(&format!("actor door\n{script}"), &[("--set 1:door.hp1=3", &[])]);
    }
    let near = ["nothing reads `helth`; did you mean `health`?"];
    let script = "rhai { fn left() { get(\"health\") } }; wait 2";
    assert_warnings(script, &[("--set 1:helth=3", &near)]);
}

#[cfg(all(feature = "plot", feature = "preview", feature = "render"))]
#[test]
fn every_command_warns() {
    let folder = Folder::with_script(SCRIPT);
    for command in ["plot -o a.svg", "render -o a.png", "preview -o a.html", "run --format csv"] {
        let line = format!("{command} a.anim --until 1 --signal 1:zzz");
        assert_eq!(warnings(&folder, &line), ["nothing listens for `zzz`"], "{line}");
    }
}

#[test]
fn a_child_goes_by_its_own_name_and_a_live_goal_is_a_reader() {
    let script = "actor panel { actor knob { prop lit = 0 } }
        when knob.press { }
        follow glow to knob.lit";
    let cases: &[(_, &[_])] = &[
        ("--signal 1:knob.press --set 1:knob.lit=1 --until 2", &[]),
        (
            "--signal 1:panel.press --until 2",
            &["nothing listens for `panel.press`; did you mean `knob.press`?"],
        ),
    ];
    assert_warnings(script, cases);
}

#[test]
fn the_stage_reads_all_that_it_draws() {
    let line = r#"run a.anim --set 0:opacity=0.5 --set 0:shape="star" --set 0:z=1"#;
    let fitted = ["nothing reads `shape`", "nothing reads `z`"];
    assert_eq!(warnings(&Folder::with_script("wait 1"), line), fitted);
    assert_eq!(warnings(&Folder::with_script("stage {}; wait 1"), line), [""; 0]);
}
