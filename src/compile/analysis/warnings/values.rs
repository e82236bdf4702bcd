//! Constants that a property does not take as they are written.

use crate::compile::analysis::uses::{Access, Uses};
use crate::compile::lower::{LEAST_BYTE, Notes};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span};
use crate::program::{Expr, Program};
use crate::value::{Kind, Value};

/// Up to here, an `f32` holds every whole number.
const LARGEST_EXACT: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

pub(super) fn check(program: &Program, notes: &Notes, uses: &Uses, report: &mut Report) {
    for property in program.actor_specs().flat_map(|actor| &actor.properties) {
        report.extend(property.declared.as_ref().and_then(|it| inexact(it, property.span)));
    }
    for write in &uses.properties {
        let (Access::Set(value) | Access::Move(value) | Access::Shift(value)) = write.access else {
            continue;
        };
        if let Some(&degrees) = notes.long_turns.get(&value.span) {
            report.extend(long_turn(program, write.access, value, degrees));
        }
        let Some(constant) = value.as_constant() else { continue };
        report.extend(inexact(constant, value.span));
        let is_plain = Kind::of(constant).is_some_and(Kind::is_linear);
        let is_large = numbers(constant).iter().any(|&number| number >= LEAST_BYTE);
        let is_color = || {
            let declared =
                write.actors.iter().find_map(|it| uses.declared.get(&(it, write.place.name)));
            declared.map_or_else(|| uses.kind(program, write.place.name), |it| it.kind)
                == Kind::Color
        };
        if is_plain && is_large && is_color() {
            let problem =
                Problem::new(Code::ColorRange, "a colour's parts go from 0 to 1, not to 255");
            report.add(
                problem.at(value.span).help("divide it by 255, or write a colour as `#ff8000`"),
            );
        }
    }
}

fn numbers(value: &Value) -> &[f64] {
    value.components().unwrap_or_default()
}

fn inexact(value: &Value, span: Span) -> Option<Problem> {
    let kept = |number: f64| f64::from(number as f32);
    // A number such as 1e12 stands for a size, and not for its last digit.
    let is_round = |number: f64| format!("{number:.5e}").parse() == Ok(number);
    let &number = numbers(value).iter().find(|&&it| {
        it.abs() > LARGEST_EXACT && kept(it).is_finite() && kept(it) != it && !is_round(it)
    })?;
    let message = format!("a property cannot hold {number}, and gets {:.0}", kept(number));
    let help = "whole numbers are exact up to 16777216: keep a larger one in the game, \
                and animate the share of it that shows, from 0 to 1";
    Some(Problem::new(Code::InexactNumber, message).at(span).help(help))
}

/// `value` is a call of `euler`, and `degrees` are those of its arguments that are constant.
fn long_turn(
    program: &Program,
    access: Access,
    value: &Expr,
    degrees: [Option<f64>; 3],
) -> Option<Problem> {
    let vector = program.sources.slice(value.span).trim_start_matches("euler").trim_start();
    let message = "a quaternion takes the short way, and turns by 180 degrees at most";
    let problem = Problem::new(Code::LongTurn, message).at(value.span);
    let advice = format!("on a property that is a quaternion, `by {vector}` turns all the way");
    match access {
        Access::Shift(_) if degrees.iter().filter(|&&it| it != Some(0.0)).count() == 1 => {
            Some(problem.help(advice).replace_with(vector))
        }
        Access::Shift(_) => {
            Some(problem.help(format!("{advice}, but about one slanted axis, not three in turn")))
        }
        // Short of a full turn, this is just a way to face.
        Access::Move(_) if degrees.iter().flatten().any(|it| it.abs() >= 360.0) => {
            Some(problem.help(advice))
        }
        _ => None,
    }
}
