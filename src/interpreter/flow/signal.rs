//! Events, signals, and those who wait for them.

use smallvec::SmallVec;

use crate::diagnostic::{Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{Address, Context, Expr, Handler, Op};
use crate::time::Time;
use crate::value::{List, Value};
use crate::world::{Action, ChainId, ChainKey, Role, Signal, State, Symbol, World, actors_in};

impl Interpreter<'_> {
    /// An `emit`, or a `signal`.
    pub fn send(
        &mut self,
        id: ChainId,
        address: &Address,
        arguments: &[Expr],
        action: fn(Signal) -> Action,
    ) -> Fallible {
        let name = self.program_of(id).name(address.name);
        for actor in actors_in(&self.actors(id, &address.prefix)?) {
            self.charge(id, arguments.len() / 4)?;
            let values = self.values(id, arguments)?;
            let signal = Signal { actor, name: name.clone(), arguments: self.outbox.list(&values) };
            self.act(Some(self.world.chains[id].playback), action(signal));
        }
        self.finish(id);
        Ok(())
    }

    pub fn subscribe(&mut self, id: ChainId, signal: &Address) -> Fallible {
        let name = self.symbol(id, signal.name);
        for actor in actors_in(&self.actors(id, &signal.prefix)?) {
            self.world.listeners.insert((actor, name), id);
        }
        Ok(())
    }

    pub fn wait_for(&mut self, id: ChainId, signal: &Address, timeout: Option<&Expr>) -> Fallible {
        let timeout = timeout.map(|timeout| self.time(id, timeout)).transpose()?;
        let due = timeout.map_or(Time::NEVER, |timeout| self.world.now_for(id).after(timeout));
        self.world.suspend(id, State::Listening, due);
        self.subscribe(id, signal)?;
        self.finish_if_all_heard(id);
        Ok(())
    }

    /// A wait for a group's signal lasts until every member has sent it.
    fn finish_if_all_heard(&mut self, id: ChainId) {
        if self.world.listeners.topics(id).next().is_none() {
            self.stop_waiting(id);
            self.finish(id);
        }
    }

    /// The time of a `wait for` has run out, or its playback is being skipped.
    pub fn stop_waiting_for_signal(&mut self, id: ChainId) {
        self.stop_waiting(id);
        match self.command_of(id).op {
            Op::WaitFor { otherwise, .. } if !self.skips(id) => {
                self.descend_or_finish(id, otherwise)
            }
            _ => self.finish(id),
        }
    }

    pub fn listen(&mut self, id: ChainId, handler: &Handler) -> Fallible {
        self.world.suspend(id, State::Handling { closed: false }, Time::NEVER);
        self.subscribe(id, &handler.signal)?;
        if self.world.chains[id].role != Role::Listener && self.skips(id) {
            self.stop_listening(id);
        }
        Ok(())
    }

    /// Has a `when` finish as soon as its handler has nothing left to do.
    pub fn stop_listening(&mut self, id: ChainId) {
        if let State::Handling { closed } = &mut self.world.chains[id].state {
            *closed = true;
            self.world.listeners.forget(id);
            if self.world.chains[id].children.is_empty() {
                self.handler_ended(id);
            }
        }
    }

    pub fn handler_ended(&mut self, id: ChainId) {
        match (self.next_in_mailbox(id), &self.command_of(id).op) {
            (Some((_, arguments)), Op::When(handler)) => {
                self.start_handler(id, handler, &arguments)
            }
            _ if self.world.chains[id].state == (State::Handling { closed: true }) => {
                self.stop_waiting(id);
                self.finish(id);
            }
            _ => {}
        }
    }

    /// The playbacks of a frozen actor hear it at the thaw, if it is that actor's or they listen now.
    pub fn deliver(&mut self, signal: &Signal) {
        let Some(name) = self.world.names.find(&signal.name) else {
            // Whether a name is still known must not show in what an actor holds.
            self.hold_signal(signal.actor, signal);
            return;
        };
        if self.world.clocks.own() == 0 {
            return self.deliver_to(signal, name, |_, _| true);
        }
        let listeners = self.world.listeners.members((signal.actor, name));
        let actors = listeners.filter_map(|id| self.freezer_of(id)).chain([signal.actor]);
        let mut frozen: SmallVec<[Actor; 4]> =
            actors.filter(|&actor| self.world.is_frozen(actor)).collect();
        frozen.sort_unstable();
        frozen.dedup();
        frozen.retain(|actor| self.hold_signal(*actor, signal));
        self.deliver_to(signal, name, |this, id| {
            frozen.is_empty()
                || this.freezer_of(id).is_none_or(|it| frozen.binary_search(&it).is_err())
        });
    }

    pub(super) fn deliver_to(
        &mut self,
        signal: &Signal,
        name: Symbol,
        is_meant: impl Fn(&Self, ChainId) -> bool,
    ) {
        let (mut listeners, world) = (std::mem::take(&mut self.buffers.listeners), &*self.world);
        let awake = world
            .listeners
            .members((signal.actor, name))
            .filter(|&id| !world.clocks[world.clock_of(id)].paused && is_meant(self, id));
        listeners.extend(awake.map(|id| world.chains.key(id)));

        self.find_shadowed(&listeners);
        for key in listeners.drain(..) {
            let heard = self
                .world
                .chains
                .resolve(key)
                .filter(|id| self.buffers.shadowed.binary_search(id).is_err());
            let Some(id) = heard else { continue };
            match self.hear(id, name, signal) {
                Ok(()) => self.wake(id),
                Err(problem) => self.fail_chain(id, problem),
            }
        }
        self.buffers.listeners = listeners;
    }

    /// A signal that an arm of `states` is waiting for goes only to that wait.
    fn find_shadowed(&mut self, listeners: &[ChainKey]) {
        let is_switching =
            |world: &World, id| matches!(world.chains[id].state, State::Switching(_));
        self.buffers.shadowed.clear();
        if !listeners.iter().any(|key| is_switching(self.world, key.id())) {
            return;
        }
        for id in listeners.iter().map(|key| key.id()) {
            // A chain that cannot pay fails when it hears the signal.
            if self.world.chains[id].state == State::Listening && self.charge(id, 0).is_ok() {
                let mut depth = 0;
                let above = self.world.ancestry(id).inspect(|_| depth += 1);
                self.buffers.shadowed.extend(above.filter(|&id| is_switching(self.world, id)));
                self.spend(self.world.chains[id].playback, depth / 16);
            }
        }
        self.buffers.shadowed.sort_unstable();
    }

    fn hear(&mut self, id: ChainId, name: Symbol, signal: &Signal) -> Fallible {
        let command = self.command_of(id);
        self.charge(id, command.cost as usize)?;
        match (self.world.chains[id].state, &command.op) {
            (State::Listening, _) => {
                self.world.listeners.remove((signal.actor, name), id);
                self.finish_if_all_heard(id);
            }
            (State::Handling { .. }, Op::When(handler))
                if self.accepts(id, handler, &signal.arguments)? =>
            {
                if handler.queued && !self.world.chains[id].children.is_empty() {
                    return self.add_to_mailbox(id, 0, &signal.arguments);
                }
                self.start_handler(id, handler, &signal.arguments);
            }
            (State::Switching(_), Op::States(states)) => {
                self.interrupt_states(id, states, name, signal)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs `inside` with the handler's parameters in scope. An argument that is missing is 0.
    fn with_parameters<R>(
        &mut self,
        id: ChainId,
        handler: &Handler,
        arguments: &List,
        inside: impl FnOnce(&mut Self) -> R,
    ) -> R {
        if handler.parameters > 0 {
            let values = arguments.iter().cloned().chain(std::iter::repeat(Value::Number(0.0)));
            self.open_frame(id, values.take(handler.parameters as usize));
        }
        let result = inside(self);
        self.close_frame(id);
        result
    }

    pub fn accepts(&mut self, id: ChainId, handler: &Handler, arguments: &List) -> Fallible<bool> {
        let Some(condition) = &handler.condition else { return Ok(true) };
        self.with_parameters(id, handler, arguments, |this| this.context(id).truth(condition))
    }

    /// Starts a handler in place of the chain's running one.
    pub fn start_handler(&mut self, id: ChainId, handler: &Handler, arguments: &List) {
        self.cancel_children(id);
        let chain = self.with_parameters(id, handler, arguments, |this| {
            this.world.spawn(id, Role::Handler, handler.body)
        });
        self.wake(chain);
    }

    pub fn add_to_mailbox(&mut self, id: ChainId, arm: u32, arguments: &List) -> Fallible {
        let (mailbox, limit) =
            (self.world.mailboxes.entry(id).or_default(), self.limits.queued_signals);
        if mailbox.len() >= limit {
            return Err(Problem::limit(
                format!("more than {limit} signals wait for this handler"),
                "queued_signals",
            ));
        }
        mailbox.push_back((arm, arguments.clone()));
        self.reserve(self.world.chains[id].playback, size_of::<(u32, List)>() + arguments.bytes())
    }

    pub fn next_in_mailbox(&mut self, id: ChainId) -> Option<(u32, List)> {
        self.world.mailboxes.get_mut(&id)?.pop_front()
    }
}
