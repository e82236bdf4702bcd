//! What nothing uses any more leaves memory, snapshots and saves.

use allocation_counter::measure;
use animscript::{Actor, Ending, Limits, Runtime, Script};

use crate::{Scene, compile};

fn snapshot_bytes(runtime: &Runtime) -> u64 {
    measure(|| drop(runtime.snapshot())).bytes_total
}

fn copy_of(runtime: &Runtime) -> Runtime {
    let mut copy = Runtime::new();
    copy.set_limits(runtime.limits().clone());
    copy.load(&runtime.save()).unwrap();
    assert!(copy.save() == runtime.save());
    copy
}

/// Adds actors with something in each of the world's tables.
fn add_crowd(runtime: &mut Runtime, count: usize) -> Vec<Actor> {
    let script = compile(
        "clip idle 1; prop label = \"a\"
        anim slide { tween z to 1 }
        anim main(n) slot s {
            base idle
            fork shake y by 1 over 1e3; fork wait for go; fork wait until x < 0; fork forward slide
            tween x to n over 2 pingpong
        }",
    );
    let add = |index| {
        let actor = runtime.add_actor();
        let main = script.anim("main").unwrap();
        let playback = runtime.start_with(&main, actor, &[1.into()]).unwrap();
        runtime.set_speed(playback, [1.0, 2.0][index % 2]).unwrap();
        let y = runtime.property::<f32>(actor, "y").unwrap();
        runtime.watch(y, index).unwrap();
        actor
    };
    let crowd = (0..count).map(add).collect();
    frame(runtime, 0.01);
    crowd
}

fn frame(runtime: &mut Runtime, seconds: f64) {
    runtime.tick(seconds).unwrap();
    runtime.changed::<f32>().for_each(drop);
    runtime.drain_events().for_each(drop);
}

#[test]
fn removed_actors_leave_nothing_behind_in_any_order() {
    let orders: [fn(&mut Vec<Actor>); 3] =
        [|_| {}, |crowd| crowd.reverse(), |crowd| fastrand::Rng::with_seed(1).shuffle(crowd)];
    for order in orders {
        let mut runtime = Runtime::new();
        add_crowd(&mut runtime, 3);
        let (save, snapshot) = (runtime.save().len(), snapshot_bytes(&runtime));
        let held = measure(|| {
            let mut crowd = add_crowd(&mut runtime, 5_000);
            order(&mut crowd);
            crowd.iter().for_each(|&actor| runtime.remove_actor(actor).unwrap());
            frame(&mut runtime, 13.0);
        });
        // A table of up to 1,024 slots is left as it is.
        assert!(runtime.save().len() < save + 20_000, "{}", runtime.save().len());
        assert!(snapshot_bytes(&runtime) < snapshot + 1_500_000, "{}", snapshot_bytes(&runtime));
        assert!(held.bytes_current * 15 < held.bytes_max as i64, "{held:?}");
        assert_eq!(runtime.changed::<f32>().count(), 3);
    }
}

#[test]
fn a_stale_handle_stays_stale_when_its_slot_is_given_up_and_made_again() {
    let mut runtime = Runtime::new();
    let crowd = add_crowd(&mut runtime, 1_100);
    let playback = runtime.playbacks(crowd[700]).unwrap().next().unwrap();
    let x = runtime.property::<f32>(crowd[700], "x").unwrap();
    crowd.iter().for_each(|&actor| runtime.remove_actor(actor).unwrap());
    assert!(runtime.save().len() < 1_000);
    assert_eq!(runtime.ended(playback).ending(), Some(Ending::Stopped));

    let newcomers = [copy_of(&runtime), runtime].map(|mut runtime| {
        let newcomers = add_crowd(&mut runtime, 1_100);
        assert!(!crowd.iter().any(|&actor| runtime.has_actor(actor)));
        assert!(!runtime.is_running(playback) && runtime.get(x).is_err());
        (newcomers, runtime.checksum())
    });
    assert_eq!(newcomers[0], newcomers[1]);
}

#[test]
fn room_that_a_late_actor_pins_is_given_up_in_time_whatever_the_ticks() {
    let script = compile("anim blink { wait 1 }; loop { rhai { start(\"blink\") }; wait 0.7 }");
    let checksums = [1, 7, 60].map(|ticks| {
        let mut runtime = Runtime::new();
        let own = runtime.add_actor();
        runtime.start(&script.main().unwrap(), own).unwrap();
        let mut crowd = add_crowd(&mut runtime, 1_500);
        let last = crowd.pop().unwrap();
        crowd.into_iter().for_each(|actor| runtime.remove_actor(actor).unwrap());
        (0..ticks).for_each(|_| frame(&mut runtime, 14.0 / f64::from(ticks)));
        let newcomer = runtime.add_actor();
        runtime.remove_actor(last).unwrap();
        if ticks == 7 {
            runtime = copy_of(&runtime);
        }
        // A slot that playbacks take in turn is given up at the first round that finds it free.
        (0..ticks * 10).for_each(|_| frame(&mut runtime, 14.0 / f64::from(ticks)));
        assert!(runtime.has_actor(newcomer));
        assert!(runtime.save().len() < 1_000, "{}", runtime.save().len());
        runtime.checksum()
    });
    assert_eq!(checksums, [checksums[0]; 3]);
}

#[test]
fn names_that_a_hook_made_up_go_with_their_actor() {
    let script = compile(r#"anim main(tag) { rhai { for i in 0..900 { set(tag + i, i) } } }"#);
    let (mut runtime, mut limits) = (Runtime::new(), Limits::default());
    limits.names = 1_000;
    runtime.set_limits(limits);
    let keeper = runtime.add_actor();
    runtime.set_value(keeper, "kept", 7).unwrap();
    for (round, tag) in ["a", "b", "c", "d"].into_iter().enumerate() {
        let actor = runtime.add_actor();
        runtime.start_with(&script.main().unwrap(), actor, &[tag.into()]).unwrap();
        runtime.tick(0.1).unwrap();
        assert_eq!(runtime.value(actor, &format!("{tag}899")).unwrap(), 899.into());
        runtime.remove_actor(actor).unwrap();
        assert!(!runtime.save().windows(4).any(|name| name == format!("{tag}899").as_bytes()));
        if round == 1 {
            runtime = copy_of(&runtime);
        }
    }
    assert!(runtime.properties(keeper).unwrap().eq(["kept"]));
}

#[test]
fn fresh_names_and_scripts_leave_memory_flat() {
    let Scene { mut runtime, actor: own, .. } =
        Scene::new("actor door; when ping { set door.heard = door.heard + 1 }");
    let mut play = |rounds: std::ops::Range<usize>| {
        for round in rounds {
            let source =
                format!("actor a{round}; tween p{round} to 1 over 0.01; wait for s{round}");
            let script = Script::compile(&format!("{round}.anim"), &source).unwrap();
            let actor = runtime.add_actor();
            runtime.start(&script.main().unwrap(), actor).unwrap();
            runtime.animate(animscript::Tween::to("alpha", 0, 0.01).on(actor)).unwrap();
            runtime.signal(own, "ping", &[]).unwrap();
            frame(&mut runtime, 0.02);
            runtime.remove_actor(actor).unwrap();
        }
    };
    play(0..300);
    let grown = measure(|| play(300..3_000)).bytes_current;
    assert!(grown < 150_000, "{grown}");
    let door = runtime.cast(own).unwrap().next().unwrap().actor;
    assert_eq!(runtime.value(door, "heard").unwrap(), 3_000.into());
}

/// Each edit moves the commands, the names and the Rhai of the anims after it.
fn edition(number: usize) -> Script {
    let edit = format!("set p{number} = 1; rhai {{ print({number}) }};").repeat(1 + number % 3);
    compile(&format!(
        "clip idle 0.5; clip walk 0.7; blend gait by x {{ idle at 0; walk at 1 }}
        anim edited{number} {{ {edit} }}
        anim slide(to) {{ tween z to to on finish {{ emit(\"slid\", to) }}; wait 0.3 }}
        anim hop(height) {{ for i in 0..3 {{ tween y = height * t + i over 0.4 }} }}
        anim endless(pace) {{
            base {{ walk speed pace if x > 0.8; gait }}
            fork play idle track 1 weight x * pace loop
            fork loop {{ forward slide(pace); reverse slide }}
            when ping(n) {{ wait 0.35; emit pong(n, pace) }}
            fork tween x to 1 over 0.9 pingpong
            loop {{ run hop(pace) on finish {{ emit(\"hopped\", pace) }} }}
        }}"
    ))
}

#[test]
fn an_unchanged_anim_moves_to_the_new_version_of_its_script_and_never_notices() {
    let [mut edited, mut plain] = [(); 2].map(|()| Scene::new("wait 0"));
    [&mut edited, &mut plain].into_iter().for_each(|scene| _ = scene.at(0.0).log());
    let first = edition(0);
    for number in 0..12 {
        let script = edition(number);
        edited.runtime.reload(&script).unwrap();
        // Any reload has a blend read its input again.
        plain.runtime.reload(&first).unwrap();
        if number % 5 == 4 {
            edited.through_a_save();
        }
        let [edited, plain] =
            [(&mut edited, script), (&mut plain, first.clone())].map(|(scene, script)| {
                scene.actor = scene.runtime.add_actor();
                let endless = script.anim("endless").unwrap();
                scene.runtime.start_with(&endless, scene.actor, &[0.5.into()]).unwrap();
                scene.runtime.tick(0.1).unwrap();
                scene.signal("ping").runtime.tick(0.13).unwrap();
                let actors: Vec<_> = scene.runtime.actors().skip(1).collect();
                let looks = |actor| {
                    scene.actor = actor;
                    (["x", "y", "z"].map(|name| scene.number(name)), scene.clips())
                };
                let looks: Vec<_> = actors.into_iter().map(looks).collect();
                (looks, scene.log())
            });
        assert_eq!(edited, plain);
    }
    edited.runtime.reload(&edition(99)).unwrap();
    let save = edited.runtime.save();
    assert_eq!(save.windows(11).filter(|text| text == b"anim edited").count(), 1);
}

#[test]
fn a_frozen_actor_holds_a_signal_whether_or_not_its_name_is_still_known() {
    let checksums = [true, false].map(|is_loaded| {
        let mut runtime = Runtime::new();
        let [own, passer] = [(); 2].map(|()| runtime.add_actor());
        (0..300).for_each(|index| runtime.set_value(passer, &format!("p{index}"), 1).unwrap());
        runtime.start(&compile("freeze 5").main().unwrap(), own).unwrap();
        frame(&mut runtime, 0.5);
        runtime.remove_actor(passer).unwrap();
        if is_loaded {
            runtime = copy_of(&runtime);
        }
        runtime.signal(own, "p7", &[]).unwrap();
        frame(&mut runtime, 0.5);
        runtime.checksum()
    });
    assert_eq!(checksums[0], checksums[1]);
}
