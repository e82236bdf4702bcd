//! The short way from one plain `tween` or `wait` to the next, or to the end of the playback.
//!
//! It does just what `step` would, with each record looked up once. Where anything is out of the
//! ordinary it gives up before it has changed anything.

use super::Interpreter;
use super::tween::moved_by;
use crate::event::{Ending, EventKind, Outbox};
use crate::limits::Limits;
use crate::program::{Operand, Plain, PlainTween, Point, Shortcut};
use crate::time::Time;
use crate::value::{Kind, Value};
use crate::world::{
    Chain, ChainId, Clocks, Flags, Frames, LaneTween, Library, Loaded, Properties, PropertyId,
    Sleeper, Source, State, Stored, Timer, Timing, World,
};

impl Interpreter<'_> {
    /// Returns whether the chain now waits or has ended.
    #[inline(always)]
    pub(super) fn sprint(&mut self, id: ChainId) -> bool {
        self.recorder.is_none() && self.world.sprint(id, self.library, self.limits, self.outbox)
    }

    /// Has chains sprint for as long as they can, and returns the first that cannot. No sprint
    /// gives the agenda anything that must come before the next.
    #[inline(always)]
    pub(super) fn sprint_each(
        &mut self,
        mut next: impl FnMut(&mut World) -> Option<ChainId>,
    ) -> Option<ChainId> {
        match self.recorder {
            Some(_) => next(self.world),
            None => self.world.sprint_each(next, self.library, self.limits, self.outbox),
        }
    }
}

// The loops here take the world as an argument of their own and are never inlined, which tells the
// compiler that no write to a record moves a table.
impl World {
    /// Finishes plain statements whose timers are due, and returns how many timers that has used up.
    #[inline(never)]
    pub(super) fn ring_plain(&mut self, timers: &[Timer]) -> usize {
        for (index, timer) in timers.iter().enumerate() {
            self.warm_next(&timers[index..]);
            if !self.ring_if_plain(timer) {
                give_up();
                return index;
            }
        }
        timers.len()
    }

    #[inline(always)]
    fn ring_if_plain(&mut self, timer: &Timer) -> bool {
        let Sleeper::Chain(id) = timer.sleeper() else { return false };
        let Some(chain) = self.chains.at_mut(id).filter(|chain| chain.awaits(timer)) else {
            return false;
        };
        let Chain { state, actor, .. } = *chain;
        match state {
            State::Sleeping { has_hooks: false } => {
                (chain.state, chain.due) = (State::Leaving, Time::NEVER);
                self.warm_property(actor);
            }
            State::Moving(property) if self.properties.leave_lane(property, None) => {
                (chain.state, chain.due) = (State::Leaving, Time::NEVER);
                self.notify(Source::Property(property));
            }
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn sprint_each(
        &mut self,
        mut next: impl FnMut(&mut Self) -> Option<ChainId>,
        library: &Library,
        limits: &Limits,
        outbox: &mut Outbox,
    ) -> Option<ChainId> {
        loop {
            let id = next(self)?;
            if !self.sprint(id, library, limits, outbox) {
                give_up();
                return Some(id);
            }
        }
    }

    #[inline(always)]
    fn sprint(
        &mut self,
        id: ChainId,
        library: &Library,
        limits: &Limits,
        outbox: &mut Outbox,
    ) -> bool {
        let chain = &self.chains[id];
        let playback = &self.playbacks[chain.playback];
        if playback.clock != Clocks::GAME {
            return false;
        }
        let script = &library[playback.script];
        let shortcuts = &script.program.shortcuts[chain.at.0 as usize];
        let shortcut = match chain.state {
            State::Arriving => shortcuts.arriving,
            State::Leaving => shortcuts.leaving,
            _ => return false,
        };
        match shortcut {
            Shortcut::To { plain, steps } => {
                let plain = &script.program.plain[plain as usize];
                self.begin_plain(id, script, plain, steps, limits.steps_per_second).is_some()
            }
            Shortcut::End
                if chain.parent.is_none()
                    && chain.sides.is_empty()
                    && !chain.flags.has(Flags::LINKED) =>
            {
                let (actor, playback) = (playback.actor, chain.playback);
                let ended = || EventKind::Ended { reason: Ending::Finished };
                self.remove_chain(id);
                outbox.push(limits.events, || self.event(Some(playback), actor, ended()));
                self.remove_playback(playback);
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn begin_plain(
        &mut self,
        id: ChainId,
        script: &Loaded,
        plain: &Plain,
        steps: u32,
        limit: u32,
    ) -> Option<()> {
        let (chain, now) = (&mut self.chains[id], self.clocks.game_now());
        let account = self.accounts.of(&mut self.playbacks[chain.playback].budget);
        let mut spent = *account;
        let length = resolve(&plain.length, &self.frames, chain, |value| {
            value.number().ok().map(Time::clamped)
        })?;
        if spent.spend(steps, self.clocks.real_now()) > limit || length == Time::ZERO {
            return None;
        }
        let (state, due) = match &plain.tween {
            None => (State::Sleeping { has_hooks: false }, now.after(length)),
            Some(tween) => {
                let property =
                    self.actors.get(chain.actor.0)?.property(script.symbol(tween.name))?;
                let properties = &mut self.properties;
                let end = match (tween.numbers, &properties[property]) {
                    (Some((from, to)), &Stored { kind: Kind::Number, value, .. }) => {
                        let kind = Kind::Number;
                        let (from, to) =
                            ([from.unwrap_or(value[0]), 0.0, 0.0, 0.0], [to, 0.0, 0.0, 0.0]);
                        let (channels, ease) = (kind.channels(), tween.ease);
                        let timing = Timing::once(now, length);
                        let tween = LaneTween { chain: id, kind, channels, ease, timing, from, to };
                        properties.start_in_lane(property, tween).then_some(now.after(length))
                    }
                    _ => {
                        start(properties, property, tween, (now, length), (id, chain), &self.frames)
                    }
                };
                (State::Moving(property), end?)
            }
        };
        *account = spent;
        self.started = self.started.wrapping_add(1);
        (chain.at, chain.state, chain.order, chain.due) = (plain.command, state, self.started, due);
        self.clocks.set_timer(Clocks::GAME, Timer::new(due, self.started, Sleeper::Chain(id)));
        if let State::Moving(property) = state {
            self.notify(Source::Property(property));
        }
        Some(())
    }
}

/// Tells the compiler that a sprint seldom fails. Otherwise it takes all that lies behind so many
/// conditions for rare, and builds it for size.
#[cold]
#[inline(never)]
fn give_up() {
    std::hint::black_box(());
}

/// Puts a tween into the lanes, and returns when it ends.
#[inline(never)]
fn start(
    properties: &mut Properties,
    property: PropertyId,
    tween: &PlainTween,
    (now, length): (Time, Time),
    (id, chain): (ChainId, &Chain),
    frames: &Frames,
) -> Option<Time> {
    let start = resolve(&tween.from, frames, chain, |value| Point::of(value, tween.component))?;
    let end = resolve(&tween.end, frames, chain, |value| Point::of(value, tween.component))?;
    let kind = properties[property].kind;
    if !kind.is_linear() || start.needs > kind || end.needs > kind {
        return None;
    }
    let [starts, ends] = [start.components & kind.channels(), end.components & kind.channels()];
    let current = kind.channels().select(properties[property].value, [0.0; 4]);
    let from = starts.select(start.raw, current);
    let to = match tween.is_relative {
        true => moved_by(from, ends.select(end.raw, [0.0; 4])).ok()?,
        false => ends.select(end.raw, current),
    };
    let timing = Timing { start: now, length, repeat: tween.repeat, count: tween.count };
    let tween =
        LaneTween { chain: id, kind, channels: starts | ends, ease: tween.ease, timing, from, to };
    properties.start_in_lane(property, tween).then(|| timing.end())
}

#[inline(always)]
fn resolve<T: Copy>(
    operand: &Operand<T>,
    frames: &Frames,
    chain: &Chain,
    convert: impl FnOnce(&Value) -> Option<T>,
) -> Option<T> {
    match *operand {
        Operand::Constant(constant) => Some(constant),
        Operand::Local(local) => convert(frames.find(chain.frame, local)?.1),
    }
}
