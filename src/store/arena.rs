//! A generational arena.
//!
//! `slotmap` will not do, because saves must bring back the generations and the order of the free
//! list, and because links between records are worth keeping to four bytes.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use prefetch_index::prefetch_index;

use super::growth::{Shrink, cut, is_sparse, make_room, take_free_end};

/// A link to a record that is known to be alive.
///
/// The link needs no alignment, so an enum around one takes five bytes and not eight.
#[repr(Rust, packed)]
pub(crate) struct Id<Tag>(NonZeroU32, PhantomData<fn() -> Tag>);

/// A link to a record that may have gone.
pub(crate) struct Key<Tag> {
    id: Id<Tag>,
    generation: u32,
}

impl<Tag> Id<Tag> {
    /// A link to no record, for where an `Option` would take more room.
    pub const NONE: Self = Self(NonZeroU32::MAX, PhantomData);

    pub const fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<Tag> Key<Tag> {
    /// The link without its check. Use it only while the record is alive.
    pub fn id(self) -> Id<Tag> {
        self.id
    }

    /// Never 0, which leaves that free to mean "none" in other languages.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.id.0.get())
    }

    pub fn from_bits(bits: u64) -> Self {
        let slot = NonZeroU32::new(bits as u32).unwrap_or(NonZeroU32::MAX);
        Self { id: Id(slot, PhantomData), generation: (bits >> 32) as u32 }
    }
}

/// What `derive` would give, without its bounds on the tag.
macro_rules! plain_link {
    ($link:ident by $bits:ident) => {
        impl<Tag> Copy for $link<Tag> {}
        impl<Tag> Clone for $link<Tag> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<Tag> Eq for $link<Tag> {}
        impl<Tag> PartialEq for $link<Tag> {
            fn eq(&self, other: &Self) -> bool {
                self.$bits() == other.$bits()
            }
        }
        impl<Tag> Ord for $link<Tag> {
            fn cmp(&self, other: &Self) -> Ordering {
                self.$bits().cmp(&other.$bits())
            }
        }
        impl<Tag> PartialOrd for $link<Tag> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<Tag> Hash for $link<Tag> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.$bits().hash(state);
            }
        }
    };
}

plain_link!(Id by index);
plain_link!(Key by to_bits);

impl<Tag> fmt::Debug for Id<Tag> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.index())
    }
}

impl<Tag> fmt::Debug for Key<Tag> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}v{}", self.id, self.generation)
    }
}

/// Records of type `T`, reached by links that are tagged `Tag`.
pub(crate) struct Arena<T, Tag = T> {
    slots: Vec<Option<T>>,
    generations: Vec<u32>,
    free: Vec<Id<Tag>>,
    /// What a new slot starts with. No link to a slot that was given up has this one, or a later.
    pub first_generation: u32,
    /// Where [`Self::is_mostly_empty`] last found a record. This only spares work.
    last_found: usize,
}

impl<T, Tag> Arena<T, Tag> {
    #[inline(always)]
    pub fn insert(&mut self, value: T) -> Id<Tag> {
        self.insert_with(|_| value)
    }

    /// For a record that links to itself.
    #[inline(always)]
    pub fn insert_with(&mut self, value: impl FnOnce(Id<Tag>) -> T) -> Id<Tag> {
        let (key, slot) = self.vacancy();
        *slot = Some(value(key.id));
        key.id
    }

    /// A free slot, which must then be filled.
    #[inline(always)]
    pub fn vacancy(&mut self) -> (Key<Tag>, &mut Option<T>) {
        let id = self.free.pop().unwrap_or_else(|| self.grow());
        (self.key(id), &mut self.slots[id.index()])
    }

    #[cold]
    fn grow(&mut self) -> Id<Tag> {
        make_room(&mut self.slots, 1);
        make_room(&mut self.generations, 1);
        self.slots.push(None);
        self.generations.push(self.first_generation);
        Id::new(self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn remove(&mut self, id: Id<Tag>) -> T {
        let record = self.slots[id.index()].take().expect("an `Id` names a live record");
        let generation = &mut self.generations[id.index()];
        *generation = generation.wrapping_add(1);
        self.free.push(id);
        record
    }

    #[inline(always)]
    pub fn key(&self, id: Id<Tag>) -> Key<Tag> {
        Key { id, generation: self.generations[id.index()] }
    }

    #[inline(always)]
    pub fn get(&self, key: Key<Tag>) -> Option<&T> {
        self.at(key.id).filter(|_| self.generations[key.id.index()] == key.generation)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Key<Tag>) -> Option<&mut T> {
        let record = self.slots.get_mut(key.id.index())?.as_mut()?;
        (self.generations[key.id.index()] == key.generation).then_some(record)
    }

    /// The checked link as a plain one, if its record is still there.
    #[inline(always)]
    pub fn resolve(&self, key: Key<Tag>) -> Option<Id<Tag>> {
        self.get(key).map(|_| key.id)
    }

    /// Whether the link led to a record that has since been removed.
    pub fn once_held(&self, key: Key<Tag>) -> bool {
        let now = self.generations.get(key.id.index()).unwrap_or(&self.first_generation);
        key.id != Id::NONE && *now > key.generation
    }

    /// Whatever is in the slot now, of any generation.
    #[inline(always)]
    pub fn at(&self, id: Id<Tag>) -> Option<&T> {
        self.slots.get(id.index())?.as_ref()
    }

    #[inline(always)]
    pub fn at_mut(&mut self, id: Id<Tag>) -> Option<&mut T> {
        self.slots.get_mut(id.index())?.as_mut()
    }

    /// Has the processor fetch a record that will soon be needed, without waiting for it.
    #[inline(always)]
    pub fn prefetch(&self, id: Id<Tag>) {
        prefetch_index(&self.slots, id.index());
        if align_of::<Option<T>>() < size_of::<Option<T>>() {
            // A record may run over into the cache line in which the next one starts.
            prefetch_index(&self.slots, id.index() + 1);
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// How many slots there are, with the free ones.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<Tag>, &T)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((Id::new(index), slot.as_ref()?)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten()
    }

    pub fn ids(&self) -> Vec<Id<Tag>> {
        self.iter().map(|(id, _)| id).collect()
    }

    /// Whether [shrinking](Shrink) would give up half of the slots or more. Asking after each removal
    /// costs little.
    #[inline]
    pub fn is_mostly_empty(&mut self) -> bool {
        let (half, end) = (self.slots() / 2, self.slots());
        is_sparse(self.len(), end) && {
            let start = self.last_found.clamp(half, end);
            let found = (start..end).chain(half..start).find(|&at| self.slots[at].is_some());
            self.last_found = found.unwrap_or(0);
            found.is_none()
        }
    }

    /// Every slot's generation, and the free slots in the order in which they were freed.
    pub fn layout(&self) -> (&[u32], impl Iterator<Item = usize>) {
        (&self.generations, self.free.iter().map(|id| id.index()))
    }

    /// The reverse of [`Self::layout`], with `values` for the other slots in order.
    /// `None` if the three do not fit together.
    pub fn from_layout(generations: Vec<u32>, free: Vec<usize>, values: Vec<T>) -> Option<Self> {
        let mut taken = vec![true; generations.len()];
        for &index in &free {
            std::mem::take(taken.get_mut(index)?).then_some(())?;
        }
        (free.len() + values.len() == generations.len()).then_some(())?;
        let mut values = values.into_iter();
        let slots = taken.iter().map(|&taken| if taken { values.next() } else { None }).collect();
        let free = free.into_iter().map(Id::new).collect();
        Some(Self { slots, generations, free, ..Self::default() })
    }
}

/// This decides which links later records get.
impl<T, Tag> Shrink for Arena<T, Tag> {
    fn shrink(&mut self) {
        if is_sparse(self.len(), self.slots()) {
            let left = take_free_end(&mut self.free, self.slots.len(), Id::index);
            let given_up = self.generations[left..].iter().copied();
            self.first_generation = given_up.fold(self.first_generation, u32::max);
            cut(&mut self.slots, left);
            cut(&mut self.generations, left);
        }
    }
}

impl<T, Tag> Default for Arena<T, Tag> {
    fn default() -> Self {
        let (slots, generations, free) = Default::default();
        Self { slots, generations, free, first_generation: 0, last_found: 0 }
    }
}

impl<T: Clone, Tag> Clone for Arena<T, Tag> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            generations: self.generations.clone(),
            free: self.free.clone(),
            ..*self
        }
    }
}

impl<T, Tag> Index<Id<Tag>> for Arena<T, Tag> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<Tag>) -> &T {
        self.slots[id.index()].as_ref().expect("an `Id` names a live record")
    }
}

impl<T, Tag> IndexMut<Id<Tag>> for Arena<T, Tag> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<Tag>) -> &mut T {
        self.slots[id.index()].as_mut().expect("an `Id` names a live record")
    }
}
