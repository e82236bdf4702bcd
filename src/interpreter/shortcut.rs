//! The short way from one plain `tween` or `wait` to the next, or to the end of the playback.
//!
//! A shortcut does just what `step` would, with each record looked up once. Where anything is out
//! of the ordinary, it gives up before it has changed anything.

use super::Interpreter;
use crate::event::Ending;
use crate::interpreter::motion::shaping::moved_by;
use crate::limits::Limits;
use crate::outbox::Outbox;
use crate::program::{NumberTween, Operand, PlainStep, PlainTween, Point, Shortcut};
use crate::time::Time;
use crate::value::{Kind, Value};
use crate::world::{
    Account, Budget, Chain, ChainId, ChainKey, Clocks, Flags, LaneTween, Library, LoadedScript,
    LocalsFrames, PlaybackState, PropertyId, Source, State, Stored, Timer, TimerOwner, Timing,
    World,
};

/// What the shortcuts of an instant share.
struct ShortcutContext<'a> {
    library: &'a Library,
    outbox: &'a mut Outbox,
    most_events: usize,
    most_steps: u32,
    second: u32,
}

impl<'a> ShortcutContext<'a> {
    #[inline(always)]
    fn new(world: &World, library: &'a Library, limits: &Limits, outbox: &'a mut Outbox) -> Self {
        let second = Account::second_of(world.clocks.real_now());
        let (most_events, most_steps) = (limits.events, limits.steps_per_second);
        Self { library, outbox, most_events, most_steps, second }
    }

    /// The account after a step, if it can pay for that.
    #[inline(always)]
    fn afford(&self, account: Account, step: &PlainStep) -> Option<Account> {
        Some(account.after(step.steps, self.second)).filter(|it| it.steps <= self.most_steps)
    }
}

impl Interpreter<'_> {
    /// Returns whether the chain now waits or has ended.
    pub(super) fn take_shortcut(&mut self, id: ChainId) -> bool {
        let context = &mut ShortcutContext::new(self.world, self.library, self.limits, self.outbox);
        self.recorder.is_none() && self.world.take_shortcut(id, context).is_some()
    }

    /// Takes the shortcuts of the chains whose timers have expired, and returns the first chain that
    /// has none. No shortcut gives the agenda anything that must come before the next.
    #[inline(always)]
    pub(super) fn shortcut_expired(&mut self, expired: &mut &[Timer]) -> Option<ChainId> {
        if self.recorder.is_none() {
            let context =
                &mut ShortcutContext::new(self.world, self.library, self.limits, self.outbox);
            *expired = self.world.shortcut_expired(expired, context);
        }
        self.world.woken_by(expired.split_off_first()?)
    }

    /// Like [`Self::shortcut_expired`], for the chains that are ready.
    #[inline(always)]
    pub(super) fn shortcut_ready(&mut self) -> Option<ChainId> {
        let mut ready = std::mem::take(&mut self.world.agenda.ready);
        if self.recorder.is_none() {
            let context =
                &mut ShortcutContext::new(self.world, self.library, self.limits, self.outbox);
            ready.drain(..self.world.shortcut_ready(ready.as_slices().0, context));
        }
        self.world.agenda.ready = ready;
        self.world.chains.resolve(self.world.agenda.ready.pop_front()?)
    }
}

// The loops here take the world as an argument of their own and are never inlined, which keeps it
// in a register.
impl World {
    /// Finishes plain statements whose timers are due, and returns how many timers that has used up.
    #[inline(never)]
    pub(super) fn expire_plain(&mut self, timers: &[Timer]) -> usize {
        let mut left = timers;
        while let [timer, rest @ ..] = left {
            self.prefetch_one_of(rest);
            if !self.expire_if_plain(timer) {
                give_up();
                break;
            }
            left = rest;
        }
        timers.len() - left.len()
    }

    #[inline(always)]
    fn expire_if_plain(&mut self, timer: &Timer) -> bool {
        let TimerOwner::Chain(id) = timer.owner() else { return false };
        let Some(chain) = self.chains.at_mut(id).filter(|chain| chain.awaits(timer)) else {
            return false;
        };
        let Chain { state, actor, playback, .. } = *chain;
        self.playbacks.prefetch(playback);
        match state {
            State::Sleeping { has_hooks: false } | State::Lost => {
                (chain.state, chain.due) = (State::Leaving, Time::NEVER);
                self.prefetch_property(actor);
            }
            State::Moving(property) if self.properties.leave_lane(property, None) => {
                (chain.state, chain.due) = (State::Leaving, Time::NEVER);
                self.notify(Source::Property(property));
            }
            _ => return false,
        }
        true
    }

    /// A chain that has been cancelled or has run since its timer rang has another order, or none.
    #[inline(always)]
    fn woken_by(&self, timer: &Timer) -> Option<ChainId> {
        let TimerOwner::Chain(id) = timer.owner() else { return None };
        self.chains.at(id).filter(|chain| chain.order == timer.order).map(|_| id)
    }

    /// Returns the timers that are left.
    #[inline(never)]
    fn shortcut_expired<'t>(
        &mut self,
        mut expired: &'t [Timer],
        context: &mut ShortcutContext,
    ) -> &'t [Timer] {
        while let [timer, rest @ ..] = expired {
            self.prefetch_next();
            if let Some(id) = self.woken_by(timer)
                && self.take_shortcut(id, context).is_none()
            {
                give_up();
                break;
            }
            expired = rest;
        }
        expired
    }

    /// Returns how many are done with.
    #[inline(never)]
    fn shortcut_ready(&mut self, ready: &[ChainKey], context: &mut ShortcutContext) -> usize {
        let mut left = ready;
        while let [key, rest @ ..] = left {
            if let Some(id) = self.chains.resolve(*key)
                && self.take_shortcut(id, context).is_none()
            {
                give_up();
                break;
            }
            left = rest;
        }
        ready.len() - left.len()
    }

    #[inline(always)]
    fn take_shortcut(&mut self, id: ChainId, context: &mut ShortcutContext) -> Option<()> {
        let chain = &mut self.chains[id];
        let playback = &mut self.playbacks[chain.playback];
        is_ordinary(chain, playback).then_some(())?;
        let script = &context.library[playback.script];
        let shortcuts = &script.program.shortcuts[chain.at.0 as usize];
        let shortcut = match chain.state {
            State::Arriving => &shortcuts.arriving,
            State::Leaving => &shortcuts.leaving,
            _ => return None,
        };
        let timer = match shortcut {
            Shortcut::None => return None,
            Shortcut::End => return self.finish_playback(id, context),
            Shortcut::Plain(step) => return self.begin_plain(id, script, step, context),
            Shortcut::Wait { step, length } => {
                let account = self.accounts.of(&mut playback.budget);
                *account = context.afford(*account, step)?;
                (chain.at, chain.state) = (step.command, State::Sleeping { has_hooks: false });
                let due = Time(self.clocks.game_now().0 + i64::from(length.get()));
                chain.wait(id, &mut self.started, due)
            }
            Shortcut::Number { step, length, tween } => {
                let property =
                    self.actors.get(chain.actor.0)?.property(script.symbol(tween.name))?;
                let now = self.clocks.game_now();
                let timing = Timing::once(now, Time(length.get().into()));
                let lane_tween = |current| tween_of_number(id, tween, timing, current);
                let Some(entry) = self.properties.enter_as_number(property, lane_tween) else {
                    return self.begin_plain(id, script, step, context);
                };
                let account = self.accounts.of(&mut playback.budget);
                *account = context.afford(*account, step)?;
                (chain.at, chain.state) = (step.command, State::Moving(property));
                let timer = chain.wait(id, &mut self.started, Time(now.0 + timing.length.0));
                entry.commit();
                self.notify(Source::Property(property));
                timer
            }
        };
        self.clocks.game_timers().push(timer);
        Some(())
    }

    /// What `close` and `retire` come to for a playback with nothing but its root.
    #[inline(always)]
    fn finish_playback(&mut self, id: ChainId, context: &mut ShortcutContext) -> Option<()> {
        let Chain { parent, sides, flags, frame, playback, .. } = self.chains[id];
        let record = &self.playbacks[playback];
        let is_alone = parent.is_none() && sides.is_empty() && !flags.has(Flags::LINKED);
        (is_alone && matches!(record.budget, Budget::Own(_))).then_some(())?;
        let stamp = self.stamp(Some(playback), record.actor);
        self.remove_playback(playback);
        self.chains.remove(id);
        self.frames.release(frame);
        context.outbox.push_ending(context.most_events, stamp, Ending::Finished);
        Some(())
    }

    #[inline(never)]
    fn begin_plain(
        &mut self,
        id: ChainId,
        script: &LoadedScript,
        step: &PlainStep,
        context: &ShortcutContext,
    ) -> Option<()> {
        let (chain, now) = (&self.chains[id], self.clocks.game_now());
        let plain = &script.program.plain[step.plain as usize];
        let account = self.accounts.read(self.playbacks[chain.playback].budget);
        let spent = context.afford(account, step)?;
        let length = resolve(&plain.length, &self.frames, chain, |value| {
            value.number().ok().map(Time::clamped)
        })
        .filter(|&length| length > Time::ZERO)?;
        let (state, due) = match &plain.tween {
            None => (State::Sleeping { has_hooks: false }, now.after(length)),
            Some(tween) => {
                let property =
                    self.actors.get(chain.actor.0)?.property(script.symbol(tween.name))?;
                (State::Moving(property), self.start_plain_tween(id, property, tween, length)?)
            }
        };
        let chain = &mut self.chains[id];
        *self.accounts.of(&mut self.playbacks[chain.playback].budget) = spent;
        (chain.at, chain.state) = (step.command, state);
        self.clocks.set_timer(Clocks::GAME, chain.wait(id, &mut self.started, due));
        if let State::Moving(property) = state {
            self.notify(Source::Property(property));
        }
        Some(())
    }

    /// Puts a tween into the lanes, and returns when it ends.
    #[inline(always)]
    fn start_plain_tween(
        &mut self,
        id: ChainId,
        property: PropertyId,
        plain: &PlainTween,
        length: Time,
    ) -> Option<Time> {
        let PlainTween { component, ease, repeat, count, is_relative, name: _, from, end } = plain;
        let Stored {
            kind,
            mut value,
            typed: _,
            written: _,
            watched: _,
            tag: _,
            listed: _,
            mover: _,
        } = self.properties[property];
        kind.is_linear().then_some(())?;
        let rival = match self.properties[property].is_still() {
            true => None,
            false => Some(self.plain_rival(property)?),
        };
        let point = |operand| {
            let convert = |value: &Value| Point::of(value, *component);
            resolve(operand, &self.frames, &self.chains[id], convert).filter(|it| it.needs <= kind)
        };
        let (start, end, now) = (point(from)?, point(end)?, self.clocks.game_now());
        let [starts, ends] = [start.components & kind.channels(), end.components & kind.channels()];
        let channels = starts | ends;
        if let Some(rival) = &rival {
            (rival.channels & !channels).is_empty().then_some(())?;
            value = channels.select(rival.sample(now), value);
        }
        let current = kind.channels().select(value, [0.0; 4]);
        let from = starts.select(start.raw, current);
        let to = match is_relative {
            true => moved_by(from, ends.select(end.raw, [0.0; 4])).ok()?,
            false => ends.select(end.raw, current),
        };
        let timing = Timing { repeat: *repeat, count: *count, ..Timing::once(now, length) };
        let tween = LaneTween { chain: id, kind, channels, ease: *ease, timing, from, to };
        match rival {
            None => self.properties.start_in_lane(property, tween).then_some(())?,
            Some(rival) => {
                self.properties.replace_in_lane(property, value, tween).then_some(())?;
                self.chains[rival.chain].state = State::Lost;
            }
        }
        Some(timing.end())
    }

    /// A property's tween, if its statement would do nothing on losing it but wait for its timer.
    #[inline(always)]
    fn plain_rival(&self, property: PropertyId) -> Option<LaneTween> {
        self.properties.lane_tween(property).filter(|tween| {
            let Chain { state, due, .. } = self.chains[tween.chain];
            matches!(state, State::Moving(_)) && due != Time::NEVER
        })
    }
}

impl Chain {
    /// Makes this chain's statement the newest of those that have `started` to wait, and returns
    /// its timer.
    #[inline(always)]
    fn wait(&mut self, id: ChainId, started: &mut u64, due: Time) -> Timer {
        *started = started.wrapping_add(1);
        (self.order, self.due) = (*started, due);
        Timer::new(due, self.order, TimerOwner::Chain(id))
    }
}

#[inline(always)]
fn tween_of_number(chain: ChainId, tween: &NumberTween, timing: Timing, current: f32) -> LaneTween {
    let (kind, ease) = (Kind::Number, tween.ease);
    let [from, to] = [[tween.from.unwrap_or(current), 0.0, 0.0, 0.0], [tween.to, 0.0, 0.0, 0.0]];
    LaneTween { chain, kind, channels: kind.channels(), ease, timing, from, to }
}

/// Whether a chain runs as a shortcut takes for granted. The patterns name every field, so that a
/// new one does not compile until it is said to matter here or not.
#[inline(always)]
fn is_ordinary(chain: &Chain, playback: &PlaybackState) -> bool {
    let Chain {
        at: _,
        state: _,
        due: _,
        order: _,
        playback: _,
        actor: _,
        frame: _,
        parent: _,
        children: _,
        sides: _,
        neighbours: _,
        role: _,
        flags: _,
    } = chain;
    let PlaybackState {
        clock,
        script: _,
        actor: _,
        root: _,
        began: _,
        random: _,
        budget: _,
        arguments: _,
        neighbours: _,
    } = playback;
    *clock == Clocks::GAME
}

/// Tells the compiler that a shortcut seldom fails. Otherwise it takes all that lies behind so many
/// conditions for rare, and builds it for size.
#[cold]
#[inline(never)]
fn give_up() {
    std::hint::black_box(());
}

#[inline(always)]
fn resolve<T: Copy>(
    operand: &Operand<T>,
    frames: &LocalsFrames,
    chain: &Chain,
    convert: impl FnOnce(&Value) -> Option<T>,
) -> Option<T> {
    match *operand {
        Operand::Constant(constant) => Some(constant),
        Operand::Local(local) => convert(frames.find(chain.frame, local)?.1),
    }
}
