//! `play`, `release`, `base` and `showing`.

use super::lowerer::{Lowerer, Setting};
use super::modifiers::{Given, Modifiers};
use super::stand_in;
use crate::compile::written::Track;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{After, BaseRule, ClipChoice, CommandId, Expr, ExprKind, Op, Play};
use crate::syntax::ast;
use crate::syntax::words::{PhaseWord, takes};
use crate::value::{Kind, Value};

impl<'s> Lowerer<'s> {
    pub(super) fn play(&mut self, path: &'s ast::Expr, modifiers: Modifiers<'s>) -> Op {
        let (prefix, name) = self.prefixed(path);
        let given = takes::Play::new(modifiers.finder());
        let [gap, overlap] = self.gap_and_overlap(given.looped, given.gap, given.overlap);
        if given.from.is_given() {
            self.refuse_beside_from(given.sync);
        }
        let weight = given.weight.value().map(|weight| self.weight(weight));
        Op::Play(Box::new(Play {
            prefix,
            gap,
            overlap,
            clip: self.clip_choice(name, given.random, given.fade, given.sync),
            pace: self.pace(given.over, given.speed),
            looped: given.looped.is_given(),
            count: given.looped.value().map(|count| self.number(count)),
            track: self.track(given.track),
            after: if given.hold.is_given() { After::Hold } else { After::GiveBack },
            from: given.from.value().map(|place| self.goal(place)),
            to: given.to.value().map(|place| self.goal(place)),
            weight_can_change: weight.as_ref().is_some_and(|it| !it.depends_only_on_locals()),
            weight,
            mask: given.mask.value().map(|bone| self.mask(bone)),
            additive: given.additive.is_given(),
        }))
    }

    fn refuse_beside_from(&mut self, sync: Given<'s>) {
        if let Some(sync) = sync.0 {
            let help = "both say where the clip starts: keep one";
            self.error(Code::Modifier, sync.span, "`from` and `in sync` cannot go together", help);
        }
    }

    fn weight(&mut self, written: &'s ast::Expr) -> Expr {
        let weight =
            self.in_setting(Setting::Live("a clip's `weight`"), |this| this.number(written));
        let (code, message) = match weight.as_number() {
            Some(..0.0) => (Code::OutOfRange, "a `weight` cannot be negative"),
            Some(0.0..=1.0) | None => return weight,
            Some(_) => (Code::UnfitValue, "a `weight` above 1 counts as 1"),
        };
        self.error(code, weight.span, message, "0 hides the clip, and 1 shows it in full");
        weight
    }

    /// If the `anim` that has just been lowered sets a local, a `weight` that reads one can change.
    pub(super) fn note_changing_weights(&mut self, anim: CommandId) {
        if !std::mem::take(&mut self.sets_locals) {
            return;
        }
        for command in &mut self.commands[anim.0 as usize..] {
            if let Op::Play(play) = &mut command.op {
                play.weight_can_change |= play.weight.as_ref().is_some_and(Expr::reads_locals);
            }
        }
    }

    fn mask(&mut self, bone: &'s ast::Expr) -> Expr {
        let written = self.text(bone.span);
        if matches!(bone.kind, ast::ExprKind::Name) && !self.is_known(written, bone.span.file) {
            let problem = Problem::new(Code::Type, "the name of a bone goes in quotes");
            self.report.add(problem.at(bone.span).replace_with(format!("\"{written}\"")));
            return stand_in::expr(bone.span);
        }
        self.text_value(bone)
    }

    pub(super) fn release(&mut self, modifiers: Modifiers<'s>) -> Op {
        let given = takes::Release::new(modifiers.finder());
        Op::Release {
            track: self.track(given.track).map(Box::new),
            fade: self.optional_time(given.fade).map(Box::new),
        }
    }

    fn track(&mut self, track: Given<'s>) -> Option<Expr> {
        let track = self.number(track.value()?);
        if track.as_number().is_some_and(|number| number < 0.0) {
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
            clip: self.clip_choice(
                rule.clip.split_prefix().1,
                given.random,
                given.fade,
                given.sync,
            ),
            speed: given.speed.value().map(|speed| self.number(speed)),
            condition: given.condition.value().map(|test| self.condition(test)),
        }
    }

    fn clip_choice(
        &mut self,
        name: &'s ast::Expr,
        random: Given<'s>,
        fade: Given<'s>,
        sync: Given<'s>,
    ) -> ClipChoice {
        let name = self.clip_name(name, "plays");
        let random = random.0.map(|random| match random.value {
            Some(weight) => self.number(weight),
            None => Expr { kind: ExprKind::Constant(1.into()), span: random.span },
        });
        let (fade, fade_out) = fade.value().map(|times| self.fades(times)).unzip();
        ClipChoice {
            name,
            random,
            fade,
            fade_out: fade_out.flatten(),
            in_sync: self.is_in_sync(sync),
        }
    }

    /// The time to fade in, and the time to fade out if that is given apart.
    fn fades(&mut self, written: &'s ast::Expr) -> (Expr, Option<Expr>) {
        match &written.kind {
            ast::ExprKind::Parentheses(times) if let [first, second] = &**times => {
                (self.time(first), Some(self.time(second)))
            }
            ast::ExprKind::Name => match self.expr(written) {
                Expr { kind: ExprKind::Constant(Value::Vec2(times)), span } => {
                    let [first, second] =
                        times.map(|time| Expr { kind: ExprKind::Constant(time.into()), span });
                    (first, Some(second))
                }
                time => (self.require(time, Kind::Number), None),
            },
            _ => (self.time(written), None),
        }
    }

    fn is_in_sync(&mut self, given: Given<'s>) -> bool {
        let Some((modifier, operand)) = given.0.zip(given.value()) else { return false };
        let written = self.text(operand.span);
        if PhaseWord::parse(written) != Some(PhaseWord::Sync) {
            let problem = Problem::new(Code::Modifier, "after a clip, `in` starts `in sync`");
            self.report.add(match operand.as_literal() {
                Some(Value::Number(_)) => problem.at(modifier.span.to(operand.span)).help(format!(
                    "a length is written `over {written}`, and a fade `fade {written}`"
                )),
                _ => problem.at(operand.span).replace_with(PhaseWord::Sync.spelling()),
            });
        }
        true
    }

    pub(super) fn showing(
        &mut self,
        arguments: &'s [ast::Argument],
        span: Span,
    ) -> Option<ExprKind> {
        let value = self.only_name(arguments, span, ["showing", "clip", "jump"])?;
        let (prefix, name) = self.prefixed(value);
        Some(ExprKind::Showing(prefix, Box::new(self.clip_name(name, "asks about"))))
    }

    fn clip_name(&mut self, name: &'s ast::Expr, verb: &str) -> Expr {
        let (written, span) = (self.text(name.span), name.span);
        let lowered = match name.kind {
            ast::ExprKind::Name => {
                let is_constant = !self.constants.find(written, span.file).is_empty();
                if self.scope.read(written).is_some() || is_constant {
                    let message = format!("this {verb} the clip called {}", quoted(written));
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
                | Op::Freeze(_)
                | Op::Expect(_)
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
