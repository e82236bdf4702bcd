//! The state of the lowering, which the other files add their methods to.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::constant_table::Constants;
use super::notes::Notes;
use super::scope::Scope;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::ease::Curve;
use crate::hooks::{Bindings, SandboxBuilder};
use crate::limits::{Limits, SIZE_PER_STEP};
use crate::program::{CastSpec, Command, CommandId, Name, Sources};
use crate::syntax::ast;

/// Every call and every signal that is handled holds a place for each parameter.
pub(super) const MAX_PARAMETERS: usize = 64;

/// How large some expressions are.
#[derive(Clone, Copy, Default)]
pub(super) struct ExpressionSize {
    pub nodes: u32,
    /// The sum of [`Expr::weight`](crate::program::Expr::weight).
    pub weight: u32,
}

impl ExpressionSize {
    /// The steps of the budget that they take.
    pub fn cost(self) -> u32 {
        1 + (self.nodes + self.weight) / SIZE_PER_STEP as u32
    }
}

pub(super) type Table<'s, T> = IndexMap<&'s str, T, FxBuildHasher>;

pub(super) struct Lowerer<'s> {
    pub sources: &'s Sources,
    pub limits: &'s Limits,
    pub report: &'s mut Report,
    pub rhai: SandboxBuilder,

    pub signatures: Table<'s, Signature<'s>>,
    pub constants: Constants<'s>,
    pub curves: Table<'s, Curve>,
    pub cast: Table<'s, CastMember>,
    /// The clips and sprite frames that have been given to actors.
    pub clips: usize,
    /// The bytes of declarations that `include`s have taken.
    pub included_size: usize,
    /// Each at the index of its id.
    pub blends: Vec<&'s ast::Blend>,

    pub names: IndexSet<Arc<str>, FxBuildHasher>,
    pub commands: Vec<Command>,
    pub notes: Notes,

    pub scope: Scope<'s>,
    /// The loops and forks around the current statement, outermost first.
    pub enclosures: Vec<Enclosure>,
    pub setting: Setting,
    /// Whether the current expression is a side of an `if(…)` that is never evaluated.
    pub is_unreached: bool,
    pub is_in_test: bool,
    pub is_in_expect: bool,
    /// The tweens, and the times of `at`s, that wait for their item's turn in a held `stagger`.
    pub held: FxHashSet<Span>,
    /// Whether the current anim has a `set` of a local so far.
    pub sets_locals: bool,
    /// That of the current statement's expressions so far.
    pub expression_size: ExpressionSize,
}

/// What a caller needs to know of an anim.
#[derive(Clone, Copy)]
pub(super) struct Signature<'s> {
    pub name: Span,
    pub parameters: &'s [ast::Parameter],
}

pub(super) struct CastMember {
    pub name: Name,
    pub spec: CastSpec,
    /// An imported actor joins the cast only when something names that actor.
    pub is_needed: bool,
}

/// Something around a statement that matters to a `break` or a `return`.
pub(super) enum Enclosure {
    Loop { id: CommandId, is_escapable: bool },
    Fork,
}

/// Where an expression stands, which decides what may be called.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Ordinary,
    /// Evaluated over and over. The text names the place, for errors.
    Live(&'static str),
    /// Live, and with a `t`.
    Formula,
    /// Live, and with no locals in sight.
    BlendInput,
    /// Constant, apart from `index`.
    GroupProperty,
}

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    InBlock,
    /// After a `fork` or an `at` that is in a block.
    PrefixedInBlock,
    /// In `parallel`, `race` or `choose`, with or without prefixes.
    Branch,
}

impl<'s> Lowerer<'s> {
    pub fn new(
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
            constants: Constants::default(),
            curves: Table::default(),
            cast: Table::default(),
            clips: 0,
            included_size: 0,
            blends: Vec::new(),
            names: IndexSet::default(),
            commands: Vec::new(),
            notes: Notes::default(),
            scope: Scope::default(),
            enclosures: Vec::new(),
            setting: Setting::Ordinary,
            is_unreached: false,
            is_in_test: false,
            is_in_expect: false,
            held: FxHashSet::default(),
            sets_locals: false,
            expression_size: ExpressionSize::default(),
        }
    }

    pub fn text(&self, span: Span) -> &'s str {
        self.sources.slice(span)
    }

    /// The spelling of a name, or of a name in quotes.
    pub fn word(&self, expr: &'s ast::Expr) -> Option<&'s str> {
        match expr.kind {
            ast::ExprKind::Name => Some(self.text(expr.span)),
            _ => expr.as_literal()?.as_text(),
        }
    }

    /// Whether a bare name is a local, a constant, or one that has been declared or used above.
    pub fn is_known(&mut self, name: &str, file: u32) -> bool {
        self.names.contains(name)
            || self.scope.find(name).is_some()
            || !self.constants.find(name, file).is_empty()
    }

    pub fn intern(&mut self, text: &str) -> Name {
        let index = self.names.get_index_of(text);
        Name(index.unwrap_or_else(|| self.names.insert_full(text.into()).0) as u32)
    }

    pub fn error(
        &mut self,
        code: Code,
        span: Span,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) {
        self.report.add(Problem::new(code, message).at(span).help(help));
    }

    pub fn duplicate(&mut self, what: &str, name: &str, again: Span, first: Span) {
        let (file, line) = (&self.sources.files[first.file as usize], self.sources.line(first));
        let help = match first.file == again.file {
            true => format!("the other is on line {line}"),
            false => format!("the other is on line {line} of {}", file.name),
        };
        let message = format!("the {what} {} is declared twice", quoted(name));
        self.error(Code::Duplicate, again, message, help);
    }
}
