//! `freeze`, and the signals that wait for the thaw.

use std::cmp::Reverse;

use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::Expr;
use crate::time::Time;
use crate::world::{ChainId, Signal, State};

impl Interpreter<'_> {
    pub fn freeze(&mut self, id: ChainId, length: &Expr) -> Fallible {
        let length = self.time(id, length)?;
        if length == Time::ZERO || self.world.is_skipping(id) {
            self.finish(id);
            return Ok(());
        }
        if let Some(actor) = self.world.actors.resolve(self.world.chains[id].actor.0) {
            // The thaw has as many to tell.
            let record = &self.world.actors[actor];
            let playbacks = record.playbacks.iter(&self.world.playbacks).count();
            self.charge(id, 2 * record.tracks().len() + playbacks / 4)?;
            self.change_actor_clock(actor, |clock| clock.freezes += 1);
        }
        self.world.suspend(id, State::Freezing, self.world.clocks.real_now().after(length));
        Ok(())
    }

    /// Ends a chain's `freeze`, but not its statement.
    pub fn thaw(&mut self, id: ChainId) {
        self.world.set_due(id, Time::NEVER);
        self.world.chains[id].state = State::Begun;
        let actor = self.world.chains[id].actor;
        if let Some(record) = self.world.actors.resolve(actor.0) {
            // The game may have given a script the handle of an actor before it added that.
            self.change_actor_clock(record, |clock| {
                clock.freezes = clock.freezes.saturating_sub(1)
            });
            if self.world.actors[record].clock().is_some_and(|it| !it.held_signals.is_empty()) {
                self.world.agenda.thawed.push(Reverse(actor));
            }
        }
    }

    /// The actor whose freezes stop a chain.
    pub(super) fn freezer_of(&self, id: ChainId) -> Option<Actor> {
        let playback = self.world.chains[id].playback;
        (!self.world.is_realtime(playback)).then_some(self.world.playbacks[playback].actor)
    }

    /// Keeps a signal for an actor's playbacks, if they are frozen and it has room. Returns whether
    /// it does.
    pub(super) fn hold_signal(&mut self, actor: Actor, signal: &Signal) -> bool {
        if !self.world.is_frozen(actor) {
            return false;
        }
        let clock = self.world.actors[actor.0.id()].extras_mut().clock.as_mut();
        let has_room = clock.filter(|it| it.held_signals.len() < self.limits.queued_signals);
        let Some(clock) = has_room else { return false };
        clock.held_signals.push_back(signal.clone());
        self.world.accounts.uncounted.bytes += size_of::<Signal>() + signal.arguments.bytes();
        true
    }

    /// Delivers the oldest signal that a thawed actor has held, and keeps its turn for the next.
    pub fn deliver_held_signal(&mut self, actor: Actor) {
        let is_frozen = self.world.is_frozen(actor);
        let record = self.world.actors.get_mut(actor.0).filter(|_| !is_frozen);
        let clock = record.and_then(|record| record.extras_mut().clock.as_mut());
        if let Some(signal) = clock.and_then(|clock| clock.held_signals.pop_front()) {
            self.world.agenda.thawed.push(Reverse(actor));
            let Some(name) = self.world.names.find(&signal.name) else { return };
            self.deliver_to(&signal, name, |this, id| this.freezer_of(id) == Some(actor));
        }
    }
}
