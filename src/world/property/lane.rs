//! One lane: plain tweens that are alike, in columns that one loop can go through.

use super::PropertyId;
use crate::ease::Ease;
use crate::program::Repeat;
use crate::store::make_room;
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, four};
use crate::world::chain::ChainId;
use crate::world::motion::Timing;

/// The rows of a block: enough to hide the cost of a call, and few enough that the processor can
/// sample one block while the game's writes of the last are still under way.
pub(crate) const ROWS: usize = 64;

pub(crate) type Column<T> = [T; ROWS];

/// What all the rows of a lane have in common.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub kind: Kind,
    pub ease: Ease,
    pub repeat: Repeat,
    pub range: Range,
    /// The rows of other lanes are only ever read one by one.
    pub watched: bool,
}

/// How a lane keeps its times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Range {
    /// In 32 bits, which are the fastest to sample.
    Short,
    Long,
    /// Long, and it repeats a given number of times.
    Counted,
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block {
    /// The low [`LENGTH_BITS`] of the length of a pass, in flicks.
    pub lengths: Column<i32>,
    /// In a short lane, where the start is within a period. In the others, the rest of the length.
    pub extras: Column<i32>,
    /// Of the first component.
    pub ends: Ends,
    pub tags: Column<u32>,
}

impl Block {
    #[inline(always)]
    fn set(&mut self, at: usize, times: (i32, i32), ends: (f32, f32), tag: u32) {
        (self.lengths[at], self.extras[at]) = times;
        (self.ends.from[at], self.ends.to[at]) = ends;
        self.tags[at] = tag;
    }
}

pub(super) const LENGTH_BITS: u32 = 31;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Ends {
    pub from: Column<f32>,
    pub to: Column<f32>,
}

const NO_ENDS: Ends = Ends { from: [0.0; ROWS], to: [0.0; ROWS] };

/// What sampling a short lane can do without.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Owner {
    pub start: Time,
    pub property: PropertyId,
    pub chain: ChainId,
    pub channels: Channels,
}

pub(crate) struct Lane {
    pub(super) traits: Traits,
    /// The rows past the last owner's hold leftovers.
    pub(super) blocks: Vec<Block>,
    /// For each block, its components after the first.
    pub(super) wide: Vec<Ends>,
    pub(super) owners: Vec<Owner>,
    /// Of each whole tween, in flicks. Empty unless the lane is counted.
    pub(super) spans: Vec<f64>,
}

impl Lane {
    pub(super) fn new(traits: Traits) -> Self {
        Self { traits, blocks: Vec::new(), wide: Vec::new(), owners: Vec::new(), spans: Vec::new() }
    }

    /// Whether the game reads this lane when it asks for the changes of `kind`.
    #[inline]
    pub fn reports(&self, kind: Kind) -> bool {
        self.traits.watched && self.traits.kind == kind
    }

    #[inline]
    pub fn blocks_in_use(&self) -> usize {
        self.owners.len().div_ceil(ROWS)
    }

    /// The game's tags for the rows of a block that is in use.
    #[inline]
    pub fn tags(&self, block: usize) -> &[u32] {
        &self.blocks[block].tags[..(self.owners.len() - block * ROWS).min(ROWS)]
    }

    /// A block's components after the first.
    #[inline(always)]
    pub(super) fn wide_of(&self, block: usize) -> &[Ends] {
        let count = self.traits.kind.width() - 1;
        &self.wide[block * count..][..count]
    }

    /// Adds a row, and returns its number. `kind` is the lane's, for when the caller has it as a constant.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        kind: Kind,
        (owner, tag): (Owner, u32),
        times: (i32, i32),
        (from, to): (Raw, Raw),
    ) -> usize {
        let row = self.owners.len();
        if row == self.owners.capacity() || row / ROWS >= self.blocks.len() {
            self.grow();
        }
        self.owners.push(owner);
        self.blocks[row / ROWS].set(row % ROWS, times, (from[0], to[0]), tag);
        if kind != Kind::Number {
            self.set_wide(row, from, to);
        }
        row
    }

    #[cold]
    fn grow(&mut self) {
        make_room(&mut self.owners, 1);
        if self.owners.len() / ROWS >= self.blocks.len() {
            let count = self.blocks.len() + 1;
            if self.blocks.len() == self.blocks.capacity() {
                let more = count.div_ceil(32);
                self.blocks.reserve_exact(more);
                self.wide.reserve_exact(more * (self.traits.kind.width() - 1));
            }
            let (lengths, extras, tags) = ([0; ROWS], [0; ROWS], [0; ROWS]);
            self.blocks.push(Block { lengths, extras, ends: NO_ENDS, tags });
            self.wide.resize(count * (self.traits.kind.width() - 1), NO_ENDS);
        }
    }

    fn set_wide(&mut self, row: usize, from: Raw, to: Raw) {
        let count = self.traits.kind.width() - 1;
        for (component, ends) in (1..).zip(&mut self.wide[row / ROWS * count..][..count]) {
            (ends.from[row % ROWS], ends.to[row % ROWS]) = (from[component], to[component]);
        }
    }

    /// Moves the last row into the place of `row`, and returns the property whose row has moved, if
    /// any has. It leaves in `end` what the tween would have ended on.
    #[inline(always)]
    pub(super) fn remove(&mut self, row: usize, end: &mut Raw) -> Option<PropertyId> {
        let last = self.owners.len() - 1;
        let comes_back = self.traits.repeat == Repeat::PingPong;
        if self.traits.kind == Kind::Number {
            let ends = &self.blocks[row / ROWS].ends;
            *end = [(if comes_back { &ends.from } else { &ends.to })[row % ROWS], 0.0, 0.0, 0.0];
        } else {
            self.remove_wide(row, last, comes_back, end);
        }
        if self.traits.range == Range::Counted {
            self.spans.swap_remove(row);
        }
        let moved = self.owners[last].property;
        self.owners.swap_remove(row);
        let (block, at) = (&self.blocks[last / ROWS], last % ROWS);
        let (length, extra, tag) = (block.lengths[at], block.extras[at], block.tags[at]);
        let (from, to) = (block.ends.from[at], block.ends.to[at]);
        self.blocks[row / ROWS].set(row % ROWS, (length, extra), (from, to), tag);
        (row != last).then_some(moved)
    }

    #[inline(never)]
    fn remove_wide(&mut self, row: usize, last: usize, comes_back: bool, end: &mut Raw) {
        let ((from, to), (last_from, last_to)) = (self.ends(row), self.ends(last));
        self.set_wide(row, last_from, last_to);
        *end = if comes_back { from } else { to };
    }

    /// Where a row's tween goes from and to.
    pub(super) fn ends(&self, row: usize) -> (Raw, Raw) {
        let (first, wide) = (&self.blocks[row / ROWS].ends, self.wide_of(row / ROWS));
        let component = |i: usize| if i == 0 { Some(first) } else { wide.get(i - 1) };
        (
            four(|i| component(i).map_or(0.0, |ends| ends.from[row % ROWS])),
            four(|i| component(i).map_or(0.0, |ends| ends.to[row % ROWS])),
        )
    }

    #[inline]
    pub(super) fn timing(&self, row: usize) -> Timing {
        let Traits { repeat, range, .. } = self.traits;
        let (block, at) = (&self.blocks[row / ROWS], row % ROWS);
        let high = if range == Range::Short { 0 } else { i64::from(block.extras[at]) };
        let length = Time(high << LENGTH_BITS | i64::from(block.lengths[at]));
        let mut timing = Timing::once(self.owners[row].start, length);
        if repeat != Repeat::Once {
            timing.repeat = repeat;
            timing.count = (range == Range::Counted)
                .then(|| self.spans[row] as u64 / timing.period().0.unsigned_abs());
        }
        timing
    }
}

/// A snapshot has no use for the blocks that a busier moment has left behind.
impl Clone for Lane {
    fn clone(&self) -> Self {
        let used = self.blocks_in_use();
        Self {
            traits: self.traits,
            blocks: self.blocks[..used].to_vec(),
            wide: self.wide[..used * (self.traits.kind.width() - 1)].to_vec(),
            owners: self.owners.clone(),
            spans: self.spans.clone(),
        }
    }
}
