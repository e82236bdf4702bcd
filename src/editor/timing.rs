//! When statements start and how long they take, in words.

use super::bundle::Bundle;
use crate::compile::Length;
use crate::program::{CommandId, Op, Program};
use crate::time::Time;

pub(super) fn seconds(time: Time) -> String {
    let digits = format!("{:.3}", time.as_secs());
    format!("{} s", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// The innermost statement or declared anim of the script itself that holds `offset`.
fn command_at(program: &Program, offset: usize) -> Option<CommandId> {
    let index = program.commands.iter().rposition(|command| {
        let is_written = match command.op {
            Op::Block(_) => false,
            // The top level's anim is all body.
            Op::Anim { body, .. } => program[body].span != command.span,
            _ => true,
        };
        is_written && command.span.file == 0 && command.span.range().contains(&offset)
    })?;
    Some(CommandId(index as u32))
}

pub(super) fn of_anim(bundle: &Bundle, name: &str) -> Option<String> {
    let (program, timings) = bundle.timed_program()?;
    let anim = program.anim(program.find_anim(name)?);
    Some(format!("It {}.", lasts(timings[anim.command].length)))
}

pub(super) fn of_statement(bundle: &Bundle, offset: usize) -> Option<String> {
    let (program, timings) = bundle.timed_program()?;
    let id = command_at(program, offset)?;
    let length = lasts(timings[id].length);
    let anim = program.anim_name(program.anim_of(id));
    if matches!(program[id].op, Op::Anim { .. }) {
        return Some(format!("It {length}."));
    }
    let offsets = program.outwards(id).map(|id| timings[id].offset);
    let repeats = |id| matches!(program[id].op, Op::Loop { .. } | Op::For { .. });
    let starts = if program.outwards(id).skip(1).any(repeats) { "first starts" } else { "starts" };
    let subject = bundle.script().slice(program[id].span);
    let subject = subject.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    Some(match offsets.fold(Length::ZERO, Length::then) {
        Length::Exactly(start) => {
            format!("This {subject} {starts} {} into {anim}, and {length}.", seconds(start))
        }
        Length::Unknown => format!("This {subject} {length}. Only a run can tell when it starts."),
        Length::Endless => format!("This {subject} never starts: what is before it does not end."),
    })
}

fn lasts(length: Length) -> String {
    match length {
        Length::ZERO => "takes no time".to_owned(),
        Length::Exactly(time) => format!("lasts {}", seconds(time)),
        Length::Unknown => "lasts a time that only a run can tell".to_owned(),
        Length::Endless => "never ends by itself".to_owned(),
    }
}
