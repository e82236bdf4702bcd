//! Reloads in a row do what each would do in a runtime that has just been restored.

use animscript::{Actor, Runtime, Script};
use fastrand::Rng;

/// The scripts have clips of their own and one in common, and all act on the same `other`.
fn version(script: usize, edit: usize) -> Script {
    let (length, goal) = (1 + edit % 2, 1 + edit / 2);
    let source = format!(
        "clip shared {length}; clip own{script} {length}; clip still{script} 1
        blend move{script} by speed {{ still{script} at 0; own{script} at 1 }}
        actor other {{ clip shared {length} }}
        anim slide {{ tween x{script} to {goal} over 3 on cancel {{ set(\"cut\", {goal}) }} }}
        anim rest {{ base move{script} }}
        anim visit {{ with other {{ play shared loop }} }}
        anim door {{ with other {{ play shared }}; tween y{script} to {goal} }}"
    );
    Script::compile(&format!("{script}.anim"), &source).unwrap()
}

/// Any of these calls may be refused, such as those on an actor that is gone.
fn call(runtime: &mut Runtime, script: &Script, actors: &mut [Actor; 4], mut rng: Rng) {
    let (actor, other) = (actors[rng.usize(..4)], rng.usize(..4));
    let anim = script.anim(rng.choice(["slide", "rest", "visit"]).unwrap()).unwrap();
    match rng.u8(..16) {
        0..4 => _ = runtime.start(&anim, actor),
        4 => _ = runtime.timeline(&script.anim("door").unwrap(), actor).forward(),
        5 => _ = runtime.equip(actor, script),
        6 => _ = runtime.bind(actor, "other", actors[other]),
        7 => {
            _ = runtime.remove_actor(actors[other]);
            actors[other] = runtime.add_actor();
        }
        8 | 9 => runtime.tick(0.25).unwrap(),
        _ => runtime.reload(script).unwrap(),
    }
}

#[test]
fn reloads_in_a_row_miss_nothing() {
    let versions = [0, 1, 2, 3].map(|script| [0, 1, 2, 3].map(|edit| version(script, edit)));
    for seed in 0..60 {
        let (mut rng, mut newest) = (Rng::with_seed(seed), [0; 4]);
        let (mut kept, mut fresh) = (Runtime::new(), Runtime::new());
        let mut actors = [&mut kept, &mut fresh].map(|it| [(); 4].map(|()| it.add_actor()));
        for step in 0..60 {
            let script = rng.usize(..4);
            if rng.bool() {
                newest[script] = rng.usize(..4);
            }
            let (script, rng) = (&versions[script][newest[script]], rng.fork());
            fresh.restore(&fresh.snapshot());
            call(&mut kept, script, &mut actors[0], rng.clone());
            call(&mut fresh, script, &mut actors[1], rng);
            assert_eq!(kept.checksum(), fresh.checksum(), "seed {seed}, step {step}");
        }
    }
}
