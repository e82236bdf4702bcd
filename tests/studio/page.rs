//! From a script's text to the data that the page draws.

use animscript::studio::art::{Art, Sheet, Sheets};
use animscript::studio::page::EditedScript;
use animscript::studio::scenario::Scenario;
use animscript::{Compiler, LoadedFile, Script, SpriteSheet};
use serde_json::{Value, json};

const DOOR: &str = "prop width = 8; wait for open; tween angle to width over 1; emit opened";

fn edit(edited: &mut EditedScript, source: &str) {
    match Script::compile("door.anim", source) {
        Ok(script) => edited.accept(script, Art::default()),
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
    let inputs = json!([{"signal": "0.5:open"}, {"set": "0.5:width=90"}]);
    let run = &state(&edited, json!({"inputs": inputs}))["run"];

    assert_eq!(run["controls"][0]["signals"][0]["name"], "open");
    assert_eq!(run["chart"]["times"], json!([0.0, 0.5, 1.0, 1.5]));
    assert_eq!(run["stage"]["frames"].as_array().unwrap().len(), 4);
    assert_eq!(run["chart"]["marks"][2], json!({"time": 1.5, "kind": "event", "text": "opened"}));
    // The signal came with the new width, though the choices list the signal first.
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
    assert_eq!(broken["run"]["listing"]["files"][0]["text"], DOOR);

    edit(&mut edited, "tween angle to 1");
    let mended = state(&edited, json!({}));
    assert_eq!((&mended["stale"], &mended["problems"]), (&json!(false), &json!([])));
}

#[test]
fn inputs_that_do_not_apply_are_marked_and_the_others_act() {
    let mut edited = EditedScript::default();
    edit(&mut edited, DOOR);
    let inputs = json!([
        {"signal": "1:gate.open"},
        {"set": "0:width=("},
        {"signal": "1.5:open"},
        {"set": "0:width=true"},
        {"signal": "0.5:open"},
    ]);
    let state = state(&edited, json!({"inputs": inputs}));
    let faults = json!([
        "there is no actor `gate`; the script has self",
        "this `(` is never closed",
        "nothing listens for `open` at that time, and a signal is not kept for later",
        "`width` is a number, but this is a boolean",
        null,
    ]);
    assert_eq!(state["faults"], faults);
    assert_eq!(state["run"]["chart"]["marks"][1]["text"], "opened");
}

#[test]
fn an_input_has_a_frame_of_its_own_and_a_mark_with_its_arguments() {
    let mut edited = EditedScript::default();
    edit(&mut edited, "race { when hit(power) { }; wait 1.2 }");
    let inputs = json!([{"signal": "0.3:hit(2, \"left\")"}, {"signal": "0.9996:hit"}]);
    let chart = &state(&edited, json!({"inputs": inputs}))["run"]["chart"];
    assert_eq!(chart["times"], json!([0.0, 0.3, 0.5, 0.9996, 1.2]));
    assert_eq!(chart["marks"][0]["text"], "hit(2, \"left\")");
}

#[test]
fn an_anim_that_lacks_arguments_is_still_on_offer() {
    let mut edited = EditedScript::default();
    edit(&mut edited, "actor dots[2]; anim a(dx, dy) { }; anim b(dx, pace = 1 / 2) { }");
    let state = state(&edited, json!({}));
    assert_eq!(state["refusal"], "`b` needs a value for `dx`, as in `b(dx = 1)`");
    assert_eq!(state["menu"]["anims"][1]["parameters"], json!(["dx", "pace = 1 / 2"]));
    assert_eq!(state["menu"]["actors"], json!(["self", "dots", "dots[0]", "dots[1]"]));
}

#[test]
fn an_anim_on_another_actor_has_its_controls_and_its_marks() {
    let mut edited = EditedScript::default();
    let source =
        "actor door; anim open(pace, gap = 1) { wait pace; mark ajar; wait gap; mark wide }
        anim guard { wait for knock; wait for self.bell }";
    edit(&mut edited, source);
    let places = &state(&edited, json!({"anim": "door.open(2)"}))["run"]["places"];
    assert_eq!(*places, json!([{"time": 2.0, "text": "ajar"}, {"time": 3.0, "text": "wide"}]));

    let controls = &state(&edited, json!({"anim": "door.guard"}))["run"]["controls"];
    let signal = |index: usize| [&controls[index]["actor"], &controls[index]["signals"][0]["name"]];
    assert_eq!([signal(0), signal(1)], [["self", "bell"], ["door", "knock"]]);
}

#[test]
fn sprite_sheets_come_from_memory() {
    const SHEET: &[u8] = br#"{
        "frames": [{"frame": {"x": 4, "y": 0, "w": 8, "h": 8}, "duration": 500}],
        "meta": {"frameTags": [{"name": "idle", "from": 0, "to": 0}]}
    }"#;
    let compiler = Compiler::new().loader(|_: &str, path: &str| Ok(LoadedFile::new(path, SHEET)));
    let script = compiler.compile("hero.anim", r#"import "hero.json"; play idle"#).unwrap();
    let read = |_: &String| {
        let frames = SpriteSheet::parse(SHEET).unwrap().frames;
        Ok(Sheet { png: b"png".into(), frames })
    };
    let sheets = Sheets::load(&script, |_, path| path.to_owned(), read);
    let mut edited = EditedScript::default();
    let mut art = Art::default();
    art.sheets = sheets.into();
    edited.accept(script, art);

    let stage = &state(&edited, json!({}))["run"]["stage"];
    assert_eq!(stage["sheets"], json!(["data:image/png;base64,cG5n"]));
    assert_eq!(stage["items"][0]["area"], json!([4, 0, 8, 8]));
}

#[test]
fn windows_are_exact_spans_and_a_blend_has_its_members_weights() {
    let mut edited = EditedScript::default();
    let source = r#"clip walk 1; clip run 1; clip chop 0.5 { mark hitbox from 0.2 to 0.3 }
        blend move by pace { walk at 0; run at 1 }
        fork play move loop 2
        play chop track 1 mask "chest" loop 2
        set pace = 0.75"#;
    edit(&mut edited, source);
    let rows = state(&edited, json!({}))["run"]["chart"]["rows"].take();
    let row =
        |label: &str| rows.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap();
    let span =
        |start: f64, end: f64, value: &str| json!({"start": start, "end": end, "value": value});
    // No frame falls inside the window.
    assert_eq!(row("hitbox")["spans"], json!([span(0.2, 0.3, "open"), span(0.7, 0.8, "open")]));
    assert_eq!(row("clip")["spans"], json!([span(0.0, 2.0, "move")]));
    assert_eq!(row("track 1")["spans"], json!([span(0.0, 1.0, "chop (mask chest)")]));
    assert_eq!(row("move.run")["values"], json!([0.0, 0.0, 0.75, 0.75, 0.0]));
}

#[test]
fn a_statements_place_counts_utf_16_units() {
    let mut edited = EditedScript::default();
    edit(&mut edited, "/* é门🚪 */ wait 1");
    let listing = &state(&edited, json!({}))["run"]["listing"];
    assert_eq!(listing["statements"], json!([{"file": 0, "start": 11, "end": 17}]));
}
