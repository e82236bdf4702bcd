//! Clips: declaring them, playing them without a script, and reading what shows.

use animscript::ClipRequest;

use crate::handle::{Actor, Playback};
use crate::input::{CText, offer};
use crate::lend::{ArrayOutput, Text, lend, record};
use crate::runtime::{Runtime, with};
use crate::status::{Outcome, Status};

/// A clip for the game to draw. Later releases may add fields.
#[repr(C)]
pub struct Clip {
    /// How far into the clip it is, in flicks.
    time: i64,
    /// The clip's own length, in flicks.
    length: i64,
    /// For a clip from a sprite sheet, the number of the frame in the sheet. Otherwise -1.
    frame: i64,
    track: u32,
    /// Its share of the track, above 0. In a fade, a track's weights add up to 1 or less.
    weight: f32,
    name: Text,
}

/// How to play a clip. Start from `ANIMSCRIPT_CLIP_OPTIONS_INIT`. Later releases may add fields.
#[repr(C)]
pub struct ClipOptions {
    /// `sizeof(AnimscriptClipOptions)`, which tells the library which fields there are.
    size: u32,
    /// From 0 to 255.
    track: u32,
    /// Negative to play it from the end.
    speed: f64,
    /// The seconds over which it fades in, and out again.
    fade: f64,
    /// How often to play it, or -1 for ever.
    passes: i32,
    /// Anything but 0 keeps its last frame until the next clip, or until the track is released.
    hold: u32,
}

/// # Safety
/// `options` is null, or points to as many bytes as its first field says.
unsafe fn request(name: &CText, options: *const ClipOptions) -> Outcome<ClipRequest<'_>> {
    let plain = ClipRequest::new(name.read("clip")?);
    if options.is_null() {
        return Ok(plain);
    }
    // SAFETY: Every version of the struct starts with its size.
    let (size, known) = (unsafe { options.cast::<u32>().read() }, size_of::<ClipOptions>());
    if size as usize != known {
        return Err(Status::Invalid.because(format!(
            "the `size` of these options is {size}, not {known}: they were not set up with \
             ANIMSCRIPT_CLIP_OPTIONS_INIT, or the header is newer than the library"
        )));
    }
    // SAFETY: Its size says that all these fields are there.
    let ClipOptions { track, speed, fade, passes, hold, .. } = unsafe { options.read() };
    let request = plain.track(track).speed(speed).fade(fade);
    let request = match passes {
        0.. => request.passes(passes.unsigned_abs()),
        -1 => request.endless(),
        _ => Err(Status::Invalid.because(format!("a clip cannot have {passes} passes")))?,
    };
    Ok(if hold == 0 { request } else { request.hold() })
}

/// The clips that an actor shows now, by track, and on each track the newest first.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_clips(
    runtime: *const Runtime,
    actor: Actor,
    clips: Option<&mut *const *const Clip>,
    count: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let output = ArrayOutput::new(clips, count, "clips")?;
        let shown = runtime.clips(actor.into())?;
        lend!(|arena| {
            let clips = shown.map(|clip| Clip {
                time: clip.time.flicks(),
                length: clip.length.flicks(),
                frame: clip.frame.map_or(-1, i64::from),
                track: clip.track,
                weight: clip.weight,
                name: Text::new(arena, clip.name),
            });
            output.fill(arena, clips.map(|clip| record(arena, clip)));
        })
    })
}

/// Tells an actor how long one of its clips is. This beats any length in a script.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_declare_clip(
    runtime: *mut Runtime,
    actor: Actor,
    clip: CText,
    seconds: f64,
) -> Status {
    with(runtime, |runtime| Ok(runtime.declare_clip(actor.into(), clip.read("clip")?, seconds)?))
}

/// Loops a clip on track 0 whenever nothing else has it, as `base` does. Of `options`, which may
/// be NULL, only the speed and the fade count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_set_base_clip(
    runtime: *mut Runtime,
    actor: Actor,
    clip: CText,
    options: *const ClipOptions,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        Ok(runtime.set_base_clip(actor.into(), unsafe { request(&clip, options) }?)?)
    })
}

/// Clears the base clip, or a script's base rules.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_clear_base_clip(runtime: *mut Runtime, actor: Actor) -> Status {
    with(runtime, |runtime| Ok(runtime.clear_base_clip(actor.into())?))
}

/// Forces a clip, as `play` does, and stops those that are queued on its track. `options` and
/// `playback` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_play_clip(
    runtime: *mut Runtime,
    actor: Actor,
    clip: CText,
    options: *const ClipOptions,
    playback: Option<&mut Playback>,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let request = unsafe { request(&clip, options) }?;
        offer(playback, runtime.play_clip(actor.into(), request)?.into());
        Ok(())
    })
}

/// Plays a clip `delay` seconds after all that is playing or queued on its track has ended.
/// `options` and `playback` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_queue_clip(
    runtime: *mut Runtime,
    actor: Actor,
    clip: CText,
    options: *const ClipOptions,
    delay: f64,
    playback: Option<&mut Playback>,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let request = unsafe { request(&clip, options) }?;
        offer(playback, runtime.queue_clip(actor.into(), request, delay)?.into());
        Ok(())
    })
}

/// Gives a track back to the base clip, as `release` does, and stops those that are queued on it.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_release_clip(
    runtime: *mut Runtime,
    actor: Actor,
    track: u32,
) -> Status {
    with(runtime, |runtime| Ok(runtime.release_clip(actor.into(), track)?))
}
