//! A queue of timers: a wheel for the next three seconds, and a heap for the rest.
//!
//! Nothing is taken out when an owner is cancelled. Each timer is checked against its owner
//! when its turn comes, and the stale ones are swept out once they outnumber the live.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::timer::Timer;
use super::wheel::Wheel;
use crate::store::is_sparse;
use crate::time::Time;

/// A heap this small is as fast as the wheel, and far cheaper to make and to clone.
const HEAP_ONLY: usize = 32;
const NO_LOOK_AHEAD: usize = usize::MAX;

#[derive(Clone, Default)]
pub(crate) struct Timers {
    /// What was in the buckets of the wheel's last turn, in order.
    reached: Vec<Timer>,
    /// How many of those have been taken, and how far [`Self::look_ahead`] has come.
    taken: usize,
    looked_ahead: usize,
    heap: BinaryHeap<Reverse<Timer>>,
    wheel: Wheel,
    len: usize,
    /// The length at which stale timers are next swept out.
    drop_stale_at: usize,
}

impl Timers {
    #[inline(always)]
    pub fn push(&mut self, timer: Timer) {
        self.len += 1;
        if self.len <= HEAP_ONLY || !self.wheel.push(timer) {
            self.push_to_heap(timer.due, timer.order, timer.owner);
        }
    }

    /// The timer comes in parts, which can stay in registers.
    #[cold]
    fn push_to_heap(&mut self, due: Time, order: u64, owner: u32) {
        self.heap.push(Reverse(Timer { due, order, owner }));
    }

    /// When the first live timer is due, if that is no later than `limit`.
    #[inline]
    pub fn first_due(&mut self, limit: Time, is_live: impl Fn(&Timer) -> bool) -> Option<Time> {
        loop {
            if self.taken == self.reached.len() {
                self.turn(self.heap.peek().map_or(limit, |first| limit.min(first.0.due)));
            }
            let first = *self.peek().filter(|first| first.due <= limit)?;
            if is_live(&first) {
                return Some(first.due);
            }
            self.pop_due(first.due);
        }
    }

    #[inline]
    fn turn(&mut self, limit: Time) {
        self.reached.clear();
        self.wheel.turn(limit, &mut self.reached);
        self.taken = 0;
        self.looked_ahead = if is_scattered(&self.reached) { 0 } else { NO_LOOK_AHEAD };
    }

    /// Takes the first timer, live or not, if it is due. Call [`Self::first_due`] first.
    #[inline]
    pub fn pop_due(&mut self, now: Time) -> Option<Timer> {
        let first = *self.peek().filter(|first| first.due <= now)?;
        self.len -= 1;
        if self.reached.get(self.taken) != Some(&first) {
            return self.heap.pop().map(|top| top.0);
        }
        self.taken += 1;
        Some(first)
    }

    /// [`Self::pop_due`] until nothing more is due.
    #[inline]
    pub fn take_due(&mut self, now: Time, due: &mut Vec<Timer>) {
        if self.heap.peek().is_some_and(|first| first.0.due <= now) {
            return due.extend(std::iter::from_fn(|| self.pop_due(now)));
        }
        let left = &self.reached[self.taken..];
        let count = match left.last() {
            Some(last) if last.due <= now => left.len(),
            _ => left.iter().take_while(|timer| timer.due <= now).count(),
        };
        due.extend_from_slice(&left[..count]);
        (self.taken, self.len) = (self.taken + count, self.len - count);
    }

    #[inline]
    fn peek(&self) -> Option<&Timer> {
        match (self.reached.get(self.taken), self.heap.peek()) {
            (Some(near), Some(Reverse(far))) => Some(near.min(far)),
            (near, far) => near.or(far.map(|far| &far.0)),
        }
    }

    /// Each call gives the next of the timers that will soon be taken, and the one `lead` after it.
    #[inline(always)]
    pub fn look_ahead(&mut self, lead: usize) -> Option<[Option<&Timer>; 2]> {
        let (far, near) = (self.looked_ahead, self.looked_ahead.wrapping_sub(lead));
        if far >= self.reached.len() + lead {
            return None;
        }
        self.looked_ahead += 1;
        Some([self.reached.get(near), self.reached.get(far)])
    }

    /// How many calls of [`Self::look_ahead`] it takes to get past the timers that have been taken.
    #[inline]
    pub fn look_ahead_lag(&self, lead: usize) -> usize {
        (self.taken + lead).saturating_sub(self.looked_ahead)
    }

    /// Like [`Self::first_due`] without a limit, but slower, since it may change nothing.
    pub fn earliest(&self, is_live: impl Fn(&Timer) -> bool) -> Option<Time> {
        let live_due = |timer: &Timer| is_live(timer).then_some(timer.due);
        let near = self.reached[self.taken..]
            .iter()
            .find_map(live_due)
            .or_else(|| self.wheel.earliest(live_due));
        let far = self.heap.peek().and_then(|top| live_due(&top.0));
        let far = far.or_else(|| self.heap.iter().filter_map(|timer| live_due(&timer.0)).min());
        near.into_iter().chain(far).min()
    }

    /// Empties the queue, and keeps the memory that a small one needs.
    pub fn clear(&mut self) {
        self.heap.clear();
        *self = Self { heap: std::mem::take(&mut self.heap), ..Self::default() };
    }

    #[inline]
    pub fn has_many_stale(&self) -> bool {
        self.len > self.drop_stale_at + 4 * HEAP_ONLY
    }

    /// Drops the stale timers.
    pub fn drop_stale(&mut self, is_live: impl Fn(&Timer) -> bool) {
        self.heap.retain(|timer| is_live(&timer.0));
        let in_wheel = self.wheel.retain(is_live);
        self.len = self.heap.len() + self.reached.len() - self.taken + in_wheel;
        self.drop_stale_at = 2 * self.len;
    }

    /// Gives memory back, if it has far more than so many owners can need.
    pub fn shrink(&mut self, owners: usize, is_live: impl Fn(&Timer) -> bool) {
        if is_sparse(owners, self.heap.capacity()) || self.wheel.is_sparse(owners) {
            self.drop_stale(is_live);
            self.heap.shrink_to_fit();
            self.wheel.repack();
            self.reached.shrink_to_fit();
        }
    }
}

/// Whether these are many, and their owners' records far apart. The processor itself foresees
/// records that come one after the other.
fn is_scattered(timers: &[Timer]) -> bool {
    const SAMPLED: usize = 8;
    let is_jump = |pair: &&[Timer]| pair[0].owner.abs_diff(pair[1].owner) > 16;
    let middle = timers.get(timers.len() / 2..).and_then(|rest| rest.get(..=SAMPLED));
    middle.is_some_and(|middle| middle.windows(2).filter(is_jump).count() > SAMPLED / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::store::Id;
    use crate::world::records::clock::TimerOwner;

    #[test]
    fn live_timers_come_out_in_order_as_from_a_sorted_list() {
        let (mut timers, mut expected) = (Timers::default(), Vec::new());
        let (mut random, mut now) = (Random(7), Time::ZERO);
        let is_live = |timer: &Timer| !timer.order.is_multiple_of(3);
        for order in 0..20_000 {
            let reach = [1 << 10, 1 << 24, 1 << 31, 1 << 33][order as usize % 4];
            let due = now + Time((random.next_bits() % reach) as i64);
            timers.push(Timer::new(due, order, TimerOwner::Chain(Id::new(0))));
            expected.extend((order % 3 != 0).then_some((due, order)));
            if timers.has_many_stale() {
                timers.drop_stale(is_live);
            }
            if order % 50 != 0 {
                continue;
            }
            now = now + Time((random.next_bits() % (1 << (20 + order / 50 % 13))) as i64);
            expected.sort_unstable_by_key(|&timer| Reverse(timer));
            assert_eq!(timers.earliest(is_live), expected.last().map(|timer| timer.0));
            while let Some(due) = timers.first_due(now, is_live) {
                let timer = timers.pop_due(due).unwrap();
                assert_eq!(Some((timer.due, timer.order)), expected.pop());
            }
            assert!(expected.last().is_none_or(|timer| timer.0 > now));
        }
    }
}
