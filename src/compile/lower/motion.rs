//! `tween`, `shake` and `punch`.

use super::lowerer::Lowerer;
use super::modifiers::{Given, Modifiers, Written};
use crate::diagnostic::{Code, Problem, quoted};
use crate::ease::Curve;
use crate::program::{
    CommandId, CurveExpr, Expr, Hold, Offset, OffsetKind, Op, Pace, Repeat, Tween,
};
use crate::syntax::ast;
use crate::syntax::words::{ColorSpaceWord, ModifierWord, takes};
use crate::value::Value;
use crate::value::color::ColorSpace;

impl<'s> Lowerer<'s> {
    pub(super) fn tween(
        &mut self,
        id: CommandId,
        targets: &'s [ast::Target],
        modifiers: Modifiers<'s>,
    ) -> Option<Op> {
        let given = takes::Tween::new(modifiers.finder());
        let written = targets;
        let targets: Vec<_> = written.iter().map(|target| self.target(target, &given)).collect();
        let is_sound = targets.iter().all(Option::is_some);
        let (repeat, passes) = match [given.pingpong, given.looped].map(Given::is_given) {
            [true, _] => (Repeat::PingPong, given.pingpong),
            [false, true] => (Repeat::Loop, given.looped),
            [false, false] => (Repeat::Once, Given(None)),
        };
        let [gap, overlap] = self.gap_and_overlap(passes, given.gap, given.overlap);
        let pace = self.pace(given.over, given.speed);
        if let Pace::Speed(speed) = &pace {
            self.require_positive(speed, "a tween's speed");
        }
        Some(Op::Tween(Box::new(Tween {
            pace,
            ease: self.ease(given.ease, given.steeper),
            curve: given.curve.value().map(|curve| self.curve(curve)),
            repeat,
            count: passes.value().map(|count| self.number(count)),
            gap,
            hold: self.hold(id, given.hold),
            overlap,
            facing: given.facing.0.filter(|_| is_sound).and_then(|it| self.facing(it, written)),
            shortest: given.shortest.is_given(),
            round: given.round.is_given(),
            space: given.space.0.and_then(|space| self.color_space(space)),
            additive: given.additive.is_given(),
            targets: targets.into_iter().collect::<Option<_>>()?,
        })))
    }

    /// A tween that holds waits out its `delay` by itself, so it takes that from its command.
    fn hold(&mut self, id: CommandId, given: Given<'s>) -> Option<Hold> {
        let turn = self.turn(self.commands[id.0 as usize].span);
        let delay =
            self.commands[id.0 as usize].delay.take_if(|_| given.is_given() || turn.is_some());
        if turn.is_none() && delay.is_none() {
            let help = "it shows the start meanwhile. A tween keeps its end value without it";
            self.refuse_without(given, "a `delay`", help);
            return None;
        }
        Some(Hold { turn, delay: delay.map(|delay| *delay) })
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
            Some(CurveExpr::Constant(curve)) if steeper.is_given() => {
                CurveExpr::Constant(curve.steeper())
            }
            Some(CurveExpr::Named { name, .. }) => {
                CurveExpr::Named { name, steeper: steeper.is_given() }
            }
            Some(curve) => curve,
            None => CurveExpr::Constant(Curve::default()),
        }
    }

    fn color_space(&mut self, modifier: Written<'s>) -> Option<ColorSpace> {
        let name = modifier.value?;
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
        self.warn_unless_positive(
            rate.as_ref(),
            "rate",
            "it says how often a second the motion turns",
        );
        let overlap = self.optional_time(given.overlap);
        Some(Op::Offset(Box::new(Offset {
            kind,
            place: self.place(place)?,
            by: by?,
            over,
            rate,
            overlap,
        })))
    }

    pub(super) fn require_goal(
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

    pub(super) fn require_positive(&mut self, expr: &Expr, what: &str) {
        if expr.as_number().is_some_and(|number| number <= 0.0) {
            let message = format!("{what} must be above 0");
            self.error(Code::OutOfRange, expr.span, message, "it would never arrive");
        }
    }
}
