//! A runtime's life and its clock.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, TryLockError};

use animscript::{Event, TickLength, Time};

use crate::ends::Ends;
use crate::input::required;
use crate::objects::{self, Object};
use crate::status::{Outcome, Status, guard};

/// Exact times are counts of flicks. Milliseconds and the usual frames are whole numbers of them.
pub const FLICKS_PER_SECOND: i64 = 705_600_000;
const _: () = assert!(FLICKS_PER_SECOND == Time::SECOND.flicks());

/// Actors, and the animations that run on them.
///
/// Only a tick runs scripts. What other calls set off happens first thing in the next tick, with
/// the time of the call.
pub struct Runtime {
    state: Mutex<State>,
    /// Dropping the state makes the last callbacks due, so this comes after it.
    pub ends: Ends,
}

pub struct State {
    pub runtime: animscript::Runtime,
    /// Drained from the runtime, and not yet taken by the game.
    pub events: VecDeque<Event>,
}

impl Object for Runtime {
    const NOUN: &str = "runtime";
}

impl Runtime {
    /// It never waits: a function that called its own runtime would wait for ever.
    pub fn enter(&self) -> Outcome<MutexGuard<'_, State>> {
        self.state.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Status::Busy.because(
                "this runtime is in another call: a function of the game's cannot use the runtime \
                 that called it, and threads must take turns",
            ),
            TryLockError::Poisoned(_) => Status::Internal
                .because("this runtime has met a bug in animscript, and can only be freed"),
        })
    }
}

/// Runs the body of an exported function that acts on a runtime.
pub fn with(
    runtime: *const Runtime,
    body: impl FnOnce(&mut animscript::Runtime) -> Outcome,
) -> Status {
    guard(|| body(&mut objects::get(runtime)?.enter()?.runtime))
}

/// Like [`with`], for a function with one output, which is checked before anything is done.
pub fn give<T>(
    runtime: *const Runtime,
    output: Option<&mut T>,
    what: &str,
    body: impl FnOnce(&mut animscript::Runtime) -> Outcome<T>,
) -> Status {
    with(runtime, |runtime| {
        let output = required(output, what)?;
        *output = body(runtime)?;
        Ok(())
    })
}

/// Makes an empty runtime. The same seed and the same calls give the same handles, values and
/// events, on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_runtime_new(seed: u64, runtime: Option<&mut *mut Runtime>) -> Status {
    guard(|| {
        let output = required(runtime, "runtime")?;
        let state = State { runtime: animscript::Runtime::with_seed(seed), events: [].into() };
        *output = objects::add(Runtime { state: Mutex::new(state), ends: Ends::default() });
        Ok(())
    })
}

/// Frees a runtime, which may be NULL, and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_runtime_free(runtime: *mut Runtime) -> Status {
    guard(|| {
        if let Some(sound) = objects::get(runtime).ok().filter(|it| !it.state.is_poisoned()) {
            drop(sound.enter()?);
        }
        objects::remove(runtime)
    })
}

/// Moves time on, and runs all that falls due, each thing at its exact time. How time is cut into
/// ticks changes no value and no event. A script that fails gives events, and no bad status.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_tick(runtime: *mut Runtime, seconds: f64) -> Status {
    tick(runtime, seconds)
}

/// Like `animscript_tick`, by an exact time.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_tick_flicks(runtime: *mut Runtime, flicks: i64) -> Status {
    tick(runtime, Time::from_flicks(flicks))
}

fn tick(runtime: *mut Runtime, length: impl TickLength) -> Status {
    guard(|| {
        let runtime = objects::get(runtime)?;
        runtime.enter()?.runtime.tick(length)?;
        runtime.ends.call();
        Ok(())
    })
}

/// How much unscaled time has passed.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_now(runtime: *const Runtime, flicks: Option<&mut i64>) -> Status {
    give(runtime, flicks, "flicks", |runtime| Ok(runtime.now().flicks()))
}

/// When a tick next has something to do besides moving values on, or -1 if it never will.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_next_due(runtime: *const Runtime, flicks: Option<&mut i64>) -> Status {
    give(runtime, flicks, "flicks", |runtime| Ok(runtime.next_due().map_or(-1, Time::flicks)))
}

/// How fast the game's time passes.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_time_scale(
    runtime: *const Runtime,
    scale: Option<&mut f64>,
) -> Status {
    give(runtime, scale, "scale", |runtime| Ok(runtime.time_scale()))
}

/// Speeds up, slows down or, at 0, freezes everything but `realtime` anims.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_set_time_scale(runtime: *mut Runtime, scale: f64) -> Status {
    with(runtime, |runtime| Ok(runtime.set_time_scale(scale)?))
}

/// Whether every playback has ended and run its last hooks. Base clips may still be looping.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_is_idle(runtime: *const Runtime, idle: Option<&mut bool>) -> Status {
    give(runtime, idle, "idle", |runtime| Ok(runtime.is_idle()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_panic_a_runtime_can_only_be_freed() {
        let mut runtime = std::ptr::null_mut();
        assert_eq!(animscript_runtime_new(0, Some(&mut runtime)), Status::Ok);
        assert_eq!(with(runtime, |_| panic!("half done")), Status::Internal);
        assert_eq!(animscript_tick(runtime, 1.0), Status::Internal);
        assert_eq!(animscript_runtime_free(runtime), Status::Ok);
        assert_eq!(animscript_tick(runtime, 1.0), Status::StaleHandle);
    }
}
