//! Round numbers for axes and grids.

use serde::Serialize;

use crate::studio::text::rounded;

#[derive(Serialize)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let decade = libm::pow(10.0, libm::log10(least).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|it| it * decade)
        .find(|&it| it >= least)
        .unwrap_or(decade * 10.0)
}

/// The multiples of `step` from `low` to `high`, and never more than a drawing has room for.
pub fn multiples(step: f64, [low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    const SLACK: f64 = 1e-6;
    let first = (low / step - SLACK).ceil();
    let values = (0..200).map(move |index| (first + f64::from(index)) * step);
    values.take_while(move |&value| value <= high + step * SLACK)
}

/// Round values in the range, with at most `gaps` gaps between them.
pub fn ticks([low, high]: [f64; 2], gaps: u32) -> Vec<Tick> {
    let tick = |value| Tick { value, label: rounded(value) };
    if high <= low {
        return vec![tick(low)];
    }
    multiples(round_step((high - low) / f64::from(gaps)), [low, high]).map(tick).collect()
}

/// A value with no more digits than tell values in this range apart.
pub fn rounded_within(value: f64, [low, high]: [f64; 2]) -> String {
    let step = libm::pow(10.0, libm::log10(high - low).floor() - 2.0).min(1.0);
    rounded(if low < high { (value / step).round() * step } else { value })
}

/// The lowest and the highest, if there are any.
pub fn range(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let ranges = values.into_iter().map(|value| [value, value]);
    ranges.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round_and_reach_both_ends() {
        let labels = |range| ticks(range, 4).into_iter().map(|it| it.label).collect::<Vec<_>>();
        assert_eq!(labels([0.0, 0.3]), ["0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels([-130.0, 220.0]), ["-100", "0", "100", "200"]);
        assert_eq!(labels([7.0, 7.0]), ["7"]);
    }
}
