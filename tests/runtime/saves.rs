//! Saves that must load, and saves that must not.

use animscript::{Actor, Compiler, Error, Runtime, SaveError, Time};

use crate::{Scene, describe};

/// Written by the first release, 1.3 s into `data/saves/version-1.anim`. Never write it again.
const VERSION_1: &[u8] = include_bytes!("../data/saves/version-1.save");

fn future_of(runtime: &mut Runtime) -> String {
    let (hero, mut lines) = (Actor::from_bits(1), Vec::new());
    runtime.signal(hero, "click", &[2.into()]).unwrap();
    for seconds in [1.3, 1.5, 2.0, 4.0] {
        runtime.tick(Time::from_secs(seconds).unwrap() - runtime.now()).unwrap();
        lines.extend(runtime.drain_events().map(describe));
        for actor in runtime.actors() {
            let values = runtime
                .properties(actor)
                .unwrap()
                .map(|name| format!("{name} = {}", runtime.value(actor, name).unwrap()));
            let clips = runtime
                .clips(actor)
                .unwrap()
                .map(|clip| format!("{} {} ×{}", clip.name, clip.time, clip.weight));
            lines.push(format!(
                "{seconds} {actor:?}: {}",
                values.chain(clips).collect::<Vec<_>>().join("; ")
            ));
        }
    }
    lines.join("\n")
}

#[test]
fn a_save_of_format_version_1_loads_and_goes_on_as_it_always_has() {
    let mut loaded = Runtime::new();
    loaded.load(VERSION_1).unwrap();
    let future = future_of(&mut loaded);
    insta::assert_snapshot!(future);

    let mut scene = Scene::new(include_str!("../data/saves/version-1.anim"));
    scene.at(1.3).log();
    assert_eq!(future_of(&mut scene.runtime), future);
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_changes_nothing() {
    let mut scene = Scene::new("tween x to 4 over 4");
    let before = scene.at(1.0).runtime.checksum();
    let mut refusal = |bytes: &[u8]| match scene.runtime.load(bytes) {
        Err(Error::Save(error)) => error,
        other => panic!("{other:?}"),
    };
    let changed = |at: usize, byte: u8| [&VERSION_1[..at], &[byte], &VERSION_1[at + 1..]].concat();

    assert!(matches!(refusal(b""), SaveError::NotASave));
    assert!(matches!(refusal(b"tween x to 4"), SaveError::NotASave));
    assert_eq!(
        refusal(&changed(8, 3)).to_string(),
        "this save is of format version 3, and this release reads up to version 2"
    );
    assert_eq!(
        refusal(&[VERSION_1, b"!"].concat()).to_string(),
        "this save is damaged: there are more bytes after its end"
    );
    for at in 1..VERSION_1.len() {
        assert!(matches!(refusal(&VERSION_1[..at]), SaveError::Cut { length, .. } if length == at));
    }
    for (at, byte) in VERSION_1.iter().enumerate().skip(20) {
        assert_eq!(
            refusal(&changed(at, byte ^ 0x10)).to_string(),
            "this save is damaged: its checksum does not match"
        );
    }
    assert_eq!(scene.runtime.checksum(), before);
}

#[test]
fn a_save_needs_the_games_functions_but_not_its_files() {
    let functions = || Compiler::new().function("answer", || 42.0);
    let loader = |_: &str, path: &str| {
        Ok(animscript::LoadedFile::new(path, b"anim ask { wait 1; set x = answer() }".to_vec()))
    };
    let script =
        functions().loader(loader).compile("test.anim", "import \"ask.anim\"; run ask").unwrap();
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    let x = runtime.property::<f32>(actor, "x").unwrap();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(0.5).unwrap();

    let (save, mut loaded) = (runtime.save(), Runtime::new());
    assert!(matches!(loaded.load(&save), Err(Error::Save(SaveError::Script(_)))));
    loaded.load_with(&save, &functions()).unwrap();
    loaded.tick(0.5).unwrap();
    assert_eq!(loaded.get(x).unwrap(), 42.0);
}

#[test]
fn the_checksum_tells_states_apart_that_look_alike_for_now() {
    let checksum = |seed, source| {
        Scene::in_runtime(Runtime::with_seed(seed), source).at(0.5).runtime.checksum()
    };
    assert_eq!(checksum(0, "wait 1"), checksum(0, "wait 1"));
    assert_ne!(checksum(0, "wait 1"), checksum(0, "wait 2"));
    assert_ne!(checksum(0, "wait 1"), checksum(1, "wait 1"));
}

#[test]
fn a_save_says_version_2_only_while_it_holds_what_version_1_cannot() {
    let mut scene = Scene::new(
        "clip a 9 { mark m at 5 }; clip b 9; base a; wait 1; race { play b fade 1; wait 0.5 }; wait 9",
    );
    let versions = [0.5, 1.25, 2.0, 3.0].map(|time| scene.at(time).runtime.save()[8]);
    assert_eq!(versions, [1, 1, 2, 1]);
}
