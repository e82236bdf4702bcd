//! What Rhai can do to the world.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::evaluate::StatementContext;
use crate::diagnostic::{Code, Fallible, Problem, closest, quoted};
use crate::event::{Ending, EventKind};
use crate::handle::Actor;
use crate::hooks::{CodeId, Host};
use crate::interpreter::budget::{GRACE, suggestion_steps};
use crate::interpreter::holdings::RECORD_BYTES;
use crate::interpreter::motion::destination::Destination;
use crate::limits::{LONGEST_NAME, SIZE_PER_STEP};
use crate::value::{List, Value};
use crate::world::{Action, Request, Signal, Symbol, actors_in, read_property, split_component};

impl StatementContext<'_, '_> {
    pub fn call_rhai(&mut self, code: CodeId, arguments: &[Value]) -> Fallible<Value> {
        let (library, limits) = (self.interpreter.library, self.interpreter.limits);
        let outcome = self.guarded(|this| {
            library[this.scope.script].program.sandbox.call(code, arguments, limits, this)
        })?;
        self.interpreter.charge_playback(self.playback, outcome.steps, 0)?;
        outcome.result
    }

    /// Runs Rhai, which may call the game. A panic there becomes an error, so that all else that is due
    /// still happens, and goes on to the game afterwards.
    pub fn guarded<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> Fallible<T> {
        catch_unwind(AssertUnwindSafe(|| run(self))).map_err(|payload| {
            self.interpreter.outbox.hold_panic(payload);
            Problem::new(Code::Rhai, "a function of the game's has panicked")
        })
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
        action: fn(Signal) -> Action,
    ) -> Fallible {
        arguments.iter().try_for_each(Value::check_finite)?;
        let (actors, name) = self.address(actor, path, arguments.size() as usize)?;
        for actor in actors_in(&actors) {
            let signal = Signal { actor, name: name.into(), arguments: arguments.clone() };
            self.interpreter.act(Some(self.playback), action(signal));
        }
        Ok(())
    }

    /// All scripts share the table of names, so those that hooks make up are bounded.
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

impl Host for StatementContext<'_, '_> {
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
            let destination = Destination { actor, name, component, script };
            self.interpreter.admit(self.playback, destination)?;
            self.interpreter.write(destination, &value)
        })
    }

    fn emit(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible {
        self.send(actor, name, arguments, Action::Emit)
    }

    fn signal(&mut self, actor: Option<Actor>, name: &str, arguments: List) -> Fallible {
        self.send(actor, name, arguments, Action::Signal)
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
        arguments.iter().try_for_each(Value::check_finite)?;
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
        self.request(Request::Stop(self.playback, Ending::Stopped));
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

    fn receive(&mut self, value: &Value) {
        self.interpreter.world.introduce(self.scope.own, value);
    }
}
