//! What a motion does with its property.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::facing::Facing;
use super::spring::Oscillator;
use super::stretch::Stretch;
use super::typing::Typing;
use super::way::Way;
use crate::program::CommandId;
use crate::random::Random;
use crate::time::Time;
use crate::value::{Kind, Raw, four, quat};
use crate::world::ids::TimelineId;
use crate::world::records::locals::Scope;

#[derive(Clone)]
pub(crate) enum Shape {
    Way(Way),
    Facing(Arc<Facing>),
    /// A text has no numbers, so `View::text` samples this.
    Typing(Arc<Typing>),
    Spring {
        from: Raw,
        velocity: Raw,
        to: Raw,
        oscillator: Oscillator,
        /// For a `follow`, its largest swing since it was last at rest.
        largest_swing: Option<f32>,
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
    pub fn line(from: Raw, to: Raw) -> Self {
        Self::Way(Way::Direct(Stretch::Line { from, to }))
    }

    /// Whether the tween's ease is in the way itself, so that only its `curve` is left to apply.
    pub fn eases_its_legs(&self) -> bool {
        match self {
            Self::Facing(facing) => matches!(facing.way, Way::Keys(_)),
            other => matches!(other, Self::Way(Way::Keys(_))),
        }
    }

    /// What `speed` is measured in: units, degrees for a quaternion, and clusters for a text.
    pub fn distance(&self) -> f64 {
        match self {
            Self::Way(way) => way.distance(),
            Self::Facing(facing) => facing.way.distance(),
            Self::Typing(typing) => typing.clusters_to_type() as f64,
            _ => 0.0,
        }
    }

    pub(super) fn sample(&self, kind: Kind, eased: f32, elapsed: Time) -> Raw {
        match *self {
            Self::Way(ref way) => way.sample(kind, eased),
            Self::Facing(ref facing) => facing.sample(eased),
            Self::Spring { to, .. } if eased == 1.0 => to,
            Self::Spring { from, .. } if eased == 0.0 => from,
            Self::Spring { from, velocity, to, oscillator, largest_swing: _ } => {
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
            Self::Typing(_) | Self::Timeline { .. } => [0.0; 4],
        }
    }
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
