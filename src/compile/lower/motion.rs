//! `tween`, `shake`, `punch` and `spring`.

use super::Lowerer;
use super::expression::Setting;
use super::modifiers::Modifiers;
use crate::diagnostic::{Code, Problem, quoted};
use crate::ease::Curve;
use crate::program::{
    CurveExpr, End, Expr, Offset, OffsetKind, Op, Pace, Repeat, Spring, Target, Tween, Way,
};
use crate::syntax::{Keyword, ast};
use crate::value::color::ColorSpace;
use crate::value::{Kind, Value};

impl<'s> Lowerer<'s> {
    pub(super) fn tween(
        &mut self,
        targets: &'s [ast::Target],
        modifiers: Modifiers<'s>,
    ) -> Option<Op> {
        let targets: Vec<_> = targets.iter().map(|target| self.target(target, modifiers)).collect();
        self.either(modifiers, [Keyword::Loop, Keyword::PingPong], "`pingpong` repeats by itself");
        let (repeat, count) = match [Keyword::PingPong, Keyword::Loop].map(|it| modifiers.get(it)) {
            [Some(pingpong), _] => (Repeat::PingPong, pingpong.value.as_ref()),
            [None, Some(looped)] => (Repeat::Loop, looped.value.as_ref()),
            [None, None] => (Repeat::Once, None),
        };
        let pace = self.pace(modifiers);
        if let Pace::Speed(speed) = &pace {
            self.require_positive(speed, "a tween's speed");
        }
        Some(Op::Tween(Box::new(Tween {
            pace,
            ease: self.ease(modifiers),
            curve: modifiers.value(Keyword::Curve).map(|curve| self.curve(curve)),
            repeat,
            count: count.map(|count| self.number(count)),
            shortest: modifiers.has(Keyword::Shortest),
            round: modifiers.has(Keyword::Round),
            space: modifiers.get(Keyword::In).and_then(|space| self.color_space(space)),
            additive: modifiers.has(Keyword::Additive),
            targets: targets.into_iter().collect::<Option<_>>()?,
        })))
    }

    pub(super) fn pace(&mut self, modifiers: Modifiers<'s>) -> Pace {
        self.either(modifiers, [Keyword::Over, Keyword::Speed], "both say how long it takes");
        match (modifiers.value(Keyword::Over), modifiers.value(Keyword::Speed)) {
            (Some(time), _) => Pace::Over(self.time(time)),
            (None, Some(speed)) => Pace::Speed(self.number(speed)),
            (None, None) => Pace::Natural,
        }
    }

    fn ease(&mut self, modifiers: Modifiers<'s>) -> CurveExpr {
        match modifiers.value(Keyword::Ease).map(|ease| self.curve(ease)) {
            Some(CurveExpr::Constant(Curve::Named(ease))) if modifiers.has(Keyword::Steeper) => {
                CurveExpr::Constant(Curve::Named(ease.steeper().unwrap_or(ease)))
            }
            Some(curve) => curve,
            None => CurveExpr::Constant(Curve::default()),
        }
    }

    fn color_space(&mut self, modifier: &ast::Modifier) -> Option<ColorSpace> {
        let name = modifier.value.as_ref()?;
        let written = self.text(name.span);
        let message = match written.to_lowercase().as_str() {
            "srgb" => return Some(ColorSpace::Srgb),
            "oklab" => return Some(ColorSpace::Oklab),
            _ => format!("{} is not a colour space", quoted(written)),
        };
        let problem = Problem::new(Code::Modifier, message);
        self.report.add(match name.as_literal() {
            Some(Value::Number(_)) => problem
                .at(modifier.span.to(name.span))
                .help(format!("a length is written `over {written}`"))
                .replace_with(format!("over {written}")),
            _ => problem
                .at(name.span)
                .suggest(written, ["srgb", "oklab"])
                .help("write `in srgb` or `in oklab`"),
        });
        None
    }

    fn target(&mut self, target: &'s ast::Target, shared: Modifiers<'s>) -> Option<Target> {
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
        shared: Modifiers<'s>,
    ) -> Way {
        let unfit = [Keyword::Speed, Keyword::Shortest, Keyword::Additive];
        for modifier in way.iter().chain(unfit.iter().filter_map(|&keyword| shared.get(keyword))) {
            let message = format!("`{}` does not apply to a formula", modifier.keyword.spelling());
            let help = "a formula gives the value itself, for each `t` from 0 to 1";
            self.error(Code::Modifier, modifier.span, message, help);
        }
        Way::Formula(self.in_setting(Setting::Formula, |this| this.movable(formula)))
    }

    fn way(&mut self, target: &'s ast::Target, shared: Modifiers<'s>) -> Option<Way> {
        if target.way.is_empty() {
            let name = self.text(target.place.span);
            let message = format!("this does not say where {} goes", quoted(name));
            let help = format!("add `to`, `by` or `from`, as in `{name} to 1`");
            self.error(Code::Modifier, target.place.span, message, help);
            return None;
        }
        let allowed = [Keyword::From, Keyword::Via, Keyword::To, Keyword::By];
        let way = self.modifiers(&target.way, "`tween`", &allowed);
        self.either(way, [Keyword::To, Keyword::By], "both say where it ends");
        if shared.has(Keyword::Additive)
            && let Some(other) = target.way.iter().find(|it| it.keyword != Keyword::By)
        {
            let message = format!("an additive tween cannot have `{}`", other.keyword.spelling());
            self.error(Code::Modifier, other.span, message, "it is an offset: give it `by` alone");
        }
        let mut value = |keyword| way.value(keyword).map(|value| self.movable(value));
        let from = value(Keyword::From);
        let end = value(Keyword::To).map(End::To).or_else(|| value(Keyword::By).map(End::By));
        Some(Way::Between { from, via: way.value(Keyword::Via).map(|via| self.points(via)), end })
    }

    /// A value that has others between it and the next.
    fn movable(&mut self, value: &'s ast::Expr) -> Expr {
        let value = self.expr(value);
        if let Some(constant) = value.as_constant()
            && !Kind::of(constant).is_some_and(Kind::can_move)
        {
            let message = format!("there are no values on the way to {}", constant.noun());
            let help = "numbers, vectors, colours and quaternions move; the rest changes by `set`";
            self.error(Code::Type, value.span, message, help);
            return super::expression::stand_in(value.span);
        }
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
        let by = self.required(place, modifiers, Keyword::By, "how far");
        let over = modifiers.value(Keyword::Over).map(|time| self.time(time));
        let rate = modifiers.value(Keyword::Rate).map(|rate| self.number(rate));
        Some(Op::Offset(Box::new(Offset { kind, place: self.place(place)?, by: by?, over, rate })))
    }

    pub(super) fn spring(&mut self, place: &'s ast::Expr, modifiers: Modifiers<'s>) -> Option<Op> {
        let to = self.required(place, modifiers, Keyword::To, "where");
        let [stiffness, damping] = [Keyword::Stiffness, Keyword::Damping]
            .map(|keyword| modifiers.value(keyword).map(|number| self.number(number)));
        if let Some(stiffness) = &stiffness {
            self.require_positive(stiffness, "a spring's stiffness");
        }
        Some(Op::Spring(Box::new(Spring {
            place: self.place(place)?,
            to: to?,
            stiffness,
            damping,
        })))
    }

    fn required(
        &mut self,
        place: &ast::Expr,
        modifiers: Modifiers<'s>,
        keyword: Keyword,
        question: &str,
    ) -> Option<Expr> {
        let value = modifiers.value(keyword).map(|value| self.movable(value));
        // `to` in place of `by`, or the reverse, has had its error.
        if !modifiers.has(Keyword::To) && !modifiers.has(Keyword::By) {
            let (name, word) = (self.text(place.span), keyword.spelling());
            let message = format!("this does not say {question} {} goes", quoted(name));
            self.error(Code::Modifier, place.span, message, format!("write `{name} {word} 1`"));
        }
        value
    }

    fn require_positive(&mut self, expr: &Expr, what: &str) {
        if expr.as_constant().and_then(Value::as_number).is_some_and(|number| number <= 0.0) {
            let message = format!("{what} must be above 0");
            self.error(Code::OutOfRange, expr.span, message, "it would never arrive");
        }
    }
}
