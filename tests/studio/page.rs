//! From a script's text to the data that the page draws.

use animscript::studio::page::EditedScript;
use animscript::studio::scenario::Scenario;
use animscript::studio::sheets::{Sheet, Sheets};
use animscript::{Compiler, LoadedFile, Script, SpriteSheet};
use serde_json::{Value, json};

const DOOR: &str = "prop width = 8; wait for open; tween angle to width over 1; emit opened";

fn edit(edited: &mut EditedScript, source: &str) {
    match Script::compile("door.anim", source) {
        Ok(script) => edited.accept(script, Sheets::default()),
        Err(error) => edited.reject(&error, |_| Some(source.to_owned())),
    }
}

fn state(edited: &EditedScript, choices: Value) -> Value {
    let choices = serde_json::from_value(choices).unwrap();
    json!(edited.state(Scenario::default(), choices, Some(2.0)))
}

#[test]
fn the_users_inputs_drive_the_run() {
    let mut edited = EditedScript::default();
    edit(&mut edited, DOOR);
    let run = &state(&edited, json!({"signals": ["0.5:open"], "sets": ["0.5:width=90"]}))["take"];

    assert_eq!(run["controls"][0]["signals"][0]["name"], "open");
    assert_eq!(run["chart"]["times"], json!([0.0, 0.5, 1.0, 1.5]));
    assert_eq!(run["stage"]["frames"].as_array().unwrap().len(), 4);
    assert_eq!(run["chart"]["marks"][2], json!({"time": 1.5, "kind": "event", "text": "opened"}));
    // The signal came with the new width, though the choices list signals first.
    let rows = run["chart"]["rows"].as_array().unwrap();
    let angle = rows.iter().find(|row| row["label"] == "angle").unwrap();
    assert_eq!(angle["values"], json!([0.0, 0.0, 45.0, 90.0]));
}

#[test]
fn the_last_good_version_runs_until_an_error_is_mended() {
    let mut edited = EditedScript::default();
    edit(&mut edited, DOOR);
    edit(&mut edited, "tween angle to 1 ease nonsense");
    let broken = state(&edited, json!({}));
    assert_eq!(broken["stale"], true);
    assert_eq!(broken["problems"][0]["excerpt"][1], "nonsense");
    assert_eq!(broken["take"]["listing"]["files"][0]["text"], DOOR);

    edit(&mut edited, "tween angle to 1");
    let mended = state(&edited, json!({}));
    assert_eq!((&mended["stale"], &mended["problems"]), (&json!(false), &json!([])));
}

#[test]
fn an_input_for_a_missing_actor_is_refused() {
    let mut edited = EditedScript::default();
    edit(&mut edited, DOOR);
    let state = state(&edited, json!({"signals": ["1:gate.open"]}));
    assert_eq!(state["take"], Value::Null);
    assert_eq!(state["refusal"], "--signal at 1 s: there is no actor `gate`; the script has self");
}

#[test]
fn sprite_sheets_come_from_memory() {
    const SHEET: &[u8] = br#"{
        "frames": [{"frame": {"x": 4, "y": 0, "w": 8, "h": 8}, "duration": 500}],
        "meta": {"frameTags": [{"name": "idle", "from": 0, "to": 0}]}
    }"#;
    let compiler = Compiler::new().loader(|_: &str, path: &str| Ok(LoadedFile::new(path, SHEET)));
    let script = compiler.compile("hero.anim", r#"import "hero.json"; play idle"#).unwrap();
    let read = |name: &String| {
        let frames = SpriteSheet::parse(SHEET).unwrap().frames;
        Ok(Sheet { name: name.clone(), png: b"png".into(), frames })
    };
    let sheets = Sheets::load(&script, |_, path| path.to_owned(), read);
    let mut edited = EditedScript::default();
    edited.accept(script, sheets);

    let stage = &state(&edited, json!({}))["take"]["stage"];
    assert_eq!(stage["sheets"], json!(["data:image/png;base64,cG5n"]));
    assert_eq!(stage["items"][0]["area"], json!([4, 0, 8, 8]));
}
