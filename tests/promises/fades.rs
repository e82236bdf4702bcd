//! A clip that was given up never gains weight, and fades go by their playback's clock.

use animscript::{Actor, Playback, Runtime, Script, Time};
use fastrand::Rng;

use crate::game::tick_to;
use crate::seeds;

const STEP: i64 = Time::SECOND.flicks() / 40;

/// Clips that cut one another short in every way. Each is played once, so its name tells which
/// `play` it belongs to.
fn script(rng: &mut Rng, with_base: bool) -> String {
    let statement = |index| {
        let mut time = || rng.choice([0.0, 0.1, 0.25, 0.4]).unwrap();
        let (fade, length, pause) = (time(), time() + 0.1, time());
        let (track, end) = (rng.u32(..2), rng.choice(["", "", "hold", "loop 2"]).unwrap());
        let play = format!("play c{index} fade {fade} track {track} {end}");
        let statement = match rng.u32(..5) {
            0 => play,
            1 => format!("race {{ {play}; wait {pause} }}"),
            2 => format!("fork {play}; wait {pause}; release track {track}"),
            _ => format!("fork {play}; wait {pause}"),
        };
        format!("clip c{index} {length}; {statement}\n")
    };
    let base = if with_base { "clip idle 1; base idle fade 0.2; wait 0.1\n" } else { "" };
    [base.to_owned()].into_iter().chain((0..8).map(statement)).collect()
}

fn start(source: &str) -> (Runtime, Actor, Playback) {
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    let main = Script::compile("clips.anim", source).unwrap().main().unwrap();
    let playback = runtime.start(&main, actor).unwrap();
    (runtime, actor, playback)
}

#[test]
fn a_clip_that_was_given_up_never_gains_weight() {
    let mut compared = 0;
    for seed in seeds(150) {
        let source = script(&mut Rng::with_seed(seed), seed % 2 == 0);
        let (mut runtime, actor, _) = start(&source);
        let mut given_up = Vec::<(String, f32)>::new();
        for step in 0..200 {
            tick_to(&mut runtime, Time::from_flicks(step * STEP));
            let clips: Vec<_> =
                runtime.clips(actor).unwrap().filter(|clip| clip.name != "idle").collect();
            for (name, before) in &mut given_up {
                let weight =
                    clips.iter().find(|clip| clip.name == name).map_or(0.0, |clip| clip.weight);
                assert!(weight <= *before + 1e-6, "{source}seed {seed}: {name} at step {step}");
                (*before, compared) = (weight, compared + usize::from(weight > 0.0));
            }
            // Each track's clips come newest first, and only the newest can still have the track.
            let covered =
                clips.windows(2).filter(|pair| pair[0].track == pair[1].track).map(|pair| pair[1]);
            let past_its_end = clips
                .iter()
                .copied()
                .filter(|clip| clip.time == clip.length && !is_kept(&source, clip.name));
            for clip in covered.chain(past_its_end) {
                if given_up.iter().all(|(name, _)| name != clip.name) {
                    given_up.push((clip.name.to_owned(), clip.weight));
                }
            }
        }
    }
    assert!(compared > 0);
}

/// Whether a clip may keep its track after its end, by `hold` or for the next `play`.
fn is_kept(source: &str, clip: &str) -> bool {
    let line = source.lines().find(|line| line.starts_with(&format!("clip {clip} "))).unwrap();
    line.contains("hold") || line.contains("; play")
}

#[test]
fn pausing_or_slowing_a_playback_equals_running_it_later_or_slower() {
    for seed in seeds(100) {
        let mut rng = Rng::with_seed(seed);
        let source = script(&mut rng, false);
        let ((mut plain, actor, _), (mut paced, _, playback)) = (start(&source), start(&source));
        let mut slowness = 1;
        for step in 0..160 {
            for (runtime, flicks) in [(&mut plain, STEP), (&mut paced, STEP * slowness)] {
                runtime.tick(Time::from_flicks(flicks)).unwrap();
            }
            let (expected, found): (Vec<_>, Vec<_>) =
                (plain.clips(actor).unwrap().collect(), paced.clips(actor).unwrap().collect());
            let is_same = expected.len() == found.len()
                && expected.iter().zip(&found).all(|(a, b)| {
                    (a.name, a.time) == (b.name, b.time) && (a.weight - b.weight).abs() < 1e-5
                });
            assert!(is_same, "{source}seed {seed}, step {step}\n{expected:?}\n{found:?}");

            match rng.u32(..12) {
                _ if !paced.is_running(playback) => {}
                0 => {
                    paced.pause(playback).unwrap();
                    paced.tick(rng.f64()).unwrap();
                    paced.resume(playback).unwrap();
                }
                1 => {
                    slowness = 1 << rng.u32(..3);
                    paced.set_speed(playback, 1.0 / slowness as f64).unwrap();
                }
                _ => {}
            }
        }
    }
}
