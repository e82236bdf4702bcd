//! Applying a suggested fix gives the motion that was meant, as worked out here from each tool's rules.

use std::f64::consts::PI;

use animscript::{EventKind, Runtime};
use fastrand::Rng;

use crate::{compiler, diagnostics};

const SEEDS: u64 = 25;

fn fixed(written: &str) -> String {
    let mut source = written.to_owned();
    for _ in 0..12 {
        let found = diagnostics(&source);
        let Some(first) = found.iter().find(|it| it.replacement().is_some()) else {
            assert_eq!(found, [], "{written} became {source}");
            return source;
        };
        source.replace_range(first.span(), first.replacement().unwrap());
    }
    panic!("the fixes of {written} go on for ever: {source}");
}

/// Compares `property` with `meant` at random times up to `until`. `d.` leads to the last of that group.
#[track_caller]
fn assert_moves(
    random: &mut Rng,
    written: &str,
    (property, component): (&str, usize),
    until: f64,
    meant: impl Fn(f64) -> f64,
) {
    let source = fixed(written);
    let script = compiler().compile("a.anim", &source).unwrap();
    let mut runtime = Runtime::new();
    let own = runtime.add_actor();
    runtime.start(&script.main().unwrap(), own).unwrap();
    let (actor, property) = match property.strip_prefix("d.") {
        Some(property) => (runtime.cast(own).unwrap().last().unwrap().actor, property),
        None => (own, property),
    };
    for step in 0..16 {
        let time = (f64::from(step) + random.f64()) * until / 16.0;
        runtime.tick(time - runtime.now().as_secs()).unwrap();
        let shown = runtime.value(actor, property).unwrap().components().unwrap()[component];
        let meant = meant(time);
        assert!(
            (shown - meant).abs() < 1e-3,
            "{written} as {source}: {shown} for {meant} at {time}"
        );
    }
}

fn for_each_seed(mut check: impl FnMut(&mut Rng, f64)) {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let length = f64::from(random.u32(2..30)) / 10.0;
        check(random, length);
    }
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

/// The cubic from (0, 0) to (1, 1), solved by bisection.
fn bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let cubic = |a: f64, b: f64, s: f64| 3.0 * (1.0 - s) * s * ((1.0 - s) * a + s * b) + s * s * s;
    let (low, _) = (0..50).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if cubic(x1, x2, middle) < x { (middle, high) } else { (low, middle) }
    });
    cubic(y1, y2, low)
}

#[test]
fn the_eases_of_css() {
    for_each_seed(|random, length| {
        let (name, points) = pick(
            random,
            &[
                ("ease", [0.25, 0.1, 0.25, 1.0]),
                ("ease-in", [0.42, 0.0, 1.0, 1.0]),
                ("ease-out", [0.0, 0.0, 0.58, 1.0]),
                ("ease-in-out", [0.42, 0.0, 0.58, 1.0]),
                ("linear", [0.0, 0.0, 1.0, 1.0]),
                ("cubic-bezier(0.1, 0.7, 0.6, 1)", [0.1, 0.7, 0.6, 1.0]),
            ],
        );
        let mut forms = vec![format!("ease {name}"), format!("easing: \"{name}\"")];
        forms.extend(name.starts_with("ease-").then(|| name.to_owned()));
        for ease in forms {
            let written = format!("tween x to 1 over {length} {ease}");
            assert_moves(random, &written, ("x", 0), length, |time| bezier(points, time / length));
        }
    });
}

#[test]
fn the_eases_of_gsap() {
    for_each_seed(|random, length| {
        let (power, way) = (random.i32(1..=4), pick(random, &["", ".in", ".out", ".inOut"]));
        let rise = |t: f64| libm::pow(t, f64::from(power + 1));
        let written = format!("tween x to 1, duration: {length}, ease: \"power{power}{way}\"");
        assert_moves(random, &written, ("x", 0), length, |time| match (way, time / length) {
            (".in", t) => rise(t),
            (".inOut", t) if t < 0.5 => rise(2.0 * t) / 2.0,
            (".inOut", t) => 1.0 - rise(2.0 - 2.0 * t) / 2.0,
            (_, t) => 1.0 - rise(1.0 - t),
        });
    });
}

#[test]
fn repeats_with_and_without_yoyo() {
    for_each_seed(|random, length| {
        for yoyo in [false, true] {
            let repeats = if yoyo { 2 * random.i32(0..4) - 1 } else { random.i32(-1..5) };
            let mut settings = vec![format!("duration: {length}"), format!("repeat: {repeats}")];
            settings.extend((yoyo || random.bool()).then(|| format!("yoyo: {yoyo}")));
            random.shuffle(&mut settings);
            let between = pick(random, &[" ", ", ", "\n    "]);
            let written = format!("tween x to 1 {}", settings.join(between));
            let passes = if repeats < 0 { f64::INFINITY } else { f64::from(repeats + 1) };
            assert_moves(random, &written, ("x", 0), 7.0 * length, |time| match time / length {
                done if done >= passes => f64::from(!yoyo),
                done if yoyo && done % 2.0 > 1.0 => 1.0 - done.fract(),
                done => done.fract(),
            });
        }
    });
}

#[test]
fn a_punch_turns_as_often_as_its_vibrato_says() {
    for_each_seed(|random, length| {
        let vibrato = random.u32(1..20);
        let written = format!("punch x strength 1 over {length} vibrato: {vibrato}");
        assert_moves(random, &written, ("x", 0), length, |time| {
            libm::pow(1.0 - time / length, 2.0) * libm::sin(PI * f64::from(vibrato) * time)
        });
    });
}

#[test]
fn units_and_percentages() {
    for_each_seed(|random, length| {
        let (percent, millis) = (random.u32(1..200), (length * 1000.0).round());
        let time = match random.u32(0..4) {
            0 => format!("{millis} ms"),
            1 => format!("{millis}millis"),
            2 => format!("{length} seconds"),
            _ => format!("{length}f"),
        };
        let written = format!("tween x to {percent}% over {time}");
        assert_moves(random, &written, ("x", 0), 2.0 * length, |time| {
            f64::from(percent) / 100.0 * (time / length).min(1.0)
        });
    });
}

#[test]
fn colours_in_bytes() {
    for_each_seed(|random, _| {
        let bytes = [random.u8(2..), random.u8(..), random.u8(..)];
        let ([r, g, b], part) = (bytes, random.usize(..3));
        let color = match random.u32(0..3) {
            0 => format!("rgb({r}, {g}, {b})"),
            1 => format!("rgba({r}, {g}, {b}, 0.5)"),
            _ => format!("0x{r:02x}{g:02x}{b:02x}"),
        };
        let written = format!("set color = {color}");
        assert_moves(random, &written, ("color", part), 1.0, |_| f64::from(bytes[part]) / 255.0);
    });
}

#[test]
fn long_turns() {
    for_each_seed(|random, length| {
        let (axis, mut degrees) = (random.usize(..3), [0.0; 3]);
        degrees[axis] = f64::from(random.i32(181..1000) * pick(random, &[-1, 1]));
        let [x, y, z] = degrees;
        let written =
            format!("prop r = euler(0, 0, 0); tween r by euler({x}, {y}, {z}) over {length}");
        assert_moves(random, &written, ("r", axis), length, |time| {
            libm::sin((degrees[axis] * time / length / 2.0).to_radians())
        });
    });
}

#[test]
fn entrances_loops_and_timelines() {
    for_each_seed(|random, length| {
        let (count, gap) = (random.u32(2..6), f64::from(random.u32(1..9)) / 10.0);
        let turn = f64::from(count - 1) * gap;
        let rise = |since: f64| (since / length).clamp(0.0, 1.0);
        let head = format!("actor d[{count}]; for a in d stagger {gap}");
        for (tween, property) in [("a.alpha from 0", "d.alpha"), ("x", "d.x")] {
            let written = format!("{head} {{ tween {tween} to 1 over {length} }}");
            assert_moves(random, &written, (property, 0), turn + length, |time| rise(time - turn));
        }
        let written =
            format!("anim a {{ tween alpha from 0 over {length} }}; loop 3 {{ toggle a }}");
        assert_moves(random, &written, ("alpha", 0), 4.0 * length, |time| {
            rise(time) - rise(time - length) + rise(time - 2.0 * length)
        });
    });
}

#[test]
fn marks_reach_the_imported_clip() {
    for name in ["Running", "running", "RUNNING", "Runing"] {
        let written =
            format!("import \"s.json\"; clip {name} {{ mark step at 0.1 }}; play Running");
        let script = compiler().compile("a.anim", &fixed(&written)).unwrap();
        let mut runtime = Runtime::new();
        let actor = runtime.add_actor();
        runtime.start(&script.main().unwrap(), actor).unwrap();
        runtime.tick(1.0).unwrap();
        let steps = runtime.drain_events().filter(|it| matches!(it.kind, EventKind::Emit { .. }));
        assert_eq!(steps.count(), 1, "{name}");
    }
}
