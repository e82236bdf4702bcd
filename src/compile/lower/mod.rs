//! From syntax trees to commands: names are resolved, modifiers checked and constants folded.
//!
//! An error never stops the lowering. What is faulty becomes a stand-in about which nothing is
//! known.

// Each module imports only from those listed before it.
mod foreign_ease;
mod imports;
mod notes;
mod scope;
mod stand_in;

mod constant_table;

mod lowerer;

mod doubtful;

mod expression;
mod modifiers;

mod actor;
mod blend;
mod call;
mod clip;
mod constant;
mod curve;
mod declaration;
mod flow;
mod hook;
mod marks;
mod members;
mod motion;
mod operand;
mod property;
mod spring;
mod stagger;
mod statement;
mod test;
mod timeline;
mod way;

use rustc_hash::FxHashMap;

use super::load::Loaded;
use super::report::Report;
use crate::diagnostic::Fallible;
use crate::hooks::Bindings;
use crate::limits::Limits;
use crate::program::{Program, Sources, link};
use crate::syntax::ast;
use crate::value::Value;
use declaration::Declared;
pub(super) use doubtful::LEAST_BYTE;
use lowerer::Lowerer;
pub(super) use notes::{NewClip, Notes, UnusedItem};
pub(crate) use test::Tests;

pub(super) fn lower(
    loaded: Loaded,
    bindings: &Bindings,
    limits: &Limits,
    tests: Tests,
    report: &mut Report,
) -> (Program, Notes) {
    let mut lowerer = Lowerer::new(&loaded.sources, bindings, limits, report);
    let Declared { own, stage, bodies, tests: declared_tests } = lowerer.declare(&loaded);
    let blends = lowerer.finish_blends();
    let mut anims = lowerer.anims(bodies);
    let tests = match tests {
        Tests::LeftOut => Vec::new(),
        Tests::Compiled => lowerer.tests(&declared_tests, &mut anims),
    };
    let cast = lowerer.finish_cast();

    let Lowerer { rhai, names, mut commands, curves, notes, .. } = lowerer;
    let curves = curves.into_iter().map(|(name, curve)| (name.into(), curve)).collect();
    let (sandbox, problems) = rhai.finish();
    report.extend(problems);
    link(&mut commands);
    let kinds = FxHashMap::default();
    let (shortcuts, plain) = Default::default();
    (
        Program {
            sources: loaded.sources,
            names,
            commands,
            shortcuts,
            plain,
            anims,
            tests,
            own,
            cast,
            blends,
            stage,
            kinds,
            curves,
            sandbox,
        },
        notes,
    )
}

pub(super) fn constant(expr: &ast::Expr, sources: &Sources) -> Fallible<Value> {
    let mut report = Report::default();
    let (bindings, limits) = Default::default();
    let value = Lowerer::new(sources, &bindings, &limits, &mut report).constant(expr, "this");
    report.into_first_error().map_or_else(|| Ok(value.unwrap_or(Value::Number(0.0))), Err)
}
