//! The statements that hold other statements, and those that leave them.

use super::lowerer::{Enclosure, Lowerer, MAX_PARAMETERS, Position};
use super::modifiers::{Given, Modifiers};
use super::notes::UnusedItem;
use crate::diagnostic::{Code, Span};
use crate::program::{Arm, CommandId, Expr, ExprKind, Handler, Op, Place, States};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::syntax::words::{ModifierWord, StatementWord, takes};
use crate::value::BinaryOp;

impl<'s> Lowerer<'s> {
    pub(super) fn branches(&mut self, block: &'s ast::Block) -> Box<[CommandId]> {
        block.statements.iter().map(|branch| self.statement(branch, Position::Branch)).collect()
    }

    pub(super) fn race(&mut self, block: &'s ast::Block) -> Option<Op> {
        self.refuse_empty(block, "`race` needs at least one branch")?;
        Some(Op::Race(self.branches(block)))
    }

    pub(super) fn choose(&mut self, block: &'s ast::Block) -> Option<Op> {
        self.refuse_empty(block, "`choose` needs at least one option")?;
        block.statements.iter().for_each(|option| self.refuse_weight_after_play(option));
        let option = |statement: &'s Statement| match &statement.kind {
            StatementKind::Weight(weight, inner) => {
                (Some(self.number(weight)), self.statement(inner, Position::Branch))
            }
            _ => (None, self.statement(statement, Position::Branch)),
        };
        Some(Op::Choose(block.statements.iter().map(option).collect()))
    }

    /// In `choose`, it would be taken for how likely the option is.
    fn refuse_weight_after_play(&mut self, option: &'s Statement) {
        match &option.kind {
            StatementKind::Weight(_, inner)
            | StatementKind::Fork(inner)
            | StatementKind::At(_, inner) => {
                self.refuse_weight_after_play(inner);
            }
            StatementKind::Play(_) => {
                if let Some(weight) =
                    self.as_read(&option.modifiers).finder()(ModifierWord::Weight).0
                {
                    let message = "in `choose`, a `weight` after `play` could mean two things";
                    let help = "for how likely it is, put `weight` before `play`; \
                                for how much of the clip shows, put the `play` in `{ }`";
                    self.error(Code::Modifier, weight.span, message, help);
                }
            }
            _ => {}
        }
    }

    fn refuse_empty(&mut self, block: &ast::Block, message: &str) -> Option<()> {
        // A block that is missing altogether has had its error.
        if block.statements.is_empty() && !block.span.range().is_empty() {
            self.error(Code::Syntax, block.span, message, "add one, or remove the statement");
        }
        block.statements.first().map(|_| ())
    }

    pub(super) fn fork(&mut self, inner: &'s Statement, position: Position) -> Op {
        self.enclosures.push(Enclosure::Fork);
        let body = self.after_prefix(inner, position);
        self.enclosures.pop();
        Op::Fork(body)
    }

    pub(super) fn at(
        &mut self,
        time: &'s ast::Expr,
        inner: &'s Statement,
        position: Position,
    ) -> Op {
        let since = (position != Position::Branch).then_some(0);
        let (span, mut time) = (time.span, self.pause(time));
        if let Some(turn) = self.turn(span) {
            time = Expr { kind: ExprKind::Binary(BinaryOp::Add, Box::new([turn, time])), span };
        }
        Op::At { time: Box::new(time), since, body: self.after_prefix(inner, position) }
    }

    fn after_prefix(&mut self, inner: &'s Statement, prefix: Position) -> CommandId {
        let position = if prefix == Position::Branch { prefix } else { Position::PrefixedInBlock };
        self.statement(inner, position)
    }

    pub(super) fn conditional(
        &mut self,
        arms: &'s [(ast::Expr, ast::Block)],
        otherwise: Option<&'s ast::Block>,
    ) -> Op {
        let arms =
            arms.iter().map(|(test, body)| (self.condition(test), self.block(body))).collect();
        Op::If { arms, otherwise: otherwise.map(|body| self.block(body)) }
    }

    pub(super) fn with(&mut self, actors: &'s ast::Expr, body: &'s ast::Block) -> Op {
        Op::With { actors: Box::new(self.actors(actors)), body: self.block(body) }
    }

    pub(super) fn repetition(
        &mut self,
        id: CommandId,
        count: Option<&'s ast::Expr>,
        body: &'s ast::Block,
    ) -> Op {
        let count = count.map(|count| {
            self.check_count(count);
            Box::new(self.number(count))
        });
        let (body, escapable) = self.in_frame(count.is_some(), |this| this.loop_body(id, body));
        Op::Loop { count, body, escapable }
    }

    pub(super) fn iteration(
        &mut self,
        id: CommandId,
        it: &'s ast::For,
        modifiers: Modifiers<'s>,
    ) -> Op {
        let items = Box::new(self.items(&it.items));
        let stagger = self.stagger(modifiers).map(Box::new);
        let holds = stagger.as_ref().is_some_and(|stagger| stagger.hold);
        let pass = |this: &mut Self| {
            this.declare_once("local", it.item);
            if let Some(index) = it.index {
                this.declare_once("local", index);
            }
            if holds {
                this.hold_until_turn(it);
            }
            let (body, item) = (this.loop_body(id, &it.body).0, this.text(it.item));
            if !this.scope.is_used(item) && !item.starts_with('_') {
                let uses_index = it.index.is_some_and(|index| this.scope.is_used(this.text(index)));
                this.notes.unused_items.push(UnusedItem { command: id, item: it.item, uses_index });
            }
            // Counting passes is reason enough for an item.
            this.scope.read(item);
            body
        };
        Op::For { items, stagger, body: self.in_frame(true, |this| this.in_frame(true, pass)) }
    }

    fn items(&mut self, written: &'s ast::Expr) -> Expr {
        let items = self.expr(written);
        match &items.kind {
            ExprKind::Constant(value) => drop(self.report.check(value.count(), items.span)),
            ExprKind::Property(Place { prefix: None, component: None, .. }) => {
                self.report.add(self.unknown_actor(items.span));
            }
            _ => {}
        }
        items
    }

    /// The body, and whether something inside can end the loop.
    fn loop_body(&mut self, id: CommandId, body: &'s ast::Block) -> (CommandId, bool) {
        self.enclosures.push(Enclosure::Loop { id, is_escapable: false });
        let body = self.block(body);
        (body, matches!(self.enclosures.pop(), Some(Enclosure::Loop { is_escapable: true, .. })))
    }

    pub(super) fn leave_loop(&mut self, span: Span) -> Option<Op> {
        if let Some(Enclosure::Loop { id, is_escapable }) = self.enclosures.last_mut() {
            *is_escapable = true;
            return Some(Op::Break(*id));
        }
        if self.enclosures.iter().any(|around| matches!(around, Enclosure::Loop { .. })) {
            let help = "a fork outlives its pass; to end a loop from beside it, use `race`";
            self.error(Code::Misplaced, span, "`break` cannot leave a `fork`", help);
            self.leave_anim();
        } else {
            let help = "`return` finishes an anim";
            self.error(Code::Misplaced, span, "this `break` is in no `loop` or `for`", help);
        }
        None
    }

    pub(super) fn leave_anim(&mut self) -> Op {
        for around in &mut self.enclosures {
            if let Enclosure::Loop { is_escapable, .. } = around {
                *is_escapable = true;
            }
        }
        Op::Return
    }

    pub(super) fn wait_for(
        &mut self,
        signal: &'s ast::Expr,
        modifiers: Modifiers<'s>,
        otherwise: Option<&'s ast::Block>,
    ) -> Op {
        let given = takes::WaitFor::new(modifiers.finder());
        let timeout = given.timeout.value().map(|time| Box::new(self.time(time)));
        if let Some(body) = otherwise.filter(|_| timeout.is_none()) {
            let help = "it runs when the time is out: add `timeout 1` before it";
            self.error(Code::Modifier, body.span, "this `else` needs a `timeout`", help);
        }
        if let ast::ExprKind::Call(_) = signal.kind {
            let help = "to read a signal's arguments, use `when NAME(a, b) { … }`";
            self.error(Code::Arguments, signal.span, "`wait for` takes only a signal's name", help);
        }
        let signal = self.address(signal, "a signal");
        Op::WaitFor { signal, timeout, otherwise: otherwise.map(|body| self.block(body)) }
    }

    pub(super) fn handler(
        &mut self,
        when: &'s ast::When,
        modifiers: Modifiers<'s>,
        span: Span,
    ) -> Handler {
        let signal = self.address(&when.signal, "a signal");
        if let Some(extra) = when.parameters.get(MAX_PARAMETERS) {
            let message = format!("a signal has at most {MAX_PARAMETERS} parameters");
            self.error(Code::Limit, extra.name, message, "pass some of them together in a list");
        }
        self.in_frame(!when.parameters.is_empty(), |this| {
            for parameter in &when.parameters {
                this.declare_once("parameter", parameter.name);
                if let Some(default) = &parameter.default {
                    let message = "a signal's parameter cannot have a default";
                    this.error(Code::Arguments, default.span, message, "write its name alone");
                }
            }
            let given = takes::When::new(modifiers.finder());
            let as_arm = takes::Arm::new(modifiers.finder());
            Handler {
                signal,
                parameters: when.parameters.len() as u32,
                condition: given.condition.value().map(|test| this.condition(test)),
                queued: given.queued.is_given(),
                is_final: as_arm.is_final.is_given(),
                priority: this.priority(as_arm.priority),
                body: this.block(&when.body),
                span,
            }
        })
    }

    pub(super) fn states(&mut self, block: &'s ast::Block) -> Option<Op> {
        self.refuse_empty(block, "`states` needs at least one arm")?;
        let is_default = |arm: &&Statement| matches!(arm.kind, StatementKind::Default(_));
        if let Some(second) = block.statements.iter().filter(is_default).nth(1) {
            let message = "this `states` has a `default` already";
            self.error(Code::Duplicate, second.span, message, "remove one of them");
        }
        let arms = block.statements.iter().filter_map(|statement| {
            let arm = self.arm(statement)?;
            // The hooks run in the frame of a handler's parameters, though they cannot name those.
            let has_frame = matches!(&arm, Arm::When(handler) if handler.parameters > 0);
            self.in_frame(has_frame, |this| this.attach_hooks(arm.body(), statement));
            Some(arm)
        });
        Some(Op::States(Box::new(States(arms.collect()))))
    }

    fn arm(&mut self, statement: &'s Statement) -> Option<Arm> {
        let (condition, body) = match &statement.kind {
            StatementKind::When(when) => {
                let allowed: Vec<_> = StatementWord::When.modifiers(true).collect();
                let modifiers = self.modifiers(&statement.modifiers, "`when`", &allowed);
                return Some(Arm::When(self.handler(when, modifiers, statement.span)));
            }
            StatementKind::If(arms, None) if arms.len() == 1 => (Some(&arms[0].0), &arms[0].1),
            StatementKind::Default(body) => (None, body),
            _ => {
                self.refuse_as_arm(statement);
                return None;
            }
        };
        let modifiers = self.modifiers(&statement.modifiers, "this arm", takes::ARM.words());
        let given = takes::Arm::new(modifiers.finder());
        Some(Arm::While {
            condition: condition.map(|test| self.live_condition(test, "a condition of `states`")),
            is_final: given.is_final.is_given(),
            priority: self.priority(given.priority),
            body: self.block(body),
            span: statement.span,
        })
    }

    fn priority(&mut self, given: Given<'s>) -> u32 {
        let Some(written) = given.value() else { return 0 };
        let number = self.constant_number(written, "a `priority`").unwrap_or_default();
        if f64::from(number as u32) != number {
            let message = format!("a `priority` is a whole number from 0 to {}", u32::MAX);
            let help = "an arm without one has 0, so raise the others instead";
            self.error(Code::OutOfRange, written.span, message, help);
        }
        number as u32
    }

    fn refuse_as_arm(&mut self, statement: &Statement) {
        let (message, help) = match statement.kind {
            StatementKind::Invalid => return,
            StatementKind::If(..) => (
                "an arm of `states` has no `else`",
                "the first `if` that holds wins, and `default { … }` is for when none does",
            ),
            _ => (
                "`states` holds only `if`, `default` and `when` arms",
                "put this statement inside an arm, or before `states`",
            ),
        };
        self.error(Code::Misplaced, statement.span, message, help);
    }
}
