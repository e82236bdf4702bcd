//! What shows only in the whole program: the properties' kinds, how long things take, and faults.

mod call_order;
mod layout;
mod length;
mod lint;
mod long_names;
mod mistaken_names;
mod properties;
mod shape;
mod speller;
mod timing;
mod uses;
mod warnings;

pub(crate) use length::Length;
pub(crate) use timing::Timings;

use super::lower::Notes;
use super::report::Report;
use crate::diagnostic::sort_by_place;
use crate::program::Program;

/// Completes the program's tables of properties, and reports what is wrong or doubtful in it.
pub(super) fn analyse(program: &mut Program, notes: &Notes, report: &mut Report) {
    long_names::check(program, report);
    let order = call_order::callees_first(program);
    let timings = Timings::in_order(program, &order);
    lint::check(program, &timings, report);
    layout::check(program, &order, &timings, report);

    let uses = uses::find(program, notes, &order);
    properties::check(program, &uses, report);
    mistaken_names::check(program, &uses, report);
    warnings::check(program, notes, &order, &timings, &uses, report);
    let undeclared = properties::undeclared(program, &uses);
    let uses::Uses { kinds, asked_about, .. } = uses;
    program.kinds = kinds;
    asked_about.into_iter().for_each(|anim| program.anims[anim.0 as usize].is_asked_about = true);
    let cast = program.cast.values_mut().map(|cast| &mut cast.member);
    for (actor, undeclared) in std::iter::once(&mut program.own).chain(cast).zip(undeclared) {
        actor.properties.extend(undeclared);
        sort_by_place(&mut actor.properties, |property| property.span);
    }
}
