//! No output overwrites an input.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::folder::Folder;

const SHEET: &str = r#"{"frames": [{"duration": 100, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],
    "meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}]}}"#;

fn project() -> Folder {
    let folder = Folder::with_script("import \"lib/b.anim\"\nimport \"hero.json\"\nplay idle")
        .with("lib/b.anim", "import \"c.rhai\"")
        .with("lib/c.rhai", "fn one() { 1 }")
        .with("hero.json", SHEET)
        .with("hero.png", b"\x89PNG\r\n\x1a\n")
        .with("animscript.functions", "sound(name)");
    folder.stdout("run a.anim --save 0:game.save");
    folder
}

fn contents(folder: &Folder) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder.path()).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

/// Standard input is `a.anim`.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, cause: &str) {
    let before = contents(folder);
    let stdin = File::open(folder.path().join("a.anim")).unwrap();
    let output = folder.command(line).stdin(stdin).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
    assert!(stderr.contains(cause), "{line}: {stderr}");
    assert_eq!((output.status.code(), output.stdout), (Some(2), vec![]), "{line}");
    assert_eq!(contents(folder), before, "{line}");
}

#[test]
fn a_save_is_refused_over_every_input() {
    let folder = project();
    for (source, save, input) in [
        ("a.anim", "a.anim", "a.anim"),
        ("a.anim", "lib/../a.anim", "a.anim"),
        ("a.anim", "lib/b.anim", "lib/b.anim"),
        ("a.anim", "lib/c.rhai", "lib/c.rhai"),
        ("a.anim", "hero.json", "hero.json"),
        ("a.anim", "hero.png", "hero.png"),
        ("a.anim", "animscript.functions", "animscript.functions"),
        ("-", "a.anim", "standard input"),
        ("--resume -", "a.anim", "standard input"),
        ("--resume game.save", "./game.save", "game.save"),
        ("--resume game.save", "animscript.functions", "animscript.functions"),
    ] {
        let line = format!("run {source} --save 0:early.save --save 0.1:{save}");
        assert_refused(&folder, &line, &format!("--save {save} would overwrite {input},"));
    }
}

#[cfg(unix)]
#[test]
fn links_lead_to_the_same_file() {
    let folder = project();
    fs::hard_link(folder.path().join("a.anim"), folder.path().join("hard")).unwrap();
    std::os::unix::fs::symlink("a.anim", folder.path().join("soft")).unwrap();
    for (script, save) in [("a.anim", "hard"), ("a.anim", "soft"), ("soft", "a.anim")] {
        let cause = format!("--save {save} would overwrite {script},");
        assert_refused(&folder, &format!("run {script} --save 0:{save}"), &cause);
    }
}

#[cfg(all(feature = "plot", feature = "preview", feature = "render"))]
#[test]
fn pictures_and_pages_overwrite_no_input_and_no_save() {
    let folder = project().with("a.svg", "wait 1").with("a.html", "wait 1");
    for (line, cause) in [
        ("render a.anim -o hero.png", "-o hero.png would overwrite hero.png,"),
        ("plot a.svg -o a.svg", "-o a.svg would overwrite a.svg,"),
        ("preview a.html -o a.html", "-o a.html would overwrite a.html,"),
        ("preview a.anim --save 0:lib/b.anim", "would overwrite lib/b.anim,"),
        ("plot a.anim -o b.svg --save 0:a.anim", "would overwrite a.anim,"),
        ("plot a.anim -o b.svg --save 0:lib/../b.svg", "the file of --save lib/../b.svg"),
    ] {
        assert_refused(&folder, line, cause);
    }
}

#[test]
fn of_several_saves_to_one_file_the_latest_stays() {
    let folder = Folder::with_script("tween x to 4 over 4").with("auto.save", "old");
    folder.stdout("run a.anim --save 2:auto.save --save 1:auto.save");
    assert_eq!(folder.stdout("run --resume auto.save --until 2 --format csv"), "t,self.x\n2,2\n");
}
