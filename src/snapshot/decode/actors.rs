//! Actors, with their properties, clips and tracks.

use std::sync::Arc;

use super::decoder::{Decoder, arena, entry, shared_clock};
use crate::clip::ClipSet;
use crate::handle::Actor;
use crate::random::Random;
use crate::snapshot::data::{decode_clip, decode_value, finite, length};
use crate::snapshot::error::{Loaded, damaged, ensure};
use crate::snapshot::schema;
use crate::store::Id;
use crate::time::{Rate, Time};
use crate::world::{
    ActorState, Base, Binding, Holder, Layer, Playhead, Scope, Stored, Track, TrackId, Watcher,
    checked_actors,
};

impl Decoder {
    pub fn actors(&mut self, state: &schema::State) -> Loaded<()> {
        self.clips = state
            .clips
            .iter()
            .map(|clip| decode_clip(clip).map(Arc::new))
            .collect::<Loaded<_>>()?;
        let set = |numbers: &Vec<u32>| {
            numbers.iter().map(|&number| entry(&self.clips, number)).collect::<Loaded<ClipSet>>()
        };
        let sets: Vec<_> = state
            .clip_sets
            .iter()
            .map(|numbers| set(numbers).map(Arc::new))
            .collect::<Loaded<_>>()?;
        self.world.actors = arena(&state.actors, |_| Ok(ActorState::default()))?;
        for (id, actor) in self.world.actors.ids().into_iter().zip(&state.actors.taken) {
            if let Some(set) = actor.clips {
                self.world.actors[id].add_clips(&entry(&sets, set)?);
            }
            for (name, members, fresh) in &actor.cast {
                let members = checked_actors(decode_value(members)?)
                    .map_err(|problem| damaged(&problem.message))?;
                let name = self.world.names.intern(name);
                self.world.actors[id]
                    .extras_mut()
                    .cast
                    .insert(name, Binding { members, fresh: *fresh });
            }
            actor.tracks.iter().try_for_each(|track| self.add_track(id, track))?;
        }
        Ok(())
    }

    /// What refers to chains is filled in when they are there.
    fn add_track(&mut self, actor: Id<Actor>, saved: &schema::Track) -> Loaded<()> {
        ensure(
            saved.number < Track::COUNT && self.world.actors[actor].track(saved.number).is_none(),
            "a track's number is wrong",
        )?;
        ensure(saved.layers.len() <= Track::MOST_LAYERS, "a track shows too many clips")?;
        let id = self.world.track_or_add(actor, saved.number);
        let base = saved.base.as_ref().map(|base| self.base(id, base)).transpose()?;
        let layers = saved.layers.iter().map(|layer| self.layer(layer)).collect::<Loaded<_>>()?;
        let track = &mut self.world.tracks[id];
        (track.order, track.base, track.layers) = (saved.order, base, layers);
        track.holder = match saved.holder {
            schema::Holder::Base => Holder::Base,
            schema::Holder::Playing => Holder::Vacant { fade: Time::ZERO },
            schema::Holder::Held { fade } | schema::Holder::Kept { fade, .. } => {
                Holder::Held { fade: length(fade)? }
            }
            schema::Holder::Vacant { fade } => Holder::Vacant { fade: length(fade)? },
        };
        if saved.unsettled {
            self.world.agenda.unsettle(&mut self.world.tracks, id);
        }
        Ok(())
    }

    fn base(&mut self, track: TrackId, base: &schema::Base) -> Loaded<Base> {
        let script = entry(&self.scripts, base.script)?;
        let (own, actor) = (Actor::from_bits(base.own), Actor::from_bits(base.actor));
        self.subscribe(Watcher::Base(track), &base.reads)?;
        self.world.accounts.add_base(own);
        let (account, schema::Account { second, steps }) =
            (self.world.accounts.of_bases(own), &base.account);
        (account.second, account.steps) = (account.second, account.steps).max((*second, *steps));
        Ok(Base {
            scope: Scope { script, own, actor, frame: self.share_frame(base.frame, script)? },
            command: self.command(script, &base.position)?,
            clock: shared_clock(base.realtime),
            random: Random(base.random),
            choice: base.choice.as_deref().map(Arc::from),
            variants: base.variants,
            passed: Time(base.passed),
            poll: Time(base.poll),
            due: Time::NEVER,
        })
    }

    pub fn layer(&self, layer: &schema::Layer) -> Loaded<Layer> {
        Ok(Layer {
            clip: layer.clip.map(|number| entry(&self.clips, number)).transpose()?,
            clock: shared_clock(layer.realtime),
            since: Time(layer.since),
            fade: length(layer.fade)?,
            playhead: match layer.playhead {
                schema::Playhead::Fitted { pass, count, reversed } => {
                    Playhead::Fitted { pass: length(pass)?, count, reversed }
                }
                schema::Playhead::Free { anchor, position, speed } => Playhead::Free {
                    anchor: Time(anchor),
                    position: Time(position),
                    rate: Rate(speed),
                },
            },
        })
    }

    pub fn properties(
        &mut self,
        properties: &schema::Slots<schema::Property>,
        watches: &[(u32, u32)],
    ) -> Loaded<()> {
        self.world.properties.stored = arena(properties, |saved| {
            let mut stored = Stored::new(saved.kind.into(), finite(saved.value)?);
            (stored.typed, stored.written) = (saved.typed, saved.written);
            Ok(stored)
        })?;
        for (id, saved) in self.world.properties.stored.ids().into_iter().zip(&properties.taken) {
            let (actor, name) = (self.actor(saved.actor)?, self.world.names.intern(&saved.name));
            self.world.actors[actor].properties.push((name, id));
            saved
                .text
                .iter()
                .for_each(|text| self.world.properties.store_text(id, &text.as_str().into()));
        }
        for actor in self.world.actors.ids() {
            let properties = &mut self.world.actors[actor].properties;
            properties.sort_unstable();
            ensure(properties.is_sorted_by(|a, b| a.0 < b.0), "an actor has a property twice")?;
        }
        for &(slot, tag) in watches {
            let id = Id::new(slot as usize);
            ensure(self.world.properties.stored.at(id).is_some(), "a watched property is missing")?;
            self.world.properties.watch(id, Some(tag));
        }
        Ok(())
    }
}
