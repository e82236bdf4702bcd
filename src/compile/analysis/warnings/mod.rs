//! Warnings for scripts that compile and are unlikely to mean what they say.
//!
//! The game may set any property and give any clip, so each check stays silent where that is a
//! likely reading.

mod bones;
mod clips;
mod events;
mod late_at;
mod late_from;
mod missing_to;
mod names;
mod realtime;
mod resting;
mod unused_item;
mod values;

use super::timing::Timings;
use super::uses::Uses;
use crate::compile::lower::Notes;
use crate::compile::report::Report;
use crate::program::{AnimId, Program};

pub(super) fn check(
    program: &Program,
    notes: &Notes,
    callees_first: &[AnimId],
    timings: &Timings,
    uses: &Uses,
    report: &mut Report,
) {
    // What a faulty statement would have declared, written or taken is unknown.
    if report.has_errors() {
        return;
    }
    names::check(program, notes, uses, report);
    clips::check(program, notes, uses, report);
    bones::check(program, uses, report);
    events::check(program, uses, report);
    values::check(program, notes, uses, report);
    late_at::check(program, timings, report);
    late_from::check(program, uses, report);
    missing_to::check(program, callees_first, uses, report);
    unused_item::check(program, notes, report);
    realtime::check(program, callees_first, report);
}
