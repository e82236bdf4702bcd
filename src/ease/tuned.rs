//! The `Back` and `Elastic` eases with arguments.

use std::f64::consts::TAU;

use super::named::Ease;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::value::Value;

/// A `Back` ease with its overshoot, or an `Elastic` one with its amplitude and its period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuned {
    pub ease: Ease,
    pub arguments: [f32; 2],
}

impl Ease {
    pub fn takes_arguments(self) -> bool {
        self.is_back() || matches!(self, Self::ElasticIn | Self::ElasticOut | Self::ElasticInOut)
    }

    pub(super) fn is_back(self) -> bool {
        matches!(self, Self::BackIn | Self::BackOut | Self::BackInOut)
    }
}

impl Tuned {
    pub(super) fn new(ease: Ease, arguments: &[Value]) -> Fallible<Self> {
        let arguments = match (arguments, ease.is_back()) {
            ([overshoot], true) => [overshoot.number()?, 0.0],
            ([amplitude], false) => {
                [amplitude.number()?, if ease == Ease::ElasticInOut { 0.45 } else { 0.3 }]
            }
            ([amplitude, period], false) => [amplitude.number()?, period.number()?],
            (_, is_back) => {
                let wanted = if is_back { "an overshoot" } else { "an amplitude and a period" };
                let message = format!("`{}` takes {wanted}", ease.name());
                return Err(Problem::new(Code::Arguments, message));
            }
        };
        Ok(Self { ease, arguments: arguments.map(|number| number as f32) })
    }

    /// What keeps this from giving a finite value at every time.
    pub(super) fn fault(self) -> Option<&'static str> {
        let [amplitude, period] = self.arguments;
        match self.ease {
            ease if !ease.takes_arguments() => Some("this ease takes no arguments"),
            _ if !self.arguments.iter().all(|it| it.abs() <= 1e9) => Some("a number is too large"),
            ease if ease.is_back() => None,
            _ if amplitude < 1.0 => Some("the amplitude of an `Elastic` ease must be at least 1"),
            _ if period <= 0.0 => Some("the period of an `Elastic` ease must be above 0"),
            _ => None,
        }
    }

    pub(super) fn sample(self, t: f64) -> f64 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        match self.ease {
            Ease::BackIn | Ease::ElasticIn => self.ease_in(t),
            Ease::BackOut | Ease::ElasticOut => 1.0 - self.ease_in(1.0 - t),
            _ if t < 0.5 => self.ease_in(2.0 * t) / 2.0,
            _ => 1.0 - self.ease_in(2.0 - 2.0 * t) / 2.0,
        }
    }

    fn ease_in(self, t: f64) -> f64 {
        let [size, period] = self.arguments.map(f64::from);
        if self.ease.is_back() {
            // Penner's factor keeps the overshoot of each half at that of a whole.
            let overshoot = if self.ease == Ease::BackInOut { size * 1.525 } else { size };
            return t * t * ((overshoot + 1.0) * t - overshoot);
        }
        let left = 1.0 - t;
        -size * libm::exp2(-10.0 * left) * libm::sin(TAU * left / period - libm::asin(1.0 / size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_arguments_give_the_plain_ease() {
        for &ease in Ease::ALL.iter().filter(|ease| ease.takes_arguments()) {
            let size = if ease.is_back() { 1.70158 } else { 1.0 };
            let tuned = Tuned::new(ease, &[size.into()]).unwrap();
            for t in (0..=50).map(|step| step as f32 / 50.0) {
                let difference = tuned.sample(t.into()) - f64::from(ease.sample(t));
                assert!(difference.abs() < 1e-5, "{ease:?} at {t}");
            }
        }
    }
}
