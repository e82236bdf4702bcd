//! The world to the schema.
//!
//! Records are numbered in the order in which a walk from the handles meets them, so two worlds
//! that will behave alike give the same bytes, whatever their history in memory.
//!
//! Every record is taken apart without `..`, so a new field does not compile until it is saved or
//! said to need no saving.

#![deny(clippy::wildcard_enum_match_arm)]

mod actors;
mod chains;
mod encoder;
mod timelines;
mod tracks;

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::data::encode_signal;
use super::declarers::LikelyDeclarers;
use super::digest::Digest;
use super::schema;
use super::sources::encode_script;
use crate::handle::Actor;
use crate::store::{Arena, Id};
use crate::world::{
    Accounts, Agenda, Clocks, Properties, PropertyId, RemovedActors, Symbol, Task, View, World,
};
use encoder::{Encoder, number};

pub(crate) fn checksum(view: View<'_>) -> u64 {
    let mut encoder = Encoder::new(view);
    encoder.digest = Some(Digest::new());
    let rest = encoder.state();
    let mut digest = encoder.digest.unwrap_or_else(Digest::new);
    digest.add(&rest);
    digest.finish()
}

pub(super) fn whole(view: View<'_>) -> schema::Save {
    let mut encoder = Encoder::new(view);
    let mut state = encoder.state();
    state.added.clip_watches = view.world.clip_watches.iter().map(|it| number(it.0.id())).collect();
    state.added.clip_watches.sort_unstable();
    let mut scripts = Vec::new();
    while let Some(&id) = encoder.scripts.get(scripts.len()) {
        let newest = encoder.script(view.library.newest(id));
        let successor = Some(newest).filter(|&newest| newest as usize != scripts.len());
        scripts.push(encode_script(&view.library[id].program.sources, successor));
    }
    let watched = view.world.properties.stored.iter().filter(|(_, stored)| stored.watched);
    schema::Save {
        state,
        scripts,
        names: encoder.names(),
        watches: watched.map(|(id, stored)| (number(id), stored.tag)).collect(),
        tick_carry: view.world.clocks.carry,
    }
}

impl Encoder<'_> {
    fn names(&self) -> Vec<schema::Text> {
        let scripts = self.scripts.iter().map(|&id| &self.view.library[id]);
        let is_used = self.world.names.are_many().then(|| self.world.names_in_use(scripts));
        let is_kept = |name: &Symbol| is_used.as_ref().is_none_or(|it| it[name.0 as usize]);
        self.world.names.symbols().filter(is_kept).map(|name| self.name(name)).collect()
    }

    fn slots<T, Tag, Saved: Serialize>(
        &mut self,
        arena: &Arena<T, Tag>,
        encode: impl FnMut(&mut Self, Id<Tag>) -> Saved,
    ) -> schema::Slots<Saved> {
        let (generations, free) = arena.layout();
        schema::Slots {
            generations: generations.to_vec(),
            free: free.map(|index| index as u32).collect(),
            taken: self.table(arena.iter().map(|(id, _)| id), encode),
        }
    }

    fn state(&mut self) -> schema::State {
        let World {
            clocks,
            actors,
            removed: RemovedActors { records, kept: _, count: _, is_private: _ },
            properties,
            playbacks,
            agenda,
            random,
            started,
            // These are saved with the actors, the playbacks and the chains that have them.
            tracks: _,
            timelines: _,
            chains: _,
            animations: _,
            frames: _,
            listeners: _,
            watchers: _,
            slots: _,
            holds: _,
            players: _,
            awaiters: _,
            guests: _,
            mailboxes: _,
            // `uncounted` only decides how soon a playback that holds too much is found out.
            accounts: Accounts { frame, of_playbacks: _, of_bases: _, uncounted: _ },
            // `whole` saves these, and a checksum leaves them out.
            names: _,
            clip_watches: _,
            // A test is never saved.
            tally: _,
            // This only spares work.
            replacements: _,
            formula_work: _,
        } = self.world;
        // Timers are set again from what waits for them, and `whole` saves the carry.
        let Clocks {
            shared: _,
            clocks: _,
            queues: _,
            disturbed: _,
            carry: _,
            is_repaced: _,
            is_any_repaced: _,
        } = clocks;
        // Motions and texts are saved with their properties, which all count as changed after a load.
        let Properties {
            stored,
            owners,
            lanes: _,
            mixes: _,
            watched_mixes: _,
            edited_mixes: _,
            is_edited: _,
            texts: _,
            changes: _,
        } = properties;
        let Agenda {
            tasks,
            ready,
            signals,
            // Chains and tracks say that they are in these.
            rechecks: _,
            unsettled: _,
            // This follows from the signals that actors hold.
            thawed: _,
            // These are empty between ticks.
            requests: _,
            launched: _,
            running: _,
        } = agenda;

        let (mut names, mut ranks) = (vec![Symbol(0); stored.slots()], vec![0; playbacks.slots()]);
        for (_, actor) in actors.iter() {
            actor.properties.iter().for_each(|&(name, id)| names[id.index()] = name);
            actor
                .playbacks
                .iter(playbacks)
                .zip(0..)
                .for_each(|(id, rank)| ranks[id.index()] = rank);
        }
        let owner = |id: PropertyId| Actor(actors.key(owners[id.index()]));
        let removed = self.world.known_removed_actors().into_iter();
        let mut account_holders = FxHashMap::default();
        schema::State {
            now: clocks.real_now().0,
            game_clock: self.clock(Clocks::GAME).pace,
            random: random.0,
            started: *started,
            playbacks: self.slots(playbacks, |this, id| {
                this.playback(id, ranks[id.index()], &mut account_holders)
            }),
            chains: self.table(self.chains.clone(), Self::chain),
            actors: self.slots(actors, |this, id| this.actor(&actors[id])),
            properties: self
                .slots(stored, |this, id| this.property(id, owner(id), names[id.index()])),
            timelines: self.table(self.timelines.clone(), Self::timeline),
            tasks: tasks.iter().map(|task| self.task(task)).collect(),
            ready: self.chain_numbers(ready),
            signals: signals.iter().map(encode_signal).collect(),
            added: schema::StateAdditions {
                removed: removed.map(|actor| self.removed_actor(actor, &records[&actor])).collect(),
                clip_watches: Vec::new(),
                first_generations: [
                    actors.first_generation,
                    stored.first_generation,
                    playbacks.first_generation,
                ],
                frame_steps: frame.at(clocks.real_now()).unwrap_or_default(),
                overdrawn_bases: self.overdrawn_bases(),
            },
            // These fill up while the rest is encoded.
            clips: self.finish_clips(),
            clip_sets: self.clip_sets.drain(..).collect(),
            frames: std::mem::take(&mut self.frames),
        }
    }

    fn overdrawn_bases(&self) -> Vec<(u32, schema::Account)> {
        let accounts = self.world.accounts.overdrawn_bases();
        let accounts = accounts.map(|(own, account)| (number(own.0.id()), self.account(account)));
        let mut accounts: Vec<_> = accounts.filter(|(_, account)| account.steps > 0).collect();
        accounts.sort_unstable_by_key(|&(slot, _)| slot);
        accounts
    }

    fn task(&mut self, task: &Task) -> schema::Task {
        match task {
            Task::Do(playback, action) => schema::Task::Do(number(*playback), self.action(action)),
            Task::Retire(playback, ending) => {
                schema::Task::Retire(number(*playback), (*ending).into())
            }
        }
    }

    fn finish_clips(&mut self) -> Vec<schema::Clip> {
        let likely = LazyCell::new(|| LikelyDeclarers::among(&self.scripts, self.view.library));
        let mut clips: Vec<_> = self.clips.drain(..).collect();
        for clip in &mut clips {
            if clip.added.declarers == likely.of(clip) {
                clip.added.declarers.clear();
            }
        }
        clips
    }
}
