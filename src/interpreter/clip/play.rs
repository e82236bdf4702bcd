//! `play` and `release`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::pick::Wanted;
use super::place::ClipPart;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{ClipChoice, Command, Expr, Pace, Play};
use crate::time::{Rate, Time};
use crate::value::Value;
use crate::world::{
    Action, ActorBlend, Chain, ChainId, Holder, Layer, Playhead, TimeMap, Track, TrackId, Watcher,
    actors_in,
};

/// The values of a `play`'s operands, which are the same for each actor.
struct Operands {
    wanted: Wanted,
    count: Option<u64>,
    fade: Time,
    fade_out: Option<Time>,
    gap: Time,
    overlap: Time,
    track: u32,
    over: Option<Time>,
    speed: f64,
    part: ClipPart,
    weight: f32,
    mask: Option<Arc<str>>,
}

/// What one actor is to show.
struct ClipPlan {
    /// `None` if the actor is gone.
    track: Option<TrackId>,
    layer: Layer,
    blend: Option<ActorBlend>,
}

impl Interpreter<'_> {
    pub fn play(&mut self, id: ChainId, command: &Command, play: &Play) -> Fallible {
        let count = self.passes(id, play.looped, play.count.as_ref())?;
        if count == Some(0) {
            self.give_back_kept_tracks(id);
            self.finish(id);
            return Ok(());
        }
        self.charge(id, 1)?;
        let operands = self.evaluate_play(id, play, count)?;
        let mut plans = SmallVec::<[_; 8]>::new();
        for actor in actors_in(&self.actors(id, &play.prefix)?) {
            plans.push(self.plan_play(id, actor, play, &operands)?);
        }

        plans.iter().filter_map(|plan| plan.track).for_each(|track| self.take_for_play(track));
        self.give_back_kept_tracks(id);
        self.run_hooks_now();

        let animation = self.open_animation(id);
        let is_retimed =
            plans.iter().any(|plan| plan.track.is_some() && plan.layer.extras.is_some());
        for ClipPlan { track, mut layer, blend } in plans {
            if let Some(timing) = layer.timing() {
                self.world.animations[animation].lengthen_until(timing, layer.end_of(timing));
            }
            // A group can name one actor twice.
            let is_new = |&track: &TrackId| self.world.tracks[track].holder != Holder::Playing(id);
            let Some(track) = track.filter(is_new) else { continue };
            if is_retimed {
                let passed = layer.since - Time(1);
                let extras = layer.extras_mut(&mut self.buffers.extras);
                (extras.passed, extras.overlap) = (passed, operands.overlap);
            }
            self.world.animations[animation].tracks.push(track);
            self.world.animations[animation].held += 1;
            self.begin_play(id, track, layer, play, blend);
        }
        self.pass_at_once(id, command, animation, count)?;
        if is_retimed {
            self.follow_retimed_clips(id, animation);
        }
        let overlap = if is_retimed { Time::ZERO } else { operands.overlap };
        self.start_animation(id, command, animation, overlap)
    }

    fn evaluate_play(
        &mut self,
        id: ChainId,
        play: &Play,
        count: Option<u64>,
    ) -> Fallible<Operands> {
        // `advance_play` looks at `after` when the clip has ended, and the caller at the rest.
        let Play {
            clip: choice @ ClipChoice { fade, fade_out, name: _, random: _, in_sync: _ },
            pace,
            gap,
            overlap,
            track,
            from,
            to,
            weight,
            mask,
            prefix: _,
            looped: _,
            count: _,
            after: _,
            additive: _,
            weight_can_change: _,
        } = play;
        let script = self.world.scope_of(id).script;
        let wanted = Wanted::evaluate(&mut self.context(id), script, choice)?;
        let fade = self.time_or_zero(id, fade.as_ref())?;
        let fade_out = fade_out.as_ref().map(|fade| self.time(id, fade)).transpose()?;
        let (gap, overlap) =
            (self.time_or_zero(id, gap.as_ref())?, self.time_or_zero(id, overlap.as_ref())?);
        let track = self.track_number(id, track.as_ref())?;
        let (over, speed) = match pace {
            Pace::Natural => (None, 1.0),
            Pace::Over(length) => (Some(self.time(id, length)?), 1.0),
            Pace::Speed(speed) => (None, self.number(id, speed)?),
        };
        let part = self.evaluate_part(id, from.as_ref(), to.as_ref())?;
        let weight = self.number_or(id, weight.as_ref(), 1.0)?.clamp(0.0, 1.0) as f32;
        let mask = mask.as_ref().map(|mask| self.bone(id, mask)).transpose()?;
        Ok(Operands {
            wanted,
            count,
            fade,
            fade_out,
            gap,
            overlap,
            track,
            over,
            speed,
            part,
            weight,
            mask,
        })
    }

    fn plan_play(
        &mut self,
        id: ChainId,
        actor: Actor,
        play: &Play,
        operands: &Operands,
    ) -> Fallible<ClipPlan> {
        let Operands { count, fade, fade_out, gap, over, speed, weight, ref mask, .. } = *operands;
        let (playback, clock) = (self.world.chains[id].playback, self.world.clock_of(id));
        let mut layer = Layer::new(None, clock, self.world.now_for(id), fade, Playhead::STILL);
        let mut random = self.world.playbacks[playback].random;
        let (clip, blend) =
            self.pick(Watcher::Chain(id), actor, &operands.wanted, &mut random, &mut layer)?;
        self.world.playbacks[playback].random = random;
        let owner = self.world.actors.resolve(actor.0);
        let track = owner.map(|owner| self.world.track_or_add(owner, operands.track));
        track.map_or(Ok(()), |track| self.pay_to_close_windows(playback, track))?;
        self.charge_size(playback, operands.part.search_size(&clip))?;

        let length = match layer.extras().filter(|_| blend.is_some()) {
            Some(extras) => Time::nearest(extras.members.length()),
            None => clip.length,
        };
        let in_step = track
            .filter(|_| play.clip.in_sync)
            .and_then(|track| self.world.tracks[track].time_in_sync(&self.world.clocks, length));
        let reversed = speed < 0.0;
        let left_out = operands.part.left_out(&clip, length, in_step, reversed, count)?;
        let pass = match over {
            Some(over) if play.looped || left_out == [Time::ZERO; 2] => over,
            Some(over) => over.scaled(length, length - left_out[0] - left_out[1]),
            None if speed.abs() == 1.0 => length,
            None => Time::nearest(length.0 as f64 / speed.abs()),
        };
        layer.playhead = Playhead::Fitted { pass, gap, count, reversed };

        let pace = self.pace_of_guest(playback, actor);
        let is_plain = (weight, left_out, pace) == (1.0, [Time::ZERO; 2], Rate::NORMAL)
            && !(play.additive || play.weight_can_change || play.clip.in_sync)
            && (mask.is_none() && fade_out.is_none() && blend.is_none() && clip.windows.is_empty());
        if !is_plain {
            let (since, extras) = (layer.since, layer.extras_mut(&mut self.buffers.extras));
            (extras.weight, extras.mask, extras.is_additive) =
                (weight, mask.clone(), play.additive);
            (extras.fade_out, extras.length, extras.left_out) = (fade_out, length, left_out);
            extras.pace.set_rate(since, pace);
            if blend.is_some() {
                let speed = over.map_or(speed, |_| length.0 as f64 / pass.0.max(1) as f64);
                extras.members.free =
                    TimeMap { anchor: since, base: Time::ZERO, rate: Rate::new(speed) };
            }
        }
        layer.clip = Some(clip);
        Ok(ClipPlan { track, layer, blend })
    }

    fn begin_play(
        &mut self,
        id: ChainId,
        track: TrackId,
        layer: Layer,
        play: &Play,
        blend: Option<ActorBlend>,
    ) {
        let record = &mut self.world.tracks[track];
        record.holder = Holder::Playing(id);
        record.queue.pop_front_if(|queued| queued.id() == id);
        let (actor, number, name) = (record.actor, record.number, layer.name().cloned());
        let home = self.world.home_clock_after(actor, layer.clock);
        self.show(track, layer);
        let is_synced = play.clip.in_sync && self.sync_newest(track);
        if is_synced || blend.is_some() || play.weight_can_change {
            let (scope, command) = (self.world.scope_of(id), self.world.chains[id].at);
            self.begin_live(track, scope, command, blend, home);
        }
        if let Some(name) = name {
            let playback = self.world.chains[id].playback;
            self.act(Some(playback), Action::Clip { actor, track: number, name });
        }
    }

    fn track_number(&mut self, id: ChainId, expr: Option<&Expr>) -> Fallible<u32> {
        let Some(expr) = expr else { return Ok(0) };
        match self.number(id, expr)? {
            number if (0.0..f64::from(Track::COUNT)).contains(&number) => Ok(number as u32),
            number => {
                let message = format!(
                    "there is no track {number}: they are numbered from 0 to {}",
                    Track::COUNT - 1
                );
                Err(Problem::new(Code::OutOfRange, message).at(expr.span))
            }
        }
    }

    fn bone(&mut self, id: ChainId, expr: &Expr) -> Fallible<Arc<str>> {
        match self.value(id, expr)? {
            Value::Text(name) => Ok(name),
            other => Err(other.mismatch("the name of a bone").at(expr.span)),
        }
    }

    pub fn interrupt_play(&mut self, id: ChainId, track: TrackId) {
        if self.world.layer_played_by(id, track).is_some() {
            self.let_go(track, id);
        }
    }

    pub fn release(&mut self, id: ChainId, track: Option<&Expr>, fade: Option<&Expr>) -> Fallible {
        let number = self.track_number(id, track)?;
        let fade = fade.map(|fade| self.time(id, fade)).transpose()?;
        let Chain { actor, playback, .. } = self.world.chains[id];
        if let Some(track) = self.world.actors.get(actor.0).and_then(|it| it.track(number)) {
            self.pay_to_close_windows(playback, track)?;
        }
        self.release_track(actor, number, fade);
        self.finish(id);
        Ok(())
    }

    pub fn release_track(&mut self, actor: Actor, number: u32, fade: Option<Time>) {
        let Some(id) = self.world.actors.get(actor.0).and_then(|it| it.track(number)) else {
            return;
        };
        self.close_laid_out_windows(id);
        self.take_from_holder(id);
        if let (Holder::Vacant { fade: own }, Some(fade)) =
            (&mut self.world.tracks[id].holder, fade)
        {
            *own = fade;
        }
    }
}
