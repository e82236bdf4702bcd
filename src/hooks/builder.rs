//! Compiling a script's Rhai.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{Engine, Module, Stmt};

use super::bindings::Bindings;
use super::block::{Block, is_word_character};
use super::check::{CIRCUMSTANCES, Checker, Known, Uses, is_closure, wrong_arity};
use super::errors::parse_problem;
use super::sandbox::{Entry, Sandbox, Unit};
use super::{CodeId, HAS_RHAI, engine, numbers, rewrite};
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted, sort_by_place};

/// Collects a script's Rhai: first every `define`, then the hooks and calls.
#[derive(Default)]
pub(crate) struct SandboxBuilder {
    bindings: Bindings,
    sandbox: Sandbox,
    known: Known,
    functions: Module,
    has_float_indexer: bool,
    problems: Vec<Problem>,
}

impl SandboxBuilder {
    pub fn new(bindings: &Bindings) -> Self {
        Self { bindings: bindings.clone(), ..Self::default() }
    }

    /// Makes the functions of a top-level `rhai` block or a `.rhai` file visible to the whole
    /// script, and says whether it holds statements too. If so, pass it to `hook` as well, which
    /// then reports its errors.
    pub fn define(&mut self, text: &str, span: Span) -> Fallible<bool> {
        if !HAS_RHAI {
            // One error is enough, so calls of its functions get none.
            self.known.broken.extend(names_after_fn(text));
            return Err(needs_rhai("this is Rhai", span));
        }
        let unit = self.parse(text, span).inspect_err(|_| {
            self.known.broken.extend(names_after_fn(text));
        })?;
        for function in unit.ast.iter_fn_def() {
            let (name, arity) = (function.name.as_str(), function.params.len());
            let homes = self.sandbox.homes.entry(name.to_owned()).or_default();
            let is_new = homes.insert(arity, self.sandbox.libraries.len()).is_none();
            if is_closure(function) {
                continue;
            }
            self.known.file.entry(name.to_owned()).or_default().insert(arity);
            if !is_new {
                let message = format!("the function {} is defined twice", quoted(name));
                let place = unit.block.locate(function.body.start_position());
                self.problems.push(Problem::new(Code::Duplicate, message).at(place));
            }
        }
        self.functions.merge(unit.ast.shared_lib());
        let has_statements = has_statements(&unit);
        self.sandbox.libraries.push(unit);
        Ok(has_statements)
    }

    /// Compiles the inside of a block. `is_local` is asked once about each name that the code may
    /// be reading; those that it confirms are the hook's locals, in that order.
    pub fn hook(
        &mut self,
        text: &str,
        span: Span,
        is_local: &mut dyn FnMut(&str) -> bool,
    ) -> Fallible<CodeId> {
        if !HAS_RHAI {
            return Err(needs_rhai("this is Rhai", span));
        }
        let unit = self.parse(text, span)?;
        let uses = Uses::of(unit.ast.statements());
        let (mut locals, mut circumstances) = (Vec::<Arc<str>>::new(), Vec::new());
        let mut asked = BTreeSet::new();
        for (_, name) in uses.reads.iter().filter(|(_, name)| asked.insert(name)) {
            if is_local(name) {
                locals.push(name.as_str().into());
            } else {
                circumstances.extend(CIRCUMSTANCES.into_iter().find(|known| known == name));
            }
        }
        let given = locals.iter().map(|name| &**name).chain(circumstances.iter().copied());
        if let Some(engine) = &self.sandbox.engine {
            Checker::new(engine, &self.known, &unit.block, &unit.ast, &mut self.problems)
                .check(&uses, &given.collect());
        }
        Ok(self.add(Entry::Hook { unit, locals, circumstances }))
    }

    /// Whether the file or the game has a function of this name, of any arity.
    pub fn has_function(&mut self, name: &str) -> bool {
        self.known().contains(name) || self.bindings.uncallable.contains(name)
    }

    /// The names that `has_function` knows, for suggestions.
    pub fn function_names(&mut self) -> Vec<String> {
        self.known().names().map(str::to_owned).collect()
    }

    /// Compiles a call from an expression. Fails if the function takes another number of arguments.
    pub fn call(&mut self, name: &str, arity: usize, span: Span) -> Fallible<CodeId> {
        if self.bindings.uncallable.contains(name) {
            return Err(needs_rhai(&format!("the game's {} needs Rhai", quoted(name)), span));
        }
        let known = self.known();
        if !known.contains(name) {
            let message = format!("there is no function {}", quoted(name));
            return Err(Problem::new(Code::UnknownFunction, message).at(span));
        }
        let arities = known.arities(name);
        if !arities.contains(&arity) && !known.broken.contains(name) {
            return Err(wrong_arity(name, &arities, arity).at(span));
        }
        Ok(self.add(Entry::Call { name: name.to_owned(), span }))
    }

    /// The sandbox, and the faults that show only once all is known, such as unknown functions.
    pub fn finish(mut self) -> (Sandbox, Vec<Problem>) {
        if HAS_RHAI && let Some(engine) = &mut self.sandbox.engine {
            for unit in self.sandbox.libraries.iter().filter(|unit| !has_statements(unit)) {
                Checker::new(engine, &self.known, &unit.block, &unit.ast, &mut self.problems)
                    .check(&Uses::default(), &BTreeSet::new());
            }
            let mut names = self.known.file;
            names.extend(self.known.game);
            engine::complete(engine, self.functions, names);
        }
        if self.sandbox.entries.is_empty() {
            self.sandbox = Sandbox::default();
        }
        // A variable that a closure captures is met once for each closure around it.
        sort_by_place(&mut self.problems, |problem| problem.span);
        self.problems.dedup_by_key(|problem| problem.span);
        (self.sandbox, self.problems)
    }

    fn engine(&mut self) -> &mut Engine {
        self.sandbox.engine.get_or_insert_with(|| {
            let (engine, game) = engine::new(&self.bindings);
            self.known.game = game;
            self.has_float_indexer =
                !self.bindings.is_empty() && numbers::has_float_indexer(&engine);
            Box::new(engine)
        })
    }

    /// Only an engine can tell which functions the game has.
    fn known(&mut self) -> &Known {
        if !self.bindings.is_empty() {
            self.engine();
        }
        &self.known
    }

    fn parse(&mut self, text: &str, span: Span) -> Fallible<Unit> {
        let mut unit = self.compile(Block::new(text, span)?)?;
        let edits = rewrite::edits(unit.block.text(), !self.has_float_indexer);
        if !edits.is_empty() {
            match self.compile_edited(unit.block.edited(edits)?) {
                Ok(edited) => unit = edited,
                Err(problem) if problem.code == Code::Limit => return Err(problem),
                // Only a game's own syntax can clash with the edits, and it must see what was written.
                Err(_) => {}
            }
        }
        self.sandbox.longest_text = self.sandbox.longest_text.max(unit.block.longest_text());
        self.known.note_fields(&unit.ast);
        Ok(unit)
    }

    /// The limit on nesting is for what was written, and edits can double that.
    fn compile_edited(&mut self, block: Block) -> Fallible<Unit> {
        let (outside, inside) =
            (self.engine().max_expr_depth(), self.engine().max_function_expr_depth());
        self.engine().set_max_expr_depths(outside.saturating_mul(2), inside.saturating_mul(2));
        let unit = self.compile(block);
        self.engine().set_max_expr_depths(outside, inside);
        unit
    }

    fn compile(&mut self, block: Block) -> Fallible<Unit> {
        let ast = self.engine().compile(block.source());
        let ast = ast
            .map_err(|error| parse_problem(error.err_type()).at(block.locate(error.position())))?;
        Ok(Unit { block, ast })
    }

    fn add(&mut self, entry: Entry) -> CodeId {
        self.sandbox.entries.push(entry);
        CodeId(self.sandbox.entries.len() as u32 - 1)
    }
}

fn needs_rhai(what: &str, span: Span) -> Problem {
    Problem::new(Code::Rhai, format!("{what}, which this build of animscript leaves out"))
        .help("use the full build, or `emit` an event for the game to act on")
        .at(span)
}

fn has_statements(unit: &Unit) -> bool {
    unit.ast.statements().iter().any(|statement| !matches!(statement, Stmt::Noop(_)))
}

/// A guess at the functions of a block that Rhai cannot parse.
fn names_after_fn(text: &str) -> impl Iterator<Item = String> {
    let words = || text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty());
    words().zip(words().skip(1)).filter(|&(word, _)| word == "fn").map(|(_, name)| name.to_owned())
}
