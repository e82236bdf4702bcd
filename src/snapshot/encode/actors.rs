//! Actors, with their properties and their clocks.

use std::slice::from_ref;

use super::encoder::Encoder;
use crate::handle::Actor;
use crate::snapshot::data::encode_values;
use crate::snapshot::motions::encode_motion;
use crate::snapshot::schema;
use crate::world::{
    ActorClock, ActorState, Binding, Extras, LastValue, Motion, PropertyId, RemovedActor, Signal,
    Stored, Symbol,
};

impl Encoder<'_> {
    pub fn actor(&mut self, actor: &ActorState) -> schema::Actor {
        // Properties, playbacks and timelines name their actor. The other two only spare work.
        let ActorState { extras, properties: _, playbacks: _, prepared_for: _ } = actor;
        let Some(Extras {
            clips,
            blends,
            clock,
            tracks,
            cast,
            timelines: _,
            cast_equipped_at: _,
            cast_equipped_by: _,
        }) = extras.as_deref()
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
        let added = schema::ActorAdditions {
            parents: cast.iter().filter_map(parent).collect(),
            blends: blends.values().map(|&blend| self.blend(blend)).collect(),
            clock: clock.as_ref().map(|clock| Box::new(self.actor_clock(clock))),
        };
        schema::Actor {
            added,
            clips: (!clips.is_empty()).then(|| self.clip_set(clips)),
            tracks: self.table(tracks, |this, &(_, id)| this.track(id)),
            cast: cast
                .iter()
                .map(|(&name, Binding { members, fresh, parent: _ })| {
                    (self.name(name), encode_values([members]), *fresh)
                })
                .collect(),
        }
    }

    fn actor_clock(&self, clock: &ActorClock) -> schema::ActorClock {
        // The freezes are counted again as their chains are loaded.
        let ActorClock { id, speed, held_signals, freezes: _ } = clock;
        let signal = |Signal { actor, name, arguments }: &_| {
            (actor.to_bits(), name.clone(), encode_values(arguments.iter()))
        };
        schema::ActorClock {
            pace: self.clock(*id).pace,
            speed: speed.0,
            held_signals: held_signals.iter().map(signal).collect(),
        }
    }

    pub fn removed_actor(&mut self, actor: Actor, record: &RemovedActor) -> schema::RemovedActor {
        let RemovedActor { properties, clips, cast } = record;
        let mut cast: Vec<_> = cast
            .iter()
            .map(|(&name, members)| (self.name(name), encode_values([members])))
            .collect();
        cast.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let last_value = |&(name, ref last @ LastValue { kind, unseen, raw: _, text: _ }): &_| {
            schema::LastValue {
                name: self.name(name),
                kind: kind.into(),
                value: encode_values([&last.value()]),
                unseen,
            }
        };
        let mut properties: Vec<_> = properties.iter().map(last_value).collect();
        properties.sort_unstable_by(|one, other| one.name.cmp(&other.name));
        schema::RemovedActor {
            actor: actor.to_bits(),
            properties,
            clips: clips.as_ref().map(|clips| self.clip_set(clips)),
            cast,
        }
    }

    pub fn property(&mut self, id: PropertyId, actor: Actor, name: Symbol) -> schema::Property {
        let (properties, clocks) = (&self.world.properties, &self.world.clocks);
        // `whole` saves what is watched, and a checksum leaves that out.
        let Stored { value, kind, typed, written, watched: _, tag: _, listed: _, mover: _ } =
            properties[id];
        // The lanes move the start of an endless tween up at times that depend on the ticks.
        let encode = |this: &mut Self, motion: &Motion| {
            let timing = motion.timing.rephased(clocks.now(motion.clock));
            (this.chain_number(motion.chain), encode_motion(motion, timing))
        };
        let in_lane = properties.lane_tween(id).map(Motion::from);
        let motions = self.table(in_lane.as_ref().map_or(properties.mix(id), from_ref), encode);
        schema::Property {
            actor: actor.to_bits(),
            name: self.name(name),
            kind: kind.into(),
            typed,
            written,
            value,
            text: properties.text(id).cloned(),
            motions,
        }
    }
}
