//! Finding the actors that scripts have hold of, such as the removed ones that they may still read.

use std::collections::BTreeSet;

use super::group::actors_in;
use crate::handle::Actor;
use crate::store::Id;
use crate::world::records::actor::ActorState;
use crate::world::records::agenda::Task;
use crate::world::state::World;

impl World {
    /// The removed actors that anything refers to, in order.
    pub fn known_removed_actors(&self) -> BTreeSet<Actor> {
        let (mut known, mut unvisited) = (BTreeSet::new(), Vec::new());
        if self.removed.records.is_empty() {
            return known;
        }
        self.for_each_mention(&mut |_, actor| {
            unvisited.extend(self.actors.get(actor.0).is_none().then_some(actor));
        });
        while let Some(actor) = unvisited.pop() {
            if let Some(removed) = self.removed.get(actor).filter(|_| known.insert(actor)) {
                removed.cast.values().for_each(|members| unvisited.extend(actors_in(members)));
            }
        }
        known
    }

    /// Whether a private actor is still known, by the last hooks of its own playbacks or by what it
    /// has on its tracks.
    #[inline]
    pub fn knows_itself(&self, id: Id<Actor>) -> bool {
        let ActorState { playbacks, extras, .. } = &self.actors[id];
        let is_known = !playbacks.is_empty() || extras.is_some();
        // A large world would take too long to go through for each removal.
        if cfg!(debug_assertions) && !is_known && self.actors.slots() + self.chains.slots() < 200 {
            let private = Actor(self.actors.key(id));
            self.for_each_mention(&mut |_, it| assert!(it != private, "it was not introduced"));
        }
        is_known
    }

    /// Calls `mention` with each actor that running code has hold of, and with the actor that holds it
    /// if that is only by a cast, a blend or a timeline. Every table is named, so that a new one does
    /// not compile until it is looked through or said to hold no such actor.
    pub fn for_each_mention(&self, mention: &mut dyn FnMut(Option<Actor>, Actor)) {
        let Self {
            actors,
            tracks,
            timelines,
            playbacks,
            chains,
            frames,
            agenda,
            tally: _,
            mailboxes,
            // The actors in these are never read, or are in one of the tables above too.
            clocks: _,
            names: _,
            removed: _,
            properties: _,
            animations: _,
            accounts: _,
            listeners: _,
            watchers: _,
            slots: _,
            holds: _,
            players: _,
            awaiters: _,
            guests: _,
            clip_watches: _,
            random: _,
            started: _,
            replacements: _,
            formula_work: _,
        } = self;
        for (id, actor) in actors.iter() {
            let visit = &mut |held| mention(Some(Actor(actors.key(id))), held);
            actor.blends().for_each(|(_, blend)| visit(blend.own));
            actor.cast().for_each(|(_, binding)| binding.members.for_each_actor(visit));
        }
        for (_, timeline) in timelines.iter() {
            let visit = &mut |held| mention(Some(timeline.actor), held);
            visit(timeline.own);
            timeline.layout.actions().for_each(|action| action.for_each_actor(visit));
            let arguments = timeline.arguments.iter().flatten();
            arguments.chain(&*timeline.layout.parameters).for_each(|it| it.for_each_actor(visit));
        }

        let visit = &mut |actor| mention(None, actor);
        playbacks.iter().for_each(|(_, playback)| visit(playback.actor));
        chains.iter().for_each(|(_, chain)| visit(chain.actor));
        let bases = tracks.iter().filter_map(|(_, track)| track.base.as_ref());
        bases.flat_map(|base| [base.scope.own, base.scope.actor]).for_each(&mut *visit);
        for live in tracks.iter().filter_map(|(_, track)| track.live) {
            let of_blend = live.blend.map(|blend| blend.own);
            [live.scope.own, live.scope.actor].into_iter().chain(of_blend).for_each(&mut *visit);
        }
        for task in &agenda.tasks {
            match task {
                Task::Do(_, action) => action.for_each_actor(visit),
                Task::Retire(..) => {}
            }
        }

        let queued = mailboxes.values().flatten().map(|(_, arguments)| arguments);
        let clocks = actors.iter().filter_map(|(_, actor)| actor.clock());
        let of_signals = agenda
            .signals
            .iter()
            .chain(clocks.flat_map(|clock| &clock.held_signals))
            .map(|signal| &signal.arguments)
            .chain(queued)
            .flat_map(|list| list.iter());
        frames.values().chain(of_signals).for_each(|value| value.for_each_actor(visit));
    }
}
