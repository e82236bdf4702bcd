//! `fmt`, and the folders that it and `check` take.

use std::fs::{self, File};

use insta::assert_snapshot;

use crate::folder::Folder;

const UNTIDY: &str = "WAIT  1;";
const TIDY: &str = "wait 1\n";

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn folders() {
    const FAULTY: &str = "WAIT  0,5";
    const LEFT_ALONE: [&str; 4] =
        ["art/.old/a.anim", "art/notes.txt", "art/node_modules/a.anim", "art/target/a.anim"];
    let folder = Folder::with_script(FAULTY)
        .with("art/my hero/b.ANIM", UNTIDY)
        .with("art/tidy.anim", TIDY)
        .with("art/target/CACHEDIR.TAG", "")
        .with("empty/notes.txt", "");
    let folder = LEFT_ALONE.iter().fold(folder, |folder, name| folder.with(name, UNTIDY));
    let transcript = folder.transcript(&[
        "check art",
        "fmt --check art",
        "fmt a.anim missing.anim art",
        "fmt --check art",
        "fmt a.anim",
        "fmt empty",
    ]);
    assert_snapshot!(transcript.replace('\\', "/"));
    assert_eq!(read(&folder, "art/my hero/b.ANIM"), TIDY);
    assert_eq!(read(&folder, "a.anim"), FAULTY);
    assert_eq!(LEFT_ALONE.map(|name| read(&folder, name)), [UNTIDY; 4]);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::with_script(UNTIDY);
    let input = File::open(folder.path().join("a.anim")).unwrap();
    assert_eq!(folder.command("fmt -").stdin(input).output().unwrap().stdout, TIDY.as_bytes());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with_script(UNTIDY).with("locked.anim", UNTIDY);
    let [script, link, locked] =
        ["a.anim", "link.anim", "locked.anim"].map(|name| folder.path().join(name));
    fs::set_permissions(&script, PermissionsExt::from_mode(0o640)).unwrap();
    fs::set_permissions(locked, PermissionsExt::from_mode(0o444)).unwrap();
    symlink("a.anim", &link).unwrap();

    let transcript = folder.transcript(&["fmt link.anim locked.anim"]);
    assert!(transcript.contains("cannot write locked.anim: it is read-only"), "{transcript}");
    assert_eq!([read(&folder, "a.anim"), read(&folder, "locked.anim")], [TIDY, UNTIDY]);
    assert!(link.is_symlink());
    assert_eq!(script.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
