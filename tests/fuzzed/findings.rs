//! Each test is an input that once broke a promise, cut down to its cause.

use animscript::{Actor, Runtime, Script, Time};

fn compile(source: &str) -> Script {
    Script::compile("test.anim", source).unwrap()
}

fn loaded_copy(runtime: &Runtime) -> Runtime {
    let mut copy = Runtime::new();
    copy.load(&runtime.save()).unwrap();
    copy
}

#[test]
fn a_script_brings_its_clips_back_whether_or_not_the_game_was_loaded() {
    let (own, hero_script) = (compile("clip open 1"), compile("actor door { clip open 2 }"));
    let mut runtime = Runtime::new();
    let [hero, door] = [(); 2].map(|()| runtime.add_actor());
    runtime.bind(hero, "door", door).unwrap();
    let length_after = |runtime: &mut Runtime, script: &Script, actor: Actor| {
        runtime.equip(actor, script).unwrap();
        runtime.play_clip(door, "open").unwrap();
        runtime.tick(Time::ZERO).unwrap();
        runtime.clips(door).unwrap().next().unwrap().length.as_secs()
    };
    for (script, actor, length) in [(&own, door, 1.0), (&hero_script, hero, 2.0)].repeat(2) {
        let mut loaded = loaded_copy(&runtime);
        assert_eq!(length_after(&mut runtime, script, actor), length);
        assert_eq!(length_after(&mut loaded, script, actor), length);
        assert_eq!(loaded.checksum(), runtime.checksum());
    }
}
