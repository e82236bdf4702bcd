use serde_json::{Value, json};

use crate::client::{Editor, bytes, edited, list};

fn edits(editor: &mut Editor, name: &str, text: &str) -> Vec<Value> {
    let mut asked = editor.write(name, text);
    asked["options"] = json!({ "tabSize": 8, "insertSpaces": false });
    list(&editor.request("textDocument/formatting", asked).unwrap()).to_vec()
}

#[test]
fn it_does_what_fmt_does() {
    let mut editor = Editor::new();
    for text in [
        "// 门😀\r\nprop x = 1\r\nanim   a{\r\ntween x   to 1 // 好\r\n}\r\nrun a\r\n",
        "wait 1\rwait   2\r",
        "\u{feff}wait   1",
        "set text = \"😀\"",
        "\n\nwait 1\n\n\n",
    ] {
        let saved = editor.folder.path().join("b.anim");
        std::fs::write(&saved, text).unwrap();
        editor.folder.stdout("fmt b.anim");
        let formatted = edited(text, &edits(&mut editor, "a.anim", text));
        assert_ne!(formatted, text);
        assert_eq!(formatted, std::fs::read_to_string(saved).unwrap());
        assert!(edits(&mut editor, "a.anim", &formatted).is_empty());
    }
}

#[test]
fn it_leaves_out_the_tidy_lines_at_either_end() {
    let text = "wait 1\nwait   2\nwait 3\n";
    let [edit] = &edits(&mut Editor::new(), "a.anim", text)[..] else { panic!() };
    assert_eq!(&text[bytes(text, &edit["range"])], "wait   2\n");
}

#[test]
fn it_leaves_alone_a_faulty_script_and_what_is_no_script() {
    let mut editor = Editor::new();
    assert!(edits(&mut editor, "a.anim", "anim   a{\ntween x   to").is_empty());
    for name in ["maths.rhai", "animscript.functions"] {
        assert!(edits(&mut editor, name, "let   x = 1;").is_empty());
    }
}
