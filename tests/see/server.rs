//! What the preview's server answers, and to whom.

use std::sync::mpsc;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::art::{GREEN, RED, sheet_json, sheet_png};
use crate::folder::Folder;
use crate::preview::{Preview, client};

fn state_for(preview: &Preview, choices: Value) -> Value {
    let mut reply =
        client().post(format!("{}run", preview.address)).send(choices.to_string()).unwrap();
    serde_json::from_reader(reply.body_mut().as_reader()).unwrap()
}

#[test]
fn it_answers_only_under_its_own_name() {
    let folder = Folder::with_script("wait 1");
    let preview = Preview::start(&folder, "a.anim");
    let port = preview.address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
    for (header, value, status) in [
        ("Host", format!("127.0.0.1:{port}"), 200),
        ("Host", format!("localhost:{port}"), 200),
        ("Host", format!("localhost.example:{port}"), 403),
        ("Host", "localhost".to_owned(), 403),
        ("Host", "127.0.0.1:1".to_owned(), 403),
        ("Origin", format!("http://localhost:{port}"), 200),
        ("Origin", "http://site.example".to_owned(), 403),
        ("Origin", "null".to_owned(), 403),
    ] {
        let reply = client().get(&preview.address).header(header, &value).call().unwrap();
        assert_eq!(reply.status(), status, "{header}: {value}");
    }
}

#[test]
fn no_request_and_no_sheet_leads_to_another_file() {
    let folder = Folder::with_script(r#"import "art/hero.json"; play blink"#)
        .with("art/hero.json", sheet_json("../private.png"))
        .with("private.png", sheet_png([RED, GREEN]));
    let preview = Preview::start(&folder, "a.anim");
    for path in ["a.anim", "private.png", "art/../private.png"] {
        assert_eq!(
            client().get(format!("{}{path}", preview.address)).call().unwrap().status(),
            404
        );
    }
    let state = state_for(&preview, json!({}));
    assert_eq!(state["run"]["stage"]["sheets"], json!([]));
    assert!(state["problems"][0]["message"].as_str().unwrap().contains("its image private.png"));

    // The image is watched for, though it was missing.
    fs::copy(folder.path().join("private.png"), folder.path().join("art/private.png")).unwrap();
    let state = state_for(&preview, json!({}));
    assert_eq!(state["run"]["stage"]["sheets"].as_array().unwrap().len(), 1);
    assert_eq!(state["problems"], json!([]));
}

#[test]
fn wrong_choices_are_told_with_their_cause() {
    let folder = Folder::with_script("wait for go");
    let preview = Preview::start(&folder, "a.anim");
    let state = state_for(&preview, json!({"anim": "other"}));
    assert_eq!(state["refusal"], "there is no anim `other`; the script has `main`");
    assert_eq!(state["menu"]["anims"][0]["name"], "main");
    assert_eq!(client().post(format!("{}run", preview.address)).send("{").unwrap().status(), 400);
}

#[test]
fn a_run_is_abandoned_when_the_file_changes() {
    let folder = Folder::with_script("loop 1e12 { tween x by 1 over 0.1 }");
    let preview = Preview::start(&folder, "a.anim");
    let ask = || client().post(format!("{}run?page", preview.address)).send("{}").unwrap().status();
    let (sender, statuses) = mpsc::channel();
    thread::scope(|scope| {
        for sender in [sender.clone(), sender] {
            scope.spawn(move || sender.send(ask()));
        }
        // The page's second request ends its first, so the second is under way.
        assert_eq!(statuses.recv().unwrap(), 204);
        fs::write(folder.path().join("a.anim"), "wait 1").unwrap();
        assert_eq!(statuses.recv().unwrap(), 204);
    });
    assert_eq!(ask(), 200);
}

#[test]
fn a_restart_keeps_the_address_and_a_second_preview_gets_another() {
    let folder = Folder::with_script("wait 1");
    let first = Preview::on_usual_port(&folder, "a.anim");
    assert_ne!(Preview::on_usual_port(&folder, "a.anim").address, first.address);
    let address = first.address.clone();
    drop(first);
    assert_eq!(Preview::on_usual_port(&folder, "a.anim").address, address);
}

#[test]
fn a_written_page_does_not_tell_where_a_save_went() {
    let folder = Folder::with_script("wait 1").with("private/old.save", "");
    folder.stdout("preview a.anim -o a.html --save 0.5:private/game.save");
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("save game.save") && !page.contains("private/"));
}

#[test]
fn each_actor_gets_the_controls_that_it_listens_to() {
    let folder = Folder::with_script(include_str!("../../scripts/menu.anim"));
    let state = state_for(&Preview::start(&folder, "a.anim --fps 1"), json!({}));
    let names =
        |list: &Value| list.as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    let controls = state["run"]["controls"].as_array().unwrap().iter();
    let found: Vec<[Value; 3]> = controls
        .map(|it| [it["actor"].clone(), names(&it["signals"]), names(&it["properties"])])
        .collect();
    assert_eq!(json!(found[0]), json!(["self", ["close"], []]));
    assert_eq!(
        json!(found[4..]),
        json!([["buttons[3]", ["click"], ["disabled", "pressed", "hovered"]]])
    );
}
