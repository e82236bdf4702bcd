//! Starting anims: their arguments and their slots.

use smallvec::SmallVec;

use crate::diagnostic::{Fallible, Problem};
use crate::event::Ending;
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::program::{AnimId, Call};
use crate::value::{List, Value};
use crate::world::{Chain, ChainId, Flags, PlaybackId, Request, Role, ScriptId, actors_in};

pub(super) type Arguments = SmallVec<[Option<Value>; 8]>;

impl Interpreter<'_> {
    pub fn arguments(&mut self, id: ChainId, call: &Call) -> Fallible<Arguments> {
        let argument =
            |expr: &Option<_>| expr.as_ref().map(|expr| self.value(id, expr)).transpose();
        call.arguments.iter().map(argument).collect()
    }

    pub fn run_anim(&mut self, id: ChainId, call: &Call) -> Fallible {
        let playback = self.world.chains[id].playback;
        let (mut above, mut depth) = (0, 0_usize);
        for chain in self.world.ancestry(id) {
            above += 1;
            depth += usize::from(self.world.chains[chain].role.is_anim());
        }
        self.charge(id, above / 16)?;
        if depth > self.limits.call_depth.into() {
            let message =
                format!("anims run one another more than {} deep", self.limits.call_depth);
            return Err(
                Problem::limit(message, "call_depth").label("to repeat something, use `loop`")
            );
        }
        let actors = self.actors(id, &call.prefix)?;
        let role = if matches!(actors, Value::Actor(_)) { Role::Call } else { Role::Member };
        self.make_room(playback, actors_in(&actors).count() as u64)?;
        let command = self.program_of(id).anim(call.anim).command;
        // The anim's defaults are worked out here, before any member has arrived at it.
        self.charge(
            id,
            actors.size().saturating_mul(self.program_of(id)[command].cost as usize - 1),
        )?;
        for actor in actors_in(&actors) {
            let arguments = self.arguments(id, call)?;
            let callee = self.world.spawn(id, role, command);
            let chain = &mut self.world.chains[callee];
            chain.actor = actor;
            self.world.frames.release(chain.frame.take());
            self.world.note_if_guest(callee);
            self.bind_parameters(callee, call.anim, arguments)?;
        }
        self.join(id);
        Ok(())
    }

    /// Opens the frame of an anim whose chain is at its start.
    pub fn bind_parameters(
        &mut self,
        id: ChainId,
        anim: AnimId,
        arguments: impl IntoIterator<Item = Option<Value>>,
    ) -> Fallible {
        let parameters = &self.program_of(id).anim(anim).parameters;
        if parameters.is_empty() {
            return Ok(());
        }
        self.reserve(self.world.chains[id].playback, parameters.len() * size_of::<Value>())?;
        let (frame, mut arguments) = (self.open_frame(id, []), arguments.into_iter());
        for parameter in parameters {
            let value = match (arguments.next().flatten(), &parameter.default) {
                (Some(value), _) => value,
                (None, Some(default)) => self.value(id, default)?,
                (None, None) => return Err(self.program_of(id).missing_argument(anim, parameter)),
            };
            self.world.frames[frame].values.push(value);
        }
        Ok(())
    }

    /// What comes before an anim starts. A playback's defaults wait until now, since they may
    /// call the game's functions.
    #[inline]
    pub fn enter_anim(&mut self, id: ChainId, anim: AnimId) -> Fallible {
        let spec = self.program_of(id).anim(anim);
        let Chain { frame, playback, .. } = self.world.chains[id];
        if frame.is_none() && !spec.parameters.is_empty() {
            let given = self.world.playbacks[playback]
                .arguments
                .map(|frame| &self.world.frames[frame].values);
            let arguments: Arguments = given.into_iter().flatten().cloned().map(Some).collect();
            self.bind_parameters(id, anim, arguments)?;
        }
        if spec.is_asked_about {
            self.world.notify_of_actor(self.world.chains[id].actor);
        }
        if spec.slot.is_some() {
            self.take_slot(id, anim, id);
        }
        Ok(())
    }

    /// Cancels what the actor runs in the anim's slot, except the anims that `starter` is inside:
    /// cancelling those would cancel the statement that is starting this one.
    pub fn take_slot(&mut self, id: ChainId, anim: AnimId, starter: ChainId) {
        let Some(name) = self.program_of(id).anim(anim).slot else { return };
        let slot = (self.world.chains[id].actor, self.symbol(id, name));
        if self.world.slots.members(slot).next().is_some() {
            let mut spared: SmallVec<[ChainId; 32]> = self.world.ancestry(starter).collect();
            spared.sort_unstable();
            self.spend(self.world.chains[starter].playback, spared.len() / 4);
            let is_other = |rival: &ChainId| spared.binary_search(rival).is_err();
            loop {
                let Some(rival) = self.world.slots.members(slot).find(is_other) else { break };
                self.displace(rival);
            }
        }
        self.world.slots.insert(slot, id);
        self.world.chains[id].flags.set(Flags::LINKED, true);
    }

    /// Cancels an anim, whose caller goes on.
    pub(super) fn displace(&mut self, id: ChainId) {
        let Chain { parent, playback, .. } = self.world.chains[id];
        let Some(caller) = parent else { return self.stop(playback, Ending::Stopped) };
        self.cancel(id);
        if self.world.chains[caller].children.is_empty() {
            self.cancel_statement(caller);
            self.wake(caller);
        }
    }

    /// Starts a playback for a hook of the playback `by`, whose budget and `self` it shares.
    pub fn launch(
        &mut self,
        by: PlaybackId,
        script: ScriptId,
        anim: AnimId,
        actor: Actor,
        arguments: &List,
    ) {
        let (own, program) = (self.world.playbacks[by].actor, &self.library[script].program);
        let is_alive = |actor: Actor| self.world.actors.get(actor.0).is_some();
        if !is_alive(own) || !is_alive(actor) {
            return;
        }
        if let Err(problem) = self.charge_playback(by, 1, 0).and_then(|()| self.make_room(by, 1)) {
            // The hook's other starts would only be refused in the same words.
            let is_alike = |request: &mut Request| match *request {
                Request::Start { by: other, .. } => other == by,
                Request::Stop(..) | Request::Fail(..) => false,
            };
            while self.world.agenda.requests.pop_front_if(is_alike).is_some() {}
            self.report(
                Some(by),
                own,
                script,
                problem.at(program[program.anim(anim).command].span),
            );
            return self.stop(by, Ending::Failed);
        }
        let budget = self.world.accounts.share(&mut self.world.playbacks[by].budget);
        let playback = self.world.add_playback(script, own, program.anim(anim).realtime, budget);
        self.world.keep_arguments(playback, arguments);
        let root = self.world.add_root(playback, program, anim, actor);
        self.world.agenda.launched.push(self.world.chains.key(root));
    }
}
