//! Running a script's compiled Rhai.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, Position, Scope};

use super::api;
use super::block::Block;
use super::check::Uses;
use super::convert::{float, from_rhai};
use super::errors::run_problem;
use super::{Answer, Circumstances, CodeId, HAS_RHAI, Host, Outcome, meter};
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::limits::Limits;
use crate::value::Value;

/// What it costs to word an error, and to search a block for its place.
const STEPS_PER_ERROR: usize = 20;
/// What it costs to set Rhai up for a call from an expression.
const STEPS_PER_CALL: usize = 3;
const TRACED_BYTES_PER_STEP: usize = 16;

/// A script's compiled Rhai.
#[derive(Default)]
pub(crate) struct Sandbox {
    /// `None` if the script has no Rhai.
    pub(super) engine: Option<Box<Engine>>,
    pub(super) entries: Vec<Entry>,
    /// The blocks whose functions the whole script sees.
    pub(super) libraries: Vec<Unit>,
    /// The library that holds each function, by name and then by arity.
    pub(super) homes: BTreeMap<String, BTreeMap<usize, usize>>,
    /// The bytes of the longest text that is written out.
    pub(super) longest_text: usize,
}

pub(super) struct Unit {
    pub block: Block,
    pub ast: AST,
}

pub(super) enum Entry {
    Hook {
        unit: Unit,
        locals: Vec<Arc<str>>,
        /// Those that the code reads and no local hides.
        circumstances: Vec<&'static str>,
    },
    Call {
        name: String,
        span: Span,
    },
}

impl Sandbox {
    /// The names of a hook's locals.
    pub fn locals(&self, code: CodeId) -> &[Arc<str>] {
        match self.entry(code) {
            Some((_, Entry::Hook { locals, .. })) => locals,
            _ => &[],
        }
    }

    /// The function that a call from an expression names.
    pub fn callee(&self, code: CodeId) -> Option<&str> {
        match self.entry(code)? {
            (_, Entry::Call { name, .. }) => Some(name),
            (_, Entry::Hook { .. }) => None,
        }
    }

    pub fn run(
        &self,
        code: CodeId,
        locals: &[Value],
        circumstances: Circumstances,
        limits: &Limits,
        host: &mut dyn Host,
    ) -> Outcome<()> {
        let Some((engine, Entry::Hook { unit, locals: names, circumstances: read })) =
            self.entry(code)
        else {
            return not_compiled();
        };
        let run = || {
            let mut scope = Scope::new();
            for (name, value) in names.iter().zip(locals) {
                scope.push_constant_dynamic(&**name, api::bring_in(value)?);
            }
            for &name in read {
                scope.push_constant_dynamic(name, circumstance(circumstances, name));
            }
            engine.run_ast_with_scope(&mut scope, &unit.ast)
        };
        self.supervise(engine, Some(unit), unit.block.span(), limits, host, run)
    }

    pub fn call(
        &self,
        code: CodeId,
        arguments: &[Value],
        limits: &Limits,
        host: &mut dyn Host,
    ) -> Outcome<Value> {
        let Some((engine, Entry::Call { name, span })) = self.entry(code) else {
            return not_compiled();
        };
        let call = || {
            let arguments: Vec<_> = arguments.iter().map(api::bring_in).collect::<Answer<_>>()?;
            let answer: Dynamic = engine.eval_fn_call(name, None, arguments)?;
            if answer.is_unit() {
                let problem = Problem::new(Code::Type, format!("{} returns nothing", quoted(name)));
                let help = format!("to call it for its effect, write `rhai {{ {name}(...) }}`");
                return Err(api::throw(problem.help(help)));
            }
            from_rhai(&answer, limits.value_size).map_err(api::throw)
        };
        let home = self.homes.get(name).and_then(|homes| homes.get(&arguments.len()));
        let unit = home.map(|&home| &self.libraries[home]);
        let outcome = self.supervise(engine, unit, *span, limits, host, call);
        Outcome { steps: outcome.steps + STEPS_PER_CALL, ..outcome }
    }

    fn entry(&self, code: CodeId) -> Option<(&Engine, &Entry)> {
        self.engine.as_deref().filter(|_| HAS_RHAI).zip(self.entries.get(code.0 as usize))
    }

    /// Runs `code`, which begins in `unit`, within the limits, and places its error.
    fn supervise<T>(
        &self,
        engine: &Engine,
        unit: Option<&Unit>,
        whole: Span,
        limits: &Limits,
        host: &mut dyn Host,
        code: impl FnOnce() -> Answer<T>,
    ) -> Outcome<T> {
        let (answer, mut steps, fault) =
            meter::measure(limits, self.longest_text, || api::lend(host, code));
        let result = match answer {
            // Some of Rhai's functions swallow the errors of the closures that they call.
            Ok(value) => fault.map_or(Ok(value), |fault| Err(fault.at(whole))),
            Err(mut error) => {
                let (cause, span) = self.trace(&mut error, unit, whole, &mut steps);
                Err(fault.unwrap_or_else(|| run_problem(cause, engine)).at(span))
            }
        };
        Outcome { steps: steps + if result.is_err() { STEPS_PER_ERROR } else { 0 }, result }
    }

    /// Follows an error down through the calls that it came out of, to its cause and its place.
    fn trace<'a>(
        &self,
        mut error: &'a mut EvalAltResult,
        first: Option<&Unit>,
        mut span: Span,
        steps: &mut usize,
    ) -> (&'a mut EvalAltResult, Span) {
        let mut unit = first;
        loop {
            *steps += unit.map_or(0, |unit| unit.block.size() / TRACED_BYTES_PER_STEP);
            if let Some(unit) = unit.filter(|_| !error.position().is_none()) {
                span = unit.block.locate(error.position());
            }
            let EvalAltResult::ErrorInFunctionCall(name, _, inner, position) = error else {
                return (error, span);
            };
            let arity = unit.and_then(|unit| unit.arity_of_call(name, *position));
            let defines = |unit: &&Unit| unit.defines(name, arity);
            let home = || {
                let homes = self.homes.get(name.as_str())?;
                let home = arity.and_then(|arity| homes.get(&arity)).or(homes.values().next())?;
                self.libraries.get(*home)
            };
            // A name that no block defines is a native function, which passes on a closure's error.
            unit = unit.filter(defines).or(first.filter(defines)).or_else(home).or(unit);
            error = inner;
        }
    }
}

impl Unit {
    fn defines(&self, name: &str, arity: Option<usize>) -> bool {
        let mut namesakes = self.ast.iter_fn_def().filter(|function| function.name == name);
        namesakes.any(|function| arity.is_none_or(|arity| arity == function.params.len()))
    }

    /// How many arguments the call of `name` at `position` has, if there is one.
    fn arity_of_call(&self, name: &str, position: Position) -> Option<usize> {
        let around = self.ast.iter_fn_def().filter(|function| {
            (function.body.start_position()..=function.body.end_position()).contains(&position)
        });
        let uses = around.map(Uses::of_function);
        let mut calls = uses.chain([Uses::of(self.ast.statements())]).flat_map(|uses| uses.calls);
        calls.find(|call| call.position == position && call.name == name).map(|call| call.arity)
    }
}

fn circumstance(circumstances: Circumstances, name: &str) -> Dynamic {
    match name {
        "time" => float(circumstances.time),
        "actor" => Dynamic::from(circumstances.actor),
        "direction" if circumstances.reversed => "reverse".into(),
        "direction" => "forward".into(),
        _ => circumstances.skipping.into(),
    }
}

fn not_compiled<T>() -> Outcome<T> {
    Outcome { result: Err(Problem::new(Code::Rhai, "this Rhai was not compiled")), steps: 0 }
}
