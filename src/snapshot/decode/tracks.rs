//! Tracks, with their layers and all that is live on them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::decoder::{Decoder, entry};
use crate::handle::Actor;
use crate::program::Blend;
use crate::random::Random;
use crate::snapshot::data::length;
use crate::snapshot::error::{Loaded, damaged, ensure};
use crate::snapshot::schema;
use crate::store::Id;
use crate::time::{Rate, Time};
use crate::world::{
    ActorBlend, Base, ClockId, Clocks, Holder, Layer, LayerExtras, Live, Member, Members, Playhead,
    Scope, TimeMap, Track, TrackId, Watcher,
};

impl Decoder {
    /// What refers to chains is filled in when they are there.
    pub fn add_track(&mut self, actor: Id<Actor>, saved: &schema::Track) -> Loaded<()> {
        ensure(
            saved.number < Track::COUNT && self.world.actors[actor].track(saved.number).is_none(),
            "a track's number is wrong",
        )?;
        ensure(saved.layers.len() <= Track::MOST_LAYERS, "a track shows too many clips")?;
        let id = self.world.track_or_add(actor, saved.number);
        let schema::TrackAdditions { live, open_windows, clip_reads } = &saved.added;
        ensure(open_windows.is_sorted_by(|a, b| a < b), "a track's windows are out of order")?;
        let base = saved.base.as_ref().map(|base| self.base(id, base, clip_reads)).transpose()?;
        let layers = self.layers(Some(self.world.tracks[id].actor), &saved.layers)?;
        let track = &mut self.world.tracks[id];
        (track.order, track.base, track.layers) = (saved.order, base, layers);
        track.open_windows = open_windows.to_vec();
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
        live.iter().try_for_each(|live| self.live(id, live))
    }

    fn base(&mut self, track: TrackId, base: &schema::Base, clip_reads: &[u32]) -> Loaded<Base> {
        let script = entry(&self.scripts, base.script)?;
        let (own, actor) = (Actor::from_bits(base.own), Actor::from_bits(base.actor));
        self.subscribe(Watcher::Base(track), &base.reads, clip_reads)?;
        self.open_account(own, &base.account);
        Ok(Base {
            scope: Scope { script, own, actor, frame: self.share_frame(base.frame, script)? },
            command: self.command(script, &base.position)?,
            clock: self.world.home_clock(self.world.tracks[track].actor, base.realtime),
            random: Random(base.random),
            choice: base.choice.clone(),
            variants: base.variants,
            passed: Time(base.passed),
            poll: Time(base.poll),
            due: Time::NEVER,
        })
    }

    pub fn layers(
        &self,
        actor: Option<Actor>,
        saved: &[schema::Layer],
    ) -> Loaded<SmallVec<[Layer; 3]>> {
        let mut layers: SmallVec<[Layer; 3]> =
            saved.iter().map(|layer| self.layer(actor, layer)).collect::<Loaded<_>>()?;
        // In format version 1, a fade went on under the next layer.
        for upper in 1..layers.len() {
            let Layer { clock, since, .. } = layers[upper];
            let lower = &mut layers[upper - 1];
            lower.stop_fading(if lower.clock == clock {
                since
            } else {
                self.world.clocks.now(lower.clock)
            });
        }
        Ok(layers)
    }

    fn layer(&self, actor: Option<Actor>, layer: &schema::Layer) -> Loaded<Layer> {
        // `track_users` gives the layer its player.
        let schema::LayerAdditions { peak, fades_by_other_clock, gap, ref extras, player: _ } =
            layer.added;
        let (peak, clock) =
            (checked_weight(peak.unwrap_or(1.0))?, self.clock_of(actor, layer.realtime));
        Ok(Layer {
            clip: layer.clip.map(|number| entry(&self.clips, number)).transpose()?,
            clock: self.clock_of(actor, layer.realtime != fades_by_other_clock),
            since: Time(layer.since),
            fade: length(layer.fade)?,
            peak,
            player: None,
            extras: extras
                .as_deref()
                .map(|extras| self.extras(extras).map(Arc::new))
                .transpose()?,
            noted: Default::default(),
            playhead: match layer.playhead {
                schema::Playhead::Fitted { pass, count, reversed } => {
                    Playhead::Fitted { pass: length(pass)?, gap: length(gap)?, count, reversed }
                }
                schema::Playhead::Free { anchor, position, speed } => Playhead::Free {
                    clock,
                    anchor: Time(anchor),
                    position: Time(position),
                    rate: Rate(speed),
                },
            },
        })
    }

    fn extras(&self, saved: &schema::LayerExtras) -> Loaded<LayerExtras> {
        let member = |&(clip, weight, is_free): &(u32, f32, bool)| {
            Ok(Member { clip: entry(&self.clips, clip)?, weight: checked_weight(weight)?, is_free })
        };
        let members = |schema::Members { blend, all, leader, free }: &_| {
            let (leader, sizes) = (*leader as usize, 1..=Blend::MAX_MEMBERS);
            ensure(
                leader < all.len() && sizes.contains(&all.len()),
                "a blend's members are wrong",
            )?;
            Ok(Members {
                blend: Some(blend.clone()),
                all: all.iter().map(member).collect::<Loaded<_>>()?,
                leader,
                free: time_map(free),
            })
        };
        ensure(saved.pace.speed >= 0 && saved.phase.speed >= 0, "a clock runs backward")?;
        let (whole, [head, tail]) = (length(saved.length)?, saved.left_out);
        let left_out = [length(head)?, length(tail)?];
        ensure(left_out.iter().all(|&time| time <= whole), "a place is outside its clip")?;
        Ok(LayerExtras {
            weight: checked_weight(saved.weight)?,
            mask: saved.mask.clone(),
            is_additive: saved.is_additive,
            fade_out: saved.fade_out.map(length).transpose()?,
            pace: time_map(&saved.pace),
            phase: time_map(&saved.phase),
            is_synced: saved.is_synced,
            members: saved.members.as_ref().map(members).transpose()?.unwrap_or_default(),
            length: whole,
            left_out,
            overlap: length(saved.overlap)?,
            passed: Time(saved.passed),
        })
    }

    fn live(&mut self, track: TrackId, saved: &schema::Live) -> Loaded<()> {
        let script = entry(&self.scripts, saved.script)?;
        let (own, actor) = (Actor::from_bits(saved.own), Actor::from_bits(saved.actor));
        let live = Live {
            scope: Scope { script, own, actor, frame: self.share_frame(saved.frame, script)? },
            command: self.command(script, &saved.position)?,
            blend: saved.blend.as_ref().map(|blend| self.blend(blend)).transpose()?,
            clock: self.world.home_clock(self.world.tracks[track].actor, saved.realtime),
            poll: Time::NEVER,
            is_stale: false,
        };
        self.open_account(own, &saved.account);
        self.subscribe(Watcher::Live(track), &saved.reads, &saved.clip_reads)?;
        self.world.tracks[track].live = Some(live);
        self.world.set_poll(track, Time(saved.poll).max(self.world.clocks.now(live.clock)));
        if saved.is_stale {
            self.world.agenda.reread(&mut self.world.tracks, track);
        }
        Ok(())
    }

    pub fn blend(&self, saved: &schema::Blend) -> Loaded<ActorBlend> {
        let (script, declared_for) =
            (entry(&self.scripts, saved.script)?, saved.declared_for.as_deref());
        let program = &self.library[script].program;
        let id = program.actor_spec(declared_for).and_then(|spec| spec.blends.get(&*saved.name));
        Ok(ActorBlend {
            script,
            id: *id.ok_or_else(|| damaged("it names a blend that its script lacks"))?,
            own: Actor::from_bits(saved.own),
            declared_for: declared_for.and_then(|name| program.find_name(name)),
        })
    }

    pub fn overdrawn_bases(&mut self, accounts: &[(u32, schema::Account)]) -> Loaded<()> {
        for (slot, saved) in accounts {
            let own = Id::new(*slot as usize);
            ensure(self.world.actors.at(own).is_some(), "an overdrawn actor is missing")?;
            self.restore_account(Actor(self.world.actors.key(own)), saved);
        }
        Ok(())
    }

    /// Counts one more that draws on the account of an actor's base rules.
    fn open_account(&mut self, own: Actor, saved: &schema::Account) {
        self.world.accounts.add_base(own);
        self.restore_account(own, saved);
    }

    fn restore_account(
        &mut self,
        own: Actor,
        &schema::Account { second, steps }: &schema::Account,
    ) {
        let account = self.world.accounts.of_bases(own);
        (account.second, account.steps) = (account.second, account.steps).max((second, steps));
    }

    /// The layers of a timeline have no actor.
    fn clock_of(&self, actor: Option<Actor>, realtime: bool) -> ClockId {
        actor.map_or(Clocks::shared(realtime), |actor| self.world.home_clock(actor, realtime))
    }
}

fn checked_weight(weight: f32) -> Loaded<f32> {
    ensure((0.0..=1.0).contains(&weight), "a clip's weight is out of range").map(|()| weight)
}

fn time_map(&schema::Pace { base, anchor, speed }: &schema::Pace) -> TimeMap {
    TimeMap { anchor: Time(anchor), base: Time(base), rate: Rate(speed) }
}
