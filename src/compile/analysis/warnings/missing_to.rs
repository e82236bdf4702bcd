//! A timeline's tween that ends on the current value, which going back makes its start.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::resting::resting_value;
use crate::compile::analysis::uses::{Access, Start, Uses};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{AnimId, Op, Program};

pub(super) fn check(program: &Program, callees_first: &[AnimId], uses: &Uses, report: &mut Report) {
    let is_laid_out = LazyCell::new(|| laid_out(program, callees_first));
    let first_writes = LazyCell::new(|| {
        let mut first = FxHashMap::<_, Span>::default();
        let writes = uses.properties.iter();
        for write in writes.filter(|it| matches!(it.access, Access::Set(_) | Access::Move(_))) {
            let owner = write.actors.iter().next();
            let key = (write.command.map(|id| program.anim_of(id)), owner, write.place.name);
            first.entry(key).or_insert(write.place.span);
        }
        first
    });
    for start in uses.starts.iter().filter(|it| it.end.is_none()) {
        let key = (Some(start.anim), start.actors.iter().next(), start.place.name);
        // After another statement of the anim, the current value is that statement's.
        if is_laid_out[start.anim.0 as usize] && first_writes.get(&key) == Some(&start.place.span) {
            report.add(warning(program, uses, start));
        }
    }
}

/// For each anim, whether the script moves it as a timeline, or runs it from one.
fn laid_out(program: &Program, callees_first: &[AnimId]) -> Vec<bool> {
    let mut is_laid_out = vec![false; program.anims.len()];
    for &anim in callees_first.iter().rev() {
        let is_timeline = is_laid_out[anim.0 as usize];
        for command in &program.commands_of(anim)[1..] {
            if let Some(callee) = command.op.callee() {
                is_laid_out[callee.0 as usize] |=
                    is_timeline || matches!(command.op, Op::Timeline(..));
            }
        }
    }
    is_laid_out
}

fn warning(program: &Program, uses: &Uses, start: &Start) -> Problem {
    let sources = &program.sources;
    let name = quoted(sources.slice(start.place.span));
    let message = format!("once this timeline has gone back, it leaves {name} at its `from`");
    let problem = Problem::new(Code::MissingTo, message).at(start.from.span);
    let why = "with no `to`, a tween ends on the current value";
    let mut ends = start.actors.iter().map(|it| resting_value(program, uses, it, start.place));
    let end = ends.next().flatten().filter(|end| {
        Some(end) != start.from.as_constant() && ends.all(|other| other.as_ref() == Some(end))
    });
    match end {
        Some(end) => problem
            .help(format!("{why}: add `to {end}`"))
            .replace_with(format!("{} to {end}", sources.slice(start.from.span))),
        None => problem.help(format!("{why}: add `to` and the value that it should end on")),
    }
}
