//! For a front end whose objects hold the values, and whose game writes to those without telling.

use super::properties::wrong_type;
use super::{Error, Runtime};
use crate::diagnostic::quoted;
use crate::handle::Actor;
use crate::time::Time;
use crate::value::{Channels, Kind, Value, four};
use crate::world::{Part, PropertyId, PropertyKey};

/// Properties are named by the bits of their handles, since their kinds show only at run time.
#[doc(hidden)]
impl Runtime {
    /// Watches a property, which the actor gets as a `kind` if it lacks it. With `settle`, it must be
    /// of that kind, and stays so. Returns its handle.
    pub fn mirror(
        &mut self,
        actor: Actor,
        name: &str,
        (kind, settle): (Kind, bool),
        tag: u32,
    ) -> Result<u64, Error> {
        let (actor, symbol) = (self.actor_id(actor)?, self.world.names.intern(name));
        let id = self.world.property_or_add(actor, symbol, kind);
        if settle {
            self.world.correct_guess(id, symbol, kind);
            match self.world.properties[id].kind {
                known if known == kind => self.world.properties.fix_kind(id),
                known => return Err(wrong_type(&quoted(name), known, kind)),
            }
        }
        self.world.properties.watch(id, Some(tag));
        Ok(self.world.properties.stored.key(id).to_bits())
    }

    /// Undoes [`mirror`](Self::mirror) for all of an actor's properties.
    pub fn unmirror(&mut self, actor: Actor) -> Result<(), Error> {
        for &(_, id) in &self.world.actors[self.actor_id(actor)?].properties {
            self.world.properties.watch(id, None);
        }
        Ok(())
    }

    /// How many properties there are. If a tick has made it grow, some are not mirrored.
    pub fn property_count(&self) -> usize {
        self.world.properties.stored.len()
    }

    /// The actors that have a property which is not mirrored.
    pub fn unmirrored_actors(&self) -> impl Iterator<Item = Actor> {
        let (actors, properties) = (&self.world.actors, &self.world.properties);
        actors
            .iter()
            .filter(|(_, actor)| actor.properties.iter().any(|&(_, id)| !properties[id].watched))
            .map(|(id, _)| Actor(actors.key(id)))
    }

    /// An actor's properties, each with its kind.
    pub fn kinds(&self, actor: Actor) -> Result<impl Iterator<Item = (&str, Kind)>, Error> {
        let properties = self.world.actors[self.actor_id(actor)?].properties.iter();
        Ok(properties
            .map(|&(name, id)| (&**self.world.names.text(name), self.world.properties[id].kind)))
    }

    /// What [`Script::possible_properties`](crate::Script::possible_properties) gives, for all scripts.
    pub fn possible_properties(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.library.scripts.iter().flat_map(|(_, script)| script.program.possible_properties())
    }

    /// What a property shows, unless nothing has given it a value.
    pub fn mirrored_value(&self, property: u64) -> Result<Option<Value>, Error> {
        let id = self.mirrored_id(property)?;
        Ok(self.world.properties[id].written.then(|| self.shown(id)))
    }

    /// Takes in what the game has written to the `components` of a property, a bit for each. The value
    /// is taken to include the offsets that showed. A motion gives way only with `take_over`.
    pub fn absorb(
        &mut self,
        property: u64,
        value: &Value,
        components: u8,
        take_over: bool,
    ) -> Result<(), Error> {
        let id = self.mirrored_id(property)?;
        let kind = self.world.properties[id].kind;
        let (filled, mut raw) = kind.fit("this field", None, value).map_err(Error::of_call)?;
        let mut channels = filled & Channels(components);
        if !self.world.properties[id].is_still() {
            if kind.is_linear() {
                let (shown, beneath) = (self.view().shown_value(id), self.view().value(id));
                raw = four(|i| raw[i] - (shown[i] - beneath[i]))
                    .map(|it| it.clamp(f32::MIN, f32::MAX));
            }
            if take_over {
                self.interpreter(None).take_over(id, kind.channels_of(channels), false);
            }
            let motions = self.world.properties.motions(id);
            let owners = motions.iter().filter(|motion| motion.part == Part::Owner);
            channels = owners.fold(channels, |free, motion| free & !motion.channels);
        }
        if !channels.is_empty() {
            self.interpreter(None).store(id, channels, raw);
            self.world.properties.store_text(id, value);
        }
        Ok(())
    }

    /// What [`for_each_moving`](Self::for_each_moving) leaves: the tag and the value of each text
    /// that is moving, and of each property that was written and is still.
    pub fn for_each_written(&mut self, mut visit: impl FnMut(u32, Value)) {
        for kind in Kind::ALL {
            while let Some((id, tag, raw)) = self.world.properties.pop_change(kind) {
                if self.world.properties[id].written {
                    visit(tag, self.view().as_value(id, kind.shown(raw)));
                }
            }
        }
        for &(id, kind) in self.world.properties.watched_mixes.iter().flatten() {
            if kind == Kind::Text {
                visit(self.world.properties[id].tag, self.shown(id));
            }
        }
    }

    /// Whether a tick of this length could do more than move plain tweens on. If not, it reads no
    /// property and ends nothing.
    pub fn is_eventful(&self, seconds: f64) -> bool {
        let world = &self.world;
        let end = self.now().after(Time::clamped(seconds)).after(Time(1));
        !(world.watchers.is_empty() && world.tracks.is_empty())
            || world.properties.mixes.in_use() > 0
            || self.next_due().is_some_and(|due| due <= end)
    }

    fn mirrored_id(&self, property: u64) -> Result<PropertyId, Error> {
        let stored = &self.world.properties.stored;
        stored.resolve(PropertyKey::from_bits(property)).ok_or(Error::StaleProperty)
    }
}
