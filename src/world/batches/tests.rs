use std::collections::BTreeSet;

use super::*;
use crate::random::Random;
use crate::store::Id;
use crate::time::Time;
use crate::world::ROWS;
use crate::{Color, Quat, Runtime, Script};

const EASES: [&str; 11] = [
    "Linear",
    "BounceOut",
    "bezier(0.3, -1, 0, 2)",
    "bezier(1, 0, 0, 1)",
    "BackIn(n)",
    "BackInOut(n)",
    "ElasticIn(1 + n)",
    "ElasticOut(1 + n, 0.4)",
    "ElasticInOut(1 + n)",
    "steps(3, \"start\")",
    "QuadIn curve SineOut",
];
const WAYS: [&str; 15] = [
    "x from -n to 100 * n",
    "x from 350 to 20 * n shortest",
    "x through [n at 20%, -4, 9 at 80%]",
    "x through [n ease BackOut(n), -4 ease steps(2), 9]",
    "x through [n ease BackOut, -4 ease SineIn at 50%, 7 at 50%, 9]",
    "place.y by 7 * n",
    "place by (n, 2, -1) additive",
    "place via [(4, 4, n), (0, 9, 1)] to (7, n, 0)",
    "flat via [(4, n), (4, n), (1e6, 9)] to (7, n)",
    "flat around (1, n) by 400",
    "color from #f80 to rgb(0, n / 3, 1, 0.5)",
    "color to #08f8 in srgb",
    "color through [#f00, #00f4]",
    "turn by (10, 400 * n, 0)",
    "x to n round",
];
const MANNERS: [&str; 7] = [
    "",
    "pingpong",
    "loop",
    "pingpong gap 0.1",
    "loop 2 gap 0.2",
    "pingpong 2 gap 0.1",
    "delay 0.3 hold",
];
const OTHERS: [&str; 8] = [
    "spring flat to (n, -3) damping 3 + n",
    "spring x to 100 damping 60 * n",
    "spring x to 100 period n",
    "spring turn to euler(0, 90 * n, 0)",
    "shake place by (n, 2, 0) over 3 * n",
    "punch flat by n over 3 * n",
    "fork shake x by n over 3; tween x to 9 over 2",
    "fork tween place.x to 5 over 3 ease BackOut(2); loop 20 { set place.y = place.y + 1; wait 0.3 }",
];

/// Each statement on a few actors, of which some have a speed of their own.
fn scene() -> Runtime {
    let tweens =
        WAYS.iter().flat_map(|way| EASES.map(|ease| format!("tween {way} over n ease {ease}")));
    let tweens =
        tweens.zip(MANNERS.iter().cycle()).map(|(tween, manner)| format!("{tween} {manner}"));
    let (mut runtime, mut random) = (Runtime::new(), Random(3));
    let statements = tweens.map(|it| (it, 3)).chain(OTHERS.map(|it| (it.to_owned(), 70)));
    for (statement, count) in statements {
        let script = Script::compile("a.anim", &format!("anim main(n) {{ {statement} }}")).unwrap();
        for index in 0..count {
            let actor = runtime.add_actor();
            macro_rules! watch {
                ($($name:literal: $type:ty),*) => {$(
                    let property = runtime.property::<$type>(actor, $name).unwrap();
                    runtime.watch(property, (property.to_bits() as u32 - 1) as usize).unwrap();
                )*};
            }
            watch!("x": f32, "flat": [f32; 2], "place": [f32; 3], "color": Color, "turn": Quat);
            let size = (0.3 + 2.0 * random.fraction()).into();
            let playback = runtime.start_with(&script.main().unwrap(), actor, &[size]).unwrap();
            runtime.set_speed(playback, if index % 3 == 0 { 0.77 } else { 1.0 }).unwrap();
        }
    }
    runtime
}

fn change_paces(runtime: &mut Runtime, random: &mut Random) {
    for actor in runtime.actors().step_by(3).collect::<Vec<_>>() {
        let Some(playback) = runtime.playbacks(actor).unwrap().next() else { continue };
        match random.next_bits() % 100 {
            0..3 => runtime.set_speed(playback, 2.0 * random.fraction()).unwrap(),
            3..6 => runtime.set_actor_speed(actor, 2.0 * random.fraction()).unwrap(),
            6 => runtime.set_speed(playback, 5e3).unwrap(),
            7..9 => runtime.pause(playback).unwrap(),
            9..30 => runtime.resume(playback).unwrap(),
            _ => {}
        }
    }
}

#[test]
fn every_instruction_set_gives_the_bits_of_a_single_read() {
    let (mut runtime, mut batches, mut random) = (scene(), Batches::default(), Random(5));
    let (mut recipes, mut samples) = (BTreeSet::new(), Samples::default());
    for step in 0..60 {
        let flicks = match step {
            58.. => 1 << 51,
            _ if step % 2 == 0 => Time::SECOND.0 / 10 - runtime.now().0 % (Time::SECOND.0 / 10),
            _ => (random.next_bits() >> 38) as i64,
        };
        change_paces(&mut runtime, &mut random);
        runtime.tick(Time(flicks)).unwrap();
        change_paces(&mut runtime, &mut random);
        let (world, library) = runtime.world_for_tests();
        if step >= 58 {
            // So long a tick may shrink the mixes, after which a runtime clears its own batches.
            batches.clear();
            world.properties.note_all_edited();
        }
        batches.update(world, library);
        let (view, mut compared) = (View { world, library }, 0);
        for group in batches.groups.iter_mut().flatten() {
            let (recipe, width) = (group.recipe, group.recipe.kind.width());
            for batch in 0..group.len.div_ceil(ROWS) {
                recipes.insert(format!("{:?}", recipe.shape));
                for sample in [sampling::best, sampling::sample] {
                    sample(view, group.rows(batch).unwrap(), &mut samples);
                    for (tag, value) in (0..samples.len).map(|row| samples.get(row, width)) {
                        let alone = view.shown_value(Id::new(tag as usize));
                        let bits = [value, alone].map(|raw| raw.map(f32::to_bits));
                        assert_eq!(bits[0][..width], bits[1][..width], "{recipe:?} at step {step}");
                    }
                }
                compared += samples.len;
            }
        }
        assert_eq!(compared, view.world.properties.watched_mixes.iter().flatten().count());
    }
    assert_eq!(recipes.len(), 12, "{recipes:?}");
}
