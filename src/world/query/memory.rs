//! Counting the memory and the formulas that a playback holds.
//!
//! What is shared counts for each holder, since a save has a copy for each.

use rustc_hash::FxHashSet;

use super::formula_stack::FormulaStack;
use super::group::actors_in;
use super::view::View;
use crate::ease::Curve;
use crate::value::{Channels, Value};
use crate::world::ids::{ChainId, LocalsFrameId, PlaybackId};
use crate::world::records::action::Action;
use crate::world::records::actor::ActorState;
use crate::world::records::budget::Budget;
use crate::world::records::chain::{Chain, State};
use crate::world::records::locals::LocalsFrame;
use crate::world::records::motion::{Motion, Shape};
use crate::world::records::property::Stored;
use crate::world::records::timeline::{HistoryKey, Layout, Timeline};
use crate::world::records::track::{Layer, Track};
use crate::world::records::watch::Watcher;
use crate::world::state::World;

/// A subscription, with its entries in the tables of both sides.
pub(crate) const LINK_BYTES: usize = 96;

/// An actor's entry for a blend.
pub(crate) const BLEND_BYTES: usize = 64;

/// A timeline's entry for a mark.
const MARK_BYTES: usize = 40;

/// A property, apart from its text and its motions.
pub(crate) fn property_bytes(name: &str) -> usize {
    size_of::<Stored>() + size_of::<[u32; 2]>() + name.len()
}

impl Motion {
    pub fn bytes(&self) -> usize {
        let shape = match &self.shape {
            Shape::Way(way) => way.bytes(),
            Shape::Facing(facing) => facing.bytes(),
            Shape::Typing(typing) => typing.bytes(),
            _ => 0,
        };
        size_of::<Self>()
            + shape
            + self.easing.ease.bytes()
            + self.easing.then.as_ref().map_or(0, Curve::bytes)
    }
}

impl Layer {
    pub fn bytes(&self) -> usize {
        let extras = self.extras().map_or(0, |extras| {
            let mask = extras.mask.as_ref().map_or(0, |mask| mask.len());
            size_of_val(extras) + size_of_val(&extras.members.all[..]) + mask
        });
        size_of::<Self>() + self.clip.as_ref().map_or(0, |clip| clip.name.len()) + extras
    }
}

impl HistoryKey {
    pub fn bytes(&self) -> usize {
        let motions: usize = self.motions.iter().map(Motion::bytes).sum();
        size_of::<Self>() + motions + self.text.as_ref().map_or(0, |text| text.len())
    }
}

impl Action {
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Hook(call) => call.locals.iter().map(Value::bytes).sum(),
                Self::Emit(signal) | Self::Signal(signal) => {
                    signal.name.len() + signal.arguments.bytes()
                }
                Self::Clip { name, .. } | Self::Window { name, .. } => name.len(),
            }
    }
}

impl Layout {
    fn bytes(&self) -> usize {
        let keys =
            self.property_histories.iter().flat_map(|history| &history.keys).map(HistoryKey::bytes);
        let layers =
            self.track_histories.iter().flat_map(|history| &history.keys).flat_map(|key| &key.1);
        let actions = self.actions().map(Action::bytes);
        let marks = self.marks.iter().map(|(name, _)| MARK_BYTES + name.len());
        let parts: usize = keys.chain(layers.map(Layer::bytes)).chain(actions).chain(marks).sum();
        size_of::<Self>() + self.parameters.bytes() + parts
    }
}

impl World {
    /// A playback and the others that draw on its budget.
    pub fn family_of(&self, id: PlaybackId) -> Vec<PlaybackId> {
        let shared = |id: PlaybackId| match self.playbacks[id].budget {
            Budget::Shared(account) => Some(account),
            Budget::Own(_) => None,
        };
        match self.actors.get(self.playbacks[id].actor.0).zip(shared(id)) {
            Some((own, account)) => {
                let all = own.playbacks.iter(&self.playbacks);
                all.filter(|&other| shared(other) == Some(account)).collect()
            }
            None => vec![id],
        }
    }

    /// Whether a playback's family, its actor and those that the actor knows fit in `bytes`.
    pub fn fits_in(&self, id: PlaybackId, bytes: usize) -> bool {
        MemoryCount { world: self, room: bytes, frames: FxHashSet::default() }.family(id).is_some()
    }

    /// A playback's actor, and those that it knows by name.
    fn actors_of(&self, id: PlaybackId) -> impl Iterator<Item = &ActorState> {
        let own = self.actors.get(self.playbacks[id].actor.0);
        let cast = own.into_iter().flat_map(ActorState::cast);
        let members = cast.flat_map(|(_, binding)| actors_in(&binding.members));
        members.filter_map(|member| self.actors.get(member.0)).chain(own)
    }
}

impl View<'_> {
    /// Whether so many steps can read once each formula on a playback's actor, on those that the actor
    /// knows, and on any other that the playback's family moves.
    pub fn formulas_fit_in(self, id: PlaybackId, steps: usize) -> bool {
        let World { properties, chains, animations, .. } = self.world;
        let own = self.world.actors_of(id).flat_map(|actor| &actor.properties).map(|it| it.1);
        let family = self.world.family_of(id).into_iter().flat_map(|id| self.world.walk_chains(id));
        let moved = family.flat_map(|id| match chains[id].state {
            State::Animating(animation) => animations[animation].properties.iter().copied(),
            _ => [].iter().copied(),
        });
        let is_formula = |motion: &Motion| matches!(motion.shape, Shape::Formula(_));
        let mut seen = FxHashSet::default();
        let mut with_formulas = own.chain(moved).filter(|&id| {
            properties.stored.at(id).is_some()
                && properties.mix(id).iter().any(is_formula)
                && seen.insert(id)
        });
        let read = |left: usize, id| {
            let mut formulas = FormulaStack::default();
            // One that fails has cost as much.
            let _ = self.read(id, Channels::ALL, &mut formulas);
            left.checked_sub(formulas.steps())
        };
        with_formulas.try_fold(steps, read).is_some()
    }
}

/// Each count gives `None` as soon as the room is used up, which bounds the time that it takes.
struct MemoryCount<'a> {
    world: &'a World,
    room: usize,
    frames: FxHashSet<LocalsFrameId>,
}

impl MemoryCount<'_> {
    fn add(&mut self, bytes: usize) -> Option<()> {
        self.room.checked_sub(bytes).map(|room| self.room = room)
    }

    fn family(&mut self, id: PlaybackId) -> Option<()> {
        let world = self.world;
        for playback in world.family_of(id) {
            self.frames(world.playbacks[playback].arguments)?;
            self.add(world.players.topics(playback).count() * LINK_BYTES)?;
            world.chains_of(playback).into_iter().try_for_each(|chain| self.chain(chain))?;
        }
        world.actors_of(id).try_for_each(|actor| self.actor(actor))
    }

    fn chain(&mut self, id: ChainId) -> Option<()> {
        let world = self.world;
        let links = world.listeners.topics(id).count()
            + world.watchers.topics(Watcher::Chain(id)).count()
            + world.awaiters.topics(id).count()
            + world.holds.topics(id).count()
            + world.guests.topics(id).count();
        self.add(size_of::<Chain>() + links * LINK_BYTES)?;
        for queued in world.mailboxes.get(&id).into_iter().flatten() {
            self.add(size_of_val(queued) + queued.1.bytes())?;
        }
        self.frames(world.chains[id].frame)
    }

    fn frames(&mut self, mut next: Option<LocalsFrameId>) -> Option<()> {
        while let Some(id) = next.filter(|&id| self.frames.insert(id)) {
            let frame = &self.world.frames[id];
            self.add(size_of::<LocalsFrame>())?;
            frame.values.iter().try_for_each(|value| self.add(value.bytes()))?;
            next = frame.parent;
        }
        Some(())
    }

    fn actor(&mut self, actor: &ActorState) -> Option<()> {
        let World { names, properties, tracks, timelines, watchers, .. } = self.world;
        self.add(size_of::<ActorState>() + actor.blends().count() * BLEND_BYTES)?;
        for signal in actor.clock().into_iter().flat_map(|clock| &clock.held_signals) {
            self.add(size_of_val(signal) + signal.arguments.bytes())?;
        }
        for &(name, id) in &actor.properties {
            let text = properties.text(id).map_or(0, |text| text.len());
            let motions: usize = properties.mix(id).iter().map(Motion::bytes).sum();
            self.add(property_bytes(names.text(name)) + text + motions)?;
        }
        for &(_, id) in actor.tracks() {
            let layers: usize = tracks[id].layers.iter().map(Layer::bytes).sum();
            let links =
                watchers.topics(Watcher::Base(id)).chain(watchers.topics(Watcher::Live(id)));
            let windows = size_of_val(&tracks[id].open_windows[..]);
            self.add(size_of::<Track>() + layers + windows + links.count() * LINK_BYTES)?;
            self.frames(tracks[id].live.and_then(|live| live.scope.frame))?;
            self.frames(tracks[id].base.as_ref().and_then(|base| base.scope.frame))?;
        }
        for id in actor.timelines() {
            self.add(size_of::<Timeline>() + timelines[id].layout.bytes())?;
        }
        Some(())
    }
}
