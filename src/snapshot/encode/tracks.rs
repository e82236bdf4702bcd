//! Tracks, with their layers, their clips and all that is live on them.

use std::sync::Arc;

use super::encoder::{Encoder, number};
use crate::clip::{Clip, ClipSet};
use crate::snapshot::clips::encode_clip;
use crate::snapshot::schema;
use crate::time::Time;
use crate::world::{
    ActorBlend, Base, Clocks, Holder, Layer, LayerExtras, Live, Member, Members, Playhead, Scope,
    TimeMap, Track, TrackId, Watcher,
};

impl Encoder<'_> {
    fn clip(&mut self, clip: &Arc<Clip>) -> u32 {
        let number = self.clip_numbers.entry(Arc::as_ptr(clip));
        *number.or_insert_with(|| self.clips.insert_full(encode_clip(clip)).0 as u32)
    }

    pub fn clip_set(&mut self, set: &Arc<ClipSet>) -> u32 {
        if let Some(&known) = self.clip_set_numbers.get(&Arc::as_ptr(set)) {
            return known;
        }
        let clips = set.iter().map(|clip| self.clip(clip)).collect();
        let number = self.clip_sets.insert_full(clips).0 as u32;
        self.clip_set_numbers.insert(Arc::as_ptr(set), number);
        number
    }

    pub fn track(&mut self, id: TrackId) -> schema::Track {
        // A timeline says which tracks show its histories. Between ticks, every layer has been seen
        // and noted.
        let Track {
            number,
            order,
            holder,
            base,
            live,
            open_windows,
            queue,
            unsettled,
            actor: _,
            history: _,
            noted_playhead: _,
            has_unseen_layer: _,
            layers: _,
        } = &self.world.tracks[id];
        let layers = self.world.tracks[id].visible_layers(&self.world.clocks).iter();
        schema::Track {
            number: *number,
            order: *order,
            layers: self.table(layers, |this, layer| {
                this.layer(&without_past_fade(layer, &this.world.clocks))
            }),
            holder: match *holder {
                Holder::Base => schema::Holder::Base,
                Holder::Playing(_) => schema::Holder::Playing,
                Holder::Kept { chain, fade } => {
                    schema::Holder::Kept { chain: self.chain_number(chain), fade: fade.0 }
                }
                Holder::Held { fade } => schema::Holder::Held { fade: fade.0 },
                Holder::Vacant { fade } => schema::Holder::Vacant { fade: fade.0 },
            },
            base: base.as_ref().map(|base| self.base(id, base)),
            queue: self.chain_numbers(queue),
            unsettled: *unsettled,
            added: schema::TrackAdditions {
                live: live.map(|live| Box::new(self.live(id, live))),
                open_windows: open_windows.to_vec(),
                clip_reads: self.clip_reads(Watcher::Base(id)),
            },
        }
    }

    fn base(&mut self, track: TrackId, base: &Base) -> schema::Base {
        // The timer is set again from the rest.
        let Base { scope, command, clock, random, ref choice, variants, passed, poll, due: _ } =
            *base;
        let Scope { script, own, actor, frame } = scope;
        schema::Base {
            script: self.script(script),
            position: self.position(script, command),
            own: own.to_bits(),
            actor: actor.to_bits(),
            frame: self.frame(script, frame),
            realtime: self.world.clocks.is_realtime(clock),
            random: random.0,
            account: self.account(self.world.accounts.read_bases(own)),
            choice: choice.clone(),
            variants,
            passed: passed.0,
            poll: poll.0,
            reads: self.reads(Watcher::Base(track)),
        }
    }

    fn live(&mut self, track: TrackId, live: Live) -> schema::Live {
        let Live { scope, command, blend, clock, poll, is_stale } = live;
        let Scope { script, own, actor, frame } = scope;
        schema::Live {
            script: self.script(script),
            position: self.position(script, command),
            own: own.to_bits(),
            actor: actor.to_bits(),
            frame: self.frame(script, frame),
            blend: blend.map(|blend| self.blend(blend)),
            realtime: self.world.clocks.is_realtime(clock),
            account: self.account(self.world.accounts.read_bases(own)),
            poll: poll.0,
            is_stale,
            reads: self.reads(Watcher::Live(track)),
            clip_reads: self.clip_reads(Watcher::Live(track)),
        }
    }

    pub fn blend(
        &mut self,
        ActorBlend { script, id, own, declared_for }: ActorBlend,
    ) -> schema::Blend {
        let program = &self.view.library[script].program;
        schema::Blend {
            name: program.blend(id).name.clone(),
            script: self.script(script),
            declared_for: declared_for.map(|name| program.name(name).clone()),
            own: own.to_bits(),
        }
    }

    fn extras(&mut self, extras: &LayerExtras) -> schema::LayerExtras {
        let LayerExtras {
            weight,
            ref mask,
            is_additive,
            fade_out,
            pace,
            phase,
            is_synced,
            members: Members { ref blend, ref all, leader, free },
            length,
            left_out,
            overlap,
            passed,
        } = *extras;
        let member = |Member { clip, weight, is_free }: &_| (self.clip(clip), *weight, *is_free);
        let all = all.iter().map(member).collect();
        schema::LayerExtras {
            weight,
            mask: mask.clone(),
            is_additive,
            fade_out: fade_out.map(|fade| fade.0),
            pace: time_map(pace),
            phase: time_map(phase),
            is_synced,
            members: blend.as_ref().map(|blend| schema::Members {
                blend: blend.clone(),
                all,
                leader: leader as u32,
                free: time_map(free),
            }),
            length: length.0,
            left_out: left_out.map(|time| time.0),
            overlap: overlap.0,
            passed: passed.0,
        }
    }

    pub fn layer(&mut self, layer: &Layer) -> schema::Layer {
        // Between ticks, all that a watched clip has played is noted.
        let Layer { ref clip, clock, since, fade, peak, player, playhead, ref extras, noted: _ } =
            *layer;
        let realtime = self.world.clocks.is_realtime(layer.playhead_clock());
        schema::Layer {
            clip: clip.as_ref().map(|clip| self.clip(clip)),
            realtime,
            since: since.0,
            fade: fade.0,
            playhead: match playhead {
                Playhead::Fitted { pass, count, reversed, gap: _ } => {
                    schema::Playhead::Fitted { pass: pass.0, count, reversed }
                }
                Playhead::Free { anchor, position, rate, clock: _ } => {
                    schema::Playhead::Free { anchor: anchor.0, position: position.0, speed: rate.0 }
                }
            },
            added: schema::LayerAdditions {
                peak: (peak != 1.0).then_some(peak),
                player: player.map(number),
                gap: layer.timing().map_or(0, |timing| timing.gap.0),
                fades_by_other_clock: self.world.clocks.is_realtime(clock) != realtime,
                extras: extras.as_deref().map(|extras| Box::new(self.extras(extras))),
            },
        }
    }
}

/// Once a base clip has faded in, nothing depends on when that was or by whose clock.
fn without_past_fade(layer: &Layer, clocks: &Clocks) -> Layer {
    match layer.playhead {
        Playhead::Free { clock, .. }
            if layer.own_time(clocks.now(layer.clock)) - layer.since >= layer.fade =>
        {
            let extras =
                layer.extras().map(|it| LayerExtras { pace: TimeMap::default(), ..it.clone() });
            let extras = extras.filter(|it| *it != LayerExtras::default()).map(Arc::new);
            Layer {
                clock,
                since: Time::ZERO,
                fade: Time::ZERO,
                player: None,
                extras,
                ..layer.clone()
            }
        }
        Playhead::Free { .. } | Playhead::Fitted { .. } => layer.clone(),
    }
}

fn time_map(TimeMap { anchor, base, rate }: TimeMap) -> schema::Pace {
    schema::Pace { base: base.0, anchor: anchor.0, speed: rate.0 }
}
