//! The ways that a value can take.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::path::Path;
use super::spring::Oscillator;
use crate::program::CommandId;
use crate::random::Random;
use crate::time::Time;
use crate::value::color::{self, ColorSpace};
use crate::value::{Kind, Raw, four, quat, widen};
use crate::world::ids::TimelineId;
use crate::world::records::locals::Scope;

#[derive(Clone)]
pub(crate) enum Shape {
    Line {
        from: Raw,
        to: Raw,
    },
    /// An angle or a quaternion that goes by `turn` and arrives on `to`, which may be whole turns
    /// away from where that leads.
    Turn {
        from: Raw,
        turn: Raw,
        to: Raw,
    },
    /// `encoded` is the two ends in the space's own coordinates.
    Color {
        from: Raw,
        to: Raw,
        space: ColorSpace,
        encoded: [Raw; 2],
    },
    Path(Arc<Path>),
    Spring {
        from: Raw,
        velocity: Raw,
        to: Raw,
        oscillator: Oscillator,
    },
    Shake {
        size: Raw,
        rate: f32,
        noise: Random,
    },
    Punch {
        size: Raw,
        rate: f32,
    },
    /// These two read the world, so `View::sample` samples them.
    Formula(Formula),
    Timeline {
        timeline: TimelineId,
        history: u32,
    },
}

#[derive(Clone)]
pub(crate) struct Formula {
    /// The frame of locals in here is that of the formula's chain, which outlives the formula.
    pub scope: Scope,
    pub command: CommandId,
    /// Which of the tween's targets it is.
    pub target: u32,
    /// The property's value at the start.
    pub origin: Raw,
}

impl Shape {
    /// A mix of two colours. Unless it moves alpha too, it mixes them as if they were opaque.
    pub fn color(from: Raw, to: Raw, space: ColorSpace, with_alpha: bool) -> Self {
        let encode = |[r, g, b, a]: Raw| space.encode([r, g, b, if with_alpha { a } else { 1.0 }]);
        Self::Color { from, to, space, encoded: [encode(from), encode(to)] }
    }

    /// The length of the way, for `speed`: degrees for a quaternion, and sRGB units for a colour.
    pub fn distance(&self) -> f64 {
        let length = |vector: [f64; 4]| quat::dot(vector, vector).sqrt();
        match self {
            Self::Line { from, to } | Self::Color { from, to, .. } => {
                length(four(|i| widen(to[i]) - widen(from[i])))
            }
            Self::Turn { turn, .. } => length(turn.map(widen)),
            Self::Path(path) => path.length(),
            _ => 0.0,
        }
    }

    pub(super) fn sample(&self, kind: Kind, eased: f32, elapsed: Time) -> Raw {
        match *self {
            Self::Line { from, to } => four(|i| along(from[i], to[i], eased)),
            Self::Turn { to, .. } | Self::Color { to, .. } | Self::Spring { to, .. }
                if eased == 1.0 =>
            {
                to
            }
            Self::Color { from, .. } | Self::Spring { from, .. } if eased == 0.0 => from,
            Self::Turn { from, turn, .. } => offset_by(kind, from, four(|i| turn[i] * eased)),
            Self::Color { space, encoded: [from, to], .. } => color::mix(space, from, to, eased),
            Self::Path(ref path) => path.sample(eased),
            Self::Spring { from, velocity, to, oscillator } => {
                let (value, _) = oscillator.solve(from, velocity, to, elapsed);
                match kind {
                    Kind::Quat => quat::normalised(value).map_or(to, |unit| unit.map(|n| n as f32)),
                    _ => four(|i| value[i] as f32),
                }
            }
            Self::Shake { size, rate, noise } => {
                let cycles = elapsed.as_secs() * f64::from(rate);
                let noise =
                    |i| if size[i] == 0.0 { 0.0 } else { smooth_noise(noise, i as u64, cycles) };
                four(|i| size[i] * (1.0 - eased) * noise(i))
            }
            Self::Punch { size, rate } => {
                let swing = libm::sin(TAU * elapsed.as_secs() * f64::from(rate)) as f32;
                four(|i| size[i] * (1.0 - eased) * (1.0 - eased) * swing)
            }
            Self::Formula(Formula { origin, .. }) => origin,
            Self::Timeline { .. } => [0.0; 4],
        }
    }
}

/// A point on a line. It is exact at both ends, and the lanes use it too.
#[inline(always)]
pub(crate) fn along(from: f32, to: f32, eased: f32) -> f32 {
    if eased == 1.0 { to } else { from + (to - from) * eased }
}

/// A value with an offset on top: a turn in degrees for a quaternion, and otherwise a sum.
/// The result is finite, whatever an ease has overshot to.
#[inline]
pub(crate) fn offset_by(kind: Kind, value: Raw, offset: Raw) -> Raw {
    let moved = match kind {
        Kind::Quat if offset != [0.0; 4] => turned(value, offset),
        _ => four(|i| value[i] + offset[i]),
    };
    four(|i| if moved[i].is_nan() { 0.0 } else { moved[i].clamp(f32::MIN, f32::MAX) })
}

fn turned(rotation: Raw, [x, y, z, _]: Raw) -> Raw {
    let product = quat::multiply(
        four(|i| rotation[i].into()),
        quat::from_turn([x.into(), y.into(), z.into()]),
    );
    quat::normalised(product).map_or(rotation, |unit| four(|i| unit[i] as f32))
}

/// Noise within ±1 that starts at 0 and glides to a new random height once a cycle.
fn smooth_noise(noise: Random, component: u64, cycles: f64) -> f32 {
    let height = |knot: u64| match knot {
        0 => 0.0,
        _ => 2.0 * noise.skipped(knot.wrapping_mul(4).wrapping_add(component)).fraction() - 1.0,
    };
    let (knot, t) = (cycles as u64, cycles - cycles as u64 as f64);
    let (from, to) = (height(knot), height(knot.wrapping_add(1)));
    (from + (to - from) * t * t * (3.0 - 2.0 * t)) as f32
}
