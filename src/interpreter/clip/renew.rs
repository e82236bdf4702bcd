//! Bringing the clips that are showing up to date after a reload.

use std::sync::Arc;

use crate::clip::Clip;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{BlendMember, Moment, Op, Pace};
use crate::store::Id;
use crate::time::Time;
use crate::world::{
    ActorState, AnimationId, ChainId, Holder, Layer, Member, Playhead, State, TimelineId, Timing,
    TrackId,
};

impl Interpreter<'_> {
    /// Has the tracks of these actors show their clips as the actors have them now.
    pub fn renew_clips(&mut self, actors: &[Id<Actor>]) {
        for id in self.world.tracks_of(actors) {
            let track = &self.world.tracks[id];
            let Some(layer) = track.layers.last() else { continue };
            let new = match layer.blend() {
                Some(_) => self.renew_blend(id),
                None => newer_clip(layer, &self.world.actors[track.actor.0.id()]).cloned(),
            };
            new.into_iter().for_each(|new| self.renew_clip(id, new));
        }
    }

    /// The same for all timelines, since any of them may show a clip on any actor.
    pub fn renew_laid_out_clips(&mut self) {
        self.world.timelines.ids().into_iter().for_each(|id| self.renew_layout(id));
    }

    fn renew_clip(&mut self, id: TrackId, new: Arc<Clip>) {
        let layer = self.world.tracks[id].layers.last();
        let is_blend = layer.is_some_and(|layer| layer.blend().is_some());
        let old = layer.and_then(|layer| layer.clip.as_ref()).filter(|_| !is_blend);
        let lengths = [old.map_or(new.length, |old| old.length), new.length];
        let holder = self.world.tracks[id].holder;
        if let Holder::Playing(chain) = holder
            && !new.windows.is_empty()
        {
            self.allow_retiming(chain);
        }
        self.catch_up(id);
        self.swap_clip(id, new);
        match holder {
            Holder::Playing(chain) => self.retime_play(id, chain, lengths),
            _ => self.world.schedule_base(id),
        }
        self.note_afresh(id);
        self.update_windows(id);
    }

    /// Gives a blend that has its track the members that it has now, and returns its leader. One that
    /// is gone, or names a clip that is, goes on as it was.
    fn renew_blend(&mut self, id: TrackId) -> Option<Arc<Clip>> {
        let track = &mut self.world.tracks[id];
        let (actor, layer) = (&self.world.actors[track.actor.0.id()], track.layers.last_mut()?);
        let (live, (_, &source)) = (track.live.as_mut()?, actor.blend(layer.blend()?)?);
        let old = &layer.extras()?.members;
        let member = |declared: &BlendMember| {
            let clip = actor.clips()?.find(&declared.clip).ok()?.clone();
            let known = old.all.iter().find(|old| old.clip.name == clip.name);
            let weight = known.map_or(0.0, |known| known.weight);
            Some(Member { clip, weight, is_free: declared.is_free })
        };
        let declared = &self.library[source.script].program.blend(source.id).members;
        let all: Vec<_> = declared.iter().map(member).collect::<Option<_>>()?;
        let is_same = all == old.all;
        live.blend = Some(source);
        let members = &mut layer.extras_mut(&mut self.buffers.extras).members;
        members.all = all;
        let leader = if is_same { None } else { members.choose_leader().cloned() };
        self.world.agenda.reread(&mut self.world.tracks, id);
        leader
    }

    /// A layout keeps its times, and so its marks, until the anim is laid out again.
    fn renew_layout(&mut self, id: TimelineId) {
        let layout = &mut self.world.timelines[id].layout;
        if layout.track_histories.is_empty() {
            return;
        }
        for history in &mut Arc::make_mut(layout).track_histories {
            let Some(actor) = self.world.actors.get(history.actor.0) else { continue };
            for layer in history.keys.iter_mut().flat_map(|(_, layers)| layers) {
                if let Some(new) = newer_clip(layer, actor) {
                    layer.clip = Some(new.clone());
                }
            }
        }
    }

    /// A `play` that loops at the clip's own pace takes on the new length. Any other keeps its time.
    fn retime_play(&mut self, id: TrackId, chain: ChainId, [old, new]: [Time; 2]) {
        let State::Animating(animation) = self.world.chains[chain].state else { return };
        let follows_length = match &self.command_of(chain).op {
            Op::Play(play) => play.looped && !matches!(play.pace, Pace::Over(_)),
            _ => false,
        };
        let now = self.world.now_for(chain);
        if let Some(layer) = self.world.layer_played_by_mut(chain, id)
            && let Playhead::Fitted { pass, .. } = &mut layer.playhead
            && follows_length
            && old != new
        {
            *pass = if old == Time::ZERO { new } else { pass.scaled(new, old) };
            let now = layer.playhead_time(now);
            layer.since = now - (now - layer.since).scaled(new, old);
            self.follow_slowest_clip(chain, animation);
        }
        self.schedule_animation(chain, animation);
    }

    /// Has a `play` end with the last of its clips, and run its `on loop` hooks with the slowest.
    fn follow_slowest_clip(&mut self, chain: ChainId, animation: AnimationId) {
        let tracks = self.world.animations[animation].tracks.iter();
        let timings =
            tracks.filter_map(|&track| self.world.layer_played_by(chain, track)?.timing());
        let end =
            timings.clone().map(|timing| timing.end()).fold(self.world.now_for(chain), Time::max);
        let Some(slowest) = timings.max_by_key(Timing::period) else { return };
        let has_hooks = self.command_of(chain).has_hook(Moment::Loop);
        let record = &mut self.world.animations[animation];
        (record.start, record.end) = (slowest.start, end);
        record.period = if has_hooks { slowest.period() } else { Time::ZERO };
    }
}

fn newer_clip<'a>(layer: &Layer, actor: &'a ActorState) -> Option<&'a Arc<Clip>> {
    let shown = layer.clip.as_ref()?;
    actor.clips()?.get(&shown.name).filter(|&known| known != shown)
}
