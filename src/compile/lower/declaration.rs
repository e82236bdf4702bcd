//! The top level of each file, and the anims that are declared there.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::imports::{Imports, reached_from};
use super::lowerer::{Lowerer, MAX_PARAMETERS, Signature, Table};
use crate::compile::load::{Content, Loaded};
use crate::diagnostic::{Code, Span};
use crate::program::{ActorSpec, AnimId, AnimSpec, Op, Parameter};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::syntax::words::takes;
use crate::value::Value;

/// An anim that is still to be lowered.
pub(super) enum Body<'s> {
    /// The script's top-level statements.
    Main(Vec<&'s Statement>),
    Declared(&'s Statement, &'s ast::Anim),
}

/// What the script's own file declares for itself, and the anims of all files.
pub(super) struct Declared<'s> {
    pub own: ActorSpec,
    pub stage: Option<Vec<(&'static str, Value)>>,
    pub bodies: Vec<Body<'s>>,
    pub tests: Vec<(Span, &'s ast::Test)>,
}

impl<'s> Lowerer<'s> {
    /// Takes in every declaration, since each holds for the whole script.
    pub(super) fn declare(&mut self, loaded: &'s Loaded) -> Declared<'s> {
        let (imports, contents) = (Imports::new(loaded), &loaded.contents);
        self.constants.links = imports.links();
        let shared = reached_from(0, &self.constants.links);
        let (mut main, mut stages, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
        let (mut actors, mut curves) = (Vec::new(), Table::<&ast::Binding>::default());
        let (mut constants, mut tests) = (Vec::new(), Vec::new());
        for (file, content) in contents.iter().enumerate() {
            let is_shared = file == 0 || shared.contains(&(file as u32));
            let Content::Script(parsed) = content else {
                if is_shared {
                    self.import_functions(Span::new(
                        file as u32,
                        0..self.sources.files[file].text.len(),
                    ));
                }
                continue;
            };
            for statement in &parsed.statements {
                match &statement.kind {
                    StatementKind::Const(constant) => {
                        self.refuse_modifiers_and_hooks(statement);
                        constants.push(constant);
                    }
                    // A file that only actors include needs its constants, and gives no code.
                    _ if !is_shared => {}
                    StatementKind::Anim(anim) => bodies.push((statement, &**anim)),
                    StatementKind::Actor(actor) => actors.push((statement, &**actor)),
                    StatementKind::Curve(curve) => {
                        self.refuse_modifiers_and_hooks(statement);
                        let name = self.text(curve.name);
                        if let Some(first) = curves.insert(name, curve) {
                            self.duplicate("curve", name, curve.name, first.name);
                        }
                    }
                    StatementKind::Rhai(code) if file > 0 => self.import_functions(*code),
                    StatementKind::Rhai(code)
                        if !self.define_functions(*code) && statement.hooks.is_empty() => {}
                    _ if file > 0 => {}
                    StatementKind::Stage(block) => stages.push((statement, block)),
                    StatementKind::Test(test) => {
                        self.refuse_modifiers_and_hooks(statement);
                        tests.push((statement.span, &**test));
                    }
                    // `actor_spec` takes the other declarations.
                    kind if kind.word().is_some_and(|word| word.is_declaration()) => {}
                    _ => main.push(statement),
                }
            }
        }
        let bodies = self.declare_anims(main, bodies);
        self.declare_constants(&constants, contents);
        self.declare_curves(&curves);
        for (statement, actor) in actors {
            self.refuse_modifiers_and_hooks(statement);
            self.declare_actor(actor, None, &imports);
        }
        let own = self.actor_spec(imports.statements(0).unwrap_or_default(), false, &imports);
        Declared { own, stage: self.stage(&stages), bodies, tests }
    }

    fn declare_anims(
        &mut self,
        main: Vec<&'s Statement>,
        declared: Vec<(&'s Statement, &'s ast::Anim)>,
    ) -> Vec<Body<'s>> {
        let mut bodies = Vec::new();
        let has_main = !main.is_empty() || declared.is_empty();
        let is_certain = main.iter().any(|it| !matches!(it.kind, StatementKind::Invalid));
        if has_main {
            self.signatures.insert("main", Signature { name: Span::default(), parameters: &[] });
            bodies.push(Body::Main(main));
        }
        for (statement, anim) in declared {
            let name = self.text(anim.name);
            match self.signatures.get(name) {
                // An import takes neither a file's `main` nor its top-level statements.
                _ if name == "main" && anim.name.file > 0 => {}
                Some(_) if name == "main" && has_main && !is_certain => {}
                Some(_) if name == "main" && has_main => self.error(
                    Code::Duplicate,
                    anim.name,
                    "the file's top-level statements are the anim `main` already",
                    "move them into this anim, or give it another name",
                ),
                Some(first) => self.duplicate("anim", name, anim.name, first.name),
                None => {
                    let parameters = &anim.parameters[..anim.parameters.len().min(MAX_PARAMETERS)];
                    self.signatures.insert(name, Signature { name: anim.name, parameters });
                    bodies.push(Body::Declared(statement, anim));
                }
            }
        }
        bodies
    }

    /// Declarations do not run, so they have neither modifiers nor hooks.
    pub(super) fn refuse_modifiers_and_hooks(&mut self, declaration: &'s Statement) {
        self.modifiers(&declaration.modifiers, "a declaration", takes::NOTHING.words());
        if let Some(hook) = declaration.hooks.first() {
            let help = "a hook belongs to the statement or anim just before it";
            self.error(Code::Misplaced, hook.moment, "a declaration cannot have a hook", help);
        }
    }

    pub(super) fn anims(
        &mut self,
        bodies: Vec<Body<'s>>,
    ) -> IndexMap<Arc<str>, AnimSpec, FxBuildHasher> {
        let lower = |(index, body)| {
            let id = AnimId(index as u32);
            let (name, anim) = match body {
                Body::Main(statements) => ("main", self.main(id, &statements)),
                Body::Declared(statement, anim) => {
                    (self.text(anim.name), self.anim(id, statement, anim))
                }
            };
            self.note_changing_weights(anim.command);
            (name.into(), anim)
        };
        bodies.into_iter().enumerate().map(lower).collect()
    }

    fn main(&mut self, anim: AnimId, statements: &[&'s Statement]) -> AnimSpec {
        let ends = statements.first().zip(statements.last());
        let span = ends.map_or_else(Span::default, |(first, last)| first.span.to(last.span));
        let command = self.command(span, |this, _| {
            let body = this.command(span, |this, _| this.sequence(statements.iter().copied()));
            Op::Anim { anim, body }
        });
        AnimSpec::plain(command)
    }

    fn anim(&mut self, id: AnimId, statement: &'s Statement, anim: &'s ast::Anim) -> AnimSpec {
        let modifiers = self.modifiers(&statement.modifiers, "an anim", takes::ANIM.words());
        let given = takes::Anim::new(modifiers.finder());
        let slot = given.slot.value().map(|slot| self.plain_name(slot, "a slot"));
        if let Some(extra) = anim.parameters.get(MAX_PARAMETERS) {
            let message = format!("an anim has at most {MAX_PARAMETERS} parameters");
            self.error(Code::Limit, extra.name, message, "pass some of them together in a list");
        }
        let mut parameters = Box::default();
        let command = self.in_frame(!anim.parameters.is_empty(), |this| {
            let command = this.command(statement.span, |this, _| {
                parameters = anim.parameters.iter().map(|it| this.parameter(it)).collect();
                Op::Anim { anim: id, body: this.block(&anim.body) }
            });
            this.attach_hooks(command, statement);
            command
        });
        AnimSpec {
            command,
            parameters,
            slot,
            realtime: given.realtime.is_given(),
            is_asked_about: false,
        }
    }

    fn parameter(&mut self, parameter: &'s ast::Parameter) -> Parameter {
        let default = parameter.default.as_ref().map(|default| self.expr(default));
        self.declare_once("parameter", parameter.name);
        Parameter { name: self.text(parameter.name).into(), default }
    }

    /// Declares a local whose name must be the only one in its frame.
    pub(super) fn declare_once(&mut self, what: &str, span: Span) {
        let name = self.text(span);
        if let Some(first) = self.scope.in_innermost_frame(name) {
            self.duplicate(what, name, span, first);
        }
        self.scope.declare(name, span, false);
    }
}
