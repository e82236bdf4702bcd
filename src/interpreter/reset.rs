//! Making an actor like a new one.

use super::Interpreter;
use crate::handle::Actor;
use crate::store::Id;
use crate::time::Rate;
use crate::value::Channels;

impl Interpreter<'_> {
    /// Takes the timelines, clips, signals, speed and values from a live actor on which nothing runs.
    pub fn clear_actor(&mut self, actor: Actor) {
        let id = actor.0.id();
        self.remove_timelines_of(id);
        for index in 0..self.world.actors[id].tracks().len() {
            let (number, track) = self.world.actors[id].tracks()[index];
            self.release_track(actor, number, None);
            self.give_up_clip(track);
            self.clear_base(track);
            self.world.tracks[track].layers.clear();
        }
        self.world.agenda.signals.retain(|signal| signal.actor != actor);
        if self.world.actors[id].clock().is_some() {
            self.change_actor_clock(id, |clock| {
                clock.speed = Rate::NORMAL;
                clock.held_signals.clear();
            });
        }

        for (name, property) in self.world.actors[id].properties_by_slot() {
            let initial = self.world.properties[property].kind.initial(self.world.names.text(name));
            self.store(property, Channels::ALL, initial);
            self.world.properties.texts.remove(&property);
            // A `prop` gives its value only to a property that has had none.
            self.world.properties.stored[property].written = false;
        }
        // Neither this actor nor one that knows it by name has its declarations any more.
        self.world.actors[id].prepared_for = Id::NONE;
        self.world.replacements += 1;
    }
}
