//! Finding the scripts that are at work, and the actors that have anything of each.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::clip::ClipSet;
use crate::handle::Actor;
use crate::store::Id;
use crate::world::ids::ScriptId;
use crate::world::records::action::Action;
use crate::world::records::actor::ActorState;
use crate::world::records::agenda::Task;
use crate::world::records::library::Library;
use crate::world::state::World;

/// A script that is at work, and the actor that is `self` to it.
type Use = (ScriptId, Actor);

/// All that a reload of one script has to look at.
#[derive(Default)]
pub(crate) struct Reach {
    pub versions: Vec<ScriptId>,
    /// Those on which a version is at work or has declared a clip, in order.
    pub actors: Vec<Id<Actor>>,
}

impl Reach {
    pub fn covers(&self, other: &Self) -> bool {
        other.versions.iter().all(|script| self.versions.contains(script))
            && other.actors.iter().all(|actor| self.actors.binary_search(actor).is_ok())
    }
}

impl World {
    /// Every use of a script. One may come up twice.
    pub fn script_uses(&self) -> impl Iterator<Item = Use> {
        self.actors.iter().flat_map(|(_, actor)| self.uses_on(actor)).chain(self.pending_uses())
    }

    /// Those of [`Self::script_uses`] that are on these actors, or on the agenda.
    pub fn script_uses_on(&self, actors: &[Id<Actor>]) -> Vec<Use> {
        let on_actors = actors.iter().flat_map(|&actor| self.uses_on(&self.actors[actor]));
        on_actors.chain(self.pending_uses()).collect()
    }

    /// The reach of each script, by its name.
    pub fn reaches(&self, library: &Library) -> FxHashMap<Arc<str>, Reach> {
        let name_of = |script: ScriptId| &library[script].program.sources.files[0].name;
        let mut reaches = FxHashMap::<_, Reach>::default();
        for (script, _) in library.scripts.iter() {
            reaches.entry(name_of(script).clone()).or_default().versions.push(script);
        }
        // Many actors share one set of clips.
        let mut declarers = FxHashMap::default();
        for (id, actor) in self.actors.iter() {
            let declarers = actor.clips().map(|clips| {
                &*declarers.entry(Arc::as_ptr(clips)).or_insert_with(|| declarers_of(clips))
            });
            let at_work = self.uses_on(actor).map(|(script, _)| name_of(script));
            for name in at_work.chain(declarers.into_iter().flatten()) {
                let actors = &mut reaches.entry(name.clone()).or_default().actors;
                if actors.last() != Some(&id) {
                    actors.push(id);
                }
            }
        }
        reaches
    }

    fn uses_on<'a>(&'a self, actor: &'a ActorState) -> impl Iterator<Item = Use> {
        let playbacks = actor.playbacks.iter(&self.playbacks).map(|id| &self.playbacks[id]);
        let timelines = actor.timelines().map(|id| &self.timelines[id]);
        let on_tracks = actor.tracks().iter().flat_map(|&(_, id)| {
            let (base, live) = (self.tracks[id].base.as_ref(), self.tracks[id].live.as_ref());
            [
                base.map(|base| (base.scope.script, base.scope.own)),
                live.map(|live| (live.scope.script, live.scope.own)),
                live.and_then(|live| live.blend).map(|blend| (blend.script, blend.own)),
            ]
        });
        playbacks
            .map(|playback| (playback.script, playback.actor))
            .chain(timelines.map(|timeline| (timeline.script, timeline.own)))
            .chain(actor.blends().map(|(_, blend)| (blend.script, blend.own)))
            .chain(on_tracks.flatten())
    }

    /// The hooks that are still to run, and the playbacks that may have lost their actor meanwhile.
    fn pending_uses(&self) -> impl Iterator<Item = Use> {
        self.agenda.tasks.iter().filter_map(|task| match task {
            Task::Do(id, Action::Hook(call)) => Some((call.script, self.playbacks[*id].actor)),
            Task::Do(..) => None,
            Task::Retire(id, _) => Some((self.playbacks[*id].script, self.playbacks[*id].actor)),
        })
    }
}

fn declarers_of(clips: &ClipSet) -> IndexSet<Arc<str>> {
    let declarers = clips.iter().flat_map(|clip| clip.declarers()).flatten();
    declarers.map(|declarer| declarer.script.clone()).collect()
}
