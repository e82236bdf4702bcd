//! Statements that are sure to keep an anim from being laid out as a timeline.
//!
//! One that may not be reached is left to the run time, which knows.

use rustc_hash::FxHashSet;

use super::length::Length;
use super::timing::Timings;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{AnimId, CommandId, Obstacle, Op, Program, Steering};

/// A statement, and what a message calls it.
type PlacedObstacle = (Span, &'static str);

pub(super) fn check(
    program: &Program,
    callees_first: &[AnimId],
    timings: &Timings,
    report: &mut Report,
) {
    let mut laid_out = (program.commands.iter())
        .filter_map(|command| match &command.op {
            Op::Timeline(Steering::Forward | Steering::Toggle | Steering::Seek, call, _) => {
                Some(call.anim)
            }
            _ => None,
        })
        .peekable();
    if laid_out.peek().is_none() {
        return;
    }
    let mut blends: FxHashSet<_> = program.blends.iter().map(|blend| &*blend.name).collect();
    for clip in program.actor_specs().flat_map(|actor| actor.clips.iter()) {
        blends.remove(&*clip.name);
    }
    let mut search = Search { program, timings, blends, in_anim: vec![None; program.anims.len()] };
    for &anim in callees_first {
        search.in_anim[anim.0 as usize] = search.obstacle(program.anim(anim).command);
    }
    for anim in laid_out {
        if let Some((span, what)) = search.in_anim[anim.0 as usize].take() {
            let name = program.anim_name(anim);
            let message = format!("{} cannot be a timeline, because of this {what}", quoted(name));
            let help = format!(
                "a timeline must be known in advance to go backward; `run {name}` need not"
            );
            report.add(Problem::new(Code::NotReversible, message).at(span).help(help));
        }
    }
}

struct Search<'p> {
    program: &'p Program,
    timings: &'p Timings,
    /// The names that mean a blend on whatever actor.
    blends: FxHashSet<&'p str>,
    in_anim: Vec<Option<PlacedObstacle>>,
}

impl Search<'_> {
    fn obstacle(&self, id: CommandId) -> Option<PlacedObstacle> {
        let command = &self.program[id];
        match &command.op {
            Op::Run(call) => self.in_anim[call.anim.0 as usize],
            Op::Anim { .. } | Op::Block(_) | Op::Parallel(_) | Op::Fork(_) | Op::At { .. } => {
                self.first_in(&command.op)
            }
            Op::Play(play)
                if play.clip.constant_name().is_some_and(|it| self.blends.contains(it)) =>
            {
                Some((command.span, Obstacle::BLEND.what))
            }
            op => op.timeline_obstacle().map(|obstacle| (command.span, obstacle.what)),
        }
    }

    fn first_in(&self, op: &Op) -> Option<PlacedObstacle> {
        let is_reached = |&id: &CommandId| {
            !self.timings[id].may_escape() && self.timings[id].offset != Length::Endless
        };
        op.children().into_iter().take_while(is_reached).find_map(|id| self.obstacle(id))
    }
}
