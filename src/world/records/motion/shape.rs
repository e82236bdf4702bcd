//! What a motion does with its property.

use std::sync::Arc;

use super::facing::Facing;
use super::spring::Oscillator;
use super::stretch::Stretch;
use super::swing::{self, Swing};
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

    /// Whether it takes a `View` to sample it.
    #[inline]
    pub fn reads_world(&self) -> bool {
        matches!(self, Self::Formula(_) | Self::Timeline { .. })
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

    pub fn sample(&self, kind: Kind, eased: f32, elapsed: Time) -> Raw {
        let seconds = swing::seconds(elapsed.0 as f64);
        match *self {
            Self::Way(ref way) => way.sample(kind, eased),
            Self::Facing(ref facing) => facing.sample(eased),
            Self::Spring { to, .. } if eased == 1.0 => to,
            Self::Spring { from, .. } if eased == 0.0 => from,
            Self::Spring { from, velocity, to, oscillator, largest_swing: _ } => {
                let value = match Swing::of(oscillator, from, velocity, to) {
                    Some(Swing { creeps, rates, components }) => {
                        let weights = Swing::weights(creeps, rates, seconds as f32);
                        four(|i| Swing::value(components[i], weights, eased).into())
                    }
                    None => oscillator.solve(from, velocity, to, elapsed).0,
                };
                match kind {
                    Kind::Quat => quat::normalised(value).map_or(to, |unit| unit.map(|n| n as f32)),
                    _ => four(|i| value[i] as f32),
                }
            }
            Self::Shake { size, rate, noise } => {
                let shaken = |i| swing::shaken(size[i], noise, i, seconds * f64::from(rate), eased);
                four(|i| if size[i] == 0.0 { 0.0 } else { shaken(i) })
            }
            Self::Punch { size, rate } => {
                let swing = swing::punched(seconds * f64::from(rate), eased);
                four(|i| size[i] * swing)
            }
            Self::Formula(Formula { origin, .. }) => origin,
            Self::Typing(_) | Self::Timeline { .. } => [0.0; 4],
        }
    }
}
