//! Bringing the clips that are showing up to date after a reload.

use std::sync::Arc;

use crate::clip::Clip;
use crate::interpreter::Interpreter;
use crate::program::{Moment, Op, Pace};
use crate::time::Time;
use crate::world::{
    ActorState, AnimationId, ChainId, Holder, Layer, Playhead, State, TimelineId, Timing, TrackId,
};

impl Interpreter<'_> {
    /// Has all that shows a clip show it as its actor has it now.
    pub fn renew_clips(&mut self) {
        for id in self.world.tracks.ids() {
            let track = &mut self.world.tracks[id];
            let actor = &self.world.actors[track.actor.0.id()];
            let Some(layer) = track.layers.last_mut() else { continue };
            let Some(new) = newer_clip(layer, actor) else { continue };
            let lengths =
                [layer.clip.replace(new.clone()).map_or(new.length, |old| old.length), new.length];
            match track.holder {
                Holder::Playing(chain) => self.retime_play(id, chain, lengths),
                _ => self.retime_base(id, lengths),
            }
        }
        self.world.timelines.ids().into_iter().for_each(|id| self.renew_laid_out_clips(id));
    }

    /// A layout keeps its times, and so its marks, until the anim is laid out again.
    fn renew_laid_out_clips(&mut self, id: TimelineId) {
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

    /// A base clip goes on from the same share of its length.
    fn retime_base(&mut self, id: TrackId, [old, new]: [Time; 2]) {
        let track = &mut self.world.tracks[id];
        let Some((layer, base)) = track.layers.last_mut().zip(track.base.as_mut()) else { return };
        let Playhead::Free { clock, rate, .. } = layer.playhead else { return };
        let anchor = self.world.clocks.now(clock);
        base.passed = layer.position(anchor).scaled(new, old);
        layer.playhead = Playhead::Free { clock, anchor, position: base.passed, rate };
        self.world.schedule_base(id);
    }

    /// A `play` that loops at the clip's own pace takes on the new length. Any other keeps its time.
    fn retime_play(&mut self, id: TrackId, chain: ChainId, [old, new]: [Time; 2]) {
        let State::Animating(animation) = self.world.chains[chain].state else { return };
        let follows_length = matches!(&self.command_of(chain).op, Op::Play(play) if play.looped && !matches!(play.pace, Pace::Over(_)));
        let now = self.world.now_for(chain);
        if let Some(layer) = self.world.layer_played_by_mut(chain, id)
            && let Playhead::Fitted { pass, .. } = &mut layer.playhead
            && follows_length
            && old != new
        {
            *pass = if old == Time::ZERO { new } else { pass.scaled(new, old) };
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
