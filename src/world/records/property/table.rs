//! The lanes of one kind of property.
//!
//! A lane is a stack of blocks, all full but the last. The lanes take their blocks from one table
//! as they need them, so going through the table meets the game's objects about in the order in
//! which they began to move, and not once for each lane.

use super::block::{Block, Filled, LENGTH_BITS, Owner, ROWS, Range, Row, Traits};
use crate::program::Repeat;
use crate::store::{Id, Shrink, cut, is_sparse, make_room, take_free_end};
use crate::time::Time;
use crate::value::{Raw, four};
use crate::world::ids::{ChainId, PropertyId};
use crate::world::records::motion::Timing;

/// Rows are numbered through all the blocks.
#[derive(Clone, Default)]
pub(super) struct Table<const WIDTH: usize> {
    blocks: Vec<Block<WIDTH>>,
    /// For each block.
    labels: Vec<Label>,
    /// For each row.
    owners: Vec<Owner>,
    /// The length of each whole tween in flicks, for the rows up to the last counted one.
    spans: Vec<f64>,
    /// For each [`Traits::lane`], the row after its last, or 0.
    tops: Vec<u32>,
    spare_blocks: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Label {
    traits: Traits,
    lane: u32,
    /// The top of the lane before it had this block.
    below: u32,
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// Adds a tween, and returns its row.
    #[inline(always)]
    pub fn push(
        &mut self,
        traits: Traits,
        (property, chain, tag): (PropertyId, ChainId, u32),
        (timing, epoch): (Timing, Time),
        (from, to): (Raw, Raw),
    ) -> u32 {
        let row = match self.tops.get_mut(traits.lane()) {
            Some(top) if !(*top as usize).is_multiple_of(ROWS) => std::mem::replace(top, *top + 1),
            _ => self.add_block(traits),
        } as usize;
        self.owners[row] = Owner { start: timing.start, property, chain };
        let (length, extra) = (timing.length.0 as i32 & i32::MAX, extra(timing, traits, epoch));
        let (from, to) = (std::array::from_fn(|i| from[i]), std::array::from_fn(|i| to[i]));
        self.blocks[row / ROWS].set(row % ROWS, Row { length, extra, from, to, tag });
        if traits.range == Range::Counted {
            self.spans[row] = timing.span().0 as f64;
        }
        row as u32
    }

    /// Gives a lane another block, and returns its first row, which is then in use.
    #[cold]
    fn add_block(&mut self, traits: Traits) -> u32 {
        let lane = traits.lane();
        self.tops.resize(self.tops.len().max(lane + 1), 0);
        let label = Label { traits, lane: lane as u32, below: self.tops[lane] };
        let block = self.spare_blocks.pop().map_or_else(|| self.grow(label), |it| it as usize);
        self.labels[block] = label;
        if traits.range == Range::Counted && self.spans.len() < self.owners.len() {
            self.spans.resize(self.owners.len(), 0.0);
        }
        self.tops[lane] = (block * ROWS + 1) as u32;
        (block * ROWS) as u32
    }

    fn grow(&mut self, label: Label) -> usize {
        if self.blocks.len() == self.blocks.capacity() {
            self.blocks.reserve_exact(1 + self.blocks.len() / 32);
        }
        make_room(&mut self.owners, ROWS);
        self.blocks.push(Block::EMPTY);
        self.labels.push(label);
        self.owners
            .extend([Owner { start: Time::ZERO, property: Id::NONE, chain: Id::NONE }; ROWS]);
        self.spare_blocks.reserve(self.blocks.len());
        self.blocks.len() - 1
    }

    /// Moves the last row of its lane into the place of `row`, and returns whose that was. It
    /// leaves in `end` what the tween would have ended on.
    #[inline(always)]
    pub fn remove(&mut self, row: usize, end: &mut Raw) -> PropertyId {
        let Label { traits, lane, .. } = self.labels[row / ROWS];
        let top = &mut self.tops[lane as usize];
        *top -= 1;
        let last = *top as usize;
        if traits.range == Range::Counted {
            self.spans[row] = self.spans[last];
        }
        let (blocks, owners) = (&mut self.blocks[..], &mut self.owners[..]);
        let Block { from, to, .. } = &blocks[row / ROWS];
        let ends = if traits.repeat == Repeat::PingPong { from } else { to };
        end[..WIDTH].copy_from_slice(&ends[row % ROWS]);
        let moved = blocks[last / ROWS].get(last % ROWS);
        blocks[row / ROWS].set(row % ROWS, moved);
        owners[row] = owners[last];
        let moved = owners[row].property;
        if last.is_multiple_of(ROWS) {
            self.release_block(last / ROWS);
        }
        moved
    }

    #[cold]
    fn release_block(&mut self, block: usize) {
        let label = &mut self.labels[block];
        (self.tops[label.lane as usize], label.traits.watched) = (label.below, false);
        self.spare_blocks.push(block as u32);
    }

    #[inline]
    pub fn get(&self, row: usize) -> (Traits, Owner, Timing, [Raw; 2]) {
        let Row { from, to, .. } = self.blocks[row / ROWS].get(row % ROWS);
        let widened = |end: [f32; WIDTH]| four(|i| end.get(i).copied().unwrap_or(0.0));
        let traits = self.labels[row / ROWS].traits;
        (traits, self.owners[row], self.timing(row), [widened(from), widened(to)])
    }

    #[inline(always)]
    pub fn chain_of(&self, row: usize) -> ChainId {
        self.owners[row].chain
    }

    #[inline]
    fn timing(&self, row: usize) -> Timing {
        let Traits { repeat, range, .. } = self.labels[row / ROWS].traits;
        let Row { length, extra, .. } = self.blocks[row / ROWS].get(row % ROWS);
        let high = if range == Range::Short { 0 } else { i64::from(extra) };
        let length = Time(high << LENGTH_BITS | i64::from(length));
        let mut timing = Timing::once(self.owners[row].start, length);
        if repeat != Repeat::Once {
            timing.repeat = repeat;
            timing.count = (range == Range::Counted)
                .then(|| self.spans[row] as u64 / timing.period().0.unsigned_abs());
        }
        timing
    }

    /// The first watched block from `first` on, and its number.
    #[inline(always)]
    pub fn next_watched(&self, first: usize) -> Option<(usize, Filled<'_, WIDTH>)> {
        let index = match self.labels.get(first)?.traits.watched {
            true => first,
            false => first + count_unwatched(&self.labels[first..])?,
        };
        let (Label { traits, lane, .. }, start) = (self.labels[index], index * ROWS);
        let len = (self.tops[lane as usize] as usize - 1).wrapping_sub(start).min(ROWS - 1) + 1;
        let (owners, spans) = match traits.range {
            Range::Short => (&[][..], &[][..]),
            Range::Long => (&self.owners[start..], &[][..]),
            Range::Counted => (&self.owners[start..], &self.spans[start..]),
        };
        Some((index, Filled { block: &self.blocks[index], traits, len, owners, spans }))
    }

    /// Has the processor fetch a block, if there is one, while it works on the one before.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        self.blocks.get(index).into_iter().for_each(Block::prefetch);
    }

    /// Has the endless tweens count their time from a new epoch.
    pub fn rephase(&mut self, epoch: Time) {
        for lane in 0..self.tops.len() {
            let mut top = self.tops[lane] as usize;
            while let Some(row) = top.checked_sub(1) {
                let Label { traits, below, .. } = self.labels[row / ROWS];
                let timing = self.timing(row).rephased(epoch);
                self.owners[row].start = timing.start;
                self.blocks[row / ROWS].times.extras[row % ROWS] = extra(timing, traits, epoch);
                top = if row.is_multiple_of(ROWS) { below as usize } else { row };
            }
        }
    }

    pub fn blocks_in_use(&self) -> usize {
        self.blocks.len() - self.spare_blocks.len()
    }
}

impl<const WIDTH: usize> Shrink for Table<WIDTH> {
    fn shrink(&mut self) {
        if is_sparse(self.blocks_in_use() * ROWS, self.owners.len()) {
            let left = take_free_end(&mut self.spare_blocks, self.blocks.len(), |it| it as usize);
            self.blocks.truncate(left);
            self.blocks.shrink_to_fit();
            cut(&mut self.labels, left);
            cut(&mut self.owners, left * ROWS);
            cut(&mut self.spans, left * ROWS);
        }
    }
}

/// `None` if that is all of them.
#[inline(never)]
fn count_unwatched(labels: &[Label]) -> Option<usize> {
    labels.iter().position(|label| label.traits.watched)
}

/// A row's entry in a block's `extras`.
#[inline(always)]
fn extra(timing: Timing, traits: Traits, epoch: Time) -> i32 {
    (match (traits.range, traits.repeat) {
        (Range::Short, Repeat::Once) => timing.start.0,
        (Range::Short, _) => {
            let period = timing.period().0;
            ((timing.start - epoch).0 + period / 2).rem_euclid(period) - period / 2
        }
        _ => timing.length.0 >> LENGTH_BITS,
    }) as i32
}
