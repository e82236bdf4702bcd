//! Moving what runs unchanged anims on to a new version of their script, so that the old one can go.

use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::handle::Actor;
use crate::program::{AnimChange, AnimId, CommandId, Program};
use crate::store::Id;
use crate::world::ids::{ChainId, LocalsFrameId, PlaybackId, ScriptId, TimelineId, TrackId};
use crate::world::records::action::Action;
use crate::world::records::chain::{Chain, State};
use crate::world::records::library::Library;
use crate::world::records::locals::Scope;
use crate::world::records::motion::{Motion, Shape};
use crate::world::records::timeline::Timeline;
use crate::world::records::track::Track;
use crate::world::state::World;

/// For each earlier version of a script, what has become of each of its anims.
pub(crate) type AnimChanges = FxHashMap<ScriptId, Vec<AnimChange>>;

struct Migration<'a> {
    world: &'a mut World,
    library: &'a Library,
    changes: &'a AnimChanges,
    new: ScriptId,
    /// Those that have moved already.
    frames: FxHashSet<LocalsFrameId>,
}

impl World {
    pub fn migrate(
        &mut self,
        library: &Library,
        actors: &[Id<Actor>],
        changes: &AnimChanges,
        new: ScriptId,
    ) {
        let mut playbacks = self.playbacks_of(actors);
        playbacks.retain(|&id| changes.contains_key(&self.playbacks[id].script));
        let (tracks, timelines) = (self.tracks_of(actors), self.timelines_of(actors));
        let mut migration =
            Migration { world: self, library, changes, new, frames: FxHashSet::default() };
        if !migration.splits_no_frame(&playbacks, &tracks) {
            return;
        }
        playbacks.into_iter().for_each(|id| migration.playback(id));
        tracks.into_iter().for_each(|id| migration.track(id));
        timelines.into_iter().for_each(|id| migration.timeline(id));
    }
}

impl AnimChange {
    /// For an anim of `old`, given whether it has the digest of its namesake in `new`.
    pub fn of(
        old: &Program,
        anim: AnimId,
        new: &Program,
        is_same: impl Fn(AnimId) -> bool,
    ) -> Self {
        fn kinds(program: &Program, anim: AnimId) -> impl Iterator<Item: PartialEq> {
            program.commands_of(anim).iter().map(|command| discriminant(&command.op))
        }
        match new.find_anim(old.anim_name(anim)) {
            // Commands are matched by their places, which must not hang on a hash alone.
            Some(twin) if is_same(twin) && kinds(old, anim).eq(kinds(new, twin)) => {
                Self::Unchanged(twin)
            }
            Some(renewed) => Self::Changed(renewed),
            None => Self::Gone,
        }
    }
}

impl Migration<'_> {
    fn twin_of_anim(&self, script: ScriptId, anim: AnimId) -> Option<AnimId> {
        match self.changes.get(&script)?[anim.0 as usize] {
            AnimChange::Unchanged(twin) => Some(twin),
            AnimChange::Changed(_) | AnimChange::Gone => None,
        }
    }

    /// The same command in the new version, if it is in an unchanged anim of an old one.
    fn twin(&self, script: ScriptId, command: CommandId) -> Option<CommandId> {
        self.changes.get(&script)?;
        let [old, new] = [script, self.new].map(|id| &self.library[id].program);
        let anim = old.anim_of(command);
        let start = new.anim(self.twin_of_anim(script, anim)?).command;
        Some(CommandId(start.0 + (command.0 - old.anim(anim).command.0)))
    }

    /// An unchanged anim runs only unchanged ones, so a playback moves as a whole or not at all.
    fn twins_of(&self, script: ScriptId, chains: &[ChainId]) -> Option<Vec<CommandId>> {
        chains.iter().map(|&id| self.twin(script, self.world.chains[id].at)).collect()
    }

    /// Whether each frame moves just if all that use it do. Only a forged save can break that.
    fn splits_no_frame(&self, playbacks: &[PlaybackId], tracks: &[TrackId]) -> bool {
        let World { frames, chains, .. } = &*self.world;
        let go_along = |script, innermost: Option<LocalsFrameId>, moves: bool| {
            std::iter::successors(innermost, |&id| frames[id].parent)
                .all(|id| frames[id].opener.and_then(|it| self.twin(script, it)).is_some() == moves)
        };
        let is_whole = |&id: &PlaybackId| {
            let (script, ids) = (self.world.playbacks[id].script, self.world.chains_of(id));
            let moves = self.twins_of(script, &ids).is_some();
            ids.iter().all(|&id| go_along(script, chains[id].frame, moves))
        };
        let mut places = tracks.iter().flat_map(|&id| places_of(&self.world.tracks[id])).flatten();
        playbacks.iter().all(is_whole)
            && places.all(|(Scope { script, frame, .. }, command)| {
                go_along(script, frame, self.twin(script, command).is_some())
            })
    }

    fn playback(&mut self, id: PlaybackId) {
        let (script, chains) = (self.world.playbacks[id].script, self.world.chains_of(id));
        let twins = self.twins_of(script, &chains);
        for (&chain, at) in chains.iter().zip(twins.into_iter().flatten()) {
            self.world.playbacks[id].script = self.new;
            self.world.chains[chain].at = at;
            self.frames(script, self.world.chains[chain].frame);
            self.formulas(chain);
        }
    }

    fn frames(&mut self, script: ScriptId, mut next: Option<LocalsFrameId>) {
        while let Some(id) = next.filter(|&id| self.frames.insert(id)) {
            let opener = self.world.frames[id].opener.and_then(|it| self.twin(script, it));
            self.world.frames[id].opener = opener;
            next = self.world.frames[id].parent;
        }
    }

    fn formulas(&mut self, id: ChainId) {
        let Chain { state: State::Animating(animation), at, .. } = self.world.chains[id] else {
            return;
        };
        let World { animations, properties, .. } = &mut *self.world;
        let is_meant = |it: &Motion| it.chain == id && matches!(it.shape, Shape::Formula(_));
        for &property in &animations[animation].properties {
            if properties.stored.at(property).is_none()
                || !properties.mix(property).iter().any(is_meant)
            {
                continue;
            }
            properties.edit(property, |_, motions| {
                for motion in motions.iter_mut().filter(|motion| motion.chain == id) {
                    if let Shape::Formula(formula) = &mut motion.shape {
                        (formula.scope.script, formula.command) = (self.new, at);
                    }
                }
            });
        }
    }

    fn track(&mut self, id: TrackId) {
        let [base, live] = places_of(&self.world.tracks[id]).map(|place| {
            let (scope, command) = place?;
            let twin = self.twin(scope.script, command)?;
            self.frames(scope.script, scope.frame);
            Some((self.new, twin))
        });
        let track = &mut self.world.tracks[id];
        if let Some((record, place)) = track.base.as_mut().zip(base) {
            (record.scope.script, record.command) = place;
        }
        if let Some((record, place)) = track.live.as_mut().zip(live) {
            (record.scope.script, record.command) = place;
        }
    }

    fn timeline(&mut self, id: TimelineId) {
        let Timeline { script, anim, ref layout, .. } = self.world.timelines[id];
        let can_move = |action: &Action| match action {
            Action::Hook(call) => self.twin(call.script, call.command).is_some(),
            _ => true,
        };
        let twin = self.twin_of_anim(script, anim).filter(|_| layout.actions().all(can_move));
        let Some(twin) = twin else { return };
        let mut layout = std::mem::take(&mut self.world.timelines[id].layout);
        for action in Arc::make_mut(&mut layout).actions_mut() {
            if let Action::Hook(call) = action
                && let Some(command) = self.twin(call.script, call.command)
            {
                (call.script, call.command) = (self.new, command);
            }
        }
        let timeline = &mut self.world.timelines[id];
        (timeline.script, timeline.anim, timeline.layout) = (self.new, twin, layout);
    }
}

/// Where the base rules of a track are written, and its live weight.
fn places_of(Track { base, live, .. }: &Track) -> [Option<(Scope, CommandId)>; 2] {
    [base.as_ref().map(|it| (it.scope, it.command)), live.map(|it| (it.scope, it.command))]
}
