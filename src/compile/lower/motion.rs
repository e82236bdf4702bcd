//! `tween`, `shake`, `punch` and `spring`.

use super::lowerer::{Lowerer, Setting};
use super::modifiers::{Given, Modifiers};
use super::stand_in;
use crate::diagnostic::{Code, Problem, quoted};
use crate::ease::Curve;
use crate::program::{
    CurveExpr, End, Expr, Offset, OffsetKind, Op, Pace, Repeat, Spring, Target, Tween, Way,
};
use crate::syntax::ast;
use crate::syntax::words::{ColorSpaceWord, ModifierWord, takes};
use crate::value::color::ColorSpace;
use crate::value::{Kind, Value};

const LIST_HELP: &str = "a vector is written `(1, 2)`. For several stops, write a tween for each, \
                         or `from 1 via [1.2] to 1`, which is one smooth path at an even pace";

/// The modifiers that hold for all the properties of a tween.
type Shared<'s> = takes::Tween<Given<'s>>;

impl<'s> Lowerer<'s> {
    pub(super) fn tween(
        &mut self,
        targets: &'s [ast::Target],
        modifiers: Modifiers<'s>,
    ) -> Option<Op> {
        let given = takes::Tween::new(modifiers.finder());
        let targets: Vec<_> = targets.iter().map(|target| self.target(target, &given)).collect();
        let (repeat, count) = match [given.pingpong.0, given.looped.0] {
            [Some(pingpong), _] => (Repeat::PingPong, pingpong.value.as_ref()),
            [None, Some(looped)] => (Repeat::Loop, looped.value.as_ref()),
            [None, None] => (Repeat::Once, None),
        };
        let pace = self.pace(given.over, given.speed);
        if let Pace::Speed(speed) = &pace {
            self.require_positive(speed, "a tween's speed");
        }
        Some(Op::Tween(Box::new(Tween {
            pace,
            ease: self.ease(given.ease, given.steeper),
            curve: given.curve.value().map(|curve| self.curve(curve)),
            repeat,
            count: count.map(|count| self.number(count)),
            shortest: given.shortest.is_given(),
            round: given.round.is_given(),
            space: given.space.0.and_then(|space| self.color_space(space)),
            additive: given.additive.is_given(),
            targets: targets.into_iter().collect::<Option<_>>()?,
        })))
    }

    pub(super) fn pace(&mut self, over: Given<'s>, speed: Given<'s>) -> Pace {
        match (over.value(), speed.value()) {
            (Some(time), _) => Pace::Over(self.time(time)),
            (None, Some(speed)) => Pace::Speed(self.number(speed)),
            (None, None) => Pace::Natural,
        }
    }

    fn ease(&mut self, ease: Given<'s>, steeper: Given<'s>) -> CurveExpr {
        match ease.value().map(|ease| self.curve(ease)) {
            Some(CurveExpr::Constant(Curve::Named(ease))) if steeper.is_given() => {
                CurveExpr::Constant(Curve::Named(ease.steeper().unwrap_or(ease)))
            }
            Some(curve) => curve,
            None => CurveExpr::Constant(Curve::default()),
        }
    }

    fn color_space(&mut self, modifier: &ast::Modifier) -> Option<ColorSpace> {
        let name = modifier.value.as_ref()?;
        let written = self.text(name.span);
        let message = match ColorSpaceWord::parse(&written.to_lowercase()) {
            Some(ColorSpaceWord::Srgb) => return Some(ColorSpace::Srgb),
            Some(ColorSpaceWord::Oklab) => return Some(ColorSpace::Oklab),
            None => format!("{} is not a colour space", quoted(written)),
        };
        let problem = Problem::new(Code::Modifier, message);
        self.report.add(match name.as_literal() {
            Some(Value::Number(_)) => problem
                .at(modifier.span.to(name.span))
                .help(format!("a length is written `over {written}`"))
                .replace_with(format!("over {written}")),
            _ => problem
                .at(name.span)
                .suggest(written, ColorSpaceWord::ALL.iter().map(|word| word.spelling()))
                .help("write `in srgb` or `in oklab`"),
        });
        None
    }

    fn target(&mut self, target: &'s ast::Target, shared: &Shared<'s>) -> Option<Target> {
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
        for modifier in way.iter().chain(unfit.iter().filter_map(|given| given.0)) {
            let message = format!("`{}` does not apply to a formula", modifier.word.spelling());
            let help = "a formula gives the value itself, for each `t` from 0 to 1";
            self.error(Code::Modifier, modifier.span, message, help);
        }
        Way::Formula(self.in_setting(Setting::Formula, |this| this.movable(formula)))
    }

    fn way(&mut self, target: &'s ast::Target, shared: &Shared<'s>) -> Option<Way> {
        if target.way.is_empty() {
            let name = self.text(target.place.span);
            let message = format!("this does not say where {} goes", quoted(name));
            let help = format!("add `to`, `by` or `from`, as in `{name} to 1`");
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
        let mut value = |given: Given<'s>| given.value().map(|value| self.movable(value));
        let from = value(given.from);
        let end = value(given.to).map(End::To).or_else(|| value(given.by).map(End::By));
        Some(Way::Between { from, via: given.via.value().map(|via| self.points(via)), end })
    }

    /// A value of a type that can be interpolated.
    fn movable(&mut self, value: &'s ast::Expr) -> Expr {
        let value = self.expr(value);
        if let Some(constant) = value.as_constant()
            && !Kind::of(constant).is_some_and(Kind::can_move)
        {
            let message = format!("there are no values on the way to {}", constant.noun());
            let help = match constant {
                Value::List(_) => LIST_HELP,
                _ => "numbers, vectors, colours and quaternions move; the rest changes by `set`",
            };
            self.error(Code::Type, value.span, message, help);
            return stand_in::expr(value.span);
        }
        self.expect_no_list(&value, LIST_HELP);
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

    pub(super) fn offset(
        &mut self,
        kind: OffsetKind,
        place: &'s ast::Expr,
        modifiers: Modifiers<'s>,
    ) -> Option<Op> {
        let given = takes::Offset::new(modifiers.finder());
        self.require_goal(place, modifiers, ModifierWord::By, "how far");
        let by = given.by.value().map(|by| self.movable(by));
        let over = given.over.value().map(|time| self.time(time));
        let rate = given.rate.value().map(|rate| self.number(rate));
        self.expect_positive(rate.as_ref(), "rate", "it says how often a second the motion turns");
        Some(Op::Offset(Box::new(Offset { kind, place: self.place(place)?, by: by?, over, rate })))
    }

    pub(super) fn spring(&mut self, place: &'s ast::Expr, modifiers: Modifiers<'s>) -> Option<Op> {
        let given = takes::Spring::new(modifiers.finder());
        self.require_goal(place, modifiers, ModifierWord::To, "where");
        let to = given.to.value().map(|to| self.movable(to));
        let [stiffness, damping] = [given.stiffness, given.damping]
            .map(|given| given.value().map(|number| self.number(number)));
        if let Some(stiffness) = &stiffness {
            self.require_positive(stiffness, "a spring's stiffness");
        }
        let help = "without any, a spring never lands. Give it a little, such as 1; \
                    or for an endless swing, use a tween with `ease SineInOut pingpong`";
        self.expect_positive(damping.as_ref(), "damping", help);
        Some(Op::Spring(Box::new(Spring {
            place: self.place(place)?,
            to: to?,
            stiffness,
            damping,
        })))
    }

    fn require_goal(
        &mut self,
        place: &ast::Expr,
        modifiers: Modifiers<'s>,
        word: ModifierWord,
        question: &str,
    ) {
        // `to` in place of `by`, or the reverse, has had its error.
        if ![ModifierWord::To, ModifierWord::By]
            .map(modifiers.finder())
            .into_iter()
            .any(Given::is_given)
        {
            let (name, word) = (self.text(place.span), word.spelling());
            let message = format!("this does not say {question} {} goes", quoted(name));
            self.error(Code::Modifier, place.span, message, format!("write `{name} {word} 1`"));
        }
    }

    fn require_positive(&mut self, expr: &Expr, what: &str) {
        if expr.as_constant().and_then(Value::as_number).is_some_and(|number| number <= 0.0) {
            let message = format!("{what} must be above 0");
            self.error(Code::OutOfRange, expr.span, message, "it would never arrive");
        }
    }
}
