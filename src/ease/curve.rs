//! Curves that a script builds from numbers: `bezier`, `steps`, `keys` and eases with arguments.

use std::sync::Arc;

use super::bezier::Bezier;
use super::named::Ease;
use super::tuned::Tuned;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::time::Time;
use crate::value::{Value, widen};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Curve {
    Named(Ease),
    Tuned(Tuned),
    Bezier([f32; 4]),
    Steps(u32, Jump),
    /// At least one key, in order of time.
    Keys(Arc<[Keyframe]>),
}

/// At which ends a `steps` curve jumps, as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Start,
    End,
    Both,
    None,
}

impl Jump {
    /// How many jumps `count` steps make as they start, and how many in all.
    fn counts(self, count: u32) -> (i64, i64) {
        let count = i64::from(count);
        match self {
            Self::Start => (1, count),
            Self::End => (0, count),
            Self::Both => (1, count + 1),
            Self::None => (0, count - 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keyframe {
    pub time: f32,
    pub value: f32,
    /// The slopes coming in and going out. Without them the key is met in a straight line.
    pub slopes: Option<(f32, f32)>,
}

/// The functions that build a curve.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CurveKind {
    Bezier,
    Steps,
    Keys,
    Tuned(Ease),
}

impl CurveKind {
    pub const NAMES: [&str; 3] = ["bezier", "steps", "keys"];

    pub fn parse(name: &str) -> Option<Self> {
        match Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => Some([Self::Bezier, Self::Steps, Self::Keys][index]),
            None => Ease::parse(name).filter(|ease| ease.takes_arguments()).map(Self::Tuned),
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Bezier => "bezier(0.25, 0.1, 0.25, 1)",
            Self::Steps => "steps(4)",
            Self::Tuned(ease) if ease.is_back() => "BackOut(2.5)",
            Self::Tuned(_) => "ElasticOut(1.2, 0.4)",
            Self::Keys => "keys((0, 0), (0.7, 1.2), (1, 1))",
        }
    }

    pub fn build(self, arguments: &[Value]) -> Fallible<Curve> {
        let curve = match self {
            Self::Bezier => bezier(arguments),
            Self::Steps => steps(arguments),
            Self::Keys => keys(arguments),
            Self::Tuned(ease) => Tuned::new(ease, arguments).map(Curve::Tuned),
        };
        curve
            .and_then(Curve::checked)
            .map_err(|problem| problem.help(format!("for example: `{}`", self.example())))
    }
}

fn bezier(arguments: &[Value]) -> Fallible<Curve> {
    let [x1, y1, x2, y2] = arguments else {
        return Err(Problem::new(Code::Arguments, "`bezier` takes four numbers: x1, y1, x2, y2"));
    };
    let points = [x1.number()?, y1.number()?, x2.number()?, y2.number()?];
    Ok(Curve::Bezier(points.map(|number| number as f32)))
}

fn steps(arguments: &[Value]) -> Fallible<Curve> {
    let (count, jump) = match arguments {
        [count] => (count, "end"),
        [count, Value::Text(jump)] => (count, &**jump),
        _ => {
            let message = "`steps` takes a count and, if you like, a text that says where it jumps";
            return Err(Problem::new(Code::Arguments, message));
        }
    };
    let jump = match jump.to_ascii_lowercase().trim_start_matches("jump-") {
        "start" => Jump::Start,
        "end" => Jump::End,
        "both" => Jump::Both,
        "none" => Jump::None,
        _ => {
            return Err(Problem::new(
                Code::Arguments,
                format!("`steps` cannot jump at \"{jump}\""),
            )
            .help("write \"start\", \"end\", \"both\" or \"none\""));
        }
    };
    Ok(Curve::Steps(count.number()? as u32, jump))
}

fn keys(arguments: &[Value]) -> Fallible<Curve> {
    let key = |value: &Value| {
        let (time, value, slopes) = match *value {
            Value::Vec2([time, value]) => (time, value, None),
            Value::Vec4([time, value, slope_in, slope_out]) => {
                (time, value, Some((slope_in as f32, slope_out as f32)))
            }
            _ => return Err(value.mismatch("a key, `(t, v)` or `(t, v, in_slope, out_slope)`")),
        };
        Ok(Keyframe { time: time as f32, value: value as f32, slopes })
    };
    Ok(Curve::Keys(arguments.iter().map(key).collect::<Fallible<_>>()?))
}

impl Curve {
    /// The curve, if it gives a finite value at every time.
    pub fn checked(self) -> Fallible<Self> {
        let sane = |number: &f32| number.abs() <= 1e9;
        let sane_key = |key: &Keyframe| {
            let (slope_in, slope_out) = key.slopes.unwrap_or_default();
            [key.time, key.value, slope_in, slope_out].iter().all(sane)
        };
        let fault = match &self {
            Self::Bezier([x1, _, x2, _]) if ![x1, x2].iter().all(|x| (0.0..=1.0).contains(*x)) => {
                "x1 and x2 of `bezier` are times, and must be from 0 to 1"
            }
            Self::Bezier(points) if !points.iter().all(sane) => "a number of `bezier` is too large",
            Self::Tuned(tuned) if let Some(fault) = tuned.fault() => fault,
            Self::Steps(0, _) => "`steps` needs a count of at least 1",
            Self::Steps(1, Jump::None) => "`steps` with \"none\" needs a count of at least 2",
            Self::Keys(keys) if keys.is_empty() => "`keys` needs at least one key",
            Self::Keys(keys) if !keys.iter().all(sane_key) => "a number of `keys` is too large",
            Self::Keys(keys) if !keys.is_sorted_by(|a, b| a.time <= b.time) => {
                "the keys must be in order of time"
            }
            _ => return Ok(self),
        };
        Err(Problem::new(Code::OutOfRange, fault))
    }

    /// The memory that the curve takes besides its own size.
    pub fn bytes(&self) -> usize {
        if let Self::Keys(keys) = self { size_of_val(&**keys) } else { 0 }
    }

    /// What `steeper` makes of the curve.
    pub fn steeper(self) -> Self {
        match self {
            Self::Named(ease) => Self::Named(ease.steeper().unwrap_or(ease)),
            other => other,
        }
    }

    /// Fails if the curve goes backward, as far as its keys and some hundred samples show.
    pub fn require_rising(&self) -> Fallible {
        const SAMPLES: u16 = 256;
        // The polynomials of the named eases may dip by as much.
        const NOISE: f32 = 1e-6;
        let samples = (0..=SAMPLES).map(|at| self.sample(f32::from(at) / f32::from(SAMPLES)));
        let keys = if let Self::Keys(keys) = self { &keys[..] } else { &[] };
        let rises = |one: &f32, next: &f32| *one <= next + NOISE;
        if std::iter::once(0.0).chain(samples).chain([1.0]).is_sorted_by(rises)
            && keys.iter().map(|key| key.value).is_sorted_by(rises)
        {
            return Ok(());
        }
        Err(Problem::new(Code::OutOfRange, "a timeline cannot move by an ease that goes backward")
            .help("its events would fire again; put such an ease on the tweens inside"))
    }

    pub fn sample(&self, t: f32) -> f32 {
        match self {
            Self::Named(ease) => ease.sample(t),
            Self::Tuned(tuned) => tuned.sample(t),
            Self::Bezier(points) => Bezier::sample(*points, t),
            Self::Steps(count, jump) => sample_steps(*count, *jump, t.into()) as f32,
            Self::Keys(keys) => sample_keys(keys, t),
        }
    }

    /// How much of `whole` is done after `elapsed` of `length`. A curve that rests, rests exactly where
    /// it says: an `f32` of 0.7 would stay just short of what happens there.
    pub fn part_of(&self, whole: Time, elapsed: Time, length: Time) -> Time {
        let eased = || self.sample(elapsed.0 as f32 / length.0 as f32);
        match *self {
            Self::Steps(count, jump) => {
                let (at_start, jumps) = jump.counts(count);
                let made = Time(count.into()).scaled(elapsed, length) + Time(at_start);
                let left = (Time(jumps) - made).max(Time::ZERO);
                whole - whole.scaled(left, Time(jumps))
            }
            Self::Keys(_) => Time::nearest(whole.0 as f64 * widen(eased())),
            Self::Named(_) | Self::Tuned(_) | Self::Bezier(_) => {
                Time::nearest(whole.0 as f64 * f64::from(eased()))
            }
        }
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self::Named(Ease::Linear)
    }
}

/// How many of `count` equal steps are over at `t`.
pub(crate) fn steps_taken(count: f64, t: f64) -> f64 {
    // Progress is an f32: at the exact time of a step it can fall just short of it.
    libm::floor(t * count * (1.0 + 2.0 * f64::from(f32::EPSILON)))
}

fn sample_steps(count: u32, jump: Jump, t: f64) -> f64 {
    let (at_start, jumps) = jump.counts(count);
    ((steps_taken(count.into(), t) + at_start as f64) / jumps as f64).min(1.0)
}

fn sample_keys(keys: &[Keyframe], t: f32) -> f32 {
    let next = keys.partition_point(|key| key.time <= t);
    let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
    let width = to.time - from.time;
    if width <= 0.0 {
        return from.value;
    }
    let (s, rise) = ((t - from.time) / width, to.value - from.value);
    // Hermite's cubic, as the straight line plus what each slope adds to it.
    let leaving = from.slopes.map_or(0.0, |(_, slope)| slope * width - rise);
    let arriving = to.slopes.map_or(0.0, |(slope, _)| slope * width - rise);
    from.value + s * rise + s * (1.0 - s) * ((1.0 - s) * leaving - s * arriving)
}
