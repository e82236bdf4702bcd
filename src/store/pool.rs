//! Records that keep their buffers while they are not in use.

use std::ops::{Index, IndexMut};

use super::arena::Id;
use super::growth::{Shrink, cut, is_sparse, make_room, take_free_end};

/// Unlike an arena, a pool keeps the records that are released, so a `Vec` inside one is allocated only once.
/// Whoever releases a record empties it.
pub(crate) struct Pool<T, Tag> {
    records: Vec<T>,
    free: Vec<Id<Tag>>,
}

impl<T: Default, Tag> Pool<T, Tag> {
    #[inline]
    pub fn acquire(&mut self) -> Id<Tag> {
        self.free.pop().unwrap_or_else(|| {
            make_room(&mut self.records, 1);
            self.records.push(T::default());
            Id::new(self.records.len() - 1)
        })
    }

    #[inline]
    pub fn release(&mut self, id: Id<Tag>) {
        self.free.push(id);
    }

    pub fn in_use(&self) -> usize {
        self.records.len() - self.free.len()
    }

    /// How many records there are, with those that are not in use.
    pub fn slots(&self) -> usize {
        self.records.len()
    }

    /// All the records, with the emptied ones that are not in use.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.records.iter()
    }
}

impl<T, Tag> Shrink for Pool<T, Tag> {
    fn shrink(&mut self) {
        let slots = self.records.len();
        if is_sparse(slots - self.free.len(), slots) {
            cut(&mut self.records, take_free_end(&mut self.free, slots, Id::index));
        }
    }
}

impl<T, Tag> Default for Pool<T, Tag> {
    fn default() -> Self {
        Self { records: Vec::new(), free: Vec::new() }
    }
}

impl<T: Clone, Tag> Clone for Pool<T, Tag> {
    fn clone(&self) -> Self {
        Self { records: self.records.clone(), free: self.free.clone() }
    }
}

impl<T, Tag> Index<Id<Tag>> for Pool<T, Tag> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<Tag>) -> &T {
        &self.records[id.index()]
    }
}

impl<T, Tag> IndexMut<Id<Tag>> for Pool<T, Tag> {
    #[inline]
    fn index_mut(&mut self, id: Id<Tag>) -> &mut T {
        &mut self.records[id.index()]
    }
}
