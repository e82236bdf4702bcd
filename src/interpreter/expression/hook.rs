//! Queueing hooks, and running them.

use super::evaluate::StatementContext;
use crate::diagnostic::Problem;
use crate::event::{Ending, EventKind};
use crate::hooks::Circumstances;
use crate::interpreter::Interpreter;
use crate::interpreter::budget::GRACE;
use crate::program::{Captured, Command, HookCode, Moment, Op};
use crate::value::Value;
use crate::world::{
    Action, Chain, ChainId, Flags, HookCall, PlaybackId, Request, Role, Scope, Signal, Task,
};

impl Interpreter<'_> {
    #[inline(always)]
    pub fn queue_hooks(&mut self, id: ChainId, command: &Command, moment: Moment) {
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

    pub fn queue_code(&mut self, id: ChainId, hook: Option<u32>, code: &HookCode) {
        if let Some(action) = self.hook_action(id, hook, code) {
            self.world.agenda.tasks.push_back(Task::Do(self.world.chains[id].playback, action));
        }
    }

    /// Says whether hooks may still be queued. Half of the grace is left for running them.
    fn pay_for_hooks(&mut self, id: ChainId, steps: usize) -> bool {
        self.spend(self.world.chains[id].playback, steps) <= GRACE / 2
    }

    /// The call takes a copy of its locals, since their frames may be closed before it runs.
    /// There is none if the budget is long spent.
    pub fn hook_action(
        &mut self,
        id: ChainId,
        hook: Option<u32>,
        code: &HookCode,
    ) -> Option<Action> {
        if !self.pay_for_hooks(id, 1 + code.locals.len() / 4) {
            return None;
        }
        let Chain { at, actor, frame, flags, .. } = self.world.chains[id];
        let (frames, sees_own) =
            (&self.world.frames, matches!(self.command_of(id).op, Op::Anim { .. }));
        let mut outwards = std::iter::successors(frame, |&frame| frames[frame].parent);
        let outside = outwards.find(|&frame| sees_own || frames[frame].opener != Some(at));
        let local = |captured: &Captured| match captured {
            Captured::Local(local) => {
                frames.find(outside, *local).map_or(Value::Number(0.0), |found| found.1.clone())
            }
            Captured::Constant(value) => value.clone(),
        };
        Some(Action::Hook(HookCall {
            script: self.world.scope_of(id).script,
            command: at,
            hook,
            locals: code.locals.iter().map(local).collect(),
            actor,
            reversed: flags.has(Flags::REVERSED),
        }))
    }

    /// Runs the queued hooks, and after each does what it has asked for.
    pub fn serve_hooks(&mut self) {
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
    pub fn run_hooks_now(&mut self) {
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
            Request::Stop(id, ending) => self.stop(id, ending),
            Request::Fail(id, problem) if self.world.playbacks[id].root.is_some() => {
                self.fail(id, problem)
            }
            Request::Fail(..) => {}
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Do(playback, action) => self.act(Some(playback), action),
            Task::Retire(playback, reason) => self.retire_now(playback, reason),
        }
    }

    pub fn act(&mut self, playback: Option<PlaybackId>, action: Action) {
        if let Some(recorder) = &mut self.recorder {
            return recorder.note_action(self.world.clocks.real_now(), action);
        }
        match action {
            Action::Hook(call) => {
                playback.into_iter().for_each(|playback| self.run_hook(playback, &call))
            }
            Action::Emit(Signal { actor, name, arguments }) => {
                self.tally(&name, actor);
                self.announce(playback, actor, EventKind::Emit { name, args: arguments });
            }
            Action::Signal(signal) => self.world.agenda.signals.push_back(signal),
            Action::Clip { actor, track, name } => {
                self.announce(playback, actor, EventKind::Clip { track, name })
            }
            Action::Window { actor, name, open } => {
                self.announce(playback, actor, EventKind::Window { name, open })
            }
        }
    }

    fn run_hook(&mut self, id: PlaybackId, call: &HookCall) {
        let (program, limits) = (&self.library[call.script].program, self.limits);
        let has_budget = self.spend(id, 1) <= GRACE;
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
            let mut context = StatementContext { interpreter: self, playback: id, scope };
            let run = |context: &mut StatementContext| {
                program.sandbox.run(code, &call.locals, circumstances, limits, context)
            };
            let outcome = match context.guarded(run) {
                Ok(outcome) => outcome,
                Err(panic) => return self.fail_after_hook(id, call, panic.at(span)),
            };
            steps = outcome.steps;
            if let Err(problem) = outcome.result {
                self.report(Some(id), call.actor, call.script, problem.at(span));
            }
        }
        if self.spend(id, steps) > 0 {
            self.world.agenda.requests.push_back(Request::Fail(id, self.out_of_steps().at(span)));
        }
    }

    /// Fails a hook's playback, even if only its last hooks were left.
    #[cold]
    fn fail_after_hook(&mut self, id: PlaybackId, call: &HookCall, problem: Problem) {
        self.report(Some(id), call.actor, call.script, problem);
        let pending = self.world.agenda.tasks.iter_mut().find_map(|task| match task {
            Task::Retire(playback, ending) if *playback == id => Some(ending),
            _ => None,
        });
        match pending {
            Some(ending) => *ending = Ending::Failed,
            None => self.world.agenda.requests.push_back(Request::Stop(id, Ending::Failed)),
        }
    }
}
