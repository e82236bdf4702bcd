//! An editor gets only what it has said that it understands.

use serde_json::{Value, json};

use crate::client::{Editor, edited, list};

const SLIP: &str = "tween x to 1 ease BonceOut";

fn editor_with(capabilities: Value) -> (Editor, Value) {
    let mut editor = Editor::uninitialised(&[("lib/broken.anim", "wiat 1")]);
    let offers = editor.initialise(capabilities)["capabilities"].take();
    (editor, offers)
}

fn fixes(editor: &mut Editor) -> Value {
    let start = json!({ "line": 0, "character": 0 });
    let asked =
        json!({ "range": { "start": start, "end": start }, "context": { "diagnostics": [] } });
    editor.ask_with("codeAction", SLIP, asked).unwrap()
}

fn newest_kind(items: &Value) -> Option<u64> {
    let newest = |item: &Value| item["kind"].as_u64().max(newest_kind(&item["children"]));
    list(items).iter().filter_map(newest).max()
}

#[test]
fn a_minimal_editor_gets_the_first_version_of_the_protocol() {
    let (mut editor, offers) = editor_with(json!({}));
    assert_eq!(offers["renameProvider"], true);
    assert_eq!([&offers["codeActionProvider"], &fixes(&mut editor)], [&Value::Null; 2]);

    let help = editor.ask("signatureHelp", "wait lerp(0, ‸");
    let parameters = json!([{ "label": "from" }, { "label": "to" }, { "label": "t" }]);
    let signature = &help["signatures"][0];
    assert_eq!((&signature["parameters"], &help["activeParameter"]), (&parameters, &json!(1)));
    assert!(signature["documentation"].is_string() && signature["activeParameter"].is_null());

    editor.write("b.anim", "import \"lib/broken.anim\"");
    editor.write("c.anim", "let idle = 1");
    for name in ["b.anim", "c.anim"] {
        let diagnostic = &editor.published(name)[0];
        assert_eq!([&diagnostic["tags"], &diagnostic["relatedInformation"]], [&Value::Null; 2]);
    }
}

#[test]
fn the_newer_kinds_are_for_editors_that_list_theirs() {
    for (mut editor, is_full) in [(editor_with(json!({})).0, false), (Editor::new(), true)] {
        let mut answers = vec![
            editor.ask("completion", "tween x to 1 ease ‸"),
            editor.ask("completion", "when hit { }\nsignal ‸"),
            editor.ask("documentSymbol", "clip swing 1 { mark hit at 0.5 }"),
        ];
        answers.push(editor.request("workspace/symbol", json!({ "query": "hit" })).unwrap());
        for answer in answers {
            assert_eq!(newest_kind(&answer).unwrap() > 18, is_full, "{answer}");
        }
    }
}

#[test]
fn without_literals_a_fix_is_a_command_that_has_the_editor_edit() {
    let (mut editor, offers) = editor_with(json!({ "workspace": { "applyEdit": true } }));
    assert_eq!(offers["codeActionProvider"], true);
    let command = fixes(&mut editor)[0].take();
    assert_eq!(offers["executeCommandProvider"]["commands"], json!([command["command"]]));
    assert_eq!(editor.request("workspace/executeCommand", command), Ok(Value::Null));
    let asked = editor.notification(|method, _| method == "workspace/applyEdit");
    let edits = list(&asked["edit"]["changes"][editor.uri("a.anim")]);
    assert_eq!(edited(SLIP, edits), "tween x to 1 ease BounceOut");
}

#[test]
fn a_full_editor_is_offered_literals_and_prepared_renames() {
    let (_, offers) = editor_with(Editor::full_capabilities());
    assert_eq!(offers["renameProvider"], json!({ "prepareProvider": true }));
    assert_eq!(offers["codeActionProvider"], json!({ "codeActionKinds": ["quickfix"] }));
}

#[test]
fn the_first_format_that_is_known_counts() {
    let formats = json!({ "contentFormat": ["html", "plaintext", "markdown"] });
    let (mut editor, _) = editor_with(json!({ "textDocument": { "hover": formats } }));
    assert_eq!(editor.ask("hover", "wa‸it 1")["contents"]["kind"], "plaintext");
}
