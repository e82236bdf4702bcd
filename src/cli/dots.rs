//! Line drawings in Braille characters, each of which is two dots wide and four high.

use animscript::studio::chart::scale::range;

/// The bits of a Braille character's dots: the left ones, then the right, from the bottom up.
pub const BITS: [[u32; 4]; 2] = [[0x40, 0x04, 0x02, 0x01], [0x80, 0x20, 0x10, 0x08]];

/// The character with these dots, or a space.
pub fn braille(bits: u32) -> char {
    char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ')
}

pub struct Dots {
    /// The bits of each character, by row from the top.
    rows: Vec<Vec<u32>>,
}

impl Dots {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { rows: vec![vec![0; columns]; rows] }
    }

    /// An ease from its values at even steps, and the values at the bottom and the top.
    pub fn of_ease(values: &[f64], columns: usize, rows: usize) -> (Self, [f64; 2]) {
        let [low, high] = range(values.iter().copied().chain([0.0, 1.0])).unwrap_or_default();
        let [right, bottom, last] =
            [columns * 2, rows * 4, values.len()].map(|count| count as f64 - 1.0);
        let point = |(step, value): (usize, &f64)| {
            [step as f64 / last * right, (high - value) / (high - low) * bottom]
        };
        let mut dots = Self::new(columns, rows);
        dots.line(&values.iter().enumerate().map(point).collect::<Vec<_>>());
        (dots, [low, high])
    }

    /// Joins the points, which count dots from the top left.
    pub fn line(&mut self, points: &[[f64; 2]]) {
        const MAX_STEPS: f64 = 4096.0;
        for &[[x, y], [to_x, to_y]] in points.array_windows() {
            let steps = (to_x - x).abs().max((to_y - y).abs()).ceil().clamp(1.0, MAX_STEPS);
            for step in 0..=steps as u32 {
                let share = f64::from(step) / steps;
                self.set(x + (to_x - x) * share, y + (to_y - y) * share);
            }
        }
    }

    fn set(&mut self, x: f64, y: f64) {
        let (column, row) = (x.round() as usize, y.round() as usize);
        let cell = self.rows.get_mut(row / 4).and_then(|cells| cells.get_mut(column / 2));
        if let Some(cell) = cell.filter(|_| x > -0.5 && y > -0.5) {
            *cell |= BITS[column % 2][3 - row % 4];
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|cells| cells.iter().copied().map(braille).collect())
    }
}
