//! The numbers by which the records of a save refer to one another.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use crate::clip::{Clip, ClipSet};
use crate::program::CommandId;
use crate::snapshot::digest::Digest;
use crate::snapshot::schema;
use crate::store::Id;
use crate::world::{
    Account, ChainId, ChainKey, LoadedScript, LocalsFrameId, ScriptId, Source, Symbol, TimelineId,
    TrackId, View, Watcher, World,
};

type Numbering<T> = IndexSet<T, FxBuildHasher>;

pub(super) struct Encoder<'a> {
    pub view: View<'a>,
    pub world: &'a World,
    /// What takes the records in place of a save.
    pub digest: Option<Digest>,
    pub chains: Vec<ChainId>,
    /// For each slot.
    chain_numbers: Vec<u32>,
    pub timelines: Numbering<TimelineId>,
    pub scripts: Vec<ScriptId>,
    script_numbers: FxHashMap<ScriptId, u32>,
    /// The numbers of the scripts, by the hashes of each and of its newest version.
    alike_scripts: FxHashMap<[u64; 2], Vec<u32>>,
    positions: FxHashMap<(ScriptId, CommandId), Rc<schema::Position>>,
    pub frames: Vec<schema::LocalsFrame>,
    pub frame_numbers: FxHashMap<LocalsFrameId, u32>,
    pub clips: Numbering<schema::Clip>,
    pub clip_numbers: FxHashMap<*const Clip, u32>,
    pub clip_sets: Numbering<Vec<u32>>,
    pub clip_set_numbers: FxHashMap<*const ClipSet, u32>,
}

pub(super) fn number<Tag>(id: Id<Tag>) -> u32 {
    id.index() as u32
}

impl<'a> Encoder<'a> {
    pub fn new(view: View<'a>) -> Self {
        let world = view.world;
        let mut chains = Vec::with_capacity(world.chains.len());
        world.playbacks.iter().for_each(|(id, _)| world.add_chains_of(id, &mut chains));
        let mut chain_numbers = vec![0; world.chains.slots()];
        chains.iter().zip(0..).for_each(|(id, number)| chain_numbers[id.index()] = number);
        let timelines = world.timelines_in_order().into_iter().collect();
        let (scripts, script_numbers, frames, frame_numbers, clips, clip_sets, clip_set_numbers) =
            Default::default();
        Self {
            view,
            world,
            digest: None,
            chains,
            chain_numbers,
            timelines,
            scripts,
            script_numbers,
            alike_scripts: FxHashMap::default(),
            positions: FxHashMap::default(),
            frames,
            frame_numbers,
            clips,
            clip_numbers: FxHashMap::default(),
            clip_sets,
            clip_set_numbers,
        }
    }

    /// For a checksum, each record is hashed while it is in the cache, and none is kept.
    #[inline]
    pub fn table<I, Saved: Serialize>(
        &mut self,
        ids: impl IntoIterator<Item = I>,
        mut encode: impl FnMut(&mut Self, I) -> Saved,
    ) -> Vec<Saved> {
        let (mut records, mut count) = (Vec::new(), 0_u32);
        for id in ids {
            let record = encode(self, id);
            match &mut self.digest {
                Some(digest) => digest.add(&record),
                None => records.push(record),
            }
            count += 1;
        }
        self.digest.iter_mut().for_each(|digest| digest.add(&count));
        records
    }

    /// Two compilations of the same sources are one script, as they are after a load.
    #[inline]
    pub fn script(&mut self, id: ScriptId) -> u32 {
        let (library, scripts) = (self.view.library, &mut self.scripts);
        *self.script_numbers.entry(id).or_insert_with(|| {
            let versions = |id| [id, library.newest(id)].map(|id| &library[id]);
            let sources = |id| versions(id).map(|script| &script.program.sources);
            let alike = self.alike_scripts.entry(versions(id).map(LoadedScript::hash)).or_default();
            let twin = alike.iter().find(|&&it| sources(scripts[it as usize]) == sources(id));
            twin.copied().unwrap_or_else(|| {
                scripts.push(id);
                *alike.push_mut(scripts.len() as u32 - 1)
            })
        })
    }

    #[inline]
    pub fn position(&mut self, script: ScriptId, command: CommandId) -> Rc<schema::Position> {
        let position = self.positions.entry((script, command)).or_insert_with(|| {
            let script = &self.view.library[script];
            let anim = script.program.anim_name(script.program.anim_of(command)).clone();
            Rc::new(schema::Position { anim, path: script.positions().path(command) })
        });
        position.clone()
    }

    #[inline]
    pub fn name(&self, symbol: Symbol) -> schema::Text {
        self.world.names.text(symbol).clone()
    }

    #[inline]
    pub fn chain_number(&self, id: ChainId) -> u32 {
        self.chain_numbers[id.index()]
    }

    pub fn chain_numbers<'k>(&self, keys: impl IntoIterator<Item = &'k ChainKey>) -> Vec<u32> {
        keys.into_iter()
            .filter_map(|&key| self.world.chains.resolve(key))
            .map(|id| self.chain_number(id))
            .collect()
    }

    pub fn timeline_number(&self, id: TimelineId) -> u32 {
        self.timelines.get_index_of(&id).expect("every timeline is an actor's") as u32
    }

    pub fn track_name(&self, id: TrackId) -> (u64, u32) {
        (self.world.tracks[id].actor.to_bits(), self.world.tracks[id].number)
    }

    /// Only the steps of this second bear on what happens. The chains are counted again at a load.
    pub fn account(&self, Account { second, steps, chains: _ }: Account) -> schema::Account {
        match steps > 0 && second == Account::second_of(self.world.clocks.real_now()) {
            true => schema::Account { second, steps },
            false => schema::Account { second: 0, steps: 0 },
        }
    }

    /// The watcher's frame must have been encoded, since a condition may read the locals in that.
    pub fn reads(&self, watcher: Watcher) -> Vec<schema::Source> {
        self.sources(watcher).map(|(source, _)| source).collect()
    }

    /// The places in [`Self::reads`] of the actors that stand for their clips.
    pub fn clip_reads(&self, watcher: Watcher) -> Vec<u32> {
        let sources = self.sources(watcher).zip(0..);
        sources.filter_map(|((_, is_clips), index)| is_clips.then_some(index)).collect()
    }

    fn sources(&self, watcher: Watcher) -> impl Iterator<Item = (schema::Source, bool)> {
        self.world.watchers.topics(watcher).filter_map(|source| {
            let saved = match source {
                Source::Property(id) => schema::Source::Property(number(id)),
                Source::LocalsFrame(id) => {
                    schema::Source::LocalsFrame(*self.frame_numbers.get(&id)?)
                }
                Source::Actor(id) | Source::Clips(id) => schema::Source::Actor(number(id)),
            };
            Some((saved, matches!(source, Source::Clips(_))))
        })
    }
}
