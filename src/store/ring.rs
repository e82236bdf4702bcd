//! Ordered lists threaded through an arena's records, with removal in constant time.

use super::arena::{Arena, Id};

/// A record's place in its ring.
pub(crate) struct Neighbours<Tag> {
    previous: Id<Tag>,
    next: Id<Tag>,
}

impl<Tag> Neighbours<Tag> {
    /// The place of a record that is in no ring yet.
    pub fn alone(id: Id<Tag>) -> Self {
        Self { previous: id, next: id }
    }
}

/// A record that can be in one ring at a time.
pub(crate) trait Linked<Tag> {
    fn neighbours(&self) -> &Neighbours<Tag>;
    fn neighbours_mut(&mut self) -> &mut Neighbours<Tag>;
}

/// The head of a circular list. It is `Copy`, and changes return the new head, because it often
/// lives in the same arena as its members.
pub(crate) struct Ring<Tag>(Option<Id<Tag>>);

impl<Tag> Ring<Tag> {
    pub const EMPTY: Self = Self(None);

    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    pub fn first(self) -> Option<Id<Tag>> {
        self.0
    }

    pub fn last<T: Linked<Tag>>(self, arena: &Arena<T, Tag>) -> Option<Id<Tag>> {
        self.0.map(|first| arena[first].neighbours().previous)
    }

    /// The record must be [`Neighbours::alone`].
    #[must_use]
    #[inline(always)]
    pub fn push_back<T: Linked<Tag>>(self, arena: &mut Arena<T, Tag>, id: Id<Tag>) -> Self {
        let Some(next) = self.0 else { return Self(Some(id)) };
        let previous = std::mem::replace(&mut arena[next].neighbours_mut().previous, id);
        arena[previous].neighbours_mut().next = id;
        *arena[id].neighbours_mut() = Neighbours { previous, next };
        self
    }

    #[must_use]
    pub fn push_front<T: Linked<Tag>>(self, arena: &mut Arena<T, Tag>, id: Id<Tag>) -> Self {
        let _ = self.push_back(arena, id);
        Self(Some(id))
    }

    #[must_use]
    #[inline(always)]
    pub fn remove<T: Linked<Tag>>(self, arena: &mut Arena<T, Tag>, id: Id<Tag>) -> Self {
        self.close_gap(arena, id, *arena[id].neighbours())
    }

    /// [`Self::remove`] for a record that may have left the arena already.
    #[must_use]
    #[inline(always)]
    pub fn close_gap<T: Linked<Tag>>(
        self,
        arena: &mut Arena<T, Tag>,
        id: Id<Tag>,
        Neighbours { previous, next }: Neighbours<Tag>,
    ) -> Self {
        if next == id {
            return Self::EMPTY;
        }
        arena[previous].neighbours_mut().next = next;
        arena[next].neighbours_mut().previous = previous;
        if self.0 == Some(id) { Self(Some(next)) } else { self }
    }

    pub fn after<T: Linked<Tag>>(self, arena: &Arena<T, Tag>, id: Id<Tag>) -> Option<Id<Tag>> {
        Some(arena[id].neighbours().next).filter(|&next| Some(next) != self.0)
    }

    pub fn iter<T: Linked<Tag>>(self, arena: &Arena<T, Tag>) -> impl Iterator<Item = Id<Tag>> {
        std::iter::successors(self.0, move |&id| self.after(arena, id))
    }
}

impl<Tag> Default for Ring<Tag> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<Tag> Copy for Ring<Tag> {}
impl<Tag> Clone for Ring<Tag> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Tag> Copy for Neighbours<Tag> {}
impl<Tag> Clone for Neighbours<Tag> {
    fn clone(&self) -> Self {
        *self
    }
}
