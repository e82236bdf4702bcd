//! Saves that no game can write: forged ones, and those of a later release.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::sections::Section;
use super::{SaveError, bytes, decode, schema};
use crate::{Compiler, Limits, Runtime, Script};

fn copy<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&schema::encode(value)).unwrap()
}

/// Why the save of `source` is refused once it has been forged. Its playback has been stopped just
/// before, if it has a hook for that.
fn refusal(source: &str, forge: impl FnOnce(&mut schema::Save)) -> String {
    let (script, mut runtime) = (Script::compile("test.anim", source).unwrap(), Runtime::new());
    let actor = runtime.add_actor();
    let playback = runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(0.5).unwrap();
    if source.contains("on cancel") {
        runtime.stop(playback).unwrap();
    }
    let mut save = bytes::read(&runtime.save()).unwrap();
    let load = |save: &_| decode::whole(save, &Compiler::new(), &Limits::default()).err();
    assert!(load(&save).is_none());
    forge(&mut save);
    load(&save).unwrap().to_string()
}

#[test]
fn chains_that_nest_without_end() {
    let refusal = refusal("fork wait 1; wait 1", |save| {
        let chains = &mut save.state.chains;
        for parent in 1..1_000 {
            chains.push(schema::Chain { below: schema::Below::Chain(parent), ..copy(&chains[1]) });
        }
    });
    assert!(refusal.ends_with("nested too deep"), "{refusal}");
}

#[test]
fn locals_that_nest_without_end() {
    let refusal = refusal("let n = 1; wait n", |save| {
        let frames = &mut save.state.frames;
        for parent in 0..1_000 {
            frames.push(schema::LocalsFrame { parent: Some(parent), ..copy(&frames[0]) });
        }
    });
    assert!(refusal.ends_with("nested too deep"), "{refusal}");
}

#[test]
fn a_pile_of_clips_on_one_track() {
    let refusal = refusal("clip c 1; play c", |save| {
        let layers = &mut save.state.actors.taken[0].tracks[0].layers;
        *layers = (0..17).map(|_| copy(&layers[0])).collect();
    });
    assert!(refusal.ends_with("too many clips"), "{refusal}");
}

#[test]
fn a_hook_whose_many_locals_must_be_made_up() {
    let each =
        |piece: &str| (0..99).map(|n| piece.replace('#', &n.to_string())).collect::<String>();
    let source = format!("{} wait 1 on cancel {{ {} }}", each("let v# = 0;"), each("v#;"));
    let refusal = refusal(&source, |save| {
        if let schema::Task::Do(_, schema::Action::Hook(hook)) = &mut save.state.tasks[0] {
            hook.locals.clear();
        }
    });
    assert!(refusal.ends_with("lacks its locals"), "{refusal}");
}

#[test]
fn an_ended_playback_of_an_actor_that_is_yet_to_be_added() {
    let refusal = refusal("wait 1 on cancel { print(1) }", |save| {
        save.state.playbacks.taken[0].actor += 1;
    });
    assert!(refusal.ends_with("yet to be added"), "{refusal}");
}

#[test]
fn a_script_that_is_replaced_by_one_of_another_name() {
    let refusal = refusal("wait 1", |save| {
        let mut other = copy(&save.scripts[0]);
        other.files[0].0 = "other.anim".into();
        save.scripts.push(other);
        save.scripts[0].successor = Some(1);
    });
    assert!(refusal.ends_with("newest version is not"), "{refusal}");
}

#[test]
fn locals_of_an_anim_that_a_reload_changes_keep_their_users_on_the_old_version() {
    let version = |length| {
        let source =
            format!("anim a {{ let n = 9; wait n }}; anim b {{ let n = {length}; wait n }}");
        Script::compile("test.anim", &source).unwrap()
    };
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    let playback = runtime.start(&version(1).anim("a").unwrap(), actor).unwrap();
    runtime.tick(0.5).unwrap();
    let mut save = bytes::read(&runtime.save()).unwrap();
    let opener = &mut save.state.frames[0].opener;
    *opener = schema::Position { anim: "b".into(), ..copy(&**opener) }.into();

    runtime.load(&bytes::write(save)).unwrap();
    runtime.reload(&version(2)).unwrap();
    runtime.load(&runtime.save()).unwrap();
    assert!(runtime.is_running(playback));
}

#[test]
fn an_asset_that_is_still_to_be_unpacked() {
    let refusal = refusal("wait 1", |save| {
        let script = &mut save.scripts[0];
        script.files[0].1 = "wait 1; import \"a.json\"".into();
        script.files.push(("a.json".into(), r#"{"frames": [{"duration": 1}]}"#.into()));
        let content = schema::Imported::File(1);
        script.imports.push(schema::Import { from: 0, path: "a.json".into(), content });
    });
    assert!(refusal.ends_with("was not saved"), "{refusal}");
}

#[test]
fn a_save_says_version_2_just_if_it_has_sections_and_an_unknown_one_is_newer() {
    let plain = Runtime::new().save();
    let body = schema::encode(&bytes::read(&plain).unwrap());
    assert_eq!(plain, bytes::with_header(1, &body));

    let later = [&body[..], &schema::encode(&Section { tag: 900, rows: vec![0] })].concat();
    let refusal = |version, rest| bytes::read(&bytes::with_header(version, rest)).err().unwrap();
    assert!(matches!(refusal(2, &later), SaveError::Newer { version: 2, section: Some(900) }));
    assert!(matches!(refusal(1, &later), SaveError::Damaged(_)));
    assert!(matches!(refusal(2, &body), SaveError::Damaged(_)));
    assert!(matches!(refusal(2, &later[..later.len() - 1]), SaveError::Damaged(_)));
}

#[test]
#[cfg(feature = "cli")]
fn the_schema_still_writes_the_bytes_of_every_released_save() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus/260a2e0");
    let files = walkdir::WalkDir::new(corpus).into_iter().map(|entry| entry.unwrap().into_path());
    let saves: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "save")).collect();
    assert!(saves.len() > 100);
    for path in saves {
        let released = std::fs::read(&path).unwrap();
        assert!(bytes::write(bytes::read(&released).unwrap()) == released, "{}", path.display());
    }
}
