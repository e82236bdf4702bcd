//! The rows of one recipe, in batches of columns.

use prefetch_index::prefetch_index;

use super::recipe::{CurveStep, Recipe};
use super::row::{Original, Row};
use crate::store::Id;
use crate::time::{Rate, Time};
use crate::world::ids::{ClockId, MixId};
use crate::world::records::clock::{Clocks, Pace};
use crate::world::records::property::{Column, ROWS, prefetch_all};

/// All of its batches are full, but for the last that is in use.
pub(super) struct Group {
    pub recipe: Recipe,
    pub batches: Vec<Batch>,
    pub len: usize,
    /// Those of each row, one row after another. A row has the one that it is on in its batch too.
    pub segments: Vec<f32>,
}

/// A column for each field of a [`Row`], or for each of its numbers.
#[repr(C, align(64))]
pub(super) struct Batch {
    pub starts: Column<Time>,
    pub times: [Column<f64>; 3],
    pub tags: Column<u32>,
    pub curve: [Column<f32>; 4],
    pub segment: Column<u16>,
    pub range: [Column<f32>; 2],
    pub stored: [Column<f32>; 4],
    pub originals: Column<Original>,
    pub paces: Box<[Paces]>,
    pub shape: Box<[Column<f32>]>,
}

/// One of each row's own clocks.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Paces {
    pub bases: Column<Time>,
    pub anchors: Column<Time>,
    pub speeds: Column<Rate>,
    pub clocks: Column<ClockId>,
}

impl Paces {
    const EMPTY: Self = Self {
        bases: [Time::ZERO; ROWS],
        anchors: [Time::ZERO; ROWS],
        speeds: [Rate::STILL; ROWS],
        clocks: [Clocks::GAME; ROWS],
    };

    fn set(&mut self, at: usize, (clock, Pace { base, anchor, speed }): (ClockId, Pace)) {
        (self.clocks[at], self.bases[at]) = (clock, base);
        (self.anchors[at], self.speeds[at]) = (anchor, speed);
    }

    fn get(&self, at: usize) -> (ClockId, Pace) {
        let (base, anchor, speed) = (self.bases[at], self.anchors[at], self.speeds[at]);
        (self.clocks[at], Pace { base, anchor, speed })
    }
}

/// The rows of a batch that are in use.
pub(super) struct Rows<'a> {
    pub recipe: Recipe,
    pub batch: &'a mut Batch,
    pub len: usize,
    segments: &'a [f32],
}

impl Rows<'_> {
    /// Puts each of these rows on the segment that holds at its share, which is above 0 and below 1.
    pub fn enter_segments(&mut self, rows: u64, shares: &Column<f32>) {
        let Batch { segment, range, shape, curve, .. } = self.batch;
        let curve = if self.recipe.is_leg { &mut curve[..] } else { &mut [] };
        let count = self.recipe.segments;
        let size = range.len() + shape.len() + curve.len();
        let place =
            |row: usize, segment: u16| (row * usize::from(count) + usize::from(segment)) * size;
        // Most rows move to a neighbour. Those are seldom in the cache, so all are asked for first.
        for row in rows_in(rows) {
            segment[row] = match shares[row] < range[0][row] {
                true => segment[row].saturating_sub(1),
                false => (segment[row] + 1).min(count - 1),
            };
            for at in [0, size / 2, size - 1] {
                prefetch_index(self.segments, place(row, segment[row]) + at);
            }
        }
        for row in rows_in(rows) {
            let numbers = |segment: u16| &self.segments[place(row, segment)..][..size];
            while segment[row] > 0 && shares[row] < numbers(segment[row])[0] {
                segment[row] -= 1;
            }
            while segment[row] < count - 1 && shares[row] >= numbers(segment[row])[1] {
                segment[row] += 1;
            }
            let (ends, rest) = numbers(segment[row]).split_at(range.len());
            write(range, row, ends);
            write(shape, row, rest);
            write(curve, row, &rest[shape.len()..]);
        }
    }
}

impl Group {
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, batches: Vec::new(), len: 0, segments: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.segments.clear();
    }

    /// Returns the row's number.
    pub fn push(&mut self, row: &Row, segments: &[f32]) -> usize {
        if self.len == self.batches.len() * ROWS {
            // A batch is large, and most groups have one.
            if self.batches.len() == self.batches.capacity() {
                self.batches.reserve_exact(1 + self.batches.len() / 8);
            }
            self.batches.push(Batch::with_room_for(row));
        }
        self.batches[self.len / ROWS].set(self.len % ROWS, row);
        self.segments.extend_from_slice(segments);
        self.len += 1;
        self.len - 1
    }

    pub fn set(&mut self, number: usize, row: &Row, segments: &[f32]) {
        self.batches[number / ROWS].set(number % ROWS, row);
        self.segments[number * segments.len()..][..segments.len()].copy_from_slice(segments);
    }

    /// Moves the last row into the place of another, and returns its mix.
    pub fn swap_remove(&mut self, number: usize) -> MixId {
        let stride = self.segments.len() / self.len;
        self.len -= 1;
        self.segments.copy_within(self.len * stride.., number * stride);
        self.segments.truncate(self.len * stride);
        let last = self.batches[self.len / ROWS].get(self.len % ROWS, self.recipe);
        self.batches[number / ROWS].set(number % ROWS, &last);
        last.original.mix
    }

    /// Calls `visit` with each mix that is on a clock for which `is_meant` holds.
    pub fn for_each_on(&self, is_meant: impl Fn(ClockId) -> bool, mut visit: impl FnMut(MixId)) {
        for (batch, first) in self.batches.iter().zip((0..self.len).step_by(ROWS)) {
            for paces in &batch.paces {
                let rows = paces.clocks.iter().zip(&batch.originals).take(self.len - first);
                rows.filter(|&(&id, _)| is_meant(id)).for_each(|(_, original)| visit(original.mix));
            }
        }
    }

    /// `None` past the last one in use.
    pub fn rows(&mut self, batch: usize) -> Option<Rows<'_>> {
        let len = self.len.checked_sub(batch * ROWS).filter(|&left| left > 0)?.min(ROWS);
        self.batches.get(batch + 1).into_iter().for_each(|next| next.prefetch(self.recipe));
        let stride = self.segments.len() / self.len;
        let segments = &self.segments[batch * ROWS * stride..][..len * stride];
        Some(Rows { recipe: self.recipe, batch: &mut self.batches[batch], len, segments })
    }
}

impl Batch {
    fn with_room_for(row: &Row) -> Self {
        Self {
            starts: [Time::ZERO; ROWS],
            times: [[1.0; ROWS]; 3],
            tags: [0; ROWS],
            paces: vec![Paces::EMPTY; row.paces.len()].into(),
            curve: [[0.0; ROWS]; 4],
            segment: [0; ROWS],
            range: [[0.0; ROWS]; 2],
            stored: [[0.0; ROWS]; 4],
            originals: [Original { property: Id::NONE, mix: Id::NONE }; ROWS],
            shape: vec![[0.0; ROWS]; row.shape.len()].into(),
        }
    }

    /// Asks for the columns that are read most. Each is too short for the processor to foresee.
    #[inline(always)]
    fn prefetch(&self, recipe: Recipe) {
        if recipe.segments > 0 {
            prefetch_all(&self.segment);
            prefetch_all(self.range.as_flattened());
        }
        if recipe.is_leg || matches!(recipe.curve, CurveStep::Bezier | CurveStep::Tuned(_)) {
            prefetch_all(self.curve.as_flattened());
        }
        prefetch_all(&self.starts);
        prefetch_all(&self.times[0]);
        prefetch_all(&self.tags);
        prefetch_all(self.shape.as_flattened());
        for Paces { bases, anchors, speeds, clocks: _ } in &self.paces {
            prefetch_all(bases);
            prefetch_all(anchors);
            prefetch_all(speeds);
        }
    }

    fn set(&mut self, at: usize, row: &Row) {
        let Row {
            original,
            tag,
            paces,
            start,
            times,
            curve,
            segment,
            range,
            stored,
            shape,
            recipe: _,
        } = row;
        (self.originals[at], self.tags[at]) = (*original, *tag);
        (self.starts[at], self.segment[at]) = (*start, *segment);
        self.paces.iter_mut().zip(paces).for_each(|(columns, &pace)| columns.set(at, pace));
        write(&mut self.times, at, times);
        write(&mut self.curve, at, curve);
        write(&mut self.range, at, range);
        write(&mut self.stored, at, stored);
        write(&mut self.shape, at, shape);
    }

    fn get(&self, at: usize, recipe: Recipe) -> Row {
        Row {
            recipe,
            original: self.originals[at],
            tag: self.tags[at],
            paces: self.paces.iter().map(|columns| columns.get(at)).collect(),
            start: self.starts[at],
            times: numbers_at(&self.times, at),
            curve: numbers_at(&self.curve, at),
            segment: self.segment[at],
            range: numbers_at(&self.range, at),
            stored: numbers_at(&self.stored, at),
            shape: self.shape.iter().map(|column| column[at]).collect(),
        }
    }
}

#[inline]
fn write<T: Copy>(columns: &mut [Column<T>], row: usize, numbers: &[T]) {
    columns.iter_mut().zip(numbers).for_each(|(column, &number)| column[row] = number);
}

/// One row of several columns. Unlike `map`, it is always inlined.
#[inline(always)]
pub(super) fn numbers_at<T: Copy, const N: usize>(columns: &[Column<T>; N], row: usize) -> [T; N] {
    let mut numbers = [columns[0][row]; N];
    for index in 1..N {
        numbers[index] = columns[index][row];
    }
    numbers
}

/// The rows whose bits are set.
pub(super) fn rows_in(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(row)
    })
}
