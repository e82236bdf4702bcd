//! Names that would be taken for properties, where a mark or a child is plainly meant.

use rustc_hash::FxHashSet;

use super::speller::Speller;
use super::uses::{PropertyUse, Uses};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, quoted};
use crate::program::{ExprKind, Goal, Name, Op, Program};

pub(super) fn check(program: &Program, uses: &Uses, report: &mut Report) {
    // What a faulty statement would have declared or marked is unknown.
    if report.has_errors() {
        return;
    }
    let declared: FxHashSet<Name> = uses.declared.keys().map(|&(_, name)| name).collect();
    let written = uses.properties.iter().filter(|it| it.access.may_write());
    let written: FxHashSet<Name> = written.map(|it| it.place.name).collect();
    let mut marks = Vec::from_iter(uses.marks.iter().map(|&name| &**program.name(name)));
    marks.sort_unstable();
    let mut speller = Speller::default();
    for used in uses.properties.iter().filter(|it| !declared.contains(&it.place.name)) {
        let name = &**program.name(used.place.name);
        if is_place_of_timeline(program, used) && !written.contains(&used.place.name) {
            let message = format!("there is no mark {}", quoted(name));
            let problem = Problem::new(Code::UnknownMark, message).at(used.place.span);
            report.add(match speller.slip_for(name, marks.iter().copied()) {
                Some(meant) => problem.replace_with(meant),
                None => problem.help(format!(
                    "put `mark {name}` in the anim. If it is a time that the game sets, say so \
                     with `prop {name} = 0`"
                )),
            });
        } else if is_child_of_prefix(program, used) {
            let message = format!("{} is an actor, and not a property", quoted(name));
            let help = format!("a child goes by its own name, as in `{name}.position`");
            report.add(Problem::new(Code::Type, message).at(used.place.span).help(help));
        }
    }
}

fn is_place_of_timeline(program: &Program, used: &PropertyUse) -> bool {
    let Op::Timeline(_, _, route) = &program[used.command].op else { return false };
    matches!(&route.goal, Some(Goal::Mark(_, value)) if value.span == used.place.span)
}

fn is_child_of_prefix(program: &Program, used: &PropertyUse) -> bool {
    let Some(ExprKind::Cast(owner)) = used.place.prefix.as_ref().map(|it| &it.kind) else {
        return false;
    };
    program.cast.get(&used.place.name).is_some_and(|child| child.parent == Some(*owner))
}
