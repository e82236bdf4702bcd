use serde_json::json;

use crate::client::{Editor, edited, list};

const NONE: [&str; 0] = [];

#[test]
fn they_come_and_go_as_the_text_changes() {
    let mut editor = Editor::new();
    assert_eq!(editor.check("a.anim", "tween x to 1 ease Bonce"), ["unknown-ease Bonce"]);
    assert_eq!(editor.check("a.anim", "tween x to 1 ease BounceOut"), NONE);

    editor.write("a.anim", "let idle = 1");
    let [unused] = &editor.published("a.anim")[..] else { panic!() };
    assert_eq!((&unused["severity"], &unused["tags"]), (&json!(2), &json!([1])));
    assert!(unused["message"].as_str().unwrap().contains("\nhelp: remove it"));

    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("a.anim") } }),
    );
    assert!(editor.published("a.anim").is_empty());
}

#[test]
fn a_half_written_statement_hides_no_other_error() {
    let found = Editor::new()
        .check("a.anim", "run missing\ntween x to\nset y = (1,\n2\nplay a ease Linear");
    assert_eq!(found.len(), 4, "{found:?}");
    assert_eq!([&found[0], &found[3]], ["unknown-anim missing", "modifier ease"]);
}

#[test]
fn places_are_right_after_wide_characters_with_any_line_break() {
    let mut editor = Editor::new();
    for line_break in ["\n", "\r\n", "\r"] {
        let text =
            ["// 门😀", "", "set 文字 = \"👩‍👩‍👧你好\"; run 打开; run e\u{301}", ""].join(line_break);
        assert_eq!(editor.check("a.anim", &text), ["unknown-anim 打开", "unknown-anim e\u{301}"]);
    }
}

#[test]
fn an_importer_follows_an_unsaved_import_and_then_the_saved_one_again() {
    let mut editor = Editor::with_files(&[
        ("mid.anim", "import \"lib/pop it.anim\""),
        ("lib/pop it.anim", "anim pop { }"),
    ]);
    assert_eq!(editor.check("a.anim", "wait 1\nimport \"mid.anim\"; run pop"), NONE);

    editor.write("lib/pop it.anim", "anim hop { }");
    assert_eq!(editor.published("a.anim")[0]["code"], "unknown-anim");

    editor.write("lib/pop it.anim", "\nanim pop { run nothing }");
    let [error] = &editor.published("a.anim")[..] else { panic!() };
    assert!(error["message"].as_str().unwrap().starts_with("pop it.anim:2: there is no anim"));
    let places = json!([
        { "uri": editor.uri("a.anim"), "range": error["range"] },
        error["relatedInformation"][0]["location"],
    ]);
    assert_eq!(editor.places(&places), ["a.anim:2 \"mid.anim\"", "lib/pop it.anim:2 nothing"]);

    let closed = json!({ "textDocument": { "uri": editor.uri("lib/pop it.anim") } });
    editor.notify("textDocument/didClose", closed);
    assert!(editor.published("a.anim").is_empty());
}

#[test]
fn a_file_that_another_program_saves_is_noticed() {
    let mut editor = Editor::new();
    assert_eq!(editor.check("a.anim", "import \"late.anim\"; run pop"), ["import \"late.anim\""]);
    std::fs::write(editor.folder.path().join("draft"), "anim pop { }").unwrap();
    std::fs::rename(editor.folder.path().join("draft"), editor.folder.path().join("late.anim"))
        .unwrap();
    assert!(editor.published("a.anim").is_empty());
}

#[test]
fn buffers_that_were_never_saved_work_and_import_each_other() {
    let mut editor = Editor::new();
    assert_eq!(editor.check("untitled:Untitled-1", "run pop"), ["unknown-anim pop"]);
    editor.write("file:///q%3A/My%20Game/lib/100%25%20%E9%97%A8.anim", "anim pop { }");
    let importer = "import \"..\\\\lib\\\\100% 门.anim\"; run pop; run hop";
    assert_eq!(editor.check("file:///Q:/My%20Game/ui/a.anim", importer), ["unknown-anim hop"]);
}

#[test]
fn imports_in_a_circle_are_an_error_like_any_other() {
    let mut editor = Editor::with_files(&[("b.anim", "import \"a.anim\"")]);
    assert_eq!(editor.check("a.anim", "import \"b.anim\""), ["import \"b.anim\""]);
}

#[test]
fn a_quick_fix_makes_the_error_go() {
    let mut editor = Editor::new();
    let text = "anim open { }\r\nset text = \"😀\"; tween x to 1 ease BonceOut\r\nrun opne";
    let start = json!({ "line": 1, "character": 0 });
    let asked =
        json!({ "range": { "start": start, "end": start }, "context": { "diagnostics": [] } });
    let actions = editor.ask_with("codeAction", text, asked).unwrap();
    let [action] = list(&actions) else { panic!("{actions}") };
    assert_eq!(action["title"], "Change `BonceOut` to `BounceOut`");
    let fixed = edited(text, list(&action["edit"]["changes"][editor.uri("a.anim")]));
    assert_eq!(editor.check("a.anim", &fixed), ["unknown-anim opne"]);
}

#[test]
fn a_warning_has_its_quick_fix_too() {
    let (mut editor, text) = (Editor::new(), "prop grounded = false; wait until groundd");
    editor.write("a.anim", text);
    let warning = editor.published("a.anim").remove(0);
    assert_eq!(warning["severity"], 2);
    let asked = json!({ "range": warning["range"], "context": { "diagnostics": [warning] } });
    let actions = editor.ask_with("codeAction", text, asked).unwrap();
    let fixed = edited(text, list(&actions[0]["edit"]["changes"][editor.uri("a.anim")]));
    assert_eq!(fixed, "prop grounded = false; wait until grounded");
}
