//! Waiting for, or counting, what the script never sends.

use rustc_hash::FxHashSet;

use super::names::quoted_words;
use crate::compile::analysis::speller::Speller;
use crate::compile::analysis::uses::Uses;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, closest, quoted};
use crate::program::{Arm, Name, Op, Program};

pub(super) fn check(program: &Program, uses: &Uses, report: &mut Report) {
    if !uses.windows.is_empty() {
        check_listeners(program, uses, report);
    }
    if !uses.counted.is_empty() {
        check_counted(program, uses, report);
    }
}

/// The names of the marks, of the statements that `name_of` picks, and those that Rhai may `call`.
fn sent<'p>(
    program: &'p Program,
    uses: &Uses<'p>,
    name_of: fn(&Op) -> Option<Name>,
    call: &str,
) -> FxHashSet<&'p str> {
    let mut sent = quoted_words(program, call);
    let names = program.commands.iter().filter_map(|command| name_of(&command.op));
    sent.extend(names.map(|name| &**program.name(name)).chain(uses.clip_marks.iter().copied()));
    sent
}

fn check_listeners(program: &Program, uses: &Uses, report: &mut Report) {
    let name_of =
        |op: &Op| if let Op::Signal { signal, .. } = op { Some(signal.name) } else { None };
    let signalled = sent(program, uses, name_of, "signal(");
    let mut listen = |signal: Name, span, meant: &str| {
        let name = &**program.name(signal);
        if uses.windows.contains(name) && !signalled.contains(name) {
            let message = format!("{} is a window, which sends no signal", quoted(name));
            let help =
                format!("it is a property that is true while it is open: write `{meant} {name}`");
            report.add(Problem::new(Code::SilentWindow, message).at(span).help(help));
        }
    };
    for command in &program.commands {
        match &command.op {
            Op::WaitFor { signal, .. } => listen(signal.name, command.span, "wait until"),
            Op::When(handler) => listen(handler.signal.name, command.span, "wait until"),
            Op::States(states) => states.0.iter().for_each(|arm| {
                if let Arm::When(handler) = arm {
                    listen(handler.signal.name, handler.span, "if");
                }
            }),
            _ => {}
        }
    }
}

fn check_counted(program: &Program, uses: &Uses, report: &mut Report) {
    let name_of = |op: &Op| if let Op::Emit { event, .. } = op { Some(event.name) } else { None };
    let mut emitted = Vec::from_iter(sent(program, uses, name_of, "emit("));
    emitted.sort_unstable();
    let mut speller = Speller::default();
    for &(name, span) in &uses.counted {
        let name = &**program.name(name);
        if emitted.binary_search(&name).is_ok() {
            continue;
        }
        let meant =
            speller.can_afford(emitted.iter()).then(|| closest(name, emitted.iter().copied()));
        let help = match meant.flatten() {
            _ if uses.windows.contains(name) => {
                format!("a window is a property: write `expect {name}`")
            }
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "it counts `emit`s and the marks of clips, but not signals".to_owned(),
        };
        let message = format!("nothing emits {}, so this is always 0", quoted(name));
        report.add(Problem::new(Code::NeverEmitted, message).at(span).help(help));
    }
}
