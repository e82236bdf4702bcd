//! Finding where properties and clips are used, on which actors and with values of which kind.
//!
//! Shapes flow through locals, arguments and properties. They only ever widen, so the program is
//! walked until a walk changes nothing.

mod commands;
mod found;
mod walker;

pub(super) use found::{Access, ClipUse, PropertyUse, Start, Uses};
use walker::Walker;

use crate::compile::lower::Notes;
use crate::program::{AnimId, Program};

/// Only a chain of values that flow against the order of the file needs more than two.
const MAX_WALKS: usize = 8;

pub(super) fn find<'p>(
    program: &'p Program,
    notes: &'p Notes,
    callees_first: &[AnimId],
) -> Uses<'p> {
    let mut walker = Walker::new(program, notes);
    for _ in 0..MAX_WALKS {
        walker.uses.properties.clear();
        walker.uses.clips.clear();
        walker.uses.starts.clear();
        walker.uses.counted.clear();
        walker.uses.asked_about.clear();
        walker.blends();
        callees_first.iter().rev().for_each(|&anim| walker.anim(anim));
        if !std::mem::take(&mut walker.has_changed) {
            break;
        }
    }
    let Walker { mut uses, declared_kinds, .. } = walker;
    for (name, kind) in declared_kinds {
        uses.kinds.entry(name).or_insert(kind);
    }
    uses
}
