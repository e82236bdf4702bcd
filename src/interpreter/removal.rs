//! Removing actors.

use super::Interpreter;
use crate::event::Ending;
use crate::handle::Actor;
use crate::store::Id;
use crate::value::Kind;
use crate::world::{
    LastValue, PropertyId, RemovedActor, Source, State, Symbol, TimelineId, actors_in,
};

impl Interpreter<'_> {
    /// Stops an actor's playbacks and removes it, with the actors that were made for its scripts.
    pub fn remove_actor(&mut self, actor: Actor) {
        let (mut next, mut dependants) = (Some(actor), Vec::new());
        while let Some(actor) = next.take().or_else(|| dependants.pop()) {
            let Some(id) = self.world.actors.resolve(actor.0) else { continue };
            let mut playback = self.world.actors[id].playbacks.first();
            while let Some(current) = playback {
                playback = self.world.actors[id].playbacks.after(&self.world.playbacks, current);
                self.stop(current, Ending::Stopped);
            }
            self.remove_timelines_of(id);

            for index in 0..self.world.actors[id].tracks().len() {
                self.give_up_clip(self.world.actors[id].tracks()[index].1);
            }
            self.remove_actor_clock(id);
            if !self.world.clip_watches.is_empty() && self.world.clip_watches.remove(&actor) {
                self.outbox.played.forget(actor);
            }

            let was_private = self.world.removed.make_public(id);
            if !was_private || self.world.knows_itself(id) {
                self.world.keep_removed(actor, self.what_is_left_of(id));
            }
            let mut record = self.world.actors.remove(id);
            self.world.removed.count += 1 + record.properties.len();
            for &(_, track) in record.tracks() {
                self.clear_base(track);
                while self.world.holds.pop_member(track).is_some() {}
                while self.world.players.pop_member(track).is_some() {}
                self.world.tracks.remove(track);
            }
            self.world.accounts.close_bases(actor);
            record.properties.sort_unstable_by_key(|&(_, id)| id);
            for &(_, property) in &record.properties {
                self.drop_source(Source::Property(property));
                if !self.world.properties[property].is_still() {
                    self.orphan_motions(property);
                }
                self.world.properties.remove(property);
            }
            self.drop_source(Source::Actor(id));
            self.drop_source(Source::Clips(id));
            let fresh = record.cast().filter(|(_, binding)| binding.fresh);
            dependants.extend(fresh.flat_map(|(_, binding)| actors_in(&binding.members)));
        }
    }

    /// The property's slot will soon be another's.
    fn orphan_motions(&mut self, property: PropertyId) {
        for motion in self.world.properties.motions(property) {
            if let State::Moving(moved) = &mut self.world.chains[motion.chain].state {
                *moved = Id::NONE;
            }
        }
    }

    fn what_is_left_of(&self, id: Id<Actor>) -> RemovedActor {
        let (view, actor) = (self.view(), &self.world.actors[id]);
        let last_value = |&(name, id): &(Symbol, PropertyId)| {
            let (stored, kind) = (&self.world.properties[id], self.world.properties[id].kind);
            let raw = if stored.is_still() { stored.value } else { view.value(id) };
            let text = (kind == Kind::Text).then(|| view.text(id)).flatten();
            let mut last = LastValue { kind, raw, text, unseen: raw };
            if !stored.is_still() {
                let motions = self.world.properties.motions(id);
                motions.iter().for_each(|motion| last.await_end_of(motion));
            }
            (name, last)
        };
        RemovedActor {
            properties: actor.properties.iter().map(last_value).collect(),
            clips: actor.clips().cloned(),
            cast: actor.cast().map(|(&name, binding)| (name, binding.members.clone())).collect(),
        }
    }

    pub(super) fn remove_timelines_of(&mut self, id: Id<Actor>) {
        while let Some(timeline) =
            self.world.actors[id].extras().and_then(|extras| Some(*extras.timelines.last()?.1))
        {
            self.remove_timeline(timeline);
        }
    }

    pub fn remove_timeline(&mut self, id: TimelineId) {
        self.halt(id);
        self.leave_tracks(id);
        let timeline = self.world.timelines.remove(id);
        let name = self.library[timeline.script].program.timeline_name(timeline.anim);
        self.world.actors[timeline.actor.0.id()].extras_mut().timelines.swap_remove(&name);
    }

    #[inline]
    fn drop_source(&mut self, source: Source) {
        self.world.notify(source);
        while !self.world.watchers.is_empty() && self.world.watchers.pop_member(source).is_some() {}
    }
}
