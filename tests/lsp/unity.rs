//! A Unity project, where scripts end in `.anim.txt` and `.anim` files are Unity's own.

use serde_json::json;

use crate::client::{Editor, list};

const CLIP: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\nanim pop { }\n";
const FILES: [(&str, &str); 5] = [
    ("lib.anim.txt", "import \"math.rhai.txt\"\nanim pop { wait half(1) }"),
    ("math.rhai.txt", "fn half(x) { x / 2 }"),
    ("other.anim.txt", "import \"lib.anim.txt\"\nrun pop"),
    ("notes.txt", "run pop"),
    ("walk.anim", CLIP),
];

#[test]
fn scripts_are_offered_renamed_and_watched() {
    let mut editor = Editor::with_files(&FILES);
    let offers = editor.ask("completion", "import \"‸\"");
    let labels: Vec<_> = list(&offers).iter().map(|item| &item["label"]).collect();
    assert_eq!(labels, ["lib.anim.txt", "math.rhai.txt", "other.anim.txt"]);

    let marked = "import \"lib.anim.txt\"\nrun p‸op";
    let edit = editor.ask_with("rename", marked, json!({ "newName": "grow" })).unwrap();
    let changed = edit["changes"].as_object().unwrap().keys().map(|uri| editor.file(uri).0);
    assert_eq!(changed.collect::<Vec<_>>(), ["a.anim", "lib.anim.txt", "other.anim.txt"]);

    assert_eq!(editor.check("b.anim.txt", "import \"lib.anim.txt\"\nrun pop"), [""; 0]);
    std::fs::write(editor.folder.path().join("lib.anim.txt"), "").unwrap();
    assert_eq!(editor.published("b.anim.txt")[0]["code"], "unknown-anim");
}

#[test]
fn a_clip_is_passed_over() {
    let mut editor = Editor::with_files(&FILES);
    assert_eq!(editor.check("walk.anim", CLIP), [""; 0]);
    let symbols = editor.request("workspace/symbol", json!({ "query": "pop" })).unwrap();
    let locations = list(&symbols).iter().map(|symbol| symbol["location"].clone()).collect();
    assert_eq!(editor.places(&locations), ["lib.anim.txt:2 pop"]);
}
