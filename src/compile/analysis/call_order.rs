//! The order in which to analyse anims, so that nothing need recurse through calls.

use crate::compile::graph;
use crate::program::{AnimId, Op, Program};

/// Every anim, each after those that it runs, as far as circles allow.
pub(super) fn callees_first(program: &Program) -> Vec<AnimId> {
    let mut callees = vec![Vec::new(); program.anims.len()];
    let mut caller = 0;
    for command in &program.commands {
        if let Op::Anim { anim, .. } = command.op {
            caller = anim.0 as usize;
        }
        callees[caller].extend(command.op.callee().map(|anim| anim.0 as usize));
    }
    graph::used_first(&callees).into_iter().map(|index| AnimId(index as u32)).collect()
}
