//! Curves that turn the progress of a tween, from 0 to 1, into how far along its way it is.

mod bezier;
mod curve;
mod named;
mod tuned;

pub(crate) use bezier::Bezier;
pub(crate) use curve::{Curve, CurveKind, Jump, Keyframe, steps_taken};
pub(crate) use named::Ease;
pub(crate) use tuned::Tuned;

/// A tween's `ease`, and the `curve` that is applied to its result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Easing {
    pub ease: Curve,
    pub then: Option<Curve>,
}

impl Easing {
    pub fn sample(&self, progress: f32) -> f32 {
        let eased = self.ease.sample(progress);
        self.then.as_ref().map_or(eased, |curve| curve.sample(eased.clamp(0.0, 1.0)))
    }
}

impl From<Ease> for Easing {
    fn from(ease: Ease) -> Self {
        Self { ease: Curve::Named(ease), then: None }
    }
}
