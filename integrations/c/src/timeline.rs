//! Steering an actor's reversible timelines.

use animscript::{Error, Time};

use crate::handle::{Actor, Playback};
use crate::input::{CText, offer, required};
use crate::lend::{ArrayOutput, Text, lend, record};
use crate::runtime::{Runtime, with};
use crate::script::{Script, find_anim};
use crate::status::{Outcome, Status};
use crate::value::{List, read_args};

/// Names an actor's timeline of one anim: the one that scripts steer with `forward` and `reverse`.
#[repr(C)]
pub struct Timeline {
    actor: Actor,
    script: *const Script,
    /// NULL for the main one.
    anim: CText,
    /// The anim's arguments, should the call lay it out.
    args: List,
}

/// Where a timeline stands. Later releases may add fields.
#[repr(C)]
pub struct TimelineState {
    /// Where the playhead is, in flicks.
    position: i64,
    /// In flicks, or -1 if it is endless or has not been laid out. A seek lays it out.
    length: i64,
    /// The position as a share of the length, or 0 if there is no length.
    progress: f64,
    /// The move that is under way, if one is.
    playback: Playback,
    /// Whether it is moving towards the start.
    is_reversing: bool,
}

/// A moment of a timeline that a `mark` names. Later releases may add fields.
#[repr(C)]
pub struct Mark {
    /// In flicks.
    position: i64,
    name: Text,
}

/// Runs the body of an exported function that acts on a timeline.
fn steer(
    runtime: *const Runtime,
    timeline: Option<&Timeline>,
    body: impl FnOnce(&mut animscript::Timeline<'_>) -> Outcome,
) -> Status {
    with(runtime, |runtime| {
        let Timeline { actor, script, anim, args } = required(timeline, "timeline")?;
        // SAFETY: Only the caller can make a `Timeline`, and the header's rules hold for it.
        let (anim, args) =
            (find_anim(*script, anim)?, unsafe { read_args(args.items, args.count) }?);
        if !runtime.has_actor((*actor).into()) {
            return Err(Error::StaleActor.into());
        }
        body(&mut runtime.timeline(&anim, (*actor).into()).with_args(&args))
    })
}

/// Moves towards the end. `playback`, which may be NULL, gets the move, to pause, skip or speed
/// up, or none if the playhead is there already.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_forward(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    playback: Option<&mut Playback>,
) -> Status {
    steer(runtime, timeline, |it| Ok(it.forward().map(|moved| offer(playback, moved.into()))?))
}

/// Like `animscript_timeline_forward`, towards the start.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_reverse(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    playback: Option<&mut Playback>,
) -> Status {
    steer(runtime, timeline, |it| Ok(it.reverse().map(|moved| offer(playback, moved.into()))?))
}

/// Turns round. From the start that is forward, and from the end it is back.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_toggle(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    playback: Option<&mut Playback>,
) -> Status {
    steer(runtime, timeline, |it| Ok(it.toggle().map(|moved| offer(playback, moved.into()))?))
}

/// Stops, with the playhead and its values at the start.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_reset(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
) -> Status {
    steer(runtime, timeline, |timeline| Ok(timeline.reset()?))
}

/// Puts the playhead and its values at a time, or at the end if that is sooner. No event or hook
/// fires. A timeline that is moving goes on from there.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_seek(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    seconds: f64,
) -> Status {
    steer(runtime, timeline, |timeline| Ok(timeline.seek(seconds)?))
}

/// Like `animscript_timeline_seek`, to a share of the length from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_seek_progress(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    progress: f64,
) -> Status {
    steer(runtime, timeline, |timeline| Ok(timeline.seek_progress(progress)?))
}

/// Like `animscript_timeline_seek`, to the first `mark` of this name.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_seek_mark(
    runtime: *mut Runtime,
    timeline: Option<&Timeline>,
    name: CText,
) -> Status {
    steer(runtime, timeline, |timeline| Ok(timeline.seek_mark(name.read("name")?)?))
}

/// The first mark of each name, in order. There are none until the timeline has been laid out, as
/// by a seek.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_marks(
    runtime: *const Runtime,
    timeline: Option<&Timeline>,
    marks: Option<&mut *const *const Mark>,
    count: Option<&mut usize>,
) -> Status {
    steer(runtime, timeline, |timeline| {
        let output = ArrayOutput::new(marks, count, "marks")?;
        lend!(|arena| {
            let marks = timeline.marks().map(|(name, position)| Mark {
                position: position.flicks(),
                name: Text::new(arena, name),
            });
            output.fill(arena, marks.map(|mark| record(arena, mark)));
        })
    })
}

/// Where a timeline stands.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_timeline_state(
    runtime: *const Runtime,
    timeline: Option<&Timeline>,
    state: Option<&mut *const TimelineState>,
) -> Status {
    steer(runtime, timeline, |timeline| {
        let output = required(state, "state")?;
        let state = TimelineState {
            position: timeline.position().flicks(),
            length: timeline.length().map_or(-1, Time::flicks),
            progress: timeline.progress(),
            playback: timeline.playback().into(),
            is_reversing: timeline.is_reversing(),
        };
        lend!(|arena| *output = record(arena, state))
    })
}
