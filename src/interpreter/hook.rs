//! Running hooks, and what they can do to the world.

use std::any::Any;

use super::costs::{GRACE, RECORD_BYTES, SIZE_PER_STEP, suggestion_steps};
use super::evaluate::Site;
use super::{Interpreter, Slot};
use crate::diagnostic::{Code, Fallible, Problem, closest, quoted};
use crate::event::{Ending, EventKind};
use crate::handle::Actor;
use crate::hooks::{Circumstances, CodeId, Host};
use crate::limits::LONGEST_NAME;
use crate::program::{Command, HookCode, Moment, Op};
use crate::value::{List, Value};
use crate::world::{
    Chain, ChainId, Deed, Flags, HookCall, PlaybackId, Request, Role, Scope, Signal, Symbol, Task,
    actors_in, read_property, split_component,
};

impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn queue_hooks(&mut self, id: ChainId, command: &Command, moment: Moment) {
        if !command.hooks.is_empty() {
            self.queue_hooks_of(id, command, moment);
        }
    }

    fn queue_hooks_of(&mut self, id: ChainId, command: &Command, moment: Moment) {
        // A timeline's own ending belongs to each of its moves, not to its layout.
        let is_root =
            self.world.chains[id].role == Role::Root && matches!(command.op, Op::Anim { .. });
        if (self.recorder.is_some() && is_root && moment != Moment::Start)
            || !self.pay_for_hooks(id, command.hooks.len() / 16)
        {
            return;
        }
        for (index, hook) in
            command.hooks.iter().enumerate().filter(|(_, hook)| hook.moment == moment)
        {
            self.queue_code(id, Some(index as u32), &hook.code);
        }
    }

    pub(super) fn queue_code(&mut self, id: ChainId, hook: Option<u32>, code: &HookCode) {
        if let Some(deed) = self.hook_deed(id, hook, code) {
            self.world.agenda.tasks.push_back(Task::Do(self.world.chains[id].playback, deed));
        }
    }

    /// Says whether hooks may still be queued. Half of the grace is left for running them.
    fn pay_for_hooks(&mut self, id: ChainId, steps: usize) -> bool {
        let most = self.limits.steps_per_second.saturating_add(GRACE / 2);
        self.spend(self.world.chains[id].playback, steps) <= most
    }

    /// The call takes a copy of its locals, since their frames may be closed before it runs.
    /// There is none if the budget is long spent.
    pub(super) fn hook_deed(
        &mut self,
        id: ChainId,
        hook: Option<u32>,
        code: &HookCode,
    ) -> Option<Deed> {
        if !self.pay_for_hooks(id, 1 + code.locals.len() / 4) {
            return None;
        }
        let Chain { at, actor, frame, flags, .. } = self.world.chains[id];
        let (frames, sees_own) =
            (&self.world.frames, matches!(self.command_of(id).op, Op::Anim { .. }));
        let mut outwards = std::iter::successors(frame, |&frame| frames[frame].parent);
        let outside = outwards.find(|&frame| sees_own || frames[frame].opener != Some(at));
        let local = |&local| {
            frames.find(outside, local).map_or(Value::Number(0.0), |found| found.1.clone())
        };
        Some(Deed::Hook(HookCall {
            script: self.world.scope_of(id).script,
            command: at,
            hook,
            locals: code.locals.iter().map(local).collect(),
            actor,
            reversed: flags.has(Flags::REVERSED),
        }))
    }

    /// Runs the queued hooks, and after each does what it has asked for.
    pub(super) fn serve_hooks(&mut self) {
        loop {
            if let Some(request) = self.world.agenda.requests.pop_front() {
                self.serve(request);
            } else if let Some(task) = self.world.agenda.tasks.pop_front() {
                self.perform(task);
            } else {
                let agenda = &mut self.world.agenda;
                return agenda.running.extend(agenda.launched.drain(..).rev());
            }
        }
    }

    /// Runs the queued hooks in the middle of a statement. What they ask for waits until its end.
    #[inline]
    pub(super) fn run_hooks_now(&mut self) {
        while let Some(task) =
            self.world.agenda.tasks.pop_front_if(|task| matches!(task, Task::Do(..)))
        {
            self.perform(task);
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Start { by, script, anim, actor, arguments } => {
                self.launch(by, script, anim, actor, &arguments)
            }
            Request::Stop(id) => self.stop(id, Ending::Stopped),
            Request::Fail(id, problem) if self.world.playbacks[id].root.is_some() => {
                self.fail(id, problem)
            }
            Request::Fail(..) => {}
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Do(playback, deed) => self.act(Some(playback), deed),
            Task::Retire(playback, reason) => self.retire_now(playback, reason),
        }
    }

    pub(super) fn act(&mut self, playback: Option<PlaybackId>, deed: Deed) {
        if let Some(recorder) = &mut self.recorder {
            return recorder.cue(self.world.clocks.real_now(), deed);
        }
        match deed {
            Deed::Hook(call) => {
                playback.into_iter().for_each(|playback| self.run_hook(playback, &call))
            }
            Deed::Emit(Signal { actor, name, arguments }) => {
                self.announce(playback, actor, EventKind::Emit { name, args: arguments });
            }
            Deed::Signal(signal) => self.world.agenda.signals.push_back(signal),
            Deed::Clip { actor, track, name } => {
                self.announce(playback, actor, EventKind::Clip { track, name })
            }
        }
    }

    fn run_hook(&mut self, id: PlaybackId, call: &HookCall) {
        let (program, limits) = (&self.library[call.script].program, self.limits);
        let has_budget = self.spend(id, 1) <= limits.steps_per_second.saturating_add(GRACE);
        let playback = &self.world.playbacks[id];
        let circumstances = Circumstances {
            time: (self.world.clocks.now(playback.clock) - playback.began).as_secs(),
            actor: call.actor,
            reversed: call.reversed,
            skipping: self.world.clocks[playback.clock].skipping,
        };
        let scope =
            Scope { script: call.script, own: playback.actor, actor: call.actor, frame: None };
        let span = program[call.command].span;
        let mut steps = 0;
        if let Some(code) = call.code(program).filter(|_| has_budget) {
            let mut site = Site { interpreter: self, playback: id, scope };
            let outcome = program.sandbox.run(code, &call.locals, circumstances, limits, &mut site);
            steps = outcome.steps;
            if let Err(problem) = outcome.result {
                self.report(Some(id), call.actor, call.script, problem.at(span));
            }
        }
        if self.spend(id, steps) > limits.steps_per_second {
            self.world.agenda.requests.push_back(Request::Fail(id, self.out_of_steps().at(span)));
        }
    }
}

impl Site<'_, '_> {
    pub(super) fn call_rhai(&mut self, code: CodeId, arguments: &[Value]) -> Fallible<Value> {
        let (library, limits) = (self.interpreter.library, self.interpreter.limits);
        let outcome =
            library[self.scope.script].program.sandbox.call(code, arguments, limits, self);
        self.interpreter.charge_playback(self.playback, outcome.steps, 0)?;
        outcome.result
    }

    /// Splits `coins[2].position` into whom it means and the rest, and pays for reaching them.
    fn address<'p>(
        &mut self,
        actor: Option<Actor>,
        path: &'p str,
        size: usize,
    ) -> Fallible<(Value, &'p str)> {
        let first =
            path.split(['.', '[']).next().and_then(|name| self.interpreter.world.names.find(name));
        first.into_iter().for_each(|name| self.interpreter.bring_into_layout(self.scope.own, name));
        let (actors, rest) = match actor {
            Some(actor) => (actor.into(), path),
            None => self.interpreter.world.split_prefix(self.scope.own, self.scope.actor, path)?,
        };
        let steps = actors.size().max(1).saturating_mul(1 + (size + path.len()) / SIZE_PER_STEP);
        self.interpreter.charge_playback(self.playback, steps, GRACE)?;
        let bytes = RECORD_BYTES + size * size_of::<Value>();
        self.interpreter.reserve(self.playback, actors.size().max(1) * bytes)?;
        Ok((actors, rest))
    }

    fn send(
        &mut self,
        actor: Option<Actor>,
        path: &str,
        arguments: List,
        deed: fn(Signal) -> Deed,
    ) -> Fallible {
        arguments.iter().try_for_each(Value::check_finite)?;
        let (actors, name) = self.address(actor, path, arguments.size() as usize)?;
        for actor in actors_in(&actors) {
            let signal = Signal { actor, name: name.into(), arguments: arguments.clone() };
            self.interpreter.act(Some(self.playback), deed(signal));
        }
        Ok(())
    }

    /// The runtime never forgets a name, so those that hooks make up are bounded.
    fn name_property(&mut self, name: &str) -> Fallible<Symbol> {
        let (names, limit) = (&mut self.interpreter.world.names, self.interpreter.limits.names);
        if let Some(known) = names.find(name) {
            return Ok(known);
        }
        if names.len() >= limit {
            return Err(Problem::limit(format!("this makes more than {limit} names"), "names"));
        }
        if name.len() > LONGEST_NAME {
            let message = format!("this name is longer than {LONGEST_NAME} bytes");
            return Err(Problem::new(Code::Limit, message));
        }
        Ok(names.intern(name))
    }

    /// A layout can run Rhai for the sake of a value, but nothing that it starts or stops would count.
    fn request(&mut self, request: Request) {
        if self.interpreter.recorder.is_none() {
            self.interpreter.world.agenda.requests.push_back(request);
        }
    }
}

impl Host for Site<'_, '_> {
    fn get(&mut self, actor: Option<Actor>, path: &str) -> Fallible<Value> {
        let (owner, rest) = self.address(actor, path, 0)?;
        let (name, component) = split_component(rest)?;
        let Value::Actor(actor) = owner else {
            return Err(Problem::new(
                Code::Type,
                format!("each member of a group has its own {}", quoted(name)),
            )
            .help("pick one, as in `get(\"coins[0].x\")`"));
        };
        match self.interpreter.world.names.find(name) {
            Some(symbol) => read_property(self, actor, symbol, component),
            None => self.interpreter.library[self.scope.script].program.unwritten(name, component),
        }
    }

    fn set(&mut self, actor: Option<Actor>, path: &str, value: Value) -> Fallible {
        let (owners, rest) = self.address(actor, path, value.size())?;
        let (name, component) = split_component(rest)?;
        let (name, script) = (self.name_property(name)?, Some(self.scope.script));
        actors_in(&owners).try_for_each(|actor| {
            let slot = Slot { actor, name, component, script };
            self.interpreter.admit(self.playback, slot)?;
            self.interpreter.write(slot, &value)
        })
    }

    fn emit(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible {
        self.send(actor, name, arguments, Deed::Emit)
    }

    fn signal(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible {
        self.send(actor, name, arguments, Deed::Signal)
    }

    fn start(&mut self, actor: Option<Actor>, path: &str, arguments: List) -> Fallible {
        let (actors, name) = self.address(actor, path, arguments.size() as usize)?;
        let script = self.interpreter.library.newest(self.scope.script);
        let program = &self.interpreter.library[script].program;
        let anim = program.find_anim(name).ok_or_else(|| {
            self.interpreter.spend(self.playback, suggestion_steps(name, program.anims.len()));
            let unknown =
                Problem::new(Code::UnknownAnim, format!("there is no anim {}", quoted(name)));
            match closest(name, program.anims.keys().map(|name| &**name)) {
                Some(meant) => unknown.help(format!("did you mean `{meant}`?")),
                None => unknown,
            }
        })?;
        program.check_arguments(anim, &arguments)?;
        for actor in actors_in(&actors) {
            self.request(Request::Start {
                by: self.playback,
                script,
                anim,
                actor,
                arguments: arguments.clone(),
            });
        }
        Ok(())
    }

    fn stop(&mut self) {
        self.request(Request::Stop(self.playback));
    }

    fn random(&mut self) -> f64 {
        self.fraction()
    }

    fn print(&mut self, text: &str) {
        let steps = 1 + text.len() / SIZE_PER_STEP;
        if self.interpreter.charge_playback(self.playback, steps, GRACE).is_ok() {
            self.interpreter.announce(
                Some(self.playback),
                self.scope.actor,
                EventKind::Print { text: text.into() },
            );
        }
    }

    fn actor_name(&mut self, actor: Actor) -> Fallible<String> {
        let (name, looks) = self.interpreter.world.name_of(self.scope.own, actor);
        self.interpreter.charge_size(self.playback, looks / 4).map(|()| name)
    }

    fn game(&mut self) -> Option<&mut dyn Any> {
        self.interpreter.game.as_deref_mut()
    }
}
