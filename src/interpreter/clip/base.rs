//! Base clips: live rules that choose what track 0 shows when nothing is forced on it.

use std::sync::Arc;

use super::play::Wanted;
use crate::clip::Clip;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{BaseRule, CommandId, Context, Op, Prefix};
use crate::random::Random;
use crate::store::Id;
use crate::time::{Rate, Time};
use crate::world::{
    Action, Base, ChainId, ClockId, Clocks, Holder, Layer, Playhead, Scope, ScriptId, TrackId,
    Watcher, actors_in,
};

/// What the first rule that holds says.
struct ChosenRule {
    wanted: Wanted,
    rate: Rate,
    fade: Time,
}

impl Interpreter<'_> {
    pub fn set_base(&mut self, id: ChainId, prefix: &Prefix, rules: &[BaseRule]) -> Fallible {
        let (scope, playback) = (self.world.scope_of(id), self.world.chains[id].playback);
        for actor in actors_in(&self.actors(id, prefix)?) {
            let Some(owner) = self.world.actors.resolve(actor.0) else { continue };
            // A slip in a name shows now, not when its rule first holds.
            self.charge(id, rules.len() / 4)?;
            for rule in rules.iter().filter(|rule| rule.clip.random.is_none()) {
                let name = rule.clip.name.as_constant().and_then(|name| name.as_text());
                if let Some((clips, name)) = self.world.actors[owner].clips().cloned().zip(name) {
                    let found = self.find_clip(Watcher::Chain(id), &clips, name);
                    found.map_err(|problem| problem.at(rule.clip.name.span))?;
                }
            }
            if !rules.is_empty() {
                let (command, clock) = (
                    self.world.chains[id].at,
                    self.world.clocks.shared_by(self.world.clock_of(id)),
                );
                let random = self.world.playbacks[playback].random.split();
                self.install_base(owner, scope, command, clock, random);
            } else if let Some(track) = self.world.actors[owner].track(0) {
                // Or rules that are set and cleared in turn would always have a whole budget.
                let mut spent = self.world.accounts.read_bases(scope.own);
                self.clear_base(track);
                if self.world.accounts.read_bases(scope.own).steps == 0 {
                    self.charge(id, spent.spend(0, self.world.clocks.real_now()) as usize)?;
                }
            }
        }
        self.finish(id);
        Ok(())
    }

    /// Gives an actor the rules of a `base` statement. A clip that they choose too goes on where it is.
    pub fn install_base(
        &mut self,
        actor: Id<Actor>,
        scope: Scope,
        command: CommandId,
        clock: ClockId,
        random: Random,
    ) {
        let track = self.world.track_or_add(actor, 0);
        let scope = Scope { frame: self.world.frames.share(scope.frame), ..scope };
        self.world.accounts.add_base(scope.own);
        let old = self.clear_base(track).filter(|old| old.clock == clock);
        let (choice, variants, passed) =
            old.map(|old| (old.choice, old.variants, old.passed)).unwrap_or_default();
        let (poll, due) = (Time::NEVER, Time::NEVER);
        self.world.tracks[track].base =
            Some(Base { scope, command, clock, random, choice, variants, passed, poll, due });
        self.world.agenda.unsettle(&mut self.world.tracks, track);
    }

    pub fn clear_base(&mut self, id: TrackId) -> Option<Base> {
        let base = self.world.tracks[id].base.take()?;
        self.world.watchers.forget(Watcher::Base(id));
        self.world.frames.release(base.scope.frame);
        let (own, accounts) = (base.scope.own, &mut self.world.accounts);
        accounts.remove_base(own);
        // One that is overdrawn stays, so that setting the rules again does not refill it.
        if accounts.read_bases(own).steps <= self.limits.steps_per_second
            || self.world.actors.get(own.0).is_none()
        {
            accounts.close_bases(own);
        }
        self.world.agenda.unsettle(&mut self.world.tracks, id);
        Some(base)
    }

    /// Brings a track that nothing is forced on in line with its rules. `returning` is the fade
    /// of a `play` that has just given it back.
    pub fn follow_base(&mut self, id: TrackId, returning: Option<Time>) {
        let shows_base = self.apply_rules(id, returning).unwrap_or_else(|problem| {
            self.fail_base(id, problem);
            false
        });
        let last = self.world.tracks[id].layers.last();
        if !shows_base && last.is_some_and(|last| last.clip.is_some()) {
            self.show_after_last(id, None, returning.unwrap_or_default(), Playhead::STILL);
        }
        self.world.schedule_base(id);
    }

    /// Shows a base clip, or nothing. The fade from a `play` goes by the clock that its clip is on.
    fn show_after_last(
        &mut self,
        id: TrackId,
        clip: Option<Arc<Clip>>,
        fade: Time,
        playhead: Playhead,
    ) {
        let mut layer = Layer::new(clip, Clocks::GAME, Time::ZERO, fade, playhead);
        let played = self.world.tracks[id].layers.last().filter(|last| last.timing().is_some());
        (layer.clock, layer.player) =
            played.map_or((layer.playhead_clock(), None), |last| (last.clock, last.player));
        layer.since = self.world.clocks.now(layer.clock);
        self.show(id, layer);
    }

    fn fail_base(&mut self, id: TrackId, problem: Problem) {
        if let Some(Base { scope, command, .. }) = self.clear_base(id) {
            let problem = problem.at(self.library[scope.script].program[command].span);
            self.report(None, self.world.tracks[id].actor, scope.script, problem);
        }
    }

    pub fn charge_base(&mut self, id: TrackId, steps: usize) -> Fallible {
        let (now, steps) = (self.world.clocks.real_now(), u32::try_from(steps).unwrap_or(u32::MAX));
        let own = self.world.tracks[id].base.as_ref().map(|base| base.scope.own);
        match own.map(|own| self.world.accounts.of_bases(own).spend(steps, now)) {
            Some(spent) if spent > self.limits.steps_per_second => Err(self.out_of_steps()),
            _ => Ok(()),
        }
    }

    /// Returns whether any rule holds.
    fn apply_rules(&mut self, id: TrackId, returning: Option<Time>) -> Fallible<bool> {
        let Some(Base { scope, command, clock, .. }) = self.world.tracks[id].base else {
            return Ok(false);
        };
        let command = &self.library[scope.script].program[command];
        let Op::Base { rules, .. } = &command.op else {
            return Err(Problem::new(Code::Type, "these are no base rules"));
        };
        let shown = self.world.tracks[id].layers.last().and_then(|layer| layer.clip.as_ref());
        let marks = shown.map_or(0, |clip| clip.marks.len());
        self.charge_base(id, command.cost as usize + marks / 16)?;
        let (chosen, poll) = self.watch(Watcher::Base(id), scope, clock, |reader| {
            choose_rule(reader, scope.script, rules)
        })?;

        let (now, track) = (self.world.clocks.now(clock), &mut self.world.tracks[id]);
        let Some(base) = &mut track.base else { return Ok(false) };
        base.poll = poll;
        let choice = chosen.as_ref().map(|chosen| chosen.wanted.name.clone());
        let goes_on =
            std::mem::replace(&mut base.choice, choice) == base.choice && returning.is_none();
        let Some(ChosenRule { wanted, rate, fade }) = chosen else { return Ok(false) };
        let picked_before = std::mem::replace(&mut base.variants, wanted.variants).is_some();
        if let Some(layer) = track.layers.last_mut().filter(|_| goes_on)
            && let Playhead::Free { rate: old_rate, .. } = layer.playhead
        {
            let position = layer.position(now);
            if rate != old_rate {
                layer.playhead = Playhead::Free { clock, anchor: now, position, rate };
            }
            if rate.0.signum() != old_rate.0.signum() || picked_before != wanted.variants.is_some()
            {
                base.passed = position;
            }
            return Ok(true);
        }

        let (actor, mut random) = (track.actor, base.random);
        let clip = self.pick_clip(Watcher::Base(id), actor, &wanted, &mut random)?;
        self.charge_base(id, clip.marks.len() / 4)?;
        if let Some(base) = &mut self.world.tracks[id].base {
            (base.random, base.passed) = (random, Time::ZERO);
        }
        let fade = returning.filter(|&fade| fade > Time::ZERO).unwrap_or(fade);
        let playhead = Playhead::Free { clock, anchor: now, position: Time::ZERO, rate };
        self.show_after_last(id, Some(clip.clone()), fade, playhead);
        self.act(None, Action::Clip { actor, track: 0, name: clip.name.clone() });
        self.pass_base_marks(id, if rate.0 < 0 { clip.length } else { Time::ZERO });
        Ok(true)
    }

    pub fn base_time_is_up(&mut self, id: TrackId) {
        if let Err(problem) = self.pass_stop(id) {
            self.fail_base(id, problem);
        }
        self.world.schedule_base(id);
    }

    /// Has the rules checked if that is due, and passes the next mark or wrap if that is.
    fn pass_stop(&mut self, id: TrackId) -> Fallible {
        let stop = self.world.tracks[id].next_stop();
        let track = &mut self.world.tracks[id];
        let Some(base) = track.base.as_mut().filter(|_| track.holder == Holder::Base) else {
            return Ok(());
        };
        let now = self.world.clocks.now(base.clock);
        let clip = track.layers.last().and_then(|layer| layer.clip.clone());
        let reached =
            stop.filter(|&(_, time)| time <= now).zip(clip).map(|((position, _), clip)| {
                base.passed = position;
                (Time(position.0.rem_euclid(clip.length.0)), clip)
            });
        let picks_again = base.variants.is_some() && matches!(reached, Some((Time::ZERO, _)));
        if picks_again {
            base.choice = None;
        }
        base.due = Time::NEVER;
        if picks_again || base.poll <= now {
            base.poll = Time::NEVER;
            self.world.agenda.unsettle(&mut self.world.tracks, id);
        }
        let Some((time, clip)) = reached else { return Ok(()) };
        self.charge_base(id, 1 + clip.marks.len() / 4)?;
        if time != Time::ZERO {
            self.pass_base_marks(id, time);
            return Ok(());
        }
        // At a wrap, one pass ends before the next begins. A newly picked clip passes its own start.
        let is_backward = self.world.tracks[id].layers.last().is_some_and(Layer::is_backward);
        let (start, end) = if is_backward { (clip.length, time) } else { (time, clip.length) };
        self.pass_base_marks(id, end);
        if !picks_again {
            self.pass_base_marks(id, start);
        }
        Ok(())
    }

    fn pass_base_marks(&mut self, id: TrackId, time: Time) {
        let track = &self.world.tracks[id];
        let (actor, layer) = (track.actor, track.layers.last().cloned());
        for mark in layer.iter().flat_map(Layer::marks).filter(|mark| mark.time == time) {
            self.pass_mark(None, actor, &mark.name);
        }
    }
}

fn choose_rule(
    context: &mut impl Context,
    script: ScriptId,
    rules: &[BaseRule],
) -> Fallible<Option<ChosenRule>> {
    for BaseRule { clip, speed, condition } in rules {
        if condition.as_ref().map_or(Ok(true), |condition| context.truth(condition))? {
            return Ok(Some(ChosenRule {
                wanted: Wanted::evaluate(context, script, clip)?,
                rate: speed
                    .as_ref()
                    .map_or(Ok(Rate::NORMAL), |speed| context.number(speed).map(Rate::new))?,
                fade: clip.fade.as_ref().map_or(Ok(Time::ZERO), |fade| context.time(fade))?,
            }));
        }
    }
    Ok(None)
}
