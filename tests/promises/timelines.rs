//! A timeline shows the same at a time, whichever way it got there.

use animscript::{Anim, Runtime, Script, Time};

use crate::game::{note_values, tick_to};
use crate::generate::{self, TIMELINES};
use crate::{assert_same, seeds};

fn shown(runtime: &Runtime) -> Vec<String> {
    let mut notes = Vec::new();
    note_values(runtime, &mut notes);
    notes
}

/// Hooks write as they are passed, and only going forward, so they are no part of what is shown.
fn anim_without_writes(source: &str, name: &str) -> Anim {
    let source =
        source.replace("{ set(", "{ emit(").replace("stop()", "()").replace("start(\"", "emit(\"");
    Script::compile("generated.anim", &source).unwrap().anim(name).unwrap()
}

#[test]
fn forward_backward_and_seeking_show_the_same_bits() {
    let mut compared = 0;
    for seed in seeds(150) {
        let source = generate::script(seed, false);
        let (anim, mut rng) =
            (anim_without_writes(&source, TIMELINES[0]), fastrand::Rng::with_seed(seed));
        let mut runtime = Runtime::with_seed(seed);
        let actor = runtime.add_actor();
        if runtime.timeline(&anim, actor).forward().is_err() {
            continue;
        }
        let end = runtime.timeline(&anim, actor).length().unwrap_or(Time::from_secs(3.0).unwrap());
        let eighths = (0..)
            .map(|n| Time::from_flicks(n * Time::SECOND.flicks() / 8))
            .take_while(|&time| time < end);
        let mut times: Vec<_> = eighths
            .take(20)
            .chain((0..10).map(|_| Time::from_flicks(rng.i64(0..=end.flicks()))))
            .collect();
        times.sort();
        let forward = times.iter().map(|&time| {
            tick_to(&mut runtime, time);
            (time, shown(&runtime))
        });
        let mut forward: Vec<_> = forward.collect();
        let context = |way: &str, time: Time| format!("{source}\nseed {seed}, {way} at {time}");

        tick_to(&mut runtime, end);
        runtime.timeline(&anim, actor).reverse().unwrap();
        runtime.drain_events().for_each(drop);
        for (time, expected) in forward.iter().rev() {
            tick_to(&mut runtime, end + end - *time);
            assert_same(expected, &shown(&runtime), &context("backward", *time));
        }
        tick_to(&mut runtime, end + end);
        assert!(
            runtime.drain_events().len() <= 2,
            "only the anim's own hook and the end: {}",
            context("backward", end)
        );

        rng.shuffle(&mut forward);
        for (time, expected) in &forward {
            runtime.timeline(&anim, actor).seek(time.as_secs()).unwrap();
            runtime.tick(0.01).unwrap();
            assert_same(expected, &shown(&runtime), &context("seek", *time));
            compared += 1;
        }
        assert_eq!(runtime.drain_events().len(), 0, "{}", context("seek", end));
    }
    assert!(compared > 0);
}

/// Only what draws no random numbers and calls no Rhai can be compared.
#[test]
fn a_timeline_shows_what_running_the_anim_shows() {
    let mut compared = 0;
    for seed in seeds(150) {
        let source =
            generate::script(seed, false).replace("random(", "max(").replace("choose", "parallel");
        let source =
            source.replace("shake", "punch").replace("from random", "").replace(" random", "");
        // A timeline's hooks see its offsets, and all of their instant as done, so they read nothing here.
        let source = source.replace("!get(", "(").replace("get(\"x\")", "0").replace("get(", "(");
        let anim = anim_without_writes(&source, TIMELINES[1]);
        let [mut ran, mut laid_out] = [Runtime::new(), Runtime::new()];
        let (actor, _) = (ran.add_actor(), laid_out.add_actor());
        ran.start(&anim, actor).unwrap();
        if laid_out.timeline(&anim, actor).forward().is_err() {
            continue;
        }
        // A timeline stops at its end, where a run would go on fading out.
        let end = laid_out.timeline(&anim, actor).length().unwrap_or(Time::MAX);
        for time in (0..60)
            .map(|n| Time::from_flicks(n * Time::SECOND.flicks() / 16))
            .take_while(|&time| time <= end)
        {
            let [ran, laid_out] = [&mut ran, &mut laid_out].map(|runtime| {
                tick_to(runtime, time);
                let events = runtime
                    .drain_events()
                    .map(|event| format!("{:?} {:?} {:?}", event.time, event.actor, event.kind));
                [events.filter(|note| !note.contains("Diagnostic")).collect(), shown(runtime)]
                    .concat()
            });
            assert_same(&ran, &laid_out, &format!("{source}\nseed {seed} at {time}"));
            compared += 1;
        }
    }
    assert!(compared > 0);
}
