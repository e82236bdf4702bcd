//! `play`, `release` and `base`.

use super::lowerer::{Lowerer, Setting};
use super::modifiers::{Given, Modifiers};
use super::stand_in;
use crate::compile::written::Track;
use crate::diagnostic::{Code, Problem, quoted};
use crate::program::{After, BaseRule, ClipChoice, CommandId, Expr, ExprKind, Op, Play};
use crate::syntax::ast;
use crate::syntax::words::takes;
use crate::value::Value;

impl<'s> Lowerer<'s> {
    pub(super) fn play(&mut self, path: &'s ast::Expr, modifiers: Modifiers<'s>) -> Op {
        let (prefix, name) = self.prefixed(path);
        let given = takes::Play::new(modifiers.finder());
        let [gap, overlap] = self.gap_and_overlap(given.looped, given.gap, given.overlap);
        Op::Play(Box::new(Play {
            prefix,
            gap,
            overlap,
            clip: self.clip_choice(name, given.random, given.fade),
            pace: self.pace(given.over, given.speed),
            looped: given.looped.is_given(),
            count: given.looped.value().map(|count| self.number(count)),
            track: self.track(given.track),
            after: if given.hold.is_given() { After::Hold } else { After::GiveBack },
        }))
    }

    pub(super) fn release(&mut self, modifiers: Modifiers<'s>) -> Op {
        let given = takes::Release::new(modifiers.finder());
        Op::Release { track: self.track(given.track).map(Box::new) }
    }

    fn track(&mut self, track: Given<'s>) -> Option<Expr> {
        let track = self.number(track.value()?);
        if track.as_constant().and_then(Value::as_number).is_some_and(|number| number < 0.0) {
            let help = "tracks are numbered from 0";
            self.error(Code::OutOfRange, track.span, "a track cannot be negative", help);
        }
        Some(track)
    }

    pub(super) fn base(&mut self, rules: &'s [ast::BaseRule]) -> Op {
        let Some(first) = rules.first() else { return Op::Base { prefix: None, rules: [].into() } };
        let (prefix, name) = self.prefixed(&first.clip);
        let is_none = self.text(name.span).eq_ignore_ascii_case("none");
        if is_none && rules.len() == 1 && first.modifiers.is_empty() {
            return Op::Base { prefix, rules: [].into() };
        }
        let owner = |this: &Self, rule: &ast::BaseRule| {
            rule.clip.split_prefix().0.map(|prefix| this.text(prefix.span))
        };
        if let Some(other) = rules.iter().find(|rule| owner(self, rule) != owner(self, first)) {
            let message = "the rules of one `base` must be for the same actor";
            let help = "give each actor a `base` of its own";
            self.error(Code::Misplaced, other.clip.span, message, help);
        }
        let live = Setting::Live("a rule of `base`");
        let rules =
            self.in_setting(live, |this| rules.iter().map(|it| this.base_rule(it)).collect());
        Op::Base { prefix, rules }
    }

    fn base_rule(&mut self, rule: &'s ast::BaseRule) -> BaseRule {
        let modifiers = self.modifiers(&rule.modifiers, "a base clip", takes::BASE_RULE.words());
        let given = takes::BaseRule::new(modifiers.finder());
        BaseRule {
            clip: self.clip_choice(rule.clip.split_prefix().1, given.random, given.fade),
            speed: given.speed.value().map(|speed| self.number(speed)),
            condition: given.condition.value().map(|test| self.condition(test)),
        }
    }

    fn clip_choice(
        &mut self,
        name: &'s ast::Expr,
        random: Given<'s>,
        fade: Given<'s>,
    ) -> ClipChoice {
        let name = self.clip_name(name);
        let random = random.0.map(|random| match random.value {
            Some(weight) => self.number(weight),
            None => Expr { kind: ExprKind::Constant(1.into()), span: random.span },
        });
        ClipChoice { name, random, fade: fade.value().map(|time| self.time(time)) }
    }

    fn clip_name(&mut self, name: &'s ast::Expr) -> Expr {
        let (written, span) = (self.text(name.span), name.span);
        let lowered = match name.kind {
            ast::ExprKind::Name => {
                let is_constant = !self.constants.find(written, span.file, self.sources).is_empty();
                if self.scope.read(written).is_some() || is_constant {
                    let message = format!("this plays the clip called {}", quoted(written));
                    let help = format!("the value is `({written})`, and the clip `\"{written}\"`");
                    self.error(Code::ClipOrLocal, span, message, help);
                }
                Some(Expr { kind: ExprKind::Constant(written.into()), span })
            }
            ast::ExprKind::Call(_) => None,
            _ => Some(self.expr(name)),
        };
        let is_text = |expr: &Expr| expr.as_constant().is_none_or(|it| it.as_text().is_some());
        lowered.filter(is_text).unwrap_or_else(|| {
            let help = "write a name, a \"quoted name\", or an expression in parentheses";
            let problem = Problem::new(Code::Type, "this is not the name of a clip").help(help);
            self.report.add(match name.as_literal() {
                Some(Value::Number(_)) => problem.at(span).replace_with(format!("\"{written}\"")),
                _ => problem.at(span),
            });
            stand_in::expr(span)
        })
    }

    /// Keeps a clip's last frame where another `play` on its track follows closely.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn hold_between_plays(&mut self, statements: &[CommandId]) {
        let mut previous = None;
        for id in statements.iter().map(|id| id.0 as usize) {
            match &self.commands[id].op {
                Op::Play(next) => {
                    if let Some(earlier) = previous.replace(id)
                        && matches!(&self.commands[earlier].op, Op::Play(play)
                            if play.after == After::GiveBack && Track::of(play, self.sources) == Track::of(next, self.sources))
                        && let Op::Play(play) = &mut self.commands[earlier].op
                    {
                        play.after = After::HoldForNext;
                    }
                }
                Op::Wait(_)
                | Op::Emit { .. }
                | Op::Signal { .. }
                | Op::Set(_)
                | Op::Mark(_)
                | Op::Rhai(_) => {}
                Op::Anim { .. }
                | Op::Block(_)
                | Op::Parallel(_)
                | Op::Race(_)
                | Op::Fork(_)
                | Op::At { .. }
                | Op::Loop { .. }
                | Op::For { .. }
                | Op::If { .. }
                | Op::Choose(_)
                | Op::With { .. }
                | Op::Break(_)
                | Op::Return
                | Op::Tween(_)
                | Op::Offset(_)
                | Op::Spring(_)
                | Op::Follow(_)
                | Op::Stop(..)
                | Op::Release { .. }
                | Op::Base { .. }
                | Op::WaitForever
                | Op::WaitFor { .. }
                | Op::WaitUntil(_)
                | Op::When(_)
                | Op::States(_)
                | Op::Run(_)
                | Op::Timeline(..)
                | Op::Skip => previous = None,
            }
        }
    }
}
