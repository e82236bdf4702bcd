//! The direct ways from one value to another.

use crate::value::color::{self, ColorSpace};
use crate::value::{Kind, Raw, four, quat, widen};

#[derive(Clone, Copy)]
pub(crate) enum Stretch {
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
}

impl Stretch {
    /// A mix of two colours. Unless it moves alpha too, it mixes them as if they were opaque.
    pub fn color(from: Raw, to: Raw, space: ColorSpace, with_alpha: bool) -> Self {
        let encode = |[r, g, b, a]: Raw| space.encode([r, g, b, if with_alpha { a } else { 1.0 }]);
        Self::Color { from, to, space, encoded: [encode(from), encode(to)] }
    }

    /// From the start to the end: in degrees for a turn, and in sRGB units for a colour.
    pub fn vector(&self) -> [f64; 4] {
        match self {
            Self::Line { from, to } | Self::Color { from, to, .. } => {
                four(|i| widen(to[i]) - widen(from[i]))
            }
            Self::Turn { turn, .. } => turn.map(widen),
        }
    }

    pub fn distance(&self) -> f64 {
        quat::dot(self.vector(), self.vector()).sqrt()
    }

    #[inline]
    pub fn sample(&self, kind: Kind, eased: f32) -> Raw {
        match *self {
            Self::Line { from, to } => four(|i| along(from[i], to[i], eased)),
            Self::Turn { to, .. } | Self::Color { to, .. } if eased == 1.0 => to,
            Self::Color { from, .. } if eased == 0.0 => from,
            Self::Turn { from, turn, .. } => offset_by(kind, from, four(|i| turn[i] * eased)),
            Self::Color { space, encoded: [from, to], .. } => color::mix(space, from, to, eased),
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
