//! The way that each property of a tween takes.

use super::lowerer::{Lowerer, Setting};
use super::modifiers::{Given, Written};
use super::stand_in;
use crate::compile::written::Owner;
use crate::diagnostic::{Code, Problem, quoted};
use crate::program::{End, Expr, ExprKind, Facing, Key, Keys, Place, Target, Way, check_key_time};
use crate::syntax::ast;
use crate::syntax::words::{ModifierWord, takes};
use crate::value::{BinaryOp, Kind, UnaryOp, Value};

const LIST_HELP: &str = "a vector is written `(1, 2)`, and keyframes `through [1.2, 1]`";

/// The modifiers that hold for all the properties of a tween.
type Shared<'s> = takes::Tween<Given<'s>>;

impl<'s> Lowerer<'s> {
    pub(super) fn target(
        &mut self,
        target: &'s ast::Target,
        shared: &Shared<'s>,
    ) -> Option<Target> {
        let place = self.place(&target.place);
        let way = match &target.formula {
            Some(formula) => self.formula(formula, &target.way, shared),
            None => self.way(target, shared)?,
        };
        Some(Target { place: place?, way })
    }

    fn formula(
        &mut self,
        formula: &'s ast::Expr,
        way: &[ast::Modifier],
        shared: &Shared<'s>,
    ) -> Way {
        let unfit = [shared.speed, shared.shortest, shared.additive];
        let unfit = unfit.iter().filter_map(|given| given.0).map(|it| (it.word, it.span));
        for (word, span) in way.iter().map(|it| (it.word, it.span)).chain(unfit) {
            let message = format!("`{}` does not apply to a formula", word.spelling());
            let help = "a formula gives the value itself, for each `t` from 0 to 1";
            self.error(Code::Modifier, span, message, help);
        }
        Way::Formula(self.in_setting(Setting::Formula, |this| this.end_value(formula)))
    }

    fn way(&mut self, target: &'s ast::Target, shared: &Shared<'s>) -> Option<Way> {
        if target.way.is_empty() {
            let name = self.text(target.place.span);
            let message = format!("this does not say where {} goes", quoted(name));
            let help = format!("add `to`, `by`, `through` or `from`, as in `{name} to 1`");
            self.error(Code::Modifier, target.place.span, message, help);
            return None;
        }
        let modifiers = self.modifiers(&target.way, "`tween`", takes::WAY.words());
        let given = takes::Way::new(modifiers.finder());
        if shared.additive.is_given()
            && let Some(other) = target.way.iter().find(|it| it.word != ModifierWord::By)
        {
            let message = format!("an additive tween cannot have `{}`", other.word.spelling());
            self.error(Code::Modifier, other.span, message, "it is an offset: give it `by` alone");
        }
        let from = given.from.value().map(|from| self.end_value(from));
        if let Some(keys) = given.through.value() {
            return Some(Way::Through { from, keys: self.keys(keys) });
        }
        if let Some(center) = given.around.value() {
            let center = self.movable(center);
            let degrees = given.by.value().map(|degrees| self.number(degrees));
            if degrees.is_none() && !given.to.is_given() {
                self.refuse_without(
                    given.around,
                    "`by` and its degrees",
                    "for a circle, add `by 360`",
                );
            }
            return Some(Way::Around { from, center, degrees: degrees? });
        }
        let end = match (given.to.value(), given.by.value()) {
            (Some(to), _) => Some(End::To(self.end_value(to))),
            (None, by) => by.map(|by| End::By(self.movable(by))),
        };
        Some(Way::Between { from, via: given.via.value().map(|via| self.points(via)), end })
    }

    /// A value of a type that can be interpolated.
    pub(super) fn movable(&mut self, value: &'s ast::Expr) -> Expr {
        let value = self.expr(value);
        self.require_movable(value)
    }

    fn require_movable(&mut self, value: Expr) -> Expr {
        if let Some(constant) = value.as_constant()
            && !Kind::of(constant).is_some_and(Kind::can_move)
        {
            let message = format!("there are no values on the way to {}", constant.noun());
            let help = match constant {
                Value::List(_) => LIST_HELP,
                Value::Text(_) => "a text is typed on by a plain `tween text to \"…\"`",
                _ => "numbers, vectors, colours and quaternions move; the rest changes by `set`",
            };
            self.error(Code::Type, value.span, message, help);
            return stand_in::expr(value.span);
        }
        self.warn_of_list(&value, LIST_HELP);
        value
    }

    fn points(&mut self, via: &'s ast::Expr) -> Expr {
        let points = self.expr(via);
        let unfit = match points.as_constant() {
            Some(Value::List(list)) => list
                .iter()
                .find(|point| !Kind::of(point).is_some_and(Kind::is_linear))
                .map(|point| point.mismatch("a number or a vector for each point of `via`")),
            Some(other) => Some(other.mismatch("a list of points")),
            None => None,
        };
        if let Some(problem) = unfit {
            self.report.add(problem.at(points.span).help("for example: `via [(5, 5), (8, 2)]`"));
        }
        points
    }

    /// What a tween starts from or ends on, which may be a text too.
    fn end_value(&mut self, value: &'s ast::Expr) -> Expr {
        if let Some(help) =
            value.as_literal().and_then(Value::as_text).and_then(advice_on_quoted_number)
        {
            let message = "this is a text, which a tween would type on";
            let help = format!("{help}. To type it, put it in brackets");
            self.error(Code::Type, value.span, message, help);
        }
        let value = self.expr(value);
        match value.as_constant() {
            Some(Value::Text(_)) => value,
            _ => self.require_movable(value),
        }
    }

    fn keys(&mut self, written: &'s ast::Expr) -> Keys {
        let ast::ExprKind::Keys(keys) = &written.kind else {
            let list = self.expr(written);
            if let Some(constant) = list.as_constant().filter(|it| !matches!(it, Value::List(_))) {
                let problem = constant.mismatch("a list of keys").at(list.span);
                self.report.add(problem.help("for example: `through [1.2 at 20%, 0.9, 1]`"));
            }
            return Keys::Listed(list);
        };
        if keys.is_empty() {
            let help = "for example: `through [1.2 at 20%, 0.9, 1]`";
            self.error(Code::Modifier, written.span, "`through` needs at least one key", help);
            return Keys::Listed(stand_in::expr(written.span));
        }
        let mut latest = 0.0;
        let key = |ast::Key { value, time, ease }: &'s ast::Key| Key {
            value: self.movable(value),
            percent: time.as_ref().map(|time| self.key_time(time, &mut latest)),
            ease: ease.as_ref().map(|ease| self.curve(ease)),
        };
        Keys::Written(keys.iter().map(key).collect())
    }

    /// `latest` is the last percentage that was constant.
    fn key_time(&mut self, time: &'s ast::Expr, latest: &mut f64) -> Expr {
        let ast::ExprKind::Percentage(percent) = &time.kind else {
            let problem = Problem::new(Code::Modifier, "a key's time is a percentage of the tween");
            let problem = problem.at(time.span);
            self.report.add(match time.as_literal().and_then(Value::as_number) {
                Some(2.0..=100.0) => problem.replace_with(format!("{}%", self.text(time.span))),
                _ => problem.help("write `at 50%` for half way, or `at (V)%`"),
            });
            return stand_in::expr(time.span);
        };
        let percent = self.number(percent);
        if let Some(number) = percent.as_number() {
            self.report.check(check_key_time(std::mem::replace(latest, number), number), time.span);
        }
        percent
    }

    pub(super) fn facing(
        &mut self,
        given: Written<'s>,
        targets: &'s [ast::Target],
    ) -> Option<Facing> {
        let [ast::Target { place: moved, formula: None, way: _ }] = targets else {
            let message = "`facing` fits a tween of one property, with no formula";
            let help = "give the position a tween of its own, beside the others in `parallel { }`";
            self.error(Code::Modifier, given.span, message, help);
            return None;
        };
        let (path, extra) = self.split_extra_turn(given.value?);
        let (own, moved) = (self.place(path)?, self.place(moved)?);
        let [owner, mover] = [&own, &moved].map(|it| Owner::of(&it.prefix, self.sources));
        let message = if own.prefix.is_some() && owner != mover {
            "`facing` turns a property of the actor that moves"
        } else if own.name == moved.name {
            "`facing` turns another property than the one that moves"
        } else {
            return Some(Facing { place: Place { prefix: moved.prefix, ..own }, extra });
        };
        self.error(Code::Modifier, path.span, message, "for example: `facing rotation`");
        None
    }

    /// Splits `rotation + 90` into the property and what is added.
    fn split_extra_turn(&mut self, operand: &'s ast::Expr) -> (&'s ast::Expr, Option<Expr>) {
        let ast::ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), pair) = &operand.kind
        else {
            return (operand, None);
        };
        let ((path, earlier), term) = (self.split_extra_turn(&pair[0]), self.movable(&pair[1]));
        let span = earlier.as_ref().map_or(term.span, |earlier| earlier.span.to(term.span));
        let kind = match (earlier, op) {
            (Some(earlier), _) => ExprKind::Binary(*op, Box::new([earlier, term])),
            (None, BinaryOp::Add) => term.kind,
            (None, _) => ExprKind::Unary(UnaryOp::Negate, Box::new(term)),
        };
        (path, Some(Expr { kind, span }))
    }
}

/// What to write for a number as the web's libraries quote it, such as `"+=10"` or `"90deg"`.
fn advice_on_quoted_number(text: &str) -> Option<String> {
    let bare = ["px", "deg"].iter().find_map(|unit| text.strip_suffix(unit));
    let (advice, number) = match bare.unwrap_or(text).split_at_checked(2) {
        Some(("+=", number)) => ("to move it, write `by ", number),
        Some(("-=", number)) => ("to move it, write `by -", number),
        _ => ("a number has no quotes and no unit: write `", bare?),
    };
    number.parse::<f64>().is_ok().then(|| format!("{advice}{number}`"))
}
