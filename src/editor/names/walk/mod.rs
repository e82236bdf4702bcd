//! The walk over a file's statements, which looks names up as `compile::lower` does.

mod locals;
mod operands;

use std::ops::Range;

use super::found::{Declared, Globals, Home, Kind, Names, Symbol};
use crate::diagnostic::Span;
use crate::editor::file::File;
use crate::syntax::ast::{self, Block, MarkPlace, Modifier, Statement, StatementKind};
use crate::syntax::words::{self, Expected, ModifierWord};
use locals::Local;
use operands::Walker;

pub(super) fn file<'f>(file: &'f File, globals: &Globals) -> Names<'f> {
    let mut walker = Walker::new(file, globals);
    let whole = Span::new(0, 0..file.text().len());
    match file.is_script() {
        true => walker.top_level(file.statements(), whole.end),
        false => walker.rhai(whole),
    }
    let mut names = walker.names;
    names.all.sort_by_key(|name| name.range.start);
    names.rhai.sort_by_key(|code| code.start);
    names.colors.sort_by_key(|(range, _)| range.start);
    names
}

impl<'f> Walker<'f, '_> {
    fn top_level(&mut self, statements: &'f [Statement], end: u32) {
        for statement in statements {
            self.is_exported = match &statement.kind {
                StatementKind::Anim(anim) => self.file.slice(anim.name) != "main",
                StatementKind::Rhai(_) | StatementKind::Actor(_) => true,
                StatementKind::Test(_) | StatementKind::Stage(_) => false,
                kind => kind.word().is_some_and(|word| word.home() == words::Home::File),
            };
            self.is_member = matches!(
                statement.kind,
                StatementKind::Prop(_) | StatementKind::Clip(_) | StatementKind::Blend(_)
            );
            self.statement(statement, end);
        }
    }

    fn statements(&mut self, statements: &'f [Statement], end: u32) {
        self.scoped(|this| statements.iter().for_each(|it| this.statement(it, end)));
    }

    fn block(&mut self, block: &'f Block) {
        self.statements(&block.statements, block.span.end);
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let (locals, actor) = (self.locals.len(), self.actor);
        walk(self);
        self.locals.truncate(locals);
        self.actor = actor;
    }

    /// `end` is where the enclosing block ends.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &'f Statement, end: u32) {
        use StatementKind::*;
        let span = statement.span;
        for modifier in &statement.modifiers {
            match (&statement.kind, modifier.word, &modifier.value) {
                // These two walk their modifiers themselves.
                (Anim(_) | When(_), ..) => {}
                (Forward(_) | Reverse(_) | Seek(_), ModifierWord::To, Some(to)) => {
                    self.place(to, Kind::Mark)
                }
                (Play(_), ModifierWord::From | ModifierWord::To, Some(place)) => {
                    self.place(place, Kind::Signal)
                }
                (For(_), ModifierWord::From, Some(from)) => self.origin(from),
                _ => self.modifiers(std::slice::from_ref(modifier)),
            }
        }
        match &statement.kind {
            Anim(anim) => return self.anim(statement, anim),
            Test(test) => self.test(test, span),
            When(when) => self.handler(when, &statement.modifiers),
            Prop(prop) => {
                self.declare(Kind::Property, prop.name, declared(span, span));
                self.expr(&prop.value);
            }
            Const(constant) => {
                self.declare(Kind::Constant, constant.name, declared(span, span));
                self.expr(&constant.value);
            }
            Curve(curve) => {
                self.declare(Kind::Curve, curve.name, declared(span, span));
                self.curve(&curve.value);
            }
            Clip(clip) => self.clip(clip, span),
            Mark(mark) => self.mark(mark, span),
            Blend(blend) => self.blend(blend, span),
            // Its `prop`s are no actor's.
            Stage(block) => {
                for member in &block.statements {
                    if let Prop(prop) = &member.kind {
                        self.expr(&prop.value);
                    }
                }
            }
            Actor(actor) => self.actor(actor, span),
            Let(binding) => {
                let actor = self.expr(&binding.value);
                self.local(binding.name, span, span.end..end, None, actor);
            }
            Set(assignments) => self.exprs(assignments.iter().flatten()),
            Tween(targets) => targets.iter().for_each(|target| self.target(target)),
            Shake(expr) | Punch(expr) | Spring(expr) | Follow(expr) | Wait(expr)
            | WaitUntil(expr) | Freeze(expr) | Expect(expr) => {
                self.expr(expr);
            }
            Play(clip) => self.path(clip, Kind::Clip),
            Base(rules) => rules.iter().for_each(|rule| self.base_rule(rule)),
            WaitFor(signal, otherwise) => {
                self.path(signal, Kind::Signal);
                otherwise.iter().for_each(|block| self.block(block));
            }
            Emit(call) => self.call(call, Kind::Event),
            Signal(call) => self.call(call, Kind::Signal),
            Run(call) | Forward(call) | Reverse(call) | Toggle(call) | Reset(call) | Seek(call) => {
                self.call(call, Kind::Anim);
            }
            Stop(anim) => self.path(anim, Kind::Anim),
            Rhai(code) => self.rhai(*code),
            Block(block) | Parallel(block) | Race(block) | Choose(block) | States(block)
            | Default(block) => self.block(block),
            Loop(count, body) => {
                self.exprs(count.as_deref());
                self.block(body);
            }
            For(iteration) => self.iteration(iteration, span),
            If(arms, otherwise) => {
                self.exprs(arms.iter().map(|arm| &arm.0));
                arms.iter().map(|arm| &arm.1).chain(otherwise).for_each(|block| self.block(block));
            }
            With(actor, body) => self.scoped(|this| {
                this.actor = this.owner(actor);
                this.block(body);
            }),
            Fork(inner) => self.statement(inner, end),
            At(value, inner) | Weight(value, inner) => {
                self.expr(value);
                self.statement(inner, end);
            }
            Invalid | Import(_) | Include(_) | Release | WaitForever | Break | Return | Skip => {}
        }
        statement.hooks.iter().for_each(|hook| self.rhai(hook.code));
    }

    fn clip(&mut self, clip: &'f ast::Clip, span: Span) {
        let last = clip.length.as_ref().unwrap_or(&clip.name).span;
        self.declare(Kind::Clip, clip.name.span, declared(span, last));
        self.exprs(&clip.length);
        self.statements(&clip.marks, span.end);
    }

    fn mark(&mut self, mark: &'f ast::Mark, span: Span) {
        let (kind, places) = match &mark.place {
            MarkPlace::Here => (Kind::Mark, &[][..]),
            MarkPlace::At(place) => (Kind::Signal, std::slice::from_ref(place)),
            MarkPlace::Window(ends) => (Kind::Property, &ends[..]),
        };
        self.declare(kind, mark.name.span, declared(span, span));
        self.exprs(mark.arguments.iter().map(|argument| &argument.value).chain(places));
    }

    fn blend(&mut self, blend: &'f ast::Blend, span: Span) {
        self.declare(Kind::Clip, blend.name.span, declared(span, blend.input.span));
        self.expr(&blend.input);
        for member in &blend.members {
            self.path(&member.clip, Kind::Clip);
            self.expr(&member.at);
        }
    }

    fn actor(&mut self, actor: &'f ast::Actor, span: Span) {
        let head = self.file.slice(span).split('{').next().unwrap_or_default().trim_end();
        self.declare(Kind::Actor, actor.name, declared(span, span.part(0..head.len())));
        self.scoped(|this| {
            this.actor = Some(this.file.slice(actor.name));
            this.statements(&actor.members, span.end);
        });
    }

    fn anim(&mut self, statement: &'f Statement, anim: &'f ast::Anim) {
        let start = statement.span.start;
        let head = self.head(statement.span, &anim.body);
        let end = statement.hooks.last().map_or(statement.span.end, |hook| hook.code.end + 1);
        let end = end.min(self.file.text().len() as u32);
        self.declare(Kind::Anim, anim.name, Declared::new(head.range(), end as usize));
        self.modifiers(&statement.modifiers);
        // The top level's locals are those of `main`.
        let outer = std::mem::take(&mut self.locals);
        let home = Some(self.file.slice(anim.name));
        for parameter in &anim.parameters {
            self.exprs(&parameter.default);
            let last = parameter.default.as_ref().map_or(parameter.name, |default| default.span);
            self.local(parameter.name, parameter.name.to(last), start..end, home, None);
        }
        self.block(&anim.body);
        statement.hooks.iter().for_each(|hook| self.rhai(hook.code));
        self.locals = outer;
    }

    fn test(&mut self, test: &'f ast::Test, span: Span) {
        self.declare(Kind::Test, test.name.span, declared(span, test.name.span));
        let outer = std::mem::take(&mut self.locals);
        self.block(&test.body);
        self.locals = outer;
    }

    /// What stands before the block of a statement.
    fn head(&self, statement: Span, body: &Block) -> Span {
        let head = Span { end: body.span.start, ..statement };
        head.part(0..self.file.slice(head).trim_end().len())
    }

    fn handler(&mut self, when: &'f ast::When, modifiers: &'f [Modifier]) {
        self.path(&when.signal, Kind::Signal);
        self.scoped(|this| {
            for &ast::Parameter { name, .. } in &when.parameters {
                this.local(name, name, name.end..when.body.span.end, None, None);
            }
            this.modifiers(modifiers);
            this.block(&when.body);
        });
    }

    fn iteration(&mut self, it: &'f ast::For, span: Span) {
        let (actor, head) = (self.expr(&it.items), self.head(span, &it.body));
        self.scoped(|this| {
            let scope = it.body.span.start..it.body.span.end;
            this.local(it.item, head, scope.clone(), None, actor);
            it.index.into_iter().for_each(|it| this.local(it, head, scope.clone(), None, None));
            this.block(&it.body);
        });
    }

    fn local(
        &mut self,
        name: Span,
        head: Span,
        scope: Range<u32>,
        anim: Option<&'f str>,
        actor: Option<&'f str>,
    ) {
        let (kind, home) = match anim {
            Some(anim) => (Kind::Parameter, Home::Anim(anim)),
            None => (Kind::Local, Home::Block(self.locals_so_far)),
        };
        self.locals_so_far += 1;
        let symbol = Symbol { kind, text: self.file.slice(name), home };
        let scope = scope.start as usize..scope.end as usize;
        let declared = Declared { scope, ..Declared::new(head.range(), 0) };
        self.add(symbol, name.range(), actor, Some(declared));
        self.locals.push(Local { symbol, actor });
    }

    fn target(&mut self, target: &'f ast::Target) {
        self.expr(&target.place);
        self.modifiers(&target.way);
        self.is_in_formula = true;
        self.exprs(&target.formula);
        self.is_in_formula = false;
    }

    fn base_rule(&mut self, rule: &'f ast::BaseRule) {
        match rule.clip.split_prefix() {
            (prefix, last) if self.file.slice(last.span).eq_ignore_ascii_case("none") => {
                self.exprs(prefix);
            }
            _ => self.path(&rule.clip, Kind::Clip),
        }
        self.modifiers(&rule.modifiers);
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn modifiers(&mut self, modifiers: &'f [Modifier]) {
        for Modifier { word, value, span: _, count_as_modifier: _ } in modifiers {
            let Some(value) = value else { continue };
            match word.word().next {
                Expected::Value | Expected::Count | Expected::Property => self.exprs([value]),
                Expected::Actor => drop(self.owner(value)),
                Expected::Ease => self.curve(value),
                Expected::Clip => self.path(value, Kind::Clip),
                Expected::Anim => self.path(value, Kind::Anim),
                Expected::Signal => self.path(value, Kind::Signal),
                Expected::Event => self.path(value, Kind::Event),
                Expected::SlotName => self.path(value, Kind::Slot),
                Expected::Statement
                | Expected::Modifier
                | Expected::Path
                | Expected::Moment
                | Expected::ColorSpace
                | Expected::NewName => {}
            }
        }
    }
}

/// A declaration that spans `whole`, and whose head ends with `last`.
fn declared(whole: Span, last: Span) -> Declared {
    Declared::new(whole.to(last).range(), whole.end as usize)
}
