//! The time axis: columns of a round length.

use animscript::Time;
use animscript::studio::text::rounded;

use crate::cli::terminal::padded;

const MAX_COLUMNS: i64 = 52;
const SAMPLES_PER_COLUMN: i64 = 20;
/// A column's length in hundredths of a power of ten, and how many columns make a round time.
const STEPS: [(i64, usize); 9] = [
    (100, 10),
    (125, 8),
    (150, 10),
    (200, 10),
    (250, 8),
    (300, 10),
    (400, 10),
    (500, 10),
    (750, 8),
];

pub struct Axis {
    start: Time,
    stop: Time,
    /// In flicks.
    step: i64,
    columns_per_label: usize,
}

impl Axis {
    pub fn new(start: Time, stop: Time) -> Self {
        let shortest = Time::SECOND.flicks() / 100_000;
        let decades = std::iter::successors(Some(shortest), |unit| unit.checked_mul(10));
        let (step, columns_per_label) = decades
            .flat_map(|unit| {
                STEPS.map(|(hundredths, label)| (unit.saturating_mul(hundredths), label))
            })
            .find(|(step, _)| step.saturating_mul(MAX_COLUMNS) >= (stop - start).flicks())
            .unwrap_or((i64::MAX, 1));
        Self { start, stop, step, columns_per_label }
    }

    /// Whether the run took no time.
    pub fn is_empty(&self) -> bool {
        self.start == self.stop
    }

    pub fn columns(&self) -> usize {
        self.half_column_of(self.stop) / 2 + 1
    }

    /// A character is two dots wide. The stop belongs to the half that it ends.
    pub fn half_column_of(&self, time: Time) -> usize {
        let elapsed = (time - self.start).min(self.stop - self.start - Time::from_flicks(1));
        (elapsed.flicks().max(0) / (self.step / 2)) as usize
    }

    /// Half of them are round, as the turning points of scripts are. The others are uneven, so that
    /// a fast loop cannot seem to stand still.
    pub fn sample_times(&self) -> impl Iterator<Item = Time> {
        const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
        let gap = self.step / SAMPLES_PER_COLUMN;
        let time_of = move |index: i64| {
            let shift = if index % 2 == 0 { 0.0 } else { (index as f64 * GOLDEN_RATIO).fract() };
            self.start + Time::from_flicks(index * gap + (shift * gap as f64) as i64)
        };
        (0..).map(time_of).take_while(|&time| time < self.stop).chain([self.stop])
    }

    /// The line of ticks, and the line of their times.
    pub fn lines(&self) -> [String; 2] {
        let (mut ticks, mut labels) = (String::new(), String::new());
        for column in 0..self.columns() {
            let has_label = column % self.columns_per_label == 0;
            ticks.push(if has_label { '┬' } else { '─' });
            if has_label && (column == 0 || labels.len() < column) {
                let time = self.start + Time::from_flicks(column as i64 * self.step);
                labels = padded(&labels, column, " ") + rounded(time.as_secs()).as_str();
            }
        }
        [ticks, labels + " s"]
    }
}
