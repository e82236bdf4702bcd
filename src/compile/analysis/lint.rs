//! Faults in the order of things: loops that spin, statements never reached, branches that clash.

use rustc_hash::FxHashMap;

use super::length::Length;
use super::timing::Timings;
use crate::compile::report::Report;
use crate::compile::written::{Owner, Track};
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{Assignee, Assignment, CommandId, End, Expr, Name, Op, Place, Program, Way};
use crate::value::{Channels, Value};

pub(super) fn check(program: &Program, timings: &Timings, report: &mut Report) {
    let may_skip = program.commands.iter().any(|command| matches!(command.op, Op::Skip));
    let may_stop = program.sources.files.iter().any(|file| file.text.contains("stop("));
    let mut lint = Lint { program, timings, report };
    for command in &program.commands {
        match &command.op {
            Op::Loop { count: None, escapable: false, body }
                if timings[*body].length == Length::ZERO && !may_stop =>
            {
                let problem =
                    Problem::new(Code::EndlessLoop, "this loop takes no time and never ends")
                        .help("put a `wait` or a tween in it, or give it a count or a `break`");
                lint.report.add(problem.at(command.span));
            }
            Op::Block(block) if !may_skip => lint.unreachable(&block.statements),
            Op::Parallel(branches) => {
                lint.bare_waits(branches);
                lint.clashes(branches);
                lint.idle_overlaps(branches);
            }
            Op::Race(branches) => lint.idle_overlaps(branches),
            Op::Fork(body) => lint.idle_overlaps(&[*body]),
            _ => {}
        }
    }
}

struct Lint<'a> {
    program: &'a Program,
    timings: &'a Timings,
    report: &'a mut Report,
}

/// What a branch takes over as it starts.
#[derive(PartialEq, Eq, Hash)]
enum Resource {
    Property(Owner, Name),
    Track(Track),
}

/// Stands for a write of a whole property, with a value that may be of any width.
const WHOLE: Channels = Channels(1 << 4);

impl Lint<'_> {
    fn unreachable(&mut self, statements: &[CommandId]) {
        let never_ends = |id: CommandId| match &self.program[id].op {
            Op::At { .. } | Op::When(_) => false,
            // Another anim in the slot lets the chain go on.
            Op::Run(call) if self.program.anim(call.anim).slot.is_some() => false,
            _ => self.timings[id].length == Length::Endless,
        };
        if let Some(pair) = statements.windows(2).find(|pair| never_ends(pair[0])) {
            let line = self.program.sources.line(self.program[pair[0]].span);
            let help =
                format!("the statement on line {line} is endless; `fork` it to go on beside it");
            let problem = Problem::new(Code::Unreachable, "this is never reached").help(help);
            self.report.add(problem.at(self.program[pair[1]].span));
        }
    }

    fn bare_waits(&mut self, branches: &[CommandId]) {
        let inner = branches.get(1..branches.len().saturating_sub(1)).unwrap_or_default();
        for command in inner.iter().map(|&id| &self.program[id]) {
            if matches!(&command.op, Op::Wait(_)) && command.hooks.is_empty() {
                let message = "this `wait` is a branch of its own, and delays nothing";
                let help = "put it in `{ }` with what should come after it, or use `delay`";
                self.report
                    .add(Problem::new(Code::WaitInParallel, message).at(command.span).help(help));
            }
        }
    }

    fn idle_overlaps(&mut self, branches: &[CommandId]) {
        for overlap in branches.iter().filter_map(|&id| self.program[id].op.overlap()) {
            let message = "nothing follows this in its branch, so its `overlap` does nothing";
            let help = "a branch waits for all that it starts. Put what should overlap it after it";
            self.report.add(Problem::new(Code::IdleOverlap, message).at(overlap.span).help(help));
        }
    }

    fn clashes(&mut self, branches: &[CommandId]) {
        let mut taken = FxHashMap::<Resource, (Channels, Span)>::default();
        for &branch in branches {
            let claims = self.claims(branch);
            for (resource, channels, span) in &claims {
                if let Some(&(_, earlier)) =
                    taken.get(resource).filter(|it| it.0.overlaps(*channels))
                {
                    self.report.add(self.clash(resource, *span, earlier));
                }
            }
            for (resource, channels, span) in claims {
                let entry = taken.entry(resource).or_insert((Channels::NONE, span));
                entry.0 = entry.0 | channels;
            }
        }
    }

    fn clash(&self, resource: &Resource, span: Span, earlier: Span) -> Problem {
        let (what, remedy) = match resource {
            Resource::Property(..) => {
                (quoted(self.program.sources.slice(span)), "make one `additive`")
            }
            Resource::Track(_) => ("this track".to_owned(), "give one `track 1`"),
        };
        let line = self.program.sources.line(earlier);
        Problem::new(Code::Overlap, format!("two branches start on {what}")).at(span).help(format!(
            "this one takes over from the one on line {line}; run them in order, or {remedy}"
        ))
    }

    fn claims(&self, id: CommandId) -> Vec<(Resource, Channels, Span)> {
        let (command, sources) = (&self.program[id], &self.program.sources);
        let claim = |place: &Place, value: Option<&Expr>| {
            let resource = Resource::Property(Owner::of(&place.prefix, sources), place.name);
            (resource, written_channels(place, value), place.span)
        };
        match &command.op {
            _ if command.delay.is_some() => Vec::new(),
            Op::Block(block) => {
                block.statements.first().map_or_else(Vec::new, |&id| self.claims(id))
            }
            Op::Tween(tween) if !tween.additive => (tween.targets.iter())
                .map(|target| match &target.way {
                    Way::Between { end: Some(End::To(end) | End::By(end)), .. } => {
                        claim(&target.place, Some(end))
                    }
                    _ => claim(&target.place, None),
                })
                .chain(tween.facing.iter().map(|facing| claim(&facing.place, None)))
                .collect(),
            Op::Spring(spring) | Op::Follow(spring) => vec![claim(&spring.place, Some(&spring.to))],
            Op::Set(assignments) => (assignments.iter())
                .filter_map(|Assignment { target, value }| match target {
                    Assignee::Property(place) => Some(claim(place, Some(value))),
                    Assignee::Local(_) => None,
                })
                .collect(),
            Op::Play(play) => {
                vec![(Resource::Track(Track::of(play, sources)), WHOLE, command.span)]
            }
            _ => Vec::new(),
        }
    }
}

/// The components that a write is sure to fill.
fn written_channels(place: &Place, value: Option<&Expr>) -> Channels {
    match (place.component, value.and_then(Expr::as_constant)) {
        (Some(component), _) if "rgb".contains(component.letter()) => Channels::RGB,
        (Some(component), _) => Channels(1 << component.index()),
        (None, Some(Value::Number(_))) => WHOLE | Channels::ALL,
        (None, value) => {
            WHOLE | Channels::first(value.and_then(Value::components).map_or(1, <[_]>::len))
        }
    }
}
