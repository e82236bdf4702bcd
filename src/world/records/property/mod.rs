//! The values of all properties, and the motions that are on them.
//!
//! A property with one plain tween keeps it in the lanes. Any other set of motions is a mix. Which
//! of the two holds a motion never shows in its values.

mod block;
mod kernel;
mod lanes;
mod stored;
mod table;

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use block::{Column, ROWS, prefetch_all};
pub(crate) use kernel::{LONGEST_SPAN, Samples, from_nearest, since};
pub(crate) use lanes::LaneTween;
pub(crate) use stored::Stored;

use lanes::Lanes;
use stored::{LaneRow, Mover};

use super::motion::Motion;
use crate::handle::Actor;
use crate::store::{Arena, Id, Pool, Shrink, cut, is_sparse, make_room};
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, Value};
use crate::world::ids::{ChainId, MixId, PropertyId, tag};

type Motions = SmallVec<[Motion; 1]>;

#[derive(Clone, Default)]
pub(crate) struct Properties {
    pub stored: Arena<Stored, tag::Property>,
    /// For each slot of `stored`, the actor that has the property.
    pub owners: Vec<Id<Actor>>,
    pub lanes: Lanes,
    pub mixes: Pool<Motions, tag::Mix>,
    /// For each mix that is in use and watched, its property and that one's kind.
    pub watched_mixes: Vec<Option<(PropertyId, Kind)>>,
    /// The mixes that are watched or were, and have changed since the batches last copied them.
    pub edited_mixes: Vec<MixId>,
    /// For each mix, whether it is among those.
    pub is_edited: Vec<bool>,
    pub texts: FxHashMap<PropertyId, Arc<str>>,
    /// For each kind, the watched properties that were written since the game last asked.
    pub changes: [Vec<PropertyId>; Kind::COUNT],
}

impl Properties {
    #[inline]
    pub fn add(&mut self, owner: Id<Actor>, kind: Kind, value: Raw) -> PropertyId {
        let id = self.stored.insert(Stored::new(kind, value));
        if id.index() == self.owners.len() {
            make_room(&mut self.owners, 1);
            self.owners.push(owner);
        }
        self.owners[id.index()] = owner;
        id
    }

    /// Removes a property with its motions, whose chains are not told.
    #[inline]
    pub fn remove(&mut self, id: PropertyId) {
        if !self.stored[id].is_still() {
            self.edit(id, |_, motions| motions.clear());
        }
        if self.stored[id].kind == Kind::Text {
            self.texts.remove(&id);
        }
        let stored = self.stored.remove(id);
        self.prune_changes(stored.kind);
    }

    /// Keeps a list of changes that the game never reads from growing with removed properties.
    #[inline]
    fn prune_changes(&mut self, kind: Kind) {
        let changes = &mut self.changes[kind as usize];
        if changes.len() > 2 * self.stored.len() + 64 {
            changes.sort_unstable();
            changes.dedup();
            changes.retain(|&id| self.stored.at(id).is_some_and(|stored| stored.listed));
        }
    }

    /// Gives another kind to a property that has never been written.
    pub fn retype(&mut self, id: PropertyId, kind: Kind, value: Raw) {
        let stored = &mut self.stored[id];
        (stored.kind, stored.value, stored.listed) = (kind, value, false);
        self.note_change(id);
    }

    #[inline]
    pub fn fix_kind(&mut self, id: PropertyId) {
        self.stored[id].typed = true;
    }

    #[inline]
    pub fn watch(&mut self, id: PropertyId, tag: Option<u32>) {
        let watch =
            |stored: &mut Stored| (stored.watched, stored.tag) = (tag.is_some(), tag.unwrap_or(0));
        match self.stored[id].mover {
            Mover::None => watch(&mut self.stored[id]),
            _ => self.edit(id, |stored, _| watch(stored)),
        }
        self.note_change(id);
    }

    /// Writes channels that have no owner.
    #[inline]
    pub fn store(&mut self, id: PropertyId, channels: Channels, value: Raw) {
        let write = |stored: &mut Stored| {
            (stored.value, stored.written) = (channels.select(value, stored.value), true);
        };
        match self.stored[id].mover {
            // A lane and a batch have their own copy of the channels that a motion leaves alone.
            Mover::Lane(_) | Mover::Mix(_) => self.edit(id, |stored, _| write(stored)),
            Mover::None | Mover::Resting(_) => write(&mut self.stored[id]),
        }
        self.note_change(id);
    }

    /// Completes a write if `value` is a text.
    #[inline]
    pub fn store_text(&mut self, id: PropertyId, value: &Value) {
        if let Value::Text(text) = value {
            self.texts.insert(id, text.clone());
        }
    }

    pub fn text(&self, id: PropertyId) -> Option<&Arc<str>> {
        self.texts.get(&id)
    }

    /// The property's tween, if that is in the lanes.
    #[inline]
    pub fn lane_tween(&self, id: PropertyId) -> Option<LaneTween> {
        match self.stored[id] {
            Stored { mover: Mover::Lane(lane_row), kind, .. } => {
                Some(self.lanes.get(kind, lane_row))
            }
            _ => None,
        }
    }

    /// Whose tween the property has in the lanes, if it is still there and has one.
    #[inline(always)]
    pub fn chain_in_lane(&self, id: PropertyId) -> Option<ChainId> {
        let &Stored { mover: Mover::Lane(lane_row), kind, .. } = self.stored.at(id)? else {
            return None;
        };
        Some(self.lanes.chain_of(kind, lane_row))
    }

    /// The property's motions, unless it has its only one in the lanes.
    #[inline]
    pub fn mix(&self, id: PropertyId) -> &[Motion] {
        match self.stored[id].mover {
            Mover::Mix(mix) | Mover::Resting(mix) => &self.mixes[mix],
            _ => &[],
        }
    }

    /// A copy of the property's motions, wherever they are.
    pub fn motions(&self, id: PropertyId) -> Motions {
        self.mix(id).iter().cloned().chain(self.lane_tween(id).map(Motion::from)).collect()
    }

    /// Puts a tween into the lanes, if the property is still and they can hold it. The caller
    /// sets a timer that takes it out at its end.
    #[inline(always)]
    pub fn start_in_lane(&mut self, id: PropertyId, tween: LaneTween) -> bool {
        let can_start = self.stored[id].is_still() && tween.fits();
        if can_start {
            self.enter_lane(id, tween);
        }
        can_start
    }

    /// [`Self::start_in_lane`] for when that is known to be possible.
    #[inline(always)]
    pub fn enter_lane(&mut self, id: PropertyId, tween: LaneTween) {
        LaneEntry { id, stored: &mut self.stored[id], lanes: &mut self.lanes, tween }.commit();
    }

    /// The first half of [`Self::start_in_lane`], for a short tween that is made from the number
    /// that the property is.
    #[inline(always)]
    pub fn enter_as_number(
        &mut self,
        id: PropertyId,
        tween: impl FnOnce(f32) -> LaneTween,
    ) -> Option<LaneEntry<'_>> {
        let stored = &mut self.stored[id];
        let tween = tween(stored.value[0]);
        (stored.kind == Kind::Number && stored.is_still() && tween.is_short() && tween.fits())
            .then_some(LaneEntry { id, stored, lanes: &mut self.lanes, tween })
    }

    /// Puts a tween in the place of the one that the property has in the lanes, which leaves `value`.
    #[inline]
    pub fn replace_in_lane(&mut self, id: PropertyId, value: Raw, tween: LaneTween) -> bool {
        tween.fits() && self.leave_lane(id, Some(value)) && self.start_in_lane(id, tween)
    }

    #[inline]
    pub fn add_motion(&mut self, id: PropertyId, motion: Motion) {
        let stored = &mut self.stored[id];
        stored.written = true;
        match LaneTween::of(&motion, stored.kind).filter(|it| stored.is_still() && it.fits()) {
            Some(tween) => stored.mover = Mover::Lane(self.lanes.insert(id, stored, tween, false)),
            None => self.edit(id, |_, motions| motions.push(motion)),
        }
    }

    /// Takes a property's tween out of the lanes, if it is there, and leaves `value` behind or else
    /// the tween's end.
    #[inline(always)]
    pub fn leave_lane(&mut self, id: PropertyId, value: Option<Raw>) -> bool {
        let Some(stored) = self.stored.at_mut(id) else { return false };
        let Mover::Lane(lane_row) = stored.mover else { return false };
        let moved = self.lanes.remove(stored.kind, lane_row, &mut stored.value);
        stored.mover = Mover::None;
        if let Some(value) = value {
            stored.value = value;
        }
        stored.list_in(&mut self.changes, id);
        self.note_moved_row(moved, lane_row);
        true
    }

    /// Tells a property that its tween has moved into a row that was left, unless it has left it.
    #[inline(always)]
    fn note_moved_row(&mut self, moved: PropertyId, left: LaneRow) {
        if let Mover::Lane(lane_row) = &mut self.stored[moved].mover {
            lane_row.row = left.row;
        }
    }

    /// Changes a property and its motions, and then finds those the right home.
    pub fn edit<R>(
        &mut self,
        id: PropertyId,
        change: impl FnOnce(&mut Stored, &mut Motions) -> R,
    ) -> R {
        let mix = self.open_mix(id);
        let result = change(&mut self.stored[id], &mut self.mixes[mix]);
        let was_watched = self.watched_mixes[mix.index()].is_some();
        self.close_mix(id, mix);
        if was_watched || self.watched_mixes[mix.index()].is_some() {
            self.note_edit(mix);
        }
        result
    }

    pub fn note_edit(&mut self, mix: MixId) {
        if !std::mem::replace(&mut self.is_edited[mix.index()], true) {
            self.edited_mixes.push(mix);
        }
    }

    #[inline]
    pub fn pop_edited_mix(&mut self) -> Option<MixId> {
        self.edited_mixes.pop().inspect(|mix| self.is_edited[mix.index()] = false)
    }

    fn open_mix(&mut self, id: PropertyId) -> MixId {
        let Stored { mover, kind, .. } = self.stored[id];
        if let Mover::Mix(mix) | Mover::Resting(mix) = mover {
            self.stored[id].mover = Mover::Mix(mix);
            return mix;
        }
        let mix = self.mixes.acquire();
        if mix.index() == self.watched_mixes.len() {
            self.watched_mixes.push(None);
            self.is_edited.push(false);
            self.edited_mixes.reserve(self.is_edited.len() - self.edited_mixes.len());
        }
        if let Mover::Lane(lane_row) = mover {
            self.mixes[mix].push(self.lanes.get(kind, lane_row).into());
            let moved = self.lanes.remove(kind, lane_row, &mut Raw::default());
            self.note_moved_row(moved, lane_row);
        }
        self.stored[id].mover = Mover::Mix(mix);
        mix
    }

    fn close_mix(&mut self, id: PropertyId, mix: MixId) {
        self.note_change(id);
        let (stored, record) = (&mut self.stored[id], &mut self.mixes[mix]);
        self.watched_mixes[mix.index()] = stored.watched.then_some((id, stored.kind));
        stored.mover = match &record[..] {
            [] => Mover::None,
            all if all.iter().all(Motion::is_at_rest) => {
                (stored.mover, self.watched_mixes[mix.index()]) = (Mover::Resting(mix), None);
                return;
            }
            [only] => match LaneTween::of(only, stored.kind).filter(LaneTween::fits) {
                Some(tween) => Mover::Lane(self.lanes.insert(id, stored, tween, false)),
                None => return,
            },
            _ => return,
        };
        record.clear();
        self.watched_mixes[mix.index()] = None;
        self.mixes.release(mix);
    }

    #[inline(always)]
    fn note_change(&mut self, id: PropertyId) {
        self.stored[id].list_in(&mut self.changes, id);
    }

    /// For batches that have been cleared.
    pub fn note_all_edited(&mut self) {
        for index in (0..self.watched_mixes.len()).rev() {
            if self.watched_mixes[index].is_some() {
                self.note_edit(Id::new(index));
            }
        }
    }

    /// Has every watched property reported again, since time has jumped.
    pub fn note_all_changed(&mut self) {
        for index in 0..self.stored.slots() {
            if self.stored.at(Id::new(index)).is_some() {
                self.note_change(Id::new(index));
            }
        }
    }

    /// A watched property of `kind` that was written and is now still, with its tag and its value.
    #[inline]
    pub fn pop_change(&mut self, kind: Kind) -> Option<(PropertyId, u32, Raw)> {
        loop {
            let id = self.changes[kind as usize].pop()?;
            if let Some((tag, value)) = self.stored.at_mut(id).and_then(|it| it.unlist(kind)) {
                return Some((id, tag, value));
            }
        }
    }

    /// [`Self::pop_change`] for all of them at once.
    #[inline]
    pub fn drain_changes(&mut self, kind: Kind) -> impl Iterator<Item = (u32, Raw)> {
        let stored = &mut self.stored;
        self.changes[kind as usize].drain(..).filter_map(move |id| stored.at_mut(id)?.unlist(kind))
    }

    /// Must be called with the game's time before the lanes are next sampled.
    #[inline]
    pub fn keep_in_phase(&mut self, now: Time) {
        self.lanes.keep_in_phase(now);
    }

    pub fn records(&self) -> usize {
        self.stored.len() + self.mixes.in_use() + self.texts.len() + self.lanes.blocks_in_use()
    }
}

/// This leaves `stored` alone, since its slots are handles.
impl Shrink for Properties {
    fn shrink(&mut self) {
        let Self {
            stored,
            owners,
            lanes,
            mixes,
            watched_mixes,
            edited_mixes,
            is_edited,
            texts,
            changes,
        } = self;
        cut(owners, stored.slots());
        lanes.shrink();
        mixes.shrink();
        if mixes.slots() < watched_mixes.len() {
            cut(watched_mixes, mixes.slots());
            cut(is_edited, mixes.slots());
            edited_mixes.retain(|mix| mix.index() < mixes.slots());
            edited_mixes.shrink_to(mixes.slots());
        }
        texts.shrink();
        let outgrown = changes.iter_mut().filter(|it| is_sparse(stored.slots(), it.capacity()));
        outgrown.for_each(Vec::shrink_to_fit);
    }
}

/// A still property, and a tween for it that the lanes can hold.
pub(crate) struct LaneEntry<'a> {
    id: PropertyId,
    stored: &'a mut Stored,
    lanes: &'a mut Lanes,
    tween: LaneTween,
}

impl LaneEntry<'_> {
    #[inline(always)]
    pub fn commit(self) {
        self.stored.written = true;
        self.stored.mover = Mover::Lane(self.lanes.insert(self.id, self.stored, self.tween, true));
    }
}

impl Index<PropertyId> for Properties {
    type Output = Stored;

    #[inline]
    fn index(&self, id: PropertyId) -> &Stored {
        &self.stored[id]
    }
}
