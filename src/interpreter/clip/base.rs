//! Base clips: live rules that choose what track 0 shows when nothing is forced on it.

use super::marks::steps_to_pass;
use super::pick::Wanted;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{BaseRule, CommandId, Context, Op, Prefix};
use crate::random::Random;
use crate::store::Id;
use crate::time::{Rate, Time};
use crate::world::{
    Action, Base, ChainId, ClockId, Clocks, Layer, Playhead, Scope, ScriptId, TimeMap, TrackId,
    Watcher, actors_in,
};

/// What the first rule that holds says.
struct ChosenRule {
    wanted: Wanted,
    rate: Rate,
    fade: Time,
    fade_out: Option<Time>,
    in_sync: bool,
}

impl Interpreter<'_> {
    pub fn set_base(&mut self, id: ChainId, prefix: &Prefix, rules: &[BaseRule]) -> Fallible {
        let (scope, playback) = (self.world.scope_of(id), self.world.chains[id].playback);
        for actor in actors_in(&self.actors(id, prefix)?) {
            let Some(owner) = self.world.actors.resolve(actor.0) else { continue };
            // A slip in a name shows now, not when its rule first holds.
            self.charge(id, rules.len() / 4)?;
            for rule in rules.iter().filter(|rule| rule.clip.random.is_none()) {
                if let Some(name) = rule.clip.constant_name()
                    && let Some(clips) = self.world.actors[owner].clips().cloned()
                    && clips.get(name).is_none()
                    && self.blend_of(Watcher::Chain(id), owner, name)?.is_none()
                {
                    let found = self.find_clip(Watcher::Chain(id), &clips, name);
                    found.map_err(|problem| problem.at(rule.clip.name.span))?;
                }
            }
            if !rules.is_empty() {
                let (command, clock) = (
                    self.world.chains[id].at,
                    self.world.home_clock_after(actor, self.world.clock_of(id)),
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
        self.release_scope(base.scope);
        self.world.agenda.unsettle(&mut self.world.tracks, id);
        Some(base)
    }

    /// Lets go of the locals and the account of rules or a weight that outlast their statement.
    pub(super) fn release_scope(&mut self, Scope { own, frame, .. }: Scope) {
        self.world.frames.release(frame);
        let accounts = &mut self.world.accounts;
        accounts.remove_base(own);
        // One that is overdrawn stays, so that setting the rules again does not refill it.
        if accounts.read_bases(own).steps <= self.limits.steps_per_second
            || self.world.actors.get(own.0).is_none()
        {
            accounts.close_bases(own);
        }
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
            let fade = returning.or(last.and_then(Layer::fade_out)).unwrap_or_default();
            self.show_after_last(
                id,
                Layer::new(None, Clocks::GAME, Time::ZERO, fade, Playhead::STILL),
            );
        }
        self.world.schedule_base(id);
    }

    /// Shows a base clip, or nothing. The fade from a `play` goes by the time that its clip does.
    fn show_after_last(&mut self, id: TrackId, mut layer: Layer) {
        self.give_up_clip(id);
        let track = &self.world.tracks[id];
        let played = track.layers.last().filter(|last| last.timing().is_some());
        (layer.clock, layer.player) = match played {
            Some(last) => (last.clock, last.player),
            None => (self.world.home_clock_after(track.actor, layer.playhead_clock()), None),
        };
        let pace =
            played.filter(|last| last.player.is_some()).and_then(|it| Some(it.extras()?.pace));
        if let Some(pace) = pace.filter(|&pace| pace != TimeMap::default()) {
            layer.extras_mut(&mut self.buffers.extras).pace = pace;
        }
        layer.since = layer.own_time(self.world.clocks.now(layer.clock));
        self.show(id, layer);
    }

    pub(super) fn fail_base(&mut self, id: TrackId, problem: Problem) {
        if let Some(Base { scope, command, .. }) = self.clear_base(id) {
            let problem = problem.at(self.library[scope.script].program[command].span);
            self.report(None, self.world.tracks[id].actor, scope.script, problem);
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
        let marks = shown.map_or(0, |clip| clip.marks.len() + 4 * clip.windows.len());
        self.charge_track(Watcher::Base(id), command.cost as usize + marks / 16)?;
        let (chosen, poll) = self.watch(Watcher::Base(id), scope, clock, |reader| {
            choose_rule(reader, scope.script, rules)
        })?;

        let Some(base) = &mut self.world.tracks[id].base else { return Ok(false) };
        base.poll = poll;
        let choice = chosen.as_ref().map(|chosen| chosen.wanted.name.clone());
        let goes_on =
            std::mem::replace(&mut base.choice, choice) == base.choice && returning.is_none();
        let Some(chosen) = chosen else { return Ok(false) };
        let picked_before = std::mem::replace(&mut base.variants, chosen.wanted.variants).is_some();
        let has_new_wraps = picked_before != chosen.wanted.variants.is_some();
        if !(goes_on && self.go_on_at(id, chosen.rate, has_new_wraps)) {
            self.start_base_clip(id, &chosen, returning)?;
        }
        Ok(true)
    }

    /// Has the base clip carry on from where it is. Returns whether one is showing.
    fn go_on_at(&mut self, id: TrackId, rate: Rate, has_new_wraps: bool) -> bool {
        let playhead = self.world.tracks[id].layers.last().map(|layer| layer.playhead);
        let Some(Playhead::Free { clock, rate: old_rate, .. }) = playhead else { return false };
        if rate == old_rate && !has_new_wraps {
            return true;
        }
        self.note_played(id);
        let (now, track) = (self.world.clocks.now(clock), &mut self.world.tracks[id]);
        let Some((layer, base)) = track.layers.last_mut().zip(track.base.as_mut()) else {
            return false;
        };
        let anchor = layer.playhead_time(now);
        let position = layer.position(anchor);
        if rate != old_rate {
            layer.playhead = Playhead::Free { clock, anchor, position, rate };
        }
        if layer.blend().is_some() {
            layer.extras_mut(&mut self.buffers.extras).members.free.set_rate(now, rate);
        }
        if rate.0.signum() != old_rate.0.signum() || has_new_wraps {
            base.passed = position;
            self.update_windows(id);
        }
        // A shared phase depends on the speed.
        self.world.agenda.reread(&mut self.world.tracks, id);
        true
    }

    fn start_base_clip(
        &mut self,
        id: TrackId,
        &ChosenRule { ref wanted, rate, fade, fade_out, in_sync }: &ChosenRule,
        returning: Option<Time>,
    ) -> Fallible {
        let track = &self.world.tracks[id];
        let Some(Base { scope, command, clock, mut random, .. }) = track.base else {
            return Ok(());
        };
        let leaving = returning.or(track.layers.last().and_then(Layer::fade_out));
        let fade = leaving.filter(|&fade| fade > Time::ZERO).unwrap_or(fade);
        let (actor, now) = (track.actor, self.world.clocks.now(clock));
        let mut layer = Layer::new(None, clock, now, fade, Playhead::STILL);
        let (clip, blend) = self.pick(Watcher::Base(id), actor, wanted, &mut random, &mut layer)?;

        let track = &mut self.world.tracks[id];
        let position = in_sync.then(|| track.time_in_sync(&self.world.clocks, clip.length));
        let position = position.flatten().unwrap_or_default();
        if let Some(base) = &mut track.base {
            (base.random, base.passed) = (random, position);
        }
        layer.playhead = Playhead::Free { clock, anchor: now, position, rate };
        layer.clip = Some(clip.clone());
        if fade_out.is_some() {
            layer.extras_mut(&mut self.buffers.extras).fade_out = fade_out;
        }
        if blend.is_some() {
            layer.extras_mut(&mut self.buffers.extras).members.free =
                TimeMap { anchor: now, base: Time::ZERO, rate };
        }
        self.charge_track(Watcher::Base(id), steps_to_pass(&layer))?;
        let name = layer.name().unwrap_or(&clip.name).clone();
        self.show_after_last(id, layer);
        if (in_sync && self.sync_newest(id)) || blend.is_some() {
            self.begin_live(id, scope, command, blend, clock);
        }
        self.act(None, Action::Clip { actor, track: 0, name });
        let is_at_end = rate.0 < 0 && position == Time::ZERO;
        self.pass_base_marks(id, if is_at_end { clip.length } else { position })?;
        self.update_windows(id);
        Ok(())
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
                fade_out: clip.fade_out.as_ref().map(|fade| context.time(fade)).transpose()?,
                in_sync: clip.in_sync,
            }));
        }
    }
    Ok(None)
}
