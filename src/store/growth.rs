//! Growing large tables by a little at a time, and giving their memory back.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

/// Makes room for `more` items. A table with a row for each actor grows by a few per cent, since
/// doubling it could leave half of a game's memory for animation unused.
#[inline(always)]
pub(crate) fn make_room<T>(table: &mut Vec<T>, more: usize) {
    if table.capacity() - table.len() < more {
        grow(table, more);
    }
}

#[cold]
fn grow<T>(table: &mut Vec<T>, more: usize) {
    table.reserve_exact(table.len().min(64).max(table.len() / 32).max(more).max(4));
}

/// Whether a table is worth shrinking. A small one never is, so that it need not grow again.
#[inline]
pub(crate) fn is_sparse(in_use: usize, room: usize) -> bool {
    room >= 1024 && in_use <= room / 4
}

/// A collection that can give back the room that it no longer needs.
pub(crate) trait Shrink {
    /// Does nothing unless the collection [is sparse](is_sparse).
    fn shrink(&mut self);
}

macro_rules! shrink_by_capacity {
    ($([$($parameter:tt)*] $collection:ty;)*) => {$(
        impl<$($parameter)*> Shrink for $collection {
            fn shrink(&mut self) {
                if is_sparse(self.len(), self.capacity()) {
                    self.shrink_to_fit();
                }
            }
        }
    )*};
}

shrink_by_capacity! {
    [T] Vec<T>;
    [T: Eq + Hash, S: BuildHasher] HashSet<T, S>;
    [K: Eq + Hash, V, S: BuildHasher] HashMap<K, V, S>;
    [K, V, S] indexmap::IndexMap<K, V, S>;
}

/// Cuts a table that has a row for each slot of another down to that one's size.
pub(crate) fn cut<T>(table: &mut Vec<T>, rows: usize) {
    table.truncate(rows);
    table.shrink();
}

/// Takes the highest of the free slots off the end of a table of so many, and returns how many
/// slots are left. The others will be used lowest first, so that the end can empty.
pub(crate) fn take_free_end<T: Copy>(
    free: &mut Vec<T>,
    slots: usize,
    index: impl Fn(T) -> usize,
) -> usize {
    free.sort_unstable_by_key(|&slot| std::cmp::Reverse(index(slot)));
    let at_end =
        free.iter().zip((0..slots).rev()).take_while(|&(&it, end)| index(it) == end).count();
    free.drain(..at_end);
    free.shrink();
    slots - at_end
}
