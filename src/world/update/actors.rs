//! Adding actors, and giving them properties and tracks.

use crate::handle::Actor;
use crate::store::Id;
use crate::value::{Kind, Value};
use crate::world::ids::{PropertyId, TrackId};
use crate::world::records::actor::ActorState;
use crate::world::records::names::Symbol;
use crate::world::records::removed::RemovedActor;
use crate::world::records::track::Track;
use crate::world::records::watch::Source;
use crate::world::state::World;

impl World {
    #[inline]
    pub fn add_actor(&mut self) -> Actor {
        let id = self.actors.insert(ActorState::default());
        Actor(self.actors.key(id))
    }

    /// Adds an actor that only the game knows.
    #[inline]
    pub fn add_private_actor(&mut self) -> Actor {
        let actor = self.add_actor();
        self.removed.make_private(actor.0.id());
        actor
    }

    /// Notes that the scripts of `receiver` get a value from the game, which may hold other actors.
    #[inline]
    pub fn introduce(&mut self, receiver: Actor, value: &Value) {
        value.for_each_actor(&mut |actor| self.note_meeting([receiver, actor]));
    }

    fn note_meeting(&mut self, actors: [Actor; 2]) {
        for id in actors.into_iter().filter_map(|actor| self.actors.resolve(actor.0)) {
            self.removed.make_public(id);
        }
    }

    /// Keeps what is left of an actor that is being removed. Now and then, at a cost that is small for
    /// each removal, this forgets the earlier ones that nothing knows.
    pub fn keep_removed(&mut self, actor: Actor, record: RemovedActor) {
        let usual = self.removed.kept + self.actors.slots() / 4 + self.chains.slots() / 4;
        if self.removed.records.len() >= self.removed.kept + usual + 64 {
            self.forget_unknown_actors();
        }
        self.removed.records.insert(actor, record);
    }

    pub fn forget_unknown_actors(&mut self) {
        let known = self.known_removed_actors();
        self.removed.records.retain(|actor, _| known.contains(actor));
        self.removed.kept = known.len();
    }

    #[inline]
    pub fn find_property(&self, actor: Actor, name: Symbol) -> Option<PropertyId> {
        self.actors.get(actor.0)?.property(name)
    }

    /// The reverse of [`Self::find_property`].
    #[inline(always)]
    pub fn address_of(&self, id: PropertyId) -> (Actor, Symbol) {
        let owner = self.properties.owners[id.index()];
        let entry = self.actors[owner].properties.iter().find(|entry| entry.1 == id);
        (Actor(self.actors.key(owner)), entry.expect("a property is in its owner's table").0)
    }

    /// The actor's property. If it has none of that name, it gets one of the kind `guess`.
    pub fn property_or_add(&mut self, actor: Id<Actor>, name: Symbol, guess: Kind) -> PropertyId {
        let properties = &mut self.actors[actor].properties;
        match properties.binary_search_by_key(&name, |entry| entry.0) {
            Ok(at) => properties[at].1,
            Err(at) => {
                let id = self.properties.add(actor, guess, guess.initial(self.names.text(name)));
                properties.insert(at, (name, id));
                self.notify(Source::Actor(actor));
                id
            }
        }
    }

    /// Changes a property's kind, if that has only been a guess so far.
    #[inline]
    pub fn correct_guess(&mut self, id: PropertyId, name: Symbol, kind: Kind) {
        if self.properties[id].kind != kind && self.properties[id].is_guess() {
            self.properties.retype(id, kind, kind.initial(self.names.text(name)));
            self.notify(Source::Property(id));
        }
    }

    pub fn track_or_add(&mut self, actor: Id<Actor>, number: u32) -> TrackId {
        self.actors[actor].track(number).unwrap_or_else(|| {
            let track = Track::new(Actor(self.actors.key(actor)), number, self.next_order());
            let id = self.tracks.insert(track);
            let tracks = &mut self.actors[actor].extras_mut().tracks;
            tracks.insert(tracks.partition_point(|entry| entry.0 < number), (number, id));
            id
        })
    }
}
