//! When each command starts and how long it takes, as far as the source shows.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::call_order;
use super::length::Length;
use crate::clip::{Clip, ClipPlace, ClipSet};
use crate::program::{
    AnimId, Arm, Call, ClipChoice, Command, CommandId, Expr, ExprKind, Goal, Hold, Offset, Op,
    Origin, Pace, Play, Program, Repeat, Spacing, Stagger, Steering, Tween, share_of,
};
use crate::time::{Rate, Time};

/// How many of a clip's marks are looked through for one that a `play` names.
const MOST_MARKS_SEARCHED: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    /// From the start of the command around it to its own, which is after its `delay`.
    pub offset: Length,
    pub length: Length,
    /// From the command's start to the end of the last fork that it leaves running.
    forks: Length,
    may_break: bool,
    may_return: bool,
    /// Whether the length holds only for the clips of the script's own actor.
    plays_clips: bool,
}

impl Timing {
    const fn lasting(length: Length) -> Self {
        Self {
            offset: Length::ZERO,
            length,
            forks: Length::ZERO,
            may_break: false,
            may_return: false,
            plays_clips: false,
        }
    }

    /// Whether what follows the command may be passed over.
    pub(super) fn may_escape(&self) -> bool {
        self.may_break || self.may_return
    }

    fn end(&self) -> Length {
        self.offset.then(self.length)
    }

    fn end_of_forks(&self) -> Length {
        if self.forks == Length::ZERO { self.forks } else { self.offset.then(self.forks) }
    }

    /// When the command is over as a branch, which waits for its forks.
    fn end_as_branch(&self) -> Length {
        self.end().longer(self.end_of_forks())
    }
}

/// The timing of each command, for a playback that nothing disturbs.
pub(crate) struct Timings(Vec<Timing>);

impl Timings {
    pub fn of(program: &Program) -> Self {
        Self::in_order(program, &call_order::callees_first(program))
    }

    pub(super) fn in_order(program: &Program, callees_first: &[AnimId]) -> Self {
        let timings = Self(vec![Timing::lasting(Length::Unknown); program.commands.len()]);
        let has_clips = program.cast.values().any(|cast| !cast.member.clips.is_empty());
        // Where only other actors have clips, an anim that plays one is likely meant for them.
        let clips = Some(&*program.own.clips).filter(|own| !own.is_empty() || !has_clips);
        let stopped = program.commands.iter().filter_map(|command| match command.op {
            Op::Stop(_, anim) => Some(anim),
            _ => None,
        });
        let blends = program.blends.iter().map(|blend| &*blend.name).collect();
        let mut measurer = Measurer {
            program,
            timings,
            stopped: stopped.collect(),
            blends,
            clips,
            is_own_actor: true,
        };
        for &anim in callees_first {
            measurer.measure(program.anim(anim).command, Length::ZERO, Length::ZERO);
        }
        measurer.timings
    }
}

impl std::ops::Index<CommandId> for Timings {
    type Output = Timing;

    fn index(&self, id: CommandId) -> &Timing {
        &self.0[id.0 as usize]
    }
}

struct Measurer<'p> {
    program: &'p Program,
    timings: Timings,
    /// The anims that a `stop` names.
    stopped: FxHashSet<AnimId>,
    /// The names of all actors' blends.
    blends: FxHashSet<&'p str>,
    /// The current actor's clips, if it is known which actor that is.
    clips: Option<&'p ClipSet>,
    is_own_actor: bool,
}

impl<'p> Measurer<'p> {
    /// The command's turn comes `turn` after its parent began, and `in_block` after its block did.
    fn measure(&mut self, id: CommandId, turn: Length, in_block: Length) -> Timing {
        let Command { op, delay, hooks: _, span: _, cost: _, place: _ } = &self.program[id];
        let delay = match (op, delay) {
            (Op::At { time, .. }, _) => match (Length::of(time), in_block) {
                (Length::Exactly(due), Length::Exactly(now)) => Length::Exactly(due.max(now) - now),
                (Length::ZERO, _) => Length::ZERO,
                _ => Length::Unknown,
            },
            (_, delay) => delay.as_deref().map_or(Length::ZERO, Length::of),
        };
        let mut timing = Timing::lasting(Length::ZERO);
        timing.offset = turn.then(delay);
        timing.length = self.length(op, in_block.then(delay), &mut timing.forks);
        if let Some(overlap) = op.overlap() {
            (timing.forks, timing.length) =
                (timing.length, timing.length.less(Length::of(overlap)));
        }
        for child in op.children() {
            let child = &self.timings[child];
            timing.may_break |= child.may_break;
            timing.may_return |= child.may_return;
            timing.plays_clips |= child.plays_clips;
        }
        if timing.may_escape() {
            timing.length = timing.length.either(Length::ZERO);
        }
        match op {
            Op::Break(_) => timing.may_break = true,
            Op::Return => timing.may_return = true,
            Op::Loop { .. } | Op::For { .. } => timing.may_break = false,
            Op::Play(_) => timing.plays_clips = true,
            Op::Run(call) => timing.plays_clips = self.callee(call).plays_clips,
            _ => {}
        }
        self.timings.0[id.0 as usize] = timing;
        timing
    }

    fn at_once(&mut self, id: CommandId) -> Timing {
        self.measure(id, Length::ZERO, Length::ZERO)
    }

    fn at_any_time(&mut self, id: CommandId) -> Timing {
        self.measure(id, Length::Unknown, Length::ZERO)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn length(&mut self, op: &'p Op, in_block: Length, forks: &mut Length) -> Length {
        match op {
            Op::Anim { body, .. } => self.at_once(*body).end_as_branch(),
            Op::Block(block) => self.block(&block.statements, forks),
            Op::Parallel(all) => self.branches(all, Length::ZERO, Length::longer),
            Op::Race(all) => self.branches(all, Length::Endless, Length::shorter),
            Op::Fork(body) => {
                *forks = self.measure(*body, Length::ZERO, in_block).end_as_branch();
                Length::ZERO
            }
            Op::At { body, time: _, since: _ } => {
                self.measure(*body, Length::ZERO, in_block).end_as_branch()
            }
            Op::Loop { count, body, escapable: _ } => {
                let pass = self.at_once(*body);
                *forks = pass.forks.either(Length::ZERO);
                pass.length.repeated(count.as_deref())
            }
            Op::For { items, stagger, body } => {
                self.iteration(items, stagger.as_deref(), *body, forks)
            }
            Op::If { otherwise: None, .. } => self.one_of(op, forks).either(Length::ZERO),
            Op::If { .. } | Op::Choose(_) => self.one_of(op, forks),
            Op::With { actors, body } => {
                let outer = (self.clips, self.is_own_actor);
                (self.clips, self.is_own_actor) = (self.clips_of(actors), false);
                let length = self.at_once(*body).end_as_branch();
                (self.clips, self.is_own_actor) = outer;
                length
            }
            Op::WaitFor { .. } | Op::When(_) | Op::States(_) => self.listener(op),
            Op::Wait(time) => Length::of(time),
            Op::WaitForever | Op::Follow(_) => Length::Endless,
            Op::Tween(tween) => tween_length(tween),
            Op::Offset(offset) => offset_length(offset),
            Op::Play(play) => self.play_length(play),
            Op::Run(call) => self.call_length(call),
            Op::Timeline(Steering::Reset | Steering::Seek, ..) => Length::ZERO,
            Op::Spring(_) | Op::WaitUntil(_) | Op::Timeline(..) => Length::Unknown,
            // It takes real time, and none on the actor's clock.
            Op::Freeze(_) => Length::Unknown,
            Op::Break(_)
            | Op::Return
            | Op::Set(_)
            | Op::Stop(..)
            | Op::Mark(_)
            | Op::Release { .. }
            | Op::Base { .. }
            | Op::Emit { .. }
            | Op::Signal { .. }
            | Op::Skip
            | Op::Expect(_)
            | Op::Rhai(_) => Length::ZERO,
        }
    }

    fn block(&mut self, statements: &[CommandId], forks: &mut Length) -> Length {
        let (mut now, mut awaited) = (Length::ZERO, Length::ZERO);
        for (index, &id) in statements.iter().enumerate() {
            let timing = self.measure(id, now, now);
            *forks = forks.longer(timing.end_of_forks());
            match self.program[id].op {
                Op::When(_) if index + 1 < statements.len() => {
                    awaited = awaited.longer(Length::Unknown)
                }
                Op::When(_) | Op::At { .. } => awaited = awaited.longer(timing.end()),
                _ => now = timing.end(),
            }
        }
        now.longer(awaited)
    }

    fn branches(
        &mut self,
        all: &[CommandId],
        none: Length,
        pick: fn(Length, Length) -> Length,
    ) -> Length {
        all.iter().map(|&branch| self.at_once(branch).end_as_branch()).fold(none, pick)
    }

    fn one_of(&mut self, op: &Op, forks: &mut Length) -> Length {
        let lengths = op.children().into_iter().map(|option| {
            let timing = self.at_once(option);
            *forks = forks.either(timing.forks);
            timing.end()
        });
        lengths.reduce(Length::either).unwrap_or(Length::ZERO)
    }

    fn iteration(
        &mut self,
        items: &Expr,
        stagger: Option<&Stagger>,
        body: CommandId,
        forks: &mut Length,
    ) -> Length {
        let count = match &items.kind {
            ExprKind::List(items) => Some(items.len() as u64),
            ExprKind::Cast(group) => {
                self.program.cast.get(group).and_then(|it| it.group).map(u64::from)
            }
            _ => items.as_constant().and_then(|items| items.count().ok()),
        };
        let pass = self.at_once(body);
        let Some(stagger) = stagger else {
            *forks = pass.forks.either(Length::ZERO);
            return pass.length.times(count);
        };
        last_start(stagger, count).then(pass.end_as_branch().times(count.map(|count| count.min(1))))
    }

    fn listener(&mut self, op: &Op) -> Length {
        for body in op.children() {
            self.at_any_time(body);
        }
        match op {
            Op::When(_) => Length::Endless,
            Op::States(states) if !states.0.iter().any(Arm::is_final) => Length::Endless,
            _ => Length::Unknown,
        }
    }

    fn callee(&self, call: &Call) -> &Timing {
        &self.timings[self.program.anim(call.anim).command]
    }

    fn call_length(&self, call: &Call) -> Length {
        let (Call { prefix, anim, arguments: _ }, callee) = (call, self.callee(call));
        if callee.length == Length::Endless && self.stopped.contains(anim) {
            return Length::Unknown;
        }
        let has_other_clips = callee.plays_clips && (prefix.is_some() || !self.is_own_actor);
        if has_other_clips { callee.length.either(Length::Endless) } else { callee.length }
    }

    fn play_length(&self, play: &Play) -> Length {
        let Play {
            prefix,
            clip,
            pace,
            looped,
            count,
            gap,
            from,
            to,
            overlap: _,
            track: _,
            after: _,
            weight: _,
            weight_can_change: _,
            mask: _,
            additive: _,
        } = play;
        let ClipChoice { random, in_sync, name: _, fade: _, fade_out: _ } = clip;
        let is_partial = from.is_some() || to.is_some();
        let is_plain = !looped
            && match pace {
                Pace::Natural => true,
                Pace::Speed(speed) => speed.as_number().is_some_and(|speed| speed > 0.0),
                Pace::Over(_) => false,
            };
        if *in_sync || is_partial && !is_plain {
            return if *looped && count.is_none() { Length::Endless } else { Length::Unknown };
        }
        let natural = || {
            let clips = prefix.as_ref().map_or(self.clips, |prefix| self.clips_of(prefix))?;
            let name = clip.constant_name().filter(|name| !self.blends.contains(name))?;
            let length = match clips.is_empty() {
                true => Clip::DEFAULT_LENGTH,
                false => clips.get(name)?.length,
            };
            let place = |goal: &Option<Goal>, default| {
                goal.as_ref().map_or(Some(default), |it| self.time_of(it, clips.get(name), length))
            };
            let length = place(to, length)? - place(from, Time::ZERO)?;
            // The game may give a clip another length, so none is sure to take no time.
            (length > Time::ZERO && random.is_none()).then_some(length)
        };
        let at_speed = |speed: &Expr| {
            let speed = speed
                .as_number()
                .filter(|speed| (1e-6..=Rate::MAX_SPEED).contains(&speed.abs()))?;
            Some(Rate::new(speed).time_to_cover(natural()?))
        };
        let pass = match pace {
            Pace::Over(time) => Length::of(time),
            Pace::Natural => natural().map_or(Length::Unknown, Length::Exactly),
            Pace::Speed(speed) => at_speed(speed).map_or(Length::Unknown, Length::Exactly),
        };
        if *looped {
            pass.repeated_apart(count.as_ref(), Length::of_optional(gap.as_ref()))
        } else {
            pass
        }
    }

    /// Where a place is in a clip of this length, if the source shows that.
    fn time_of(&self, place: &Goal, clip: Option<&Arc<Clip>>, length: Time) -> Option<Time> {
        let time = match place {
            Goal::Value(time) => Time::clamped(time.as_number()?),
            Goal::Percent(percent) => {
                ClipPlace::Share(share_of(percent.as_number()?).ok()?).time_in(length)
            }
            Goal::Mark(name, _) => {
                let mut marks = clip?.marks.iter().take(MOST_MARKS_SEARCHED);
                marks.find(|mark| mark.name == *self.program.name(*name))?.time
            }
        };
        Some(time.min(length))
    }

    fn clips_of(&self, actors: &Expr) -> Option<&'p ClipSet> {
        match &actors.kind {
            ExprKind::Own => Some(&self.program.own.clips),
            ExprKind::Cast(name) => Some(&self.program.cast.get(name)?.member.clips),
            ExprKind::Index(pair) => self.clips_of(&pair[0]),
            _ => None,
        }
    }
}

fn tween_length(tween: &Tween) -> Length {
    let Tween {
        pace,
        repeat,
        count,
        gap,
        hold,
        overlap: _,
        facing: _,
        targets: _,
        ease: _,
        curve: _,
        shortest: _,
        round: _,
        space: _,
        additive: _,
    } = tween;
    let pass = match pace {
        Pace::Natural => Length::Exactly(Time::SECOND),
        Pace::Over(time) => Length::of(time),
        Pace::Speed(_) => Length::Unknown,
    };
    let gap = Length::of_optional(gap.as_ref());
    // A turn is counted with its `for`.
    let delay = hold.as_ref().and_then(|Hold { delay, turn: _ }| delay.as_ref());
    Length::of_optional(delay).then(match repeat {
        Repeat::Once => pass,
        Repeat::Loop => pass.repeated_apart(count.as_ref(), gap),
        Repeat::PingPong => pass.then(gap).then(pass).repeated_apart(count.as_ref(), gap),
    })
}

fn offset_length(
    Offset { over, kind: _, place: _, by: _, rate: _, overlap: _ }: &Offset,
) -> Length {
    over.as_ref().map_or(Length::Unknown, Length::of)
}

/// When the last of `count` items starts.
fn last_start(stagger: &Stagger, count: Option<u64>) -> Length {
    let Stagger { spacing, origin, grid, ease, hold: _ } = stagger;
    let steps = match (origin, count) {
        (_, Some(0 | 1)) => return Length::ZERO,
        _ if grid.is_some() || ease.is_some() => None,
        (Origin::Start | Origin::End | Origin::Random, Some(count)) => Some(count - 1),
        (Origin::Center | Origin::Edges, Some(count)) => Some((count - 1) / 2),
        (Origin::Index(_), _) | (_, None) => None,
    };
    match spacing {
        Spacing::Each(each) => Length::of(each).times(steps),
        Spacing::Over(whole) => Length::of(whole).times(steps.map(|steps| steps.min(1))),
    }
}
