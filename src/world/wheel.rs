//! The timers of the next three seconds, in buckets by when they are due.

use std::cmp::Reverse;

use super::timer::Timer;
use crate::store::{Id, make_room};
use crate::time::Time;

const BUCKETS: usize = 4096;
/// A bucket spans 2^19 flicks. That is under a millisecond, so it seldom needs sorting.
const BUCKET_BITS: u32 = 19;
const PER_BLOCK: usize = 15;

#[derive(Clone, Default)]
pub(super) struct Wheel {
    /// It holds only the buckets after this one, for less than one turn.
    cursor: i64,
    /// The newest block of each bucket. Empty until the first timer comes.
    heads: Vec<Option<Id<Block>>>,
    /// A bit for each bucket that has a timer.
    occupied: Vec<u64>,
    blocks: Vec<Block>,
    /// The first block that is not in use.
    spare: Option<Id<Block>>,
}

/// Some of a bucket's timers. A list of single timers would miss the cache at every link.
#[derive(Clone, Copy, Default)]
struct Block {
    entries: [Entry; PER_BLOCK],
    len: u32,
    older: Option<Id<Block>>,
}

/// A timer without what its bucket says already.
#[derive(Clone, Copy, Default)]
struct Entry {
    order: u64,
    sleeper: u32,
    flicks_into_bucket: u32,
}

impl Wheel {
    /// Returns false if the timer is too near or too far.
    #[inline(always)]
    pub fn push(&mut self, Timer { due, order, sleeper }: Timer) -> bool {
        let bucket = due.0 >> BUCKET_BITS;
        if !(1..BUCKETS as i64).contains(&(bucket - self.cursor)) {
            return false;
        }
        let slot = bucket as usize % BUCKETS;
        let id = match self.heads.get(slot) {
            Some(&Some(id)) if (self.blocks[id.index()].len as usize) < PER_BLOCK => id,
            _ => self.add_block(slot),
        };
        let block = &mut self.blocks[id.index()];
        let flicks_into_bucket = (due.0 - (bucket << BUCKET_BITS)) as u32;
        block.entries[block.len as usize] = Entry { order, sleeper, flicks_into_bucket };
        block.len += 1;
        true
    }

    #[cold]
    fn add_block(&mut self, slot: usize) -> Id<Block> {
        if self.heads.is_empty() {
            (self.heads, self.occupied) = (vec![None; BUCKETS], vec![0; BUCKETS / 64]);
        }
        let id = self.spare.unwrap_or_else(|| {
            make_room(&mut self.blocks, 1);
            self.blocks.push(Block::default());
            Id::new(self.blocks.len() - 1)
        });
        let block = &mut self.blocks[id.index()];
        self.spare = std::mem::replace(&mut block.older, self.heads[slot].replace(id));
        block.len = 0;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        id
    }

    /// Turns to the next bucket that has timers, but not past `limit`, and moves them to
    /// `reached`, the latest first.
    #[inline]
    pub fn turn(&mut self, limit: Time, reached: &mut Vec<Timer>) {
        let last = limit.0 >> BUCKET_BITS;
        match self.occupied_after(self.cursor, last) {
            Some(bucket) => {
                self.cursor = bucket;
                self.empty(bucket, reached);
                reached.sort_unstable_by_key(|timer| Reverse((timer.due, timer.order)));
            }
            None => self.cursor = self.cursor.max(last),
        }
    }

    fn empty(&mut self, bucket: i64, into: &mut Vec<Timer>) {
        let slot = bucket as usize % BUCKETS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let mut next = self.heads[slot].take();
        while let Some(id) = next {
            let block = &mut self.blocks[id.index()];
            next = std::mem::replace(&mut block.older, self.spare.replace(id));
            into.extend(block.timers(bucket).rev());
        }
    }

    /// The first bucket with a timer after `bucket`, up to `last`.
    fn occupied_after(&self, bucket: i64, last: i64) -> Option<i64> {
        let (mut bucket, last) = (bucket + 1, last.min(self.cursor + BUCKETS as i64 - 1));
        while bucket <= last {
            let slot = bucket as usize % BUCKETS;
            match self.occupied.get(slot / 64)? >> (slot % 64) {
                0 => bucket += 64 - (slot % 64) as i64,
                bits => {
                    return Some(bucket + i64::from(bits.trailing_zeros()))
                        .filter(|&found| found <= last);
                }
            }
        }
        None
    }

    /// The least that `live_due` gives for the first bucket for which it gives anything.
    pub fn earliest(&self, live_due: impl Fn(&Timer) -> Option<Time>) -> Option<Time> {
        let block = |id: Option<Id<Block>>| id.map(|id| &self.blocks[id.index()]);
        let after = |bucket| self.occupied_after(bucket, i64::MAX);
        std::iter::successors(after(self.cursor), |&bucket| after(bucket)).find_map(|bucket| {
            let newest = block(self.heads[bucket as usize % BUCKETS]);
            let timers = std::iter::successors(newest, |newer| block(newer.older))
                .flat_map(|block| block.timers(bucket));
            timers.filter_map(|timer| live_due(&timer)).min()
        })
    }

    /// Keeps the live timers, and returns how many they are.
    pub fn retain(&mut self, is_live: impl Fn(&Timer) -> bool) -> usize {
        let (mut bucket, mut kept) = (self.cursor, 0);
        while let Some(found) = self.occupied_after(bucket, i64::MAX) {
            let slot = found as usize % BUCKETS;
            let (mut newer, mut next) = (None::<Id<Block>>, self.heads[slot]);
            while let Some(id) = next {
                let block = &mut self.blocks[id.index()];
                block.retain(found, &is_live);
                (kept, next) = (kept + block.len as usize, block.older);
                if block.len > 0 {
                    newer = Some(id);
                    continue;
                }
                block.older = self.spare.replace(id);
                *newer
                    .map_or(&mut self.heads[slot], |newer| &mut self.blocks[newer.index()].older) =
                    next;
            }
            self.occupied[slot / 64] &= !(u64::from(newer.is_none()) << (slot % 64));
            bucket = found;
        }
        kept
    }
}

impl Block {
    fn retain(&mut self, bucket: i64, is_live: impl Fn(&Timer) -> bool) {
        let all = *self;
        self.len = 0;
        for (entry, _) in
            all.entries.into_iter().zip(all.timers(bucket)).filter(|(_, timer)| is_live(timer))
        {
            self.entries[self.len as usize] = entry;
            self.len += 1;
        }
    }

    fn timers(&self, bucket: i64) -> impl DoubleEndedIterator<Item = Timer> {
        self.entries[..self.len as usize].iter().map(
            move |&Entry { order, sleeper, flicks_into_bucket }| Timer {
                due: Time((bucket << BUCKET_BITS) + i64::from(flicks_into_bucket)),
                order,
                sleeper,
            },
        )
    }
}
