//! The arcs of `around`.

use crate::value::{Raw, cosine, sine, widen};

/// An arc in the xy plane, from +x towards +y.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub from: Raw,
    pub center: [f32; 2],
    pub degrees: f32,
}

impl Circle {
    /// From the centre to the start.
    fn radius(&self) -> [f64; 2] {
        [0, 1].map(|axis| widen(self.from[axis]) - widen(self.center[axis]))
    }

    pub fn distance(&self) -> f64 {
        let [x, y] = self.radius();
        libm::hypot(x, y) * widen(self.degrees).abs().to_radians()
    }

    pub fn degrees_at(&self, share: f32) -> f64 {
        widen(self.degrees) * f64::from(share)
    }

    /// The direction of travel, which is zero if nothing moves.
    pub fn tangent(&self, share: f32) -> [f64; 4] {
        let [x, y] = self.radius_at(share).map(|part| part * f64::from(self.degrees));
        [-y, x, 0.0, 0.0]
    }

    pub fn sample(&self, share: f32) -> Raw {
        let radius = self.radius_at(share);
        let [x, y] = [0, 1].map(|axis| (widen(self.center[axis]) + radius[axis]) as f32);
        [x, y, self.from[2], self.from[3]]
    }

    fn radius_at(&self, share: f32) -> [f64; 2] {
        let ([x, y], degrees) = (self.radius(), self.degrees_at(share));
        let (sine, cosine) = (sine(degrees), cosine(degrees));
        [x * cosine - y * sine, x * sine + y * cosine]
    }
}
