//! Steering an actor's reversible timelines.

use super::arguments::{check_share, checked_time};
use super::{Error, Runtime};
use crate::diagnostic::{Fallible, Problem};
use crate::handle::{Actor, Playback};
use crate::interpreter::{Interpreter, Spot, TimelineRequest, Wish};
use crate::program::Steering;
use crate::script::Anim;
use crate::time::Time;
use crate::value::Value;
use crate::world::{self, Rest, TimelineId};

/// An actor's timeline of one anim, as scripts steer it with `forward`, `reverse`, `toggle` and `reset`.
///
/// The anim is laid out from the values of the moment whenever it sets off forward from rest at its
/// start, and by the first seek. That fails if a statement in it cannot be laid out.
///
/// ```
/// # use animscript::{Runtime, Script};
/// let open = Script::compile("panel.anim", "anim open { tween x from 0 to 100 }")?.anim("open")?;
/// let mut runtime = Runtime::new();
/// let panel = runtime.add_actor();
///
/// runtime.timeline(&open, panel).forward()?;
/// runtime.tick(0.75)?;
/// runtime.timeline(&open, panel).toggle()?;
/// runtime.tick(0.5)?;
/// assert_eq!(runtime.value(panel, "x")?, 25.into());
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Timeline<'a> {
    runtime: &'a mut Runtime,
    anim: &'a Anim,
    actor: Actor,
    args: &'a [Value],
}

impl Runtime {
    /// The actor's timeline of an anim.
    pub fn timeline<'a>(&'a mut self, anim: &'a Anim, actor: Actor) -> Timeline<'a> {
        Timeline { runtime: self, anim, actor, args: &[] }
    }
}

impl<'a> Timeline<'a> {
    /// Gives the arguments with which the anim is laid out, should this call lay it out.
    pub fn with_args(self, args: &'a [Value]) -> Self {
        Self { args, ..self }
    }

    /// Moves towards the end. Returns the playback of the move, which can be paused, stopped,
    /// skipped or given a speed, or `None` if the playhead is there already.
    pub fn forward(&mut self) -> Result<Option<Playback>, Error> {
        self.steer(Steering::Forward)
    }

    /// Like [`forward`](Self::forward), towards the start.
    pub fn reverse(&mut self) -> Result<Option<Playback>, Error> {
        self.steer(Steering::Reverse)
    }

    /// Turns round. From the start that is forward, and from the end it is back.
    pub fn toggle(&mut self) -> Result<Option<Playback>, Error> {
        self.steer(Steering::Toggle)
    }

    /// Stops, with the playhead and its values at the start.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.steer(Steering::Reset).map(drop)
    }

    /// Puts the playhead and its values at a time, or at the end if that is sooner. No event or
    /// hook fires. A timeline that is moving goes on from there.
    pub fn seek(&mut self, seconds: f64) -> Result<(), Error> {
        self.seek_to(&Spot::Time(checked_time(seconds, "a position")?))
    }

    /// Like [`seek`](Self::seek), to a share of the length from 0 to 1. An endless timeline has
    /// no length, and goes to its start.
    pub fn seek_progress(&mut self, progress: f64) -> Result<(), Error> {
        check_share(progress, "progress")?;
        if self.record().is_none() {
            self.seek(0.0)?;
        }
        self.seek_to(&self.length().map_or(Spot::Time(Time::ZERO), |_| Spot::Share(progress)))
    }

    /// Like [`seek`](Self::seek), to the first `mark` of that name.
    ///
    /// ```
    /// # use animscript::{Runtime, Script};
    /// let source = "anim show { tween x from 0 to 10; mark shown; tween x to 0 }";
    /// let show = Script::compile("toast.anim", source)?.anim("show")?;
    /// let mut runtime = Runtime::new();
    /// let toast = runtime.add_actor();
    ///
    /// runtime.timeline(&show, toast).seek_mark("shown")?;
    /// assert_eq!(runtime.value(toast, "x")?, 10.into());
    /// let timeline = runtime.timeline(&show, toast);
    /// assert!(timeline.marks().eq([("shown", timeline.position())]));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn seek_mark(&mut self, name: &str) -> Result<(), Error> {
        self.seek_to(&Spot::Mark(name.into(), None))
    }

    /// The first mark of each name with its position, in order. There are none until the timeline
    /// has been laid out.
    pub fn marks(&self) -> impl Iterator<Item = (&str, Time)> {
        let marks = self.record().into_iter().flat_map(|timeline| &timeline.layout.marks);
        marks.map(|(name, time)| (&**name, *time))
    }

    /// The timeline's length, or `None` if it is endless or has not been laid out. `seek(0.0)` lays
    /// it out.
    pub fn length(&self) -> Option<Time> {
        Some(self.record()?.layout.length).filter(|&length| length != Time::NEVER)
    }

    /// Where the playhead is.
    pub fn position(&self) -> Time {
        self.id().map_or(Time::ZERO, |id| self.runtime.view().playhead(id))
    }

    /// The position as a share of the length, or 0 if there is no length.
    pub fn progress(&self) -> f64 {
        match self.length() {
            Some(Time::ZERO) => {
                f64::from(self.record().is_some_and(|timeline| timeline.rest == Rest::End))
            }
            Some(length) => self.position().0 as f64 / length.0 as f64,
            None => 0.0,
        }
    }

    /// The playback of the move that is under way, if one is.
    pub fn playback(&self) -> Option<Playback> {
        let world = &self.runtime.world;
        Some(world.playback_handle(world.chains[self.record()?.moving?.chain].playback))
    }

    /// Whether the playhead is moving towards the start.
    pub fn is_reversing(&self) -> bool {
        self.record().is_some_and(|timeline| timeline.moving.is_some() && timeline.reversed)
    }

    fn id(&self) -> Option<TimelineId> {
        self.runtime.view().timeline(self.actor, self.anim.program(), self.anim.id())
    }

    fn record(&self) -> Option<&world::Timeline> {
        self.id().map(|id| &self.runtime.world.timelines[id])
    }

    fn seek_to(&mut self, spot: &Spot) -> Result<(), Error> {
        self.request(false, |interpreter, request| interpreter.seek(request, spot))
    }

    fn steer(&mut self, steering: Steering) -> Result<Option<Playback>, Error> {
        let sets_off = matches!(steering, Steering::Forward | Steering::Toggle);
        self.request(sets_off, |interpreter, request| {
            interpreter.steer(request, steering, &Wish::default())
        })?;
        Ok(self.playback())
    }

    /// `sets_off` says whether `give` would move a timeline that rests at its start.
    fn request<R>(
        &mut self,
        sets_off: bool,
        give: impl Fn(&mut Interpreter<'_>, &TimelineRequest<'_>) -> Fallible<R>,
    ) -> Result<R, Error> {
        let (program, anim, actor) = (self.anim.program(), self.anim.id(), self.actor);
        self.runtime.admit_values(actor, self.args)?;
        if !self.args.is_empty() {
            program.check_arguments(anim, self.args).map_err(Error::of_call)?;
        }
        let is_prepared = self.runtime.prepared(self.runtime.actor_id(actor)?, program).is_some();
        let script = self.runtime.script_id(program);
        let arguments: Vec<_> = self.args.iter().cloned().map(Some).collect();
        let request =
            TimelineRequest { script, anim, own: actor, actor, arguments: &arguments, by: None };
        let span = program[program.anim(anim).command].span;
        let refusal = |problem: Problem| Error::from(program.sources.diagnostic(problem.at(span)));

        // Only a layout can fail, and declarations cannot be taken back.
        let may_lay_out = self.record().is_none_or(|timeline| {
            sets_off && timeline.moving.is_none() && timeline.rest == Rest::Start
        });
        if may_lay_out && !is_prepared {
            self.runtime.check_preparation(&[actor], script)?;
            self.runtime.interpreter(None).dry_run(&request, &give).map_err(refusal)?;
        }
        self.runtime.prepare(actor, program)?;
        let outcome = give(&mut self.runtime.interpreter(None), &request);
        self.runtime.outbox.resume_panic();
        outcome.map_err(refusal)
    }
}
