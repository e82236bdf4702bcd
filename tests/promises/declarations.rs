//! A second script takes nothing from an actor, and a reload leaves nothing of the old version.

use std::collections::BTreeSet;

use animscript::{EventKind, Runtime, Script, Time};
use fastrand::Rng;

use crate::seeds;

/// Some of the marks `a` to `d`, each within a quarter of a second.
fn marks(rng: &mut Rng) -> String {
    let mark = |name| {
        rng.bool().then(|| format!("mark {name} at {}; ", rng.choice([0.0, 0.125, 0.25]).unwrap()))
    };
    ["a", "b", "c", "d"].into_iter().filter_map(mark).collect()
}

fn emitted(runtime: &mut Runtime) -> Vec<String> {
    let name =
        |kind| if let EventKind::Emit { name, .. } = kind { Some(name.to_string()) } else { None };
    runtime.drain_events().filter_map(|event| name(event.kind)).collect()
}

#[test]
fn starting_a_second_script_takes_nothing_from_an_actor() {
    let marks_of_walk = |runtime: &mut Runtime, hero| {
        runtime.play_clip(hero, "walk").unwrap();
        runtime.tick(0.0).unwrap();
        let length = runtime.clips(hero).unwrap().next().unwrap().length;
        runtime.tick(9.0).unwrap();
        (length, BTreeSet::from_iter(emitted(runtime)))
    };
    for seed in seeds(200) {
        let (mut rng, mut runtime) = (Rng::with_seed(seed), Runtime::new());
        let (hero, director) = (runtime.add_actor(), runtime.add_actor());
        runtime.bind(director, "hero", hero).unwrap();
        let first = format!("prop hp = 7; clip walk 0.5 {{ {} }}", marks(&mut rng));
        runtime.equip(hero, &Script::compile("hero.anim", &first).unwrap()).unwrap();
        let (mut length, mut before) = marks_of_walk(&mut runtime, hero);
        for round in 0..4 {
            let given = rng.bool().then(|| f64::from(rng.u32(1..9)) / 4.0);
            let members = format!(
                "prop hp = 1; clip walk {} {{ {} }}",
                given.map_or(String::new(), |it| it.to_string()),
                marks(&mut rng)
            );
            let (source, actor) = if rng.bool() {
                (members, hero)
            } else {
                (format!("actor hero {{ {members} }}"), director)
            };
            let second = Script::compile(&format!("{round}.anim"), &source).unwrap();
            runtime.start(&second.main().unwrap(), actor).unwrap();

            length = given.and_then(Time::from_secs).unwrap_or(length);
            let (found, after) = marks_of_walk(&mut runtime, hero);
            assert!(
                found == length && after.is_superset(&before),
                "seed {seed}: {first}; {source}"
            );
            assert_eq!(runtime.value(hero, "hp").unwrap(), 7.into());
            before = after;
        }
    }
}

/// A version of a script whose sprite clip has its own frames, length and marks.
#[cfg(feature = "aseprite")]
fn version(rng: &mut Rng, statement: &str) -> Script {
    use animscript::{Compiler, LoadedFile};
    use serde_json::json;

    let (from, count) = (rng.u32(..4), rng.choice([1, 2, 4]).unwrap());
    let frames =
        [0; 8].map(|x| json!({"frame": {"x": x, "y": 0, "w": 4, "h": 4}, "duration": 250}));
    let tags = [json!({"name": "walk", "from": from, "to": from + count - 1})];
    let sheet = json!({"frames": frames, "meta": {"frameTags": tags}}).to_string();
    let compiler =
        Compiler::new().loader(move |_: &str, path: &str| Ok(LoadedFile::new(path, sheet.clone())));
    let source = format!("import \"hero.json\"; clip walk {{ {} }}; {statement}", marks(rng));
    compiler.compile("hero.anim", &source).unwrap()
}

/// How often each frame shows and each mark is passed in four seconds, which is a whole number of
/// passes. A loop that was reloaded differs from a fresh one only in its phase.
#[cfg(feature = "aseprite")]
fn settled(runtime: &mut Runtime, actor: animscript::Actor) -> Vec<String> {
    runtime.tick(3.0).unwrap();
    emitted(runtime);
    let mut seen = Vec::new();
    for _ in 0..64 {
        runtime.tick(1.0 / 16.0).unwrap();
        seen.extend(
            runtime
                .clips(actor)
                .unwrap()
                .map(|clip| format!("{:?} of {}", clip.frame, clip.length)),
        );
    }
    seen.extend(emitted(runtime));
    seen.sort();
    seen
}

#[test]
#[cfg(feature = "aseprite")]
fn after_a_reload_a_loop_shows_what_a_fresh_start_would() {
    let statements = [
        "base walk",
        "base walk speed -2",
        "play walk loop",
        "play walk speed 2 loop",
        "play walk over 0.5 loop",
        "play walk hold",
        "loop { play walk }",
        "play walk hold; wait forever",
        "anim t { play walk hold }; forward t",
    ];
    for seed in seeds(160) {
        let (mut rng, statement) =
            (Rng::with_seed(seed), statements[seed as usize % statements.len()]);
        let [old, new] = [(); 2].map(|()| version(&mut rng, statement));
        let [(mut reloaded, actor), (mut fresh, _)] = [&old, &new].map(|script| {
            let mut runtime = Runtime::new();
            let actor = runtime.add_actor();
            runtime.start(&script.main().unwrap(), actor).unwrap();
            (runtime, actor)
        });
        reloaded.tick(rng.f64() * 2.0).unwrap();
        if rng.bool() {
            reloaded.load(&reloaded.save()).unwrap();
        }
        reloaded.reload(&new).unwrap();
        assert_eq!(
            settled(&mut reloaded, actor),
            settled(&mut fresh, actor),
            "seed {seed}: {statement}"
        );
    }
}
