//! Finds the unknown names and wrong calls that Rhai would notice only when it reached them.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Module, Position, ScriptFuncDef, Shared, Stmt};

use super::block::Block;
use super::costly::CAUGHT;
use super::engine::Arities;
use super::errors::{captured, read_only};
use super::numbers::{EXPONENT, WHOLE};
use super::standard::STANDARD;
use crate::diagnostic::{Code, Problem, quoted};

/// What every hook can read, unless a local has the same name.
pub(super) const CIRCUMSTANCES: [&str; 4] = ["time", "actor", "direction", "skipping"];
/// Functions that are part of Rhai's syntax, and in no module.
const KEYWORD_FUNCTIONS: [&str; 7] =
    ["Fn", "call", "curry", "type_of", "is_shared", "is_def_var", "is_def_fn"];
/// Each suggestion looks at every function, so a block's faults are cut off here.
const MAX_PROBLEMS: usize = 50;

/// The names that a run of statements uses, each list in source order.
#[derive(Default)]
pub(super) struct Uses {
    /// Variables that the statements do not declare.
    pub reads: Vec<(Position, String)>,
    pub writes: Vec<(Position, String)>,
    pub declared: BTreeSet<String>,
    pub calls: Vec<Call>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Call {
    pub position: Position,
    pub name: String,
    /// Counting the value before the dot of a method.
    pub arity: usize,
    pub is_method: bool,
}

impl Uses {
    pub fn of(statements: &[Stmt]) -> Self {
        let mut uses = Self::default();
        for statement in statements {
            statement.walk(&mut Vec::new(), &mut |path| uses.visit(path));
        }
        uses.sorted()
    }

    pub fn of_function(function: &Shared<ScriptFuncDef>) -> Self {
        // Rhai shows a function's body only to a walk over a whole tree.
        let mut alone = Module::new();
        alone.set_script_fn(function.clone());
        let mut uses = Self::default();
        AST::new_from_module(alone).walk(&mut |path| uses.visit(path));
        uses.sorted()
    }

    /// The cases of a `switch` are met in the order of a hash map.
    fn sorted(mut self) -> Self {
        self.reads.sort();
        self.calls.sort();
        self
    }

    fn visit(&mut self, path: &[ASTNode]) -> bool {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) => {
                self.note_call(call, *at, false);
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, at))) => self.note_call(call, *at, true),
            Some(ASTNode::Expr(expression)) => self.reads.extend(undeclared(expression)),
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                self.writes.extend(undeclared(match &assignment.1.lhs {
                    Expr::Dot(chain, ..) | Expr::Index(chain, ..) => &chain.lhs,
                    target => target,
                }));
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => {
                self.declared.insert(variable.0.name.to_string());
            }
            // Rhai's own walk leaves this out.
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
                value.walk(&mut Vec::new(), &mut |path| self.visit(path));
            }
            _ => {}
        }
        true
    }

    fn note_call(&mut self, call: &FnCallExpr, position: Position, is_method: bool) {
        if call.namespace.is_empty()
            && call.op_token.is_none()
            && rhai::is_valid_identifier(&call.name)
            && ![WHOLE, EXPONENT, CAUGHT].contains(&call.name.as_str())
        {
            let arity = call.args.len() + usize::from(is_method);
            self.calls.push(Call { position, name: call.name.to_string(), arity, is_method });
        }
    }
}

fn undeclared(expression: &Expr) -> Option<(Position, String)> {
    let Expr::Variable(variable, None, position) = expression else { return None };
    let (slot, name, namespace, _) = &**variable;
    (slot.is_none() && namespace.is_empty()).then(|| (*position, name.to_string()))
}

pub(super) fn is_closure(function: &ScriptFuncDef) -> bool {
    !rhai::is_valid_identifier(&function.name)
}

/// The functions that all of a script can call, apart from the standard ones.
#[derive(Default)]
pub(super) struct Known {
    pub game: Arities,
    pub file: Arities,
    /// Those of blocks that did not compile, so that calling them is not a second error.
    pub broken: BTreeSet<String>,
    /// The keys of object maps, any of which may hold a closure that is called as a method.
    fields: BTreeSet<String>,
}

impl Known {
    pub fn note_fields(&mut self, ast: &AST) {
        ast.walk(&mut |path| {
            match path.last() {
                Some(ASTNode::Expr(Expr::Map(map, _))) => {
                    self.fields.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
                }
                Some(ASTNode::Expr(Expr::Property(property, _))) => {
                    self.fields.insert(property.2.to_string());
                }
                _ => {}
            }
            true
        });
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.file.keys().chain(self.game.keys()).chain(&self.broken).map(String::as_str)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.file.contains_key(name) || self.game.contains_key(name) || self.broken.contains(name)
    }

    pub fn arities(&self, name: &str) -> BTreeSet<usize> {
        [&self.file, &self.game]
            .into_iter()
            .filter_map(|table| table.get(name))
            .flatten()
            .copied()
            .collect()
    }
}

pub(super) struct Checker<'a> {
    engine: &'a Engine,
    known: &'a Known,
    block: &'a Block,
    ast: &'a AST,
    own: Arities,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(
        engine: &'a Engine,
        known: &'a Known,
        block: &'a Block,
        ast: &'a AST,
        problems: &'a mut Vec<Problem>,
    ) -> Self {
        let mut own = Arities::new();
        for function in ast.iter_fn_def().filter(|function| !is_closure(function)) {
            own.entry(function.name.to_string()).or_default().insert(function.params.len());
        }
        Self { engine, known, block, ast, own, problems }
    }

    /// Checks the block, whose statements use `uses` and can read the variables in `given`.
    pub fn check(mut self, uses: &Uses, given: &BTreeSet<&str>) {
        self.check_calls(uses);
        for (position, name) in uses.writes.iter().filter(|(_, name)| given.contains(&**name)) {
            self.add(*position, read_only(name));
        }
        for (position, name) in uses.reads.iter().filter(|(_, name)| !given.contains(&**name)) {
            let candidates = uses.declared.iter().map(String::as_str).chain(given.iter().copied());
            self.check_variable(*position, name, |problem| {
                problem
                    .suggest(name, candidates.chain(CIRCUMSTANCES))
                    .help(format!("to read a property, write `get(\"{name}\")`"))
            });
        }

        let functions =
            self.ast.iter_fn_def().map(|function| (function.body.start_position(), function));
        for function in functions.collect::<BTreeMap<_, _>>().into_values() {
            let inner = Uses::of_function(function);
            self.check_calls(&inner);
            if is_closure(function) {
                // What a closure captures is checked where the closure is made.
                for (position, name) in &inner.writes {
                    self.add(*position, captured(name));
                }
                continue;
            }
            for (position, name) in &inner.reads {
                let parameters = function.params.iter().map(|parameter| parameter.as_str());
                let candidates = parameters.chain(inner.declared.iter().map(String::as_str));
                self.check_variable(*position, name, |problem| {
                    problem
                        .suggest(name, candidates)
                        .help("a function sees only its parameters and its own variables")
                });
            }
        }
    }

    fn add(&mut self, at: Position, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem.at(self.block.locate(at)));
        }
    }

    fn check_variable(
        &mut self,
        at: Position,
        name: &str,
        advise: impl FnOnce(Problem) -> Problem,
    ) {
        let is_function = self.own.contains_key(name) || self.known.contains(name);
        let is_games_constant = || self.engine.eval_expression::<rhai::Dynamic>(name).is_ok();
        if self.problems.len() < MAX_PROBLEMS && !is_function && !is_games_constant() {
            let problem =
                Problem::new(Code::Rhai, format!("there is no variable {}", quoted(name)));
            self.problems.push(advise(problem.at(self.block.locate(at))));
        }
    }

    fn check_calls(&mut self, uses: &Uses) {
        for call in &uses.calls {
            if self.problems.len() < MAX_PROBLEMS
                && let Some(problem) = self.fault_of(call)
            {
                self.problems.push(problem.at(self.block.locate(call.position)));
            }
        }
    }

    fn fault_of(&self, call: &Call) -> Option<Problem> {
        let name = call.name.as_str();
        if KEYWORD_FUNCTIONS.contains(&name) || self.known.broken.contains(name) {
            return None;
        }
        let standard = STANDARD.signatures.get(name).into_iter().flatten().map(Vec::len);
        let own = self.own.get(name).into_iter().flatten().copied();
        let mut arities = self.known.arities(name);
        arities.extend(standard.chain(own));
        if arities.contains(&call.arity) || (call.is_method && self.known.fields.contains(name)) {
            return None;
        }
        if !arities.is_empty() {
            return Some(wrong_arity(name, &arities, call.arity));
        }
        let problem =
            Problem::new(Code::UnknownFunction, format!("there is no function {}", quoted(name)));
        let others = self.own.keys().chain(STANDARD.signatures.keys()).map(String::as_str);
        Some(match name {
            "sleep" | "wait" => problem.help("a hook takes no time: `wait` in the anim around it"),
            "timestamp" => problem.help("`time` holds the seconds since the playback began"),
            "play" | "tween" | "run" => {
                problem.help("put that in an anim, and call `start(\"name\")`")
            }
            _ => problem
                .suggest(name, self.known.names().chain(others))
                .help("define it in a top-level `rhai { }` block, or have the game register it"),
        })
    }
}

pub(super) fn wrong_arity(name: &str, arities: &BTreeSet<usize>, given: usize) -> Problem {
    let counts: Vec<_> = arities.iter().map(usize::to_string).collect();
    let takes = match counts.as_slice() {
        [one] if one == "1" => "1 argument".to_owned(),
        [first, _, _, .., last] => format!("{first} to {last} arguments"),
        _ => format!("{} arguments", counts.join(" or ")),
    };
    Problem::new(Code::Arguments, format!("{} takes {takes}, but is given {given}", quoted(name)))
}
