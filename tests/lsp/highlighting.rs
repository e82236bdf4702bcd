//! The editors' own lists of keywords keep up with the language.

use std::collections::BTreeSet;

use crate::client::{Editor, list};

const LISTS: [(&str, &str); 3] = [
    ("Helix", include_str!("../../editors/helix/highlights.scm")),
    ("Neovim", include_str!("../../editors/neovim/syntax/animscript.vim")),
    ("VS Code", include_str!("../../editors/vscode/grammar/animscript.js")),
];

#[test]
fn each_editor_colours_every_statement_and_modifier() {
    let mut editor = Editor::new();
    let mut offered = |marked: &str| -> Vec<String> {
        let label = |item: &serde_json::Value| item["label"].as_str().unwrap().to_owned();
        list(&editor.ask("completion", marked)).iter().map(label).collect()
    };
    let mut keywords = BTreeSet::new();
    for place in ["‸", "loop { ‸", "choose { ‸", "states { ‸", "clip a 1 { ‸"] {
        keywords.extend(offered(place));
    }
    let statements =
        "tween x, shake x, spring x, play a, wait for a, for i in a, anim a, states { when a";
    for statement in statements.split(", ") {
        keywords.extend(offered(&format!("{statement} ‸")));
    }
    assert!(keywords.contains("mark") && keywords.contains("final"), "{keywords:?}");

    for (name, text) in LISTS {
        let words: BTreeSet<_> = text.split(|it: char| !it.is_ascii_alphabetic()).collect();
        let missing: Vec<_> = keywords.iter().filter(|it| !words.contains(it.as_str())).collect();
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
    }
}
