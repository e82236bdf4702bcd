//! Writing to properties: takeover, and what a motion leaves behind.

use smallvec::SmallVec;

use super::destination::Destination;
use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::interpreter::budget::GRACE;
use crate::program::Place;
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, Value};
use crate::world::{ChainId, FormulaStack, LastValue, Part, PropertyId, Source, State, offset_by};

impl Interpreter<'_> {
    #[inline]
    pub fn destination(&self, id: ChainId, actor: Actor, place: &Place) -> Destination {
        let script = self.world.scope_of(id).script;
        let name = self.library[script].symbol(place.name);
        Destination { actor, name, component: place.component, script: Some(script) }
    }

    /// The kind that the property has, or will have once a value of kind `given` is written to it.
    pub fn kind_of(&self, destination: Destination, given: Option<Kind>) -> Kind {
        let name = self.world.names.text(destination.name);
        let guess = match self
            .world
            .find_property(destination.actor, destination.name)
            .map(|id| &self.world.properties[id])
        {
            Some(stored) if !stored.is_guess() => return stored.kind,
            Some(stored) => stored.kind,
            None if let Some(last) =
                self.world.removed.property(destination.actor, destination.name) =>
            {
                last.kind
            }
            None => destination
                .script
                .map_or(Kind::usual_for(name), |id| self.library[id].program.guess_kind(name)),
        };
        match destination.component {
            Some(component) if guess.width() <= component.index().max(1) => {
                component.implied_kind()
            }
            Some(_) => guess,
            None => given.filter(|&given| !guess.accepts(given)).unwrap_or(guess),
        }
    }

    pub fn fit(
        &self,
        destination: Destination,
        kind: Kind,
        value: &Value,
    ) -> Fallible<(Channels, Raw)> {
        kind.fit(self.world.names.text(destination.name), destination.component, value)
    }

    /// The property, now of `kind` for good. `None` if its actor is gone.
    pub fn claim(&mut self, destination: Destination, kind: Kind) -> Option<PropertyId> {
        let id = self.world.property_or_add(
            self.world.actors.resolve(destination.actor.0)?,
            destination.name,
            kind,
        );
        self.world.correct_guess(id, destination.name, kind);
        self.world.properties.stored[id].written = true;
        Some(id)
    }

    /// What is kept of the property, if its actor is gone and it was of this kind.
    pub fn last_value(&mut self, destination: Destination, kind: Kind) -> Option<&mut LastValue> {
        self.world
            .removed
            .property_mut(destination.actor, destination.name)
            .filter(|last| last.kind == kind)
    }

    /// A `set` from a hook or the game. The hooks of what it cancels run afterwards.
    pub fn write(&mut self, destination: Destination, value: &Value) -> Fallible {
        self.write_between(destination, value, |_| {})
    }

    pub(super) fn write_between(
        &mut self,
        destination: Destination,
        value: &Value,
        between: fn(&mut Self),
    ) -> Fallible {
        let kind = self.kind_of(destination, Kind::of(value));
        let (components, raw) = self.fit(destination, kind, value)?;
        if let Some(property) = self.claim(destination, kind) {
            self.take_over(property, kind.channels_of(components), true);
            between(self);
            self.store(property, components, raw);
            self.world.properties.store_text(property, value);
        } else if let Some(last) = self.last_value(destination, kind) {
            last.unseen = components.select(raw, last.unseen);
        }
        Ok(())
    }

    /// Writes channels that have been taken over.
    #[inline]
    pub fn store(&mut self, property: PropertyId, components: Channels, value: Raw) {
        self.world.properties.store(property, components, value);
        self.touch(property, components);
    }

    #[inline]
    pub fn touch(&mut self, property: PropertyId, components: Channels) {
        self.world.notify(Source::Property(property));
        if let Some(recorder) = &mut self.recorder {
            recorder.touch(property, self.world.properties[property].kind.channels_of(components));
        }
    }

    /// Takes channels from their owners, and if `discard_offsets` from additive tweens too. They
    /// keep their value, and a statement that has lost all that it had is cancelled.
    #[inline]
    pub fn take_over(&mut self, property: PropertyId, channels: Channels, discard_offsets: bool) {
        if !self.world.properties[property].is_still() {
            self.evict(property, channels, discard_offsets);
        }
    }

    fn evict(&mut self, property: PropertyId, channels: Channels, discard_offsets: bool) {
        let value = self.view().value(property);
        self.keep_text(property);
        let mut losers = SmallVec::<[ChainId; 4]>::new();
        self.world.properties.edit(property, |stored, motions| {
            stored.value = channels.select(value, stored.value);
            motions.retain(|motion| {
                if motion.part == Part::Owner || (motion.part == Part::Additive && discard_offsets)
                {
                    motion.channels = motion.channels & !channels;
                }
                losers.extend(motion.channels.is_empty().then_some(motion.chain));
                !motion.channels.is_empty()
            });
        });
        self.touch(property, channels);
        losers.into_iter().for_each(|loser| self.lose(loser));
    }

    /// Stores the text that a motion shows, before the motion lets go of it.
    fn keep_text(&mut self, property: PropertyId) {
        if self.world.properties[property].kind == Kind::Text {
            let text = self.view().as_value(property, Raw::default());
            self.world.properties.store_text(property, &text);
        }
    }

    /// A statement has lost one of its properties or tracks.
    pub fn lose(&mut self, id: ChainId) {
        let end = match self.world.chains[id].state {
            State::Moving(_) => self.world.chains[id].due,
            State::Animating(animation) => {
                let animation = &mut self.world.animations[animation];
                animation.held = animation.held.saturating_sub(1);
                if animation.held > 0 {
                    return;
                }
                animation.end.min(animation.release)
            }
            _ => return,
        };
        self.abandon(id);
        if end == Time::NEVER {
            self.wake(id);
        } else {
            self.world.chains[id].state = State::Lost;
            self.world.set_due(id, end);
        }
    }

    /// Ends a chain's motions on a property where they are, which may be at their end. It fails if
    /// a formula does.
    pub fn complete_motions(&mut self, id: ChainId, property: PropertyId) -> Fallible {
        // The property may be gone, or be another by now, which then has no motion of this chain.
        if self.world.properties.stored.at(property).is_none() {
            return Ok(());
        }
        let mut outcome = Ok(());
        while let Some(index) =
            self.world.properties.mix(property).iter().position(|motion| motion.chain == id)
        {
            outcome = outcome.and(self.end_mixed_motion(property, index));
        }
        if let Some(tween) =
            self.world.properties.lane_tween(property).filter(|tween| tween.chain == id)
        {
            let value = tween.sample(self.world.clocks.game_now());
            self.world.properties.leave_lane(property, Some(value));
            self.touch(property, tween.channels);
        }
        outcome
    }

    /// [`Self::complete_motions`] for a statement that is cancelled, so that a formula has nothing
    /// left to fail.
    pub fn freeze_motions(&mut self, id: ChainId, property: PropertyId) {
        let _ = self.complete_motions(id, property);
    }

    fn end_mixed_motion(&mut self, property: PropertyId, index: usize) -> Fallible {
        self.keep_text(property);
        let playback = self.world.chains[self.world.properties.mix(property)[index].chain].playback;
        let is_overdrawn = self.spend(playback, 0) > GRACE;
        let (view, motion) = (self.view(), &self.world.properties.mix(property)[index]);
        let (now, channels) = (self.world.clocks.now(motion.clock), motion.channels);
        let mut formulas =
            if is_overdrawn { FormulaStack::frugal() } else { FormulaStack::default() };
        let (value, outcome) = match view.sample(property, motion, now, &mut formulas) {
            Ok(value) => (value, Ok(())),
            Err(problem) => {
                (motion.sample(self.world.properties[property].kind, now), Err(problem))
            }
        };
        let paid =
            if is_overdrawn { Ok(()) } else { self.charge_size(playback, formulas.effort()) };
        self.world.properties.edit(property, |stored, motions| match motions.remove(index).part {
            Part::Owner => stored.value = channels.select(value, stored.value),
            Part::Additive => {
                let offset = channels.select(value, [0.0; 4]);
                stored.value = offset_by(stored.kind, stored.value, offset);
                let owners = motions.iter_mut().filter(|motion| motion.part == Part::Owner);
                owners.for_each(|owner| owner.shift_by(stored.kind, offset));
            }
            Part::Passing => {}
        });
        self.touch(property, channels);
        outcome.and(paid)
    }
}
