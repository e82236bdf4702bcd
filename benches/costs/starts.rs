//! What the whole life of a short playback costs, by how the game starts it.

use std::hint::black_box;

use animscript::{Actor, Anim, Runtime, Script};

use crate::common::add_watched;
use crate::{frame, time};

const PER_TICK: usize = 100;

const SCRIPT: &str = "
    anim plain { tween x from 0 to 100 over 0.25 ease QuadOut }
    anim aimed(goal) { tween x to goal over 0.25 ease QuadOut }
    anim pair { tween position to (100, 50), scale to 2 over 0.25 ease QuadOut }";

struct Way {
    name: &'static str,
    anim: &'static str,
    /// How many ticks pass until an actor has its next turn. An anim lasts 15.
    turns: usize,
    start: fn(&mut Runtime, &Anim, &mut Actor),
}

const WAYS: [Way; 6] = [
    Way { name: "a plain tween", anim: "plain", turns: 17, start },
    Way {
        name: "with an argument",
        anim: "aimed",
        turns: 17,
        start: |runtime, anim, actor| _ = runtime.start_with(anim, *actor, &[7.0.into()]).unwrap(),
    },
    Way { name: "of two properties", anim: "pair", turns: 17, start },
    Way { name: "taking over from another", anim: "plain", turns: 10, start },
    Way {
        name: "at a speed of its own",
        anim: "plain",
        turns: 17,
        start: |runtime, anim, actor| {
            let playback = runtime.start(anim, *actor).unwrap();
            runtime.set_speed(playback, 1.01).unwrap();
        },
    },
    Way {
        name: "on an actor that is added for it",
        anim: "plain",
        turns: 17,
        start: |runtime, anim, actor| {
            runtime.remove_actor(*actor).unwrap();
            *actor = add_watched::<f32>(runtime, 0);
            start(runtime, anim, actor);
        },
    },
];

fn start(runtime: &mut Runtime, anim: &Anim, actor: &mut Actor) {
    black_box(runtime.start(anim, *actor).unwrap());
}

pub fn measure() {
    let script = Script::compile("bench.anim", SCRIPT).unwrap();
    for Way { name, anim, turns, start } in WAYS {
        let (anim, mut runtime) = (script.anim(anim).unwrap(), Runtime::new());
        let mut actors: Vec<_> = (0..turns * PER_TICK).map(|_| runtime.add_actor()).collect();
        actors.iter().for_each(|&actor| runtime.equip(actor, &script).unwrap());
        crate::watch_all(&mut runtime);
        let round = time(20, || {
            for turn in actors.chunks_mut(PER_TICK) {
                turn.iter_mut().for_each(|actor| start(&mut runtime, &anim, actor));
                frame(&mut runtime);
            }
        });
        println!("{name:33} {:7.1} ns", round / actors.len() as f64);
    }
}
