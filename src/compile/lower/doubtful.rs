//! Operands that compile, and are sure to fail or to mean something else.

use super::lowerer::Lowerer;
use crate::diagnostic::{Code, Problem, Span};
use crate::program::{Expr, ExprKind};
use crate::value::{Function, NumberPattern};

/// A part of a colour that is this large is taken for a byte. Less may be meant to overshoot.
pub(in crate::compile) const LEAST_BYTE: f64 = 2.0;

impl Lowerer<'_> {
    /// Looks at a call's arguments before they are folded into its result.
    pub(super) fn check_call(&mut self, function: Function, arguments: &[Expr], span: Span) {
        let numbers = || arguments.iter().filter_map(Expr::as_number);
        match (function, arguments) {
            (Function::Rgb, _) if numbers().any(|it| it >= LEAST_BYTE) => {
                let meant = self.in_fractions(arguments);
                let problem = Problem::new(Code::ColorRange, "`rgb` takes 0 to 1, not 0 to 255");
                self.report.add(problem.at(span).replace_with(meant));
            }
            (Function::Hsl, [_, rest @ ..])
                if rest.iter().filter_map(Expr::as_number).any(|it| it >= LEAST_BYTE) =>
            {
                let message = "after its hue, `hsl` takes 0 to 1, not 0 to 100";
                self.error(Code::ColorRange, span, message, "divide by 100: `hsl(120, 1, 0.5)`");
            }
            (Function::Format, [value, pattern]) if value.as_constant().is_none() => {
                let parsed = pattern.as_constant().map(NumberPattern::parse).transpose();
                self.report.check(parsed, pattern.span);
            }
            (Function::Euler, [x, y, z]) if numbers().any(|it| it.abs() > 180.0) => {
                self.notes.long_turns.insert(span, [x, y, z].map(Expr::as_number));
            }
            _ => {}
        }
    }

    /// The colour that the arguments of `rgb` stand for. CSS has bytes beside an alpha of 0 to 1.
    fn in_fractions(&self, arguments: &[Expr]) -> String {
        let is_large = |expr: &Expr| expr.as_number().is_some_and(|it| it >= LEAST_BYTE);
        let has_bytes = arguments[..3].iter().any(is_large);
        let is_byte = |index: usize| if index < 3 { has_bytes } else { is_large(&arguments[3]) };
        let parts = || arguments.iter().enumerate();
        let digits = parts().map(|(index, part)| {
            let byte =
                part.as_number().filter(|&it| is_byte(index) && f64::from(it as u8) == it)?;
            Some(format!("{:02x}", byte as u8))
        });
        if let Some(digits) = digits.collect::<Option<String>>() {
            return format!("#{digits}");
        }
        let fractions = parts().map(|(index, part)| match self.text(part.span) {
            text if !is_byte(index) => text.to_owned(),
            text if text.contains(['+', '-']) => format!("({text}) / 255"),
            text => format!("{text} / 255"),
        });
        format!("rgb({})", fractions.collect::<Vec<_>>().join(", "))
    }

    /// Such a setting fails its playback, but scripts that never reach it do compile.
    pub(super) fn warn_unless_positive(&mut self, setting: Option<&Expr>, word: &str, help: &str) {
        if let Some(setting) = setting.filter(|it| it.as_number().is_some_and(|it| it <= 0.0)) {
            let message = format!("`{word}` must be above 0, so this fails when it is reached");
            self.error(Code::UnfitValue, setting.span, message, help);
        }
    }

    pub(super) fn warn_of_list(&mut self, value: &Expr, help: &str) {
        if matches!(value.kind, ExprKind::List(_)) {
            let message = "a property cannot be a list, so this fails when it is reached";
            self.error(Code::UnfitValue, value.span, message, help);
        }
    }
}
