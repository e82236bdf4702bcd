//! An `at` whose time is past when its block comes to it.

use crate::compile::analysis::length::Length;
use crate::compile::analysis::timing::Timings;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem};
use crate::program::{Block, CommandId, Expr, Op, Program};
use crate::time::Time;

pub(super) fn check(program: &Program, timings: &Timings, report: &mut Report) {
    for command in &program.commands {
        // A block with an `at` has a frame.
        if let Op::Block(Block { statements, frame: Some(_) }) = &command.op {
            check_block(program, timings, statements, report);
        }
    }
}

fn check_block(
    program: &Program,
    timings: &Timings,
    statements: &[CommandId],
    report: &mut Report,
) {
    let (mut at_least, mut first_to_wait) = (Time::ZERO, None);
    for &id in statements {
        let command = &program[id];
        if let Some(time) = scheduled_time(program, id) {
            if let (Length::Exactly(due), Some(first)) = (Length::of(time), first_to_wait)
                && due < at_least
            {
                let message = format!(
                    "this cannot start at {due} s: what is before it takes at least {at_least} s"
                );
                let help = format!(
                    "`at` counts from the start of its block, but only once it is reached; \
                     move it before the statement on line {}",
                    program.sources.line(first)
                );
                report.add(Problem::new(Code::LateAt, message).at(command.span).help(help));
            }
            continue;
        }
        let delay = command.delay.as_deref().map_or(Length::ZERO, Length::of);
        for part in [delay, timings[id].length] {
            if let Length::Exactly(time) = part
                && time > Time::ZERO
            {
                at_least = (at_least + time).min(Time::MAX);
                first_to_wait.get_or_insert(command.span);
            }
        }
    }
}

fn scheduled_time(program: &Program, id: CommandId) -> Option<&Expr> {
    match &program[id].op {
        Op::At { time, .. } => Some(time),
        Op::Fork(inner) => scheduled_time(program, *inner),
        _ => None,
    }
}
