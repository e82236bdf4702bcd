//! The timers of the next three seconds, in buckets by when they are due.

use super::timer::Timer;
use crate::store::{is_sparse, make_room};
use crate::time::Time;

const BUCKETS: usize = 4096;
/// A bucket spans 2^19 flicks. That is under a millisecond, so it seldom needs sorting.
const BUCKET_BITS: u32 = 19;
/// A bucket is a ring of blocks, all full but the last. A list of single timers would miss the
/// cache at every link.
const PER_BLOCK: usize = 16;
/// How many buckets one turn may pass: a little over a frame. A timer that is set for a bucket
/// that has been passed takes a slower way.
const LONGEST_TURN: i64 = 32;

#[derive(Clone, Default)]
pub(super) struct Wheel {
    /// The wheel holds only the buckets after this one, for less than one round.
    cursor: i64,
    /// For each bucket, the place in `entries` after its last, or 0. Empty until a timer comes.
    ends: Vec<u32>,
    /// A bit for each bucket that has a timer.
    occupied: Vec<u64>,
    entries: Vec<Entry>,
    /// For each block, the next in its ring or among the spare ones.
    next: Vec<u32>,
    /// The first block that is not in use. The last leads to the end of `next`.
    spare: u32,
}

/// A timer without what its bucket says already.
#[derive(Clone, Copy, Default)]
struct Entry {
    order: u64,
    owner: u32,
    flicks_into_bucket: u32,
}

impl Entry {
    #[inline(always)]
    fn timer(self, bucket: i64) -> Timer {
        let due = Time((bucket << BUCKET_BITS) + i64::from(self.flicks_into_bucket));
        Timer { due, order: self.order, owner: self.owner }
    }
}

impl Wheel {
    /// Returns false if the timer is too near or too far.
    #[inline(always)]
    pub fn push(&mut self, Timer { due, order, owner }: Timer) -> bool {
        let bucket = due.0 >> BUCKET_BITS;
        if !(1..BUCKETS as i64).contains(&(bucket - self.cursor)) {
            return false;
        }
        let flicks_into_bucket = (due.0 - (bucket << BUCKET_BITS)) as u32;
        let entry = Entry { order, owner, flicks_into_bucket };
        match self.ends.get_mut(slot(bucket)) {
            Some(end) if !(*end as usize).is_multiple_of(PER_BLOCK) => {
                self.entries[*end as usize] = entry;
                *end += 1;
            }
            _ => self.push_to_new_block(slot(bucket), order, owner, flicks_into_bucket),
        }
        true
    }

    /// The entry comes in parts, which can stay in registers.
    #[cold]
    fn push_to_new_block(&mut self, slot: usize, order: u64, owner: u32, flicks_into_bucket: u32) {
        if self.spare as usize == self.next.len() {
            self.grow();
        }
        let block = self.spare;
        let first = match last_block(self.ends[slot]) {
            Some(last) => std::mem::replace(&mut self.next[last], block),
            None => block,
        };
        self.spare = std::mem::replace(&mut self.next[block as usize], first);
        self.entries[block as usize * PER_BLOCK] = Entry { order, owner, flicks_into_bucket };
        self.ends[slot] = block * PER_BLOCK as u32 + 1;
        self.occupied[slot / 64] |= 1 << (slot % 64);
    }

    #[cold]
    fn grow(&mut self) {
        if self.ends.is_empty() {
            (self.ends, self.occupied) = (vec![0; BUCKETS], vec![0; BUCKETS / 64]);
        }
        make_room(&mut self.entries, PER_BLOCK);
        self.entries.extend([Entry::default(); PER_BLOCK]);
        self.next.push(self.spare + 1);
    }

    /// Turns to the next bucket that has timers and on for a few more, but not past `limit`, and
    /// adds their timers to `reached` in order.
    #[inline]
    pub fn turn(&mut self, limit: Time, reached: &mut Vec<Timer>) {
        let mut last = limit.0 >> BUCKET_BITS;
        while let Some(bucket) = self.occupied_after(self.cursor, last) {
            (self.cursor, last) = (bucket, last.min(bucket + LONGEST_TURN));
            let before = reached.len();
            self.empty(bucket, reached);
            // Most buckets hold the timers of one instant, which this finds faster than sorting.
            if !reached[before..].is_sorted_by(|a, b| a.due == b.due && a.order <= b.order) {
                reached[before..].sort_unstable_by_key(|timer| (timer.due, timer.order));
            }
        }
        self.cursor = self.cursor.max(last);
    }

    fn empty(&mut self, bucket: i64, into: &mut Vec<Timer>) {
        self.blocks_of(bucket).for_each(|timers| into.extend(timers));
        if let Some(last) = last_block(self.detach(bucket)) {
            std::mem::swap(&mut self.spare, &mut self.next[last]);
        }
    }

    /// Leaves a bucket empty, and returns where the entries of its ring end.
    fn detach(&mut self, bucket: i64) -> u32 {
        let slot = slot(bucket);
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        std::mem::take(&mut self.ends[slot])
    }

    /// A bucket's timers block by block, in the order in which they came.
    #[inline]
    fn blocks_of(&self, bucket: i64) -> impl Iterator<Item = impl Iterator<Item = Timer>> {
        let end = self.ends[slot(bucket)];
        let (last, next) = (last_block(end), |block: usize| self.next[block] as usize);
        let goes_on = move |&block: &usize| (Some(block) != last).then(|| next(block));
        std::iter::successors(last.map(next), goes_on).map(move |block| {
            let end = if Some(block) == last { end as usize } else { (block + 1) * PER_BLOCK };
            self.entries[block * PER_BLOCK..end].iter().map(move |entry| entry.timer(bucket))
        })
    }

    /// The first bucket with a timer after `bucket`, up to `last`.
    fn occupied_after(&self, bucket: i64, last: i64) -> Option<i64> {
        let (mut bucket, last) = (bucket + 1, last.min(self.cursor + BUCKETS as i64 - 1));
        while bucket <= last {
            let slot = slot(bucket);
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

    /// The buckets that have a timer, in order.
    fn buckets(&self) -> impl Iterator<Item = i64> {
        let after = |bucket| self.occupied_after(bucket, i64::MAX);
        std::iter::successors(after(self.cursor), move |&bucket| after(bucket))
    }

    /// The least that `live_due` gives for the first bucket for which it gives anything.
    pub fn earliest(&self, live_due: impl Fn(&Timer) -> Option<Time>) -> Option<Time> {
        self.buckets().find_map(|bucket| {
            self.blocks_of(bucket).flatten().filter_map(|timer| live_due(&timer)).min()
        })
    }

    /// Keeps the live timers, and returns how many they are.
    pub fn retain(&mut self, is_live: impl Fn(&Timer) -> bool) -> usize {
        let (mut bucket, mut kept) = (self.cursor, 0);
        while let Some(found) = self.occupied_after(bucket, i64::MAX) {
            (bucket, kept) = (found, kept + self.retain_in(found, &is_live));
        }
        kept
    }

    /// Whether [`Self::repack`] is worth it, when at most so many timers are live.
    pub fn is_sparse(&self, timers: usize) -> bool {
        is_sparse(timers.saturating_mul(PER_BLOCK), self.entries.len())
    }

    /// Moves the timers into no more memory than they need.
    pub fn repack(&mut self) {
        let old = std::mem::replace(self, Self { cursor: self.cursor, ..Self::default() });
        for bucket in old.buckets() {
            old.blocks_of(bucket).flatten().for_each(|timer| _ = self.push(timer));
        }
    }

    /// Frees each block before it sets that one's live timers again, so it needs no more memory.
    fn retain_in(&mut self, bucket: i64, is_live: impl Fn(&Timer) -> bool) -> usize {
        let end = self.detach(bucket);
        let (last, mut kept) = (last_block(end), 0);
        let mut next = last.map(|last| self.next[last] as usize);
        while let Some(block) = next {
            next = (Some(block) != last).then(|| self.next[block] as usize);
            self.next[block] = std::mem::replace(&mut self.spare, block as u32);
            let entries = self.entries.as_chunks::<PER_BLOCK>().0[block];
            let len = next.map_or_else(|| end as usize - block * PER_BLOCK, |_| PER_BLOCK);
            for timer in entries[..len].iter().map(|entry| entry.timer(bucket)).filter(&is_live) {
                kept += usize::from(self.push(timer));
            }
        }
        kept
    }
}

#[inline(always)]
fn slot(bucket: i64) -> usize {
    bucket as usize % BUCKETS
}

fn last_block(end: u32) -> Option<usize> {
    Some(end.checked_sub(1)? as usize / PER_BLOCK)
}
