//! Which of a folder's files are scripts.

use std::fs;

use crate::folder::Folder;

const UNITY_TEXT: &[u8] = b"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\n";

fn unity_binary(format: u8, header_length: usize) -> Vec<u8> {
    let mut header = vec![0; header_length];
    header[11] = format;
    [&header[..], b"2021.3.4f1\0"].concat()
}

#[test]
fn scripts_are_found_by_both_endings_and_the_clips_of_engines_are_not() {
    let clips = [
        ("text.anim", UNITY_TEXT.to_vec(), "Unity"),
        ("old.anim", unity_binary(17, 20), "Unity"),
        ("new.anim", unity_binary(22, 48), "Unity"),
        ("godot.anim", b"RSRC\0\0\0\0\0\0\0\0".to_vec(), "Godot"),
    ];
    let folder = Folder::with_script("wait 1\n")
        .with("in/b.anim.txt", "wait   1\n")
        .with("in/C.ANIM.TXT", "wait 1\n")
        .with("notes.txt", "no script");
    let folder = clips.iter().fold(folder, |folder, (name, bytes, _)| folder.with(name, bytes));
    assert_eq!(folder.stdout("check ."), "checked 3 files: 0 errors, 0 warnings\n");
    assert!(folder.stdout("fmt .").ends_with("b.anim.txt\nchanged 1 file, 2 already tidy\n"));

    for (name, bytes, engine) in clips {
        for command in ["check", "fmt", "run", "timeline"] {
            let line = format!("{command} {name}");
            let error = format!("{name} is an animation clip of {engine}'s, not a script");
            let expected = format!("$ animscript {line}\n! error: {error}\n[exit 2]\n");
            assert_eq!(folder.transcript(&[&line]), expected);
        }
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}
