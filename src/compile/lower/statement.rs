//! Statements and blocks, and the commands that they become.

use std::fmt::{self, Display};

use super::lowerer::{Lowerer, Position, Setting};
use super::modifiers::Modifiers;
use super::stand_in;
use crate::diagnostic::{Code, Span};
use crate::program::{
    Assignee, Assignment, Block, Command, CommandId, Expr, OffsetKind, Op, Steering, TreePlace,
};
use crate::syntax::ast::{self, MarkPlace, Statement, StatementKind};
use crate::syntax::words::{Form, StatementWord, takes};

const AT_THE_TOP: &str = "at the top level of the file, where it holds for all of it";
const AT_THE_TOP_OR_IN_ACTOR: &str = "at the top level or in an `actor`";

impl<'s> Lowerer<'s> {
    /// Adds a command, ahead of those that `lower` adds inside.
    pub(super) fn command(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self, CommandId) -> Op,
    ) -> CommandId {
        let id = self.reserve(span);
        let outer_size = std::mem::take(&mut self.expression_size);
        let op = lower(self, id);
        let size = std::mem::replace(&mut self.expression_size, outer_size);
        let command = &mut self.commands[id.0 as usize];
        (command.op, command.cost) = (op, size.cost());
        id
    }

    fn reserve(&mut self, span: Span) -> CommandId {
        let (hooks, place) = (Box::default(), TreePlace::default());
        self.commands.push(Command { op: Op::Skip, span, delay: None, hooks, cost: 1, place });
        CommandId(self.commands.len() as u32 - 1)
    }

    pub(super) fn in_frame<T>(&mut self, opens: bool, lower: impl FnOnce(&mut Self) -> T) -> T {
        if !opens {
            return lower(self);
        }
        self.scope.open_frame();
        let first = CommandId(self.commands.len() as u32);
        let lowered = lower(self);
        let commands = first..CommandId(self.commands.len() as u32);
        self.scope
            .close_frame(commands, &mut self.notes.locals, |warning| self.report.add(warning));
        lowered
    }

    pub(super) fn block(&mut self, block: &'s ast::Block) -> CommandId {
        self.command(block.span, |this, _| this.sequence(block.statements.iter()))
    }

    pub(super) fn sequence(&mut self, all: impl Iterator<Item = &'s Statement> + Clone) -> Op {
        let lets = all.clone().filter(|it| matches!(it.kind, StatementKind::Let(_))).count();
        // An `at` needs to know when its block began.
        let has_at = all.clone().any(|it| it.scheduled_time().is_some());
        let frame = (lets > 0 || has_at).then_some(lets as u32);
        let statements: Box<[_]> = self.in_frame(frame.is_some(), |this| {
            all.map(|statement| this.statement(statement, Position::InBlock)).collect()
        });
        self.hold_between_plays(&statements);
        Op::Block(Block { statements, frame })
    }

    pub(super) fn statement(&mut self, statement: &'s Statement, position: Position) -> CommandId {
        let id = self.command(statement.span, |this, id| {
            let modifiers = this.own_modifiers(statement, id);
            this.compound(statement, modifiers, id, position)
                .unwrap_or_else(|| stand_in::op(statement.span))
        });
        self.attach_hooks(id, statement);
        id
    }

    fn own_modifiers(&mut self, statement: &'s Statement, id: CommandId) -> Modifiers<'s> {
        let word = statement.kind.word().filter(|word| !word.is_declaration());
        let allowed = word.map_or(takes::NOTHING.words(), StatementWord::own_modifiers);
        let is_invalid = matches!(statement.kind, StatementKind::Invalid);
        let written = if is_invalid { &[][..] } else { &statement.modifiers };
        let modifiers = self.modifiers(written, name_in_errors(word), allowed);
        let given = takes::Delay::new(modifiers.finder());
        let delay = given.delay.value().map(|delay| Box::new(self.pause(delay)));
        self.commands[id.0 as usize].delay = delay;
        modifiers
    }

    /// The statements with blocks are apart from the rest, to keep the recursion's frames small.
    fn compound(
        &mut self,
        statement: &'s Statement,
        modifiers: Modifiers<'s>,
        id: CommandId,
        position: Position,
    ) -> Option<Op> {
        match &statement.kind {
            StatementKind::Block(block) => Some(self.sequence(block.statements.iter())),
            StatementKind::Parallel(block) => Some(Op::Parallel(self.branches(block))),
            StatementKind::Race(block) => self.race(block),
            StatementKind::Choose(block) => self.choose(block),
            StatementKind::States(block) => self.states(block),
            StatementKind::Loop(count, body) => Some(self.repetition(id, count.as_deref(), body)),
            StatementKind::For(iteration) => Some(self.iteration(id, iteration, modifiers)),
            StatementKind::If(arms, otherwise) => Some(self.conditional(arms, otherwise.as_ref())),
            StatementKind::With(actors, body) => Some(self.with(actors, body)),
            StatementKind::When(when) => {
                Some(Op::When(Box::new(self.handler(when, modifiers, statement.span))))
            }
            StatementKind::WaitFor(signal, otherwise) => {
                Some(self.wait_for(signal, modifiers, otherwise.as_ref()))
            }
            StatementKind::Fork(inner) => Some(self.fork(inner, position)),
            StatementKind::At(time, inner) => Some(self.at(time, inner, position)),
            _ => self.simple(statement, modifiers, id, position),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn simple(
        &mut self,
        statement: &'s Statement,
        modifiers: Modifiers<'s>,
        id: CommandId,
        position: Position,
    ) -> Option<Op> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Let(binding) => self.binding(binding, span, position),
            StatementKind::Set(assignments) => self.set(assignments),
            StatementKind::Tween(targets) => self.tween(id, targets, modifiers),
            StatementKind::Shake(place) => self.offset(OffsetKind::Shake, place, modifiers),
            StatementKind::Punch(place) => self.offset(OffsetKind::Punch, place, modifiers),
            StatementKind::Spring(place) => self.spring(place, modifiers),
            StatementKind::Follow(place) => self.follow(place, modifiers),
            StatementKind::Play(clip) => Some(self.play(clip, modifiers)),
            StatementKind::Release => Some(self.release(modifiers)),
            StatementKind::Freeze(time) => Some(Op::Freeze(Box::new(self.time(time)))),
            StatementKind::Base(rules) => Some(self.base(rules)),
            StatementKind::Wait(time) => Some(Op::Wait(Box::new(self.pause(time)))),
            StatementKind::WaitForever => Some(Op::WaitForever),
            StatementKind::WaitUntil(condition) => {
                Some(Op::WaitUntil(Box::new(self.live_condition(condition, "`wait until`"))))
            }
            StatementKind::Emit(call) => Some(Op::Emit {
                event: self.address(&call.callee, "an event"),
                arguments: self.positional(&call.arguments),
            }),
            StatementKind::Signal(call) => Some(Op::Signal {
                signal: self.address(&call.callee, "a signal"),
                arguments: self.positional(&call.arguments),
            }),
            StatementKind::Run(call) => self.run(call),
            StatementKind::Forward(call) => self.steer(Steering::Forward, call, modifiers),
            StatementKind::Reverse(call) => self.steer(Steering::Reverse, call, modifiers),
            StatementKind::Toggle(call) => self.steer(Steering::Toggle, call, modifiers),
            StatementKind::Reset(call) => self.steer(Steering::Reset, call, modifiers),
            StatementKind::Seek(call) => self.steer(Steering::Seek, call, modifiers),
            StatementKind::Stop(path) => self.stop(path),
            StatementKind::Mark(mark) if matches!(mark.place, MarkPlace::Here) => {
                if let Some(argument) = mark.arguments.first() {
                    let message = "only a clip's mark has arguments";
                    let help = "this one names a moment; to tell the game, use `emit`";
                    self.error(Code::Arguments, argument.value.span, message, help);
                }
                Some(Op::Mark(self.plain_name(&mark.name, "a mark")))
            }
            StatementKind::Break => self.leave_loop(span),
            StatementKind::Return => Some(self.leave_anim()),
            StatementKind::Skip => Some(Op::Skip),
            StatementKind::Expect(condition) => Some(self.expect(condition)),
            StatementKind::Rhai(code) => self.code(id, *code).map(Op::Rhai),

            StatementKind::Import(_) => self.misplaced(span, "`import`", AT_THE_TOP),
            StatementKind::Include(_) => self.misplaced(span, "`include`", AT_THE_TOP_OR_IN_ACTOR),
            StatementKind::Blend(_) => self.misplaced(span, "a `blend`", AT_THE_TOP_OR_IN_ACTOR),
            StatementKind::Stage(_) => self.misplaced(span, "`stage`", AT_THE_TOP),
            StatementKind::Prop(_) => {
                let home = "at the top level or in an `actor`; a local is a `let`";
                self.misplaced(span, "`prop`", home)
            }
            StatementKind::Const(_) => {
                self.misplaced(span, "`const`", "at the top level of the file; a local is a `let`")
            }
            StatementKind::Curve(_) => self.misplaced(span, "a `curve`", AT_THE_TOP),
            StatementKind::Clip(_) => self.misplaced(span, "a `clip`", AT_THE_TOP_OR_IN_ACTOR),
            StatementKind::Actor(_) => {
                self.misplaced(span, "an `actor`", "at the top level or in another `actor`")
            }
            StatementKind::Test(_) => {
                self.misplaced(span, "a `test`", "at the top level of the file")
            }
            StatementKind::Anim(_) => self.misplaced(span, "an `anim`", AT_THE_TOP),
            StatementKind::Mark(_) => {
                let home = "inside `clip NAME { … }`; in an anim, write `at T mark NAME`";
                self.misplaced(span, "a `mark` with a time", home)
            }
            StatementKind::Default(_) => {
                self.misplaced(span, "`default`", "straight inside `states { … }`")
            }
            StatementKind::Weight(..) => {
                self.misplaced(span, "`weight`", "at the start of an option of `choose { … }`")
            }
            StatementKind::Invalid => None,

            StatementKind::Block(_)
            | StatementKind::Parallel(_)
            | StatementKind::Race(_)
            | StatementKind::Choose(_)
            | StatementKind::States(_)
            | StatementKind::Loop(..)
            | StatementKind::For(_)
            | StatementKind::If(..)
            | StatementKind::With(..)
            | StatementKind::When(_)
            | StatementKind::WaitFor(..)
            | StatementKind::Fork(_)
            | StatementKind::At(..) => unreachable!("`compound` lowers these"),
        }
    }

    fn misplaced(&mut self, span: Span, what: &str, home: &str) -> Option<Op> {
        let message = format!("{what} cannot stand here");
        self.error(Code::Misplaced, span, message, format!("it belongs {home}"));
        None
    }

    fn binding(&mut self, binding: &'s ast::Binding, span: Span, position: Position) -> Option<Op> {
        let value = self.expr(&binding.value);
        if position != Position::InBlock {
            let help = "move it out to the block around, or into `{ }` with what uses it";
            self.error(Code::Misplaced, span, "nothing could use this `let`", help);
            return None;
        }
        let local = self.scope.declare(self.text(binding.name), binding.name, true);
        Some(Op::Set([Assignment { target: Assignee::Local(local), value }].into()))
    }

    fn set(&mut self, assignments: &'s [[ast::Expr; 2]]) -> Option<Op> {
        let assignment = |[target, value]: &'s [ast::Expr; 2]| {
            let value = self.expr(value);
            let target = match self.scope.find(self.text(target.span)) {
                Some(local) => Assignee::Local(local),
                None => Assignee::Property(self.place(target)?),
            };
            self.sets_locals |= matches!(target, Assignee::Local(_));
            Some(Assignment { target, value })
        };
        let all: Vec<_> = assignments.iter().map(assignment).collect();
        all.into_iter().collect::<Option<_>>().map(Op::Set)
    }

    pub(super) fn live_condition(&mut self, condition: &'s ast::Expr, what: &'static str) -> Expr {
        self.in_setting(Setting::Live(what), |this| this.condition(condition))
    }
}

/// What an error about a modifier calls the statement.
fn name_in_errors(word: Option<StatementWord>) -> impl Display {
    use StatementWord::{Wait, WaitForever, When};
    fmt::from_fn(move |f| match word {
        Some(When) => write!(f, "this `when`"),
        Some(Wait | WaitForever) => write!(f, "`wait`"),
        Some(word) if word.form() == Form::AfterWait => write!(f, "`wait {}`", word.spelling()),
        Some(word) if !word.own_modifiers().is_empty() => write!(f, "`{}`", word.spelling()),
        _ => write!(f, "this statement"),
    })
}
