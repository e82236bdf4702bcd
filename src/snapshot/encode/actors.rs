//! Actors, with their properties, clips and tracks.

use std::sync::Arc;

use super::encoder::{Encoder, account};
use crate::clip::{Clip, ClipSet};
use crate::handle::Actor;
use crate::snapshot::data::{encode_clip, encode_motion, encode_values};
use crate::snapshot::schema;
use crate::world::{
    ActorState, Base, Binding, Extras, Holder, Layer, Playhead, PropertyId, Scope, Stored, Symbol,
    Track, TrackId, Watcher,
};

impl Encoder<'_> {
    pub fn actor(&mut self, actor: &ActorState) -> schema::Actor {
        // Properties, playbacks and timelines name their actor. The other two only spare work.
        let ActorState { extras, properties: _, playbacks: _, prepared_for: _ } = actor;
        let Some(Extras { clips, tracks, cast, timelines: _, cast_equipped_at: _ }) =
            extras.as_deref()
        else {
            return schema::Actor { clips: None, tracks: Vec::new(), cast: Vec::new() };
        };
        schema::Actor {
            clips: (!clips.is_empty()).then(|| self.clip_set(clips)),
            tracks: tracks.iter().map(|&(_, id)| self.track(id)).collect(),
            cast: cast
                .iter()
                .map(|(&name, Binding { members, fresh })| {
                    (self.name(name), encode_values([members]), *fresh)
                })
                .collect(),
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
        // A timeline says which tracks show its histories.
        let Track { number, order, layers, holder, base, queue, unsettled, actor: _, history: _ } =
            &self.world.tracks[id];
        schema::Track {
            number: *number,
            order: *order,
            layers: layers.iter().map(|layer| self.layer(layer)).collect(),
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
        let Layer { ref clip, clock, since, fade, playhead } = *layer;
        schema::Layer {
            clip: clip.as_ref().map(|clip| self.clip(clip)),
            realtime: self.is_realtime(clock),
            since: since.0,
            fade: fade.0,
            playhead: match playhead {
                Playhead::Fitted { pass, count, reversed } => {
                    schema::Playhead::Fitted { pass: pass.0, count, reversed }
                }
                Playhead::Free { anchor, position, rate } => {
                    schema::Playhead::Free { anchor: anchor.0, position: position.0, speed: rate.0 }
                }
            },
        }
    }
}
