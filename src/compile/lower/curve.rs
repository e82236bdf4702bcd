//! Eases and curves.

use super::foreign_ease::{translate, translate_call};
use super::lowerer::{Lowerer, Table};
use crate::diagnostic::{Code, Problem, Span, closest, quoted};
use crate::ease::{Curve, CurveKind, Ease};
use crate::program::{CurveExpr, Expr, curve_named};
use crate::syntax::ast::{self, ExprKind};

/// How many times a curve may be another name for another name.
const MAX_ALIASES: usize = 32;

impl<'s> Lowerer<'s> {
    pub(super) fn declare_curves(&mut self, declared: &Table<'s, &'s ast::Binding>) {
        let target = |this: &Self, alias: &ast::Binding| {
            let name = this.text(alias.value.span);
            declared.get(name).copied().filter(|_| name != this.text(alias.name))
        };
        let mut curves = Table::default();
        for (&name, &binding) in declared {
            let mut chain = std::iter::successors(Some(binding), |alias| target(self, alias));
            let origin = chain.by_ref().take(MAX_ALIASES).last().unwrap_or(binding);
            let curve = if chain.next().is_some() {
                let message = format!("the curve {} is defined by way of itself", quoted(name));
                let help = "give it an ease, `bezier`, `steps` or `keys`";
                self.error(Code::NotConstant, binding.name, message, help);
                Curve::default()
            } else {
                self.constant_curve(&origin.value)
            };
            curves.insert(name, curve);
        }
        self.curves = curves;
    }

    fn constant_curve(&mut self, expr: &'s ast::Expr) -> Curve {
        match self.curve(expr) {
            CurveExpr::Constant(curve) => curve,
            CurveExpr::Computed { span, .. } | CurveExpr::Named { name: Expr { span, .. }, .. } => {
                let help = "write it after `ease`, where it is built each time the tween starts";
                self.error(Code::NotConstant, span, "a declared curve must be constant", help);
                Curve::default()
            }
        }
    }

    pub(super) fn curve(&mut self, expr: &'s ast::Expr) -> CurveExpr {
        let written = self.text(expr.span);
        let named = match &expr.kind {
            ExprKind::Name => {
                self.curves.get(written).cloned().or_else(|| Ease::parse(written).map(Curve::Named))
            }
            ExprKind::Call(call) => match CurveKind::parse(self.text(call.callee.span)) {
                Some(kind) => return self.built_curve(kind, call, expr.span),
                None => None,
            },
            ExprKind::Parentheses(items) if let [name] = &**items => return self.named_curve(name),
            ExprKind::Invalid => Some(Curve::default()),
            _ => None,
        };
        CurveExpr::Constant(named.unwrap_or_else(|| {
            self.report.add(self.unknown_ease(expr));
            Curve::default()
        }))
    }

    fn named_curve(&mut self, name: &'s ast::Expr) -> CurveExpr {
        let written = self.text(name.span);
        if !self.is_known(written, name.span.file)
            && (self.curves.contains_key(written) || Ease::parse(written).is_some())
        {
            return self.curve(name);
        }
        let name = self.expr(name);
        let Some(constant) = name.as_constant() else {
            return CurveExpr::Named { name, steeper: false };
        };
        let curve = curve_named(constant, &self.curves);
        CurveExpr::Constant(self.report.check(curve, name.span).unwrap_or_default())
    }

    fn built_curve(&mut self, kind: CurveKind, call: &'s ast::Call, span: Span) -> CurveExpr {
        let arguments = self.positional(&call.arguments);
        if let [_, jump] = &*arguments {
            self.check_jump(jump);
        }
        match arguments.iter().map(|it| it.as_constant().cloned()).collect::<Option<Vec<_>>>() {
            Some(values) => CurveExpr::Constant(
                self.report.check(kind.build(&values), span).unwrap_or_default(),
            ),
            None => CurveExpr::Computed { kind, arguments, span },
        }
    }

    /// CSS writes `steps(4, end)`, where `end` would be a property here.
    fn check_jump(&mut self, jump: &Expr) {
        let word = self.text(jump.span);
        let is_jump = ["start", "end", "both", "none"].contains(&word.trim_start_matches("jump-"));
        if is_jump && jump.as_constant().is_none() && self.scope.find(word).is_none() {
            let message = format!("`{word}` is read as a property, and not as a text");
            let problem = Problem::new(Code::UnfitValue, message).at(jump.span);
            self.report.add(problem.replace_with(format!("\"{word}\"")));
        }
    }

    fn unknown_ease(&self, expr: &'s ast::Expr) -> Problem {
        let (span, is_call) = match &expr.kind {
            ExprKind::Call(call) => (call.callee.span, true),
            _ => (expr.span, false),
        };
        let written = self.text(span);
        let bare = written.trim_matches('"');
        let problem =
            Problem::new(Code::UnknownEase, format!("{} is not an ease", quoted(written)));
        let whole = self.text(expr.span).trim_matches('"');
        if let Some((ours, difference)) = translate_call(whole) {
            return problem.at(expr.span).replace_differing(&ours, difference);
        }
        let problem = problem.at(span);
        if whole.starts_with("steps(") {
            let help = "leave out the quotes. GSAP's `steps(5)` is `steps(6, \"none\")` here";
            return problem.help(help);
        }
        if is_call && Ease::parse(bare).is_some() {
            let message = format!("{} takes no arguments", quoted(written));
            let help = "of the named eases, only the `Back` and `Elastic` ones do";
            return Problem::new(Code::Arguments, message).at(expr.span).help(help);
        }
        if is_call {
            return match bare.to_lowercase().contains("bezier") {
                true => problem.replace_with("bezier"),
                false => problem
                    .suggest(bare, CurveKind::NAMES)
                    .help("only `bezier`, `steps`, `keys`, and the `Back` and `Elastic` eases take arguments"),
            };
        }
        if let Some(rest) = bare.strip_prefix("cubic-").filter(|it| it.starts_with("bezier")) {
            return problem.replace_with(rest);
        }
        if let Some(kind) = CurveKind::parse(bare).filter(|_| Ease::parse(bare).is_none()) {
            return problem.help(format!("it needs arguments: `{}`", kind.example()));
        }
        if self.scope.find(written).is_some() || self.constants.own(written, span.file).is_some() {
            let help = format!("for the ease that a text names, write `({written})`");
            return problem.help(help).replace_with(format!("({written})"));
        }
        let eases = || Ease::nameable().map(|ease| -> &str { ease.name() });
        // In `ease-in` alone, `ease` was read as the modifier.
        let lacks_word = written.starts_with('-');
        let translation = match lacks_word {
            true => translate(&format!("ease{bare}")),
            false => translate(bare),
        };
        let difference = translation.as_ref().and_then(|it| it.difference);
        let bare = bare.strip_prefix("Ease.").unwrap_or(bare);
        let meant = (translation.map(|it| -> &str { it.ours }))
            .or_else(|| {
                closest(bare, self.report.candidates(self.curves.keys().copied()).chain(eases()))
            })
            .or_else(|| closest(&Ease::normalised(bare), eases()));
        match meant {
            Some(meant) if lacks_word => {
                problem.help(format!("write `ease {meant}`")).replace_with(format!(" {meant}"))
            }
            Some(meant) => problem.replace_differing(meant, difference),
            None => problem.help(
                "an ease is `Linear`, or one of Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, \
                 Elastic and Bounce with In, Out or InOut, as in `QuadOut`",
            ),
        }
    }
}
