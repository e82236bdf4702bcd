//! A `realtime` anim that is run on the game's clock.

use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, quoted};
use crate::program::{AnimId, Op, Program};

pub(super) fn check(program: &Program, callees_first: &[AnimId], report: &mut Report) {
    if !program.anims.values().any(|anim| anim.realtime) {
        return;
    }
    // Whether any caller follows the time scale, or `None` for an anim that only the game starts.
    let mut has_scaled_caller = vec![None; program.anims.len()];
    for &caller in callees_first.iter().rev().filter(|anim| anim.0 < program.first_test().0) {
        let is_scaled =
            !program.anim(caller).realtime && has_scaled_caller[caller.0 as usize] != Some(false);
        for command in &program.commands_of(caller)[1..] {
            let Some(callee) = command.op.callee() else { continue };
            *has_scaled_caller[callee.0 as usize].get_or_insert(false) |= is_scaled;
            if is_scaled && program.anim(callee).realtime && matches!(command.op, Op::Run(_)) {
                let [caller, callee] = [caller, callee].map(|anim| program.anim_name(anim));
                let message = format!(
                    "{} is `realtime`, but here it follows the time scale, as {} does",
                    quoted(callee),
                    quoted(caller)
                );
                let help = format!(
                    "write `anim {caller} realtime {{ … }}`, or start a playback that nothing \
                     waits for: `rhai {{ start(\"{callee}\") }}`"
                );
                let problem = Problem::new(Code::IgnoredRealtime, message);
                report.add(problem.at(command.span).help(help));
            }
        }
    }
}
