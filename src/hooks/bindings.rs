//! What a game adds to the Rhai of its scripts.

use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{Dynamic, Engine, Module};

use super::HAS_RHAI;
use super::api::{add_raw, bring_in, values, with_host};
use super::function::GameFunction;
use super::function::sealed::{Refusal, Reply};
use super::standard::STANDARD;
use crate::diagnostic::{Code, Problem};
use crate::value::Value;

type Closure = dyn Fn(Option<&mut dyn Any>, &[Value]) -> Reply + Send + Sync;
type Configuration = dyn Fn(&mut Engine) + Send + Sync;

/// The game's functions and its changes to the engine. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Bindings {
    functions: Arc<Module>,
    configurations: Vec<Arc<Configuration>>,
    /// In a build without Rhai, all that is kept of the functions: a call is refused by its name.
    pub(super) uncallable: BTreeSet<String>,
}

impl Bindings {
    /// Adds a function, in place of any with the same name and number of arguments.
    pub fn function<S, F: GameFunction<S>>(&mut self, name: &str, function: F) {
        if !HAS_RHAI {
            self.uncallable.insert(name.to_owned());
            return;
        }
        let arity = function.arity();
        let closure: Arc<Closure> =
            Arc::new(move |game, arguments| function.reply(game, arguments));
        // Rhai prefers exact types, so hiding a standard function takes each of its overloads.
        let hidden = STANDARD.signatures.get(name).into_iter().flatten();
        let untyped = vec![TypeId::of::<Dynamic>(); arity];
        for types in hidden.filter(|types| types.len() == arity).chain([&untyped]) {
            let (closure, own_name) = (closure.clone(), name.to_owned());
            add_raw(Arc::make_mut(&mut self.functions), name, types, move |arguments| {
                let answer = with_host(|host| {
                    let arguments = values(arguments)?;
                    let answer = closure(host.game(), &arguments)
                        .map_err(|refusal| explain(refusal, &own_name, &arguments))?;
                    answer.iter().for_each(|value| host.receive(value));
                    Ok(answer)
                })?;
                answer.as_ref().map_or(Ok(Dynamic::UNIT), bring_in)
            });
        }
    }

    /// Adds a change to make to the engine of each script that has Rhai in it. The callbacks
    /// `on_progress`, `on_var` and `on_parse_token` belong to the sandbox, which sets them afterwards.
    pub fn configure_rhai(&mut self, configure: impl Fn(&mut Engine) + Send + Sync + 'static) {
        self.configurations.push(Arc::new(configure));
    }

    pub(super) fn is_empty(&self) -> bool {
        !HAS_RHAI || (self.functions.is_empty() && self.configurations.is_empty())
    }

    pub(super) fn apply(&self, engine: &mut Engine) {
        engine.register_global_module(self.functions.clone());
        self.configurations.iter().for_each(|configure| configure(engine));
    }
}

fn explain(refusal: Refusal, name: &str, arguments: &[Value]) -> Problem {
    let lend = |what: &str, expected: &str| {
        Problem::new(Code::Rhai, format!("`{name}` needs the game's state, but {what}"))
            .help(format!("the game must call `tick_with` and lend a `&mut {expected}`"))
    };
    match refusal {
        Refusal::Argument { index, expected } => {
            let found = match arguments.get(index) {
                Some(Value::Number(number)) => number.to_string(),
                other => other.map_or("nothing", Value::noun).to_owned(),
            };
            let place = index + 1;
            let message =
                format!("argument {place} of `{name}` must be {expected}, but is {found}");
            Problem::new(Code::Type, message)
        }
        Refusal::NoState { expected } => lend("none was lent", expected),
        Refusal::WrongState { expected } => lend("another type was lent", expected),
        Refusal::Failed(reason) => Problem::new(Code::Rhai, format!("`{name}` failed: {reason}")),
    }
}
