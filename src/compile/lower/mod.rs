//! From syntax trees to commands: names are resolved, modifiers checked and constants folded.
//!
//! An error never stops the lowering. What is faulty becomes a stand-in about which nothing is
//! known, so that no later check finds fault with it again.

mod actor;
mod call;
mod clip;
mod curve;
mod declaration;
mod expression;
mod flow;
mod hook;
mod modifiers;
mod motion;
mod operand;
mod scope;
mod statement;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::load::Loaded;
use super::report::Report;
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted};
use crate::ease::Curve;
use crate::hooks::{Bindings, SandboxBuilder};
use crate::limits::Limits;
use crate::program::{Command, CommandId, Name, Place, Program, Sources, link};
use crate::syntax::ast;
use crate::value::Value;
use actor::CastMember;
use declaration::Signature;
use expression::Setting;
use flow::Enclosure;
use scope::Scope;

/// The properties that each command's Rhai names in a `get` or a `set`.
pub(super) type Mentions = FxHashMap<CommandId, Vec<Place>>;

type Table<'s, T> = IndexMap<&'s str, T, FxBuildHasher>;

pub(super) fn lower(
    loaded: Loaded,
    bindings: &Bindings,
    limits: &Limits,
    report: &mut Report,
) -> (Program, Mentions) {
    let Loaded { sources, contents, .. } = loaded;
    let mut lowerer = Lowerer::new(&sources, bindings, limits, report);
    let (own, bodies) = lowerer.declare(&contents);
    let anims = lowerer.anims(bodies);
    let cast = lowerer.finish_cast();

    let Lowerer { rhai, names, mut commands, mentions, .. } = lowerer;
    let (sandbox, problems) = rhai.finish();
    problems.into_iter().for_each(|problem| report.add(problem));
    link(&mut commands);
    let kinds = FxHashMap::default();
    let (shortcuts, plain) = Default::default();
    (
        Program { sources, names, commands, shortcuts, plain, anims, own, cast, kinds, sandbox },
        mentions,
    )
}

pub(super) fn constant(expr: &ast::Expr, sources: &Sources) -> Fallible<Value> {
    let mut report = Report::default();
    let (bindings, limits) = Default::default();
    let value = Lowerer::new(sources, &bindings, &limits, &mut report).constant(expr, "this");
    report.into_first_error().map_or_else(|| Ok(value.unwrap_or(Value::Number(0.0))), Err)
}

struct Lowerer<'s> {
    sources: &'s Sources,
    limits: &'s Limits,
    report: &'s mut Report,
    rhai: SandboxBuilder,

    signatures: Table<'s, Signature<'s>>,
    curves: Table<'s, Curve>,
    cast: Table<'s, CastMember>,
    /// The clips and sprite frames that have been given to actors.
    clips: usize,

    names: IndexSet<Arc<str>, FxBuildHasher>,
    commands: Vec<Command>,
    mentions: Mentions,

    scope: Scope<'s>,
    /// The loops and forks around the current statement, outermost first.
    enclosures: Vec<Enclosure>,
    setting: Setting,
    /// How many nodes the current statement's expressions have so far.
    expression_size: u32,
}

impl<'s> Lowerer<'s> {
    fn new(
        sources: &'s Sources,
        bindings: &Bindings,
        limits: &'s Limits,
        report: &'s mut Report,
    ) -> Self {
        Self {
            sources,
            limits,
            report,
            rhai: SandboxBuilder::new(bindings),
            signatures: Table::default(),
            curves: Table::default(),
            cast: Table::default(),
            clips: 0,
            names: IndexSet::default(),
            commands: Vec::new(),
            mentions: Mentions::default(),
            scope: Scope::default(),
            enclosures: Vec::new(),
            setting: Setting::Ordinary,
            expression_size: 0,
        }
    }

    fn text(&self, span: Span) -> &'s str {
        self.sources.slice(span)
    }

    /// The spelling of a name, or of a name in quotes.
    fn word(&self, expr: &'s ast::Expr) -> Option<&'s str> {
        match expr.kind {
            ast::ExprKind::Name => Some(self.text(expr.span)),
            _ => expr.as_literal()?.as_text(),
        }
    }

    fn intern(&mut self, text: &str) -> Name {
        let index = self.names.get_index_of(text);
        Name(index.unwrap_or_else(|| self.names.insert_full(text.into()).0) as u32)
    }

    fn error(&mut self, code: Code, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.report.add(Problem::new(code, message).at(span).help(help));
    }

    fn duplicate(&mut self, what: &str, name: &str, again: Span, first: Span) {
        let file = &self.sources.files[first.file as usize];
        let line = file.line_of(first.start as usize) + 1;
        let help = match first.file == again.file {
            true => format!("the other is on line {line}"),
            false => format!("the other is on line {line} of {}", file.name),
        };
        let message = format!("the {what} {} is declared twice", quoted(name));
        self.error(Code::Duplicate, again, message, help);
    }
}
