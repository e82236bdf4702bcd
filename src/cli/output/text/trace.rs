//! What one row of the chart remembers of a run.

use std::rc::Rc;

use animscript::studio::text::{clipped, rounded};

use crate::cli::dots::{BITS, braille};
use crate::cli::terminal::padded;

const BLOCKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// How a number moved.
pub struct Curve {
    first: f32,
    last: f32,
    low: f32,
    high: f32,
    /// The lowest and highest value in each half of each column.
    columns: Vec<[Option<(f32, f32)>; 2]>,
}

impl Curve {
    pub fn new(first: f32, columns: usize) -> Self {
        Self { first, last: first, low: first, high: first, columns: vec![[None; 2]; columns] }
    }

    pub fn add(&mut self, half_column: usize, value: f32) {
        // Beginning at the value before keeps the line unbroken.
        let half = &mut self.columns[half_column / 2][half_column % 2];
        let (low, high) = half.unwrap_or((self.last, self.last));
        *half = Some((low.min(value), high.max(value)));
        (self.last, self.low, self.high) = (value, self.low.min(value), self.high.max(value));
    }

    pub fn moves(&self) -> bool {
        self.low < self.high
    }

    /// `height` lines, from the top down. One line is too low for dots, so it is drawn in blocks.
    pub fn draw(&self, height: usize) -> Vec<String> {
        if height == 1 {
            return vec![self.columns.iter().map(|halves| self.block(halves)).collect()];
        }
        let line = |row| self.columns.iter().map(|halves| self.dots(halves, row, height)).collect();
        (0..height).rev().map(line).collect()
    }

    fn block(&self, halves: &[Option<(f32, f32)>; 2]) -> char {
        let middle = halves[1].or(halves[0]).map(|(low, high)| low.midpoint(high));
        middle.map_or(' ', |value| BLOCKS[self.level(value, BLOCKS.len())])
    }

    fn dots(&self, halves: &[Option<(f32, f32)>; 2], row: usize, height: usize) -> char {
        let mut bits = 0;
        for (half, dots) in halves.iter().zip(BITS) {
            let Some((low, high)) = *half else { continue };
            let levels =
                self.level(low, height * dots.len())..=self.level(high, height * dots.len());
            let lit = (row * dots.len()..).zip(dots).filter(|(level, _)| levels.contains(level));
            bits += lit.map(|(_, bit)| bit).sum::<u32>();
        }
        braille(bits)
    }

    /// Which of `levels` equal steps, from the lowest value to the highest, is nearest.
    fn level(&self, value: f32, levels: usize) -> usize {
        let [value, low, high] = [value, self.low, self.high].map(f64::from);
        (((value - low) / (high - low) * (levels - 1) as f64).round() as usize).min(levels - 1)
    }

    /// One caption for each of the `height` lines.
    pub fn captions(&self, height: usize) -> Vec<String> {
        let [first, last, low, high] =
            [self.first, self.last, self.low, self.high].map(|n| rounded(n.into()));
        let ends = format!("{first} → {last}");
        let overshoots =
            self.low < self.first.min(self.last) || self.high > self.first.max(self.last);
        let mut captions = vec![String::new(); height];
        match &mut captions[..] {
            [top, second, .., bottom] => {
                [*top, *second, *bottom] = [format!("max {high}"), ends, format!("min {low}")]
            }
            [only, ..] if overshoots => *only = format!("{ends}, in {low}..{high}"),
            [only, ..] => *only = ends,
            [] => {}
        }
        captions
    }
}

/// Which clip, text or truth held when.
pub struct WordRow {
    /// The first word seen in each column. A long text is kept once for as long as it holds.
    columns: Vec<Option<Rc<str>>>,
    pub first: Rc<str>,
    pub last: Rc<str>,
    pub changes: bool,
}

impl WordRow {
    pub fn new(first: &str, columns: usize) -> Self {
        let first = Rc::<str>::from(first);
        Self { columns: vec![None; columns], last: first.clone(), first, changes: false }
    }

    pub fn add(&mut self, column: usize, word: &str) {
        if *self.last != *word {
            (self.last, self.changes) = (word.into(), true);
        }
        self.columns[column].get_or_insert_with(|| self.last.clone());
    }

    /// Each stretch as its word and a rule, as in `jump────    attack──`.
    pub fn draw(&self) -> String {
        let stretch = |columns: &[Option<Rc<str>>]| match &columns[0] {
            Some(word) => padded(&clipped(word, columns.len()), columns.len(), "─"),
            None => " ".repeat(columns.len()),
        };
        self.columns.chunk_by(PartialEq::eq).map(stretch).collect()
    }
}
