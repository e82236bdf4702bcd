//! Actors, with their properties, clips and tracks.

use std::sync::Arc;

use super::encoder::{Encoder, account, number};
use crate::clip::{Clip, ClipSet};
use crate::handle::Actor;
use crate::snapshot::data::{encode_clip, encode_values};
use crate::snapshot::motions::encode_motion;
use crate::snapshot::schema;
use crate::time::Time;
use crate::world::{
    ActorState, Base, Binding, Clocks, Extras, Holder, LastValue, Layer, Playhead, PropertyId,
    RemovedActor, Scope, Stored, Symbol, Track, TrackId, Watcher,
};

impl Encoder<'_> {
    pub fn actor(&mut self, actor: &ActorState) -> schema::Actor {
        // Properties, playbacks and timelines name their actor. The other two only spare work.
        let ActorState { extras, properties: _, playbacks: _, prepared_for: _ } = actor;
        let Some(Extras { clips, tracks, cast, timelines: _, cast_equipped_at: _ }) =
            extras.as_deref()
        else {
            return schema::Actor {
                clips: None,
                tracks: Vec::new(),
                cast: Vec::new(),
                added: Default::default(),
            };
        };
        let parent =
            |(&name, binding): (_, &Binding)| Some((self.name(name), self.name(binding.parent?)));
        let added = schema::ActorAdditions { parents: cast.iter().filter_map(parent).collect() };
        schema::Actor {
            added,
            clips: (!clips.is_empty()).then(|| self.clip_set(clips)),
            tracks: tracks.iter().map(|&(_, id)| self.track(id)).collect(),
            cast: cast
                .iter()
                .map(|(&name, Binding { members, fresh, parent: _ })| {
                    (self.name(name), encode_values([members]), *fresh)
                })
                .collect(),
        }
    }

    pub fn removed_actor(&mut self, actor: Actor, record: &RemovedActor) -> schema::RemovedActor {
        let RemovedActor { properties, clips, cast } = record;
        let mut cast: Vec<_> = cast
            .iter()
            .map(|(&name, members)| (self.name(name), encode_values([members])))
            .collect();
        cast.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let last_value = |&(name, LastValue { kind, ref value, unseen }): &_| schema::LastValue {
            name: self.name(name),
            kind: kind.into(),
            value: encode_values([value]),
            unseen,
        };
        schema::RemovedActor {
            actor: actor.to_bits(),
            properties: properties.iter().map(last_value).collect(),
            clips: clips.as_ref().map(|clips| self.clip_set(clips)),
            cast,
        }
    }

    pub fn property(&self, id: PropertyId, (actor, name): (Actor, Symbol)) -> schema::Property {
        let (properties, clocks) = (&self.world.properties, &self.world.clocks);
        // `whole` saves what is watched, and a checksum leaves that out.
        let Stored { value, kind, typed, written, watched: _, tag: _, listed: _, mover: _ } =
            properties[id];
        // The lanes move the start of an endless tween up at times that depend on the ticks.
        let motions = properties.motions(id).into_iter().map(|motion| {
            let timing = motion.timing.rephased(clocks.now(motion.clock));
            (self.chain_number(motion.chain), encode_motion(&motion, timing))
        });
        schema::Property {
            actor: actor.to_bits(),
            name: self.name(name),
            kind: kind.into(),
            typed,
            written,
            value,
            text: properties.text(id).map(|text| text.to_string()),
            motions: motions.collect(),
        }
    }

    fn clip(&mut self, clip: &Arc<Clip>) -> u32 {
        let number = self.clip_numbers.entry(Arc::as_ptr(clip));
        *number.or_insert_with(|| self.clips.insert_full(encode_clip(clip)).0 as u32)
    }

    fn clip_set(&mut self, set: &Arc<ClipSet>) -> u32 {
        if let Some(&known) = self.clip_set_numbers.get(&Arc::as_ptr(set)) {
            return known;
        }
        let clips = set.iter().map(|clip| self.clip(clip)).collect();
        let number = self.clip_sets.insert_full(clips).0 as u32;
        self.clip_set_numbers.insert(Arc::as_ptr(set), number);
        number
    }

    fn track(&mut self, id: TrackId) -> schema::Track {
        // A timeline says which tracks show its histories. Between ticks, every layer has been seen.
        let Track {
            number,
            order,
            holder,
            base,
            queue,
            unsettled,
            actor: _,
            history: _,
            has_unseen_layer: _,
            layers: _,
        } = &self.world.tracks[id];
        let layers = self.world.tracks[id].visible_layers(&self.world.clocks).iter();
        schema::Track {
            number: *number,
            order: *order,
            layers: layers
                .map(|layer| self.layer(&without_past_fade(layer, &self.world.clocks)))
                .collect(),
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
            realtime: self.is_realtime(clock),
            random: random.0,
            account: account(self.world.accounts.read_bases(own)),
            choice: choice.as_deref().map(str::to_owned),
            variants,
            passed: passed.0,
            poll: poll.0,
            reads: self.reads(Watcher::Base(track)),
        }
    }

    pub fn layer(&mut self, layer: &Layer) -> schema::Layer {
        let Layer { ref clip, clock, since, fade, peak, player, playhead } = *layer;
        let realtime = self.is_realtime(layer.playhead_clock());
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
                fades_by_other_clock: self.is_realtime(clock) != realtime,
            },
        }
    }
}

/// Once a base clip has faded in, nothing depends on when that was or by whose clock.
fn without_past_fade(layer: &Layer, clocks: &Clocks) -> Layer {
    match layer.playhead {
        Playhead::Free { clock, .. } if clocks.now(layer.clock) - layer.since >= layer.fade => {
            Layer { clock, since: Time::ZERO, fade: Time::ZERO, player: None, ..layer.clone() }
        }
        Playhead::Free { .. } | Playhead::Fitted { .. } => layer.clone(),
    }
}
