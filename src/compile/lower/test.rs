//! `test`, `expect` and `emitted`.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lowerer::{Lowerer, Table};
use crate::diagnostic::{Code, Span};
use crate::program::{AnimId, AnimSpec, Block, ExprKind, Op};
use crate::syntax::ast;

/// What becomes of a script's tests. A game has none, so they cannot change what it gets.
#[derive(Clone, Copy, Default)]
pub(crate) enum Tests {
    #[default]
    LeftOut,
    Compiled,
}

impl<'s> Lowerer<'s> {
    /// Adds an anim for each test, and returns the tests' names.
    pub(super) fn tests(
        &mut self,
        declared: &[(Span, &'s ast::Test)],
        anims: &mut IndexMap<Arc<str>, AnimSpec, FxBuildHasher>,
    ) -> Vec<Arc<str>> {
        self.is_in_test = true;
        let mut names = Table::default();
        for &(span, test) in declared {
            let name = self.word(&test.name).unwrap_or_default();
            if let Some(first) = names.insert(name, test.name.span) {
                self.duplicate("test", name, test.name.span, first);
                continue;
            }
            let anim = self.test(AnimId(anims.len() as u32), span, &test.body);
            self.note_changing_weights(anim.command);
            // No anim's name has a space.
            anims.insert(format!("test {name}").into(), anim);
        }
        names.into_keys().map(Arc::from).collect()
    }

    /// A `return` at the closing brace cancels what the test has forked.
    fn test(&mut self, anim: AnimId, span: Span, body: &'s ast::Block) -> AnimSpec {
        let closer = Span {
            start: body.span.end - u32::from(self.text(body.span).ends_with('}')),
            ..body.span
        };
        AnimSpec::plain(self.command(span, |this, _| {
            let body = this.command(body.span, |this, _| {
                let statements = [this.block(body), this.command(closer, |_, _| Op::Return)];
                Op::Block(Block { statements: statements.into(), frame: None })
            });
            Op::Anim { anim, body }
        }))
    }

    pub(super) fn expect(&mut self, condition: &'s ast::Expr) -> Op {
        self.is_in_expect = true;
        let condition = self.condition(condition);
        self.is_in_expect = false;
        Op::Expect(Box::new(condition))
    }

    pub(super) fn emitted(
        &mut self,
        arguments: &'s [ast::Argument],
        span: Span,
    ) -> Option<ExprKind> {
        let value = self.only_name(arguments, span, ["emitted", "event", "hit"])?;
        if !self.is_in_test {
            let help = "only a test counts events; an anim can count in a `prop`";
            self.error(Code::Misplaced, span, "`emitted` can stand only inside a `test`", help);
            return None;
        }
        let event = self.address(value, "an event");
        Some(ExprKind::Emitted(event.prefix, event.name))
    }
}
