//! What scripts may use, and what they have spent.

use std::mem::MaybeUninit;

use animscript::Limits;
use strum_macros::FromRepr;

use crate::compiler::{Compiler, change_limits};
use crate::input::variant;
use crate::lend::{ArrayOutput, Text, lend, record};
use crate::runtime::{Runtime, give, with};
use crate::status::{Outcome, Status, guard};

/// A bound on what scripts may use. docs/limits.md explains each. Later releases may add
/// more, which an older library refuses as invalid.
#[repr(u32)]
#[derive(FromRepr)]
pub enum Limit {
    StepsPerSecond = 0,
    Chains = 1,
    CallDepth = 2,
    ValueSize = 3,
    Properties = 4,
    QueuedSignals = 5,
    RhaiOperations = 6,
    Events = 7,
    Memory = 8,
    Actors = 9,
    Names = 10,
    Offsets = 11,
    SourceSize = 12,
    AssetSize = 13,
    Imports = 14,
    Clips = 15,
    GroupSize = 16,
    StepsPerFrame = 17,
    FormulaSteps = 18,
}

/// Evaluates `$body` with `$field` as the limit's place, whichever type of integer that is.
macro_rules! at_limit {
    ($limit:expr, $limits:expr, |$field:ident| $body:expr) => {
        at_limit!($limit, $limits, $field, $body;
            StepsPerSecond steps_per_second, Chains chains, CallDepth call_depth,
            ValueSize value_size, Properties properties, QueuedSignals queued_signals,
            RhaiOperations rhai_operations, Events events,
            Memory memory, Actors actors, Names names, Offsets offsets,
            SourceSize source_size, AssetSize asset_size, Imports imports, Clips clips,
            GroupSize group_size, StepsPerFrame steps_per_frame, FormulaSteps formula_steps)
    };
    ($limit:expr, $limits:expr, $field:ident, $body:expr; $($variant:ident $name:ident),*) => {
        // SAFETY: The caller passed a number.
        match unsafe { variant(&$limit, Limit::from_repr, "limit") }? {
            $(Limit::$variant => {
                let $field = &mut $limits.$name;
                $body
            })*
        }
    };
}

/// Reads a limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_limit(
    runtime: *const Runtime,
    limit: MaybeUninit<Limit>,
    value: Option<&mut u64>,
) -> Status {
    give(runtime, value, "value", |runtime| {
        let mut limits = runtime.limits().clone();
        at_limit!(limit, limits, |field| convert(*field))
    })
}

/// Changes a limit. Snapshots and saves leave the limits alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_set_limit(
    runtime: *mut Runtime,
    limit: MaybeUninit<Limit>,
    value: u64,
) -> Status {
    with(runtime, |runtime| {
        let mut limits = runtime.limits().clone();
        at_limit!(limit, limits, |field| *field = convert(value)?);
        runtime.set_limits(limits);
        Ok(())
    })
}

/// Changes a limit for the scripts that are compiled from now on, also those in a save that is
/// loaded with this compiler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_compiler_set_limit(
    compiler: *mut Compiler,
    limit: MaybeUninit<Limit>,
    value: u64,
) -> Status {
    guard(|| {
        change_limits(compiler, |limits| {
            at_limit!(limit, limits, |field| *field = convert(value)?);
            Ok(())
        })
    })
}

/// Sets all limits to those for a stranger's scripts.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_set_limits_for_mods(runtime: *mut Runtime) -> Status {
    with(runtime, |runtime| {
        runtime.set_limits(Limits::for_mods());
        Ok(())
    })
}

/// Like `animscript_set_limits_for_mods`, for the scripts that are compiled from now on.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_compiler_set_limits_for_mods(compiler: *mut Compiler) -> Status {
    guard(|| {
        change_limits(compiler, |limits| {
            *limits = Limits::for_mods();
            Ok(())
        })
    })
}

/// What a script has spent. Later releases may add fields.
#[repr(C)]
pub struct ScriptSteps {
    /// The steps of all its playbacks.
    steps: u64,
    /// Its name. Animations from code count as `<code>`, and the game's clip calls as `<clips>`.
    script: Text,
}

/// Takes the steps that each script has spent since the last call, the dearest first. Call it
/// right after a tick.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_drain_steps(
    runtime: *mut Runtime,
    scripts: Option<&mut *const *const ScriptSteps>,
    count: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let output = ArrayOutput::new(scripts, count, "scripts")?;
        lend!(|arena| {
            let spent = runtime.drain_steps().map(|spent| ScriptSteps {
                steps: spent.steps,
                script: Text::new(arena, spent.script),
            });
            output.fill(arena, spent.map(|spent| record(arena, spent)));
        })
    })
}

fn convert<From: Copy + std::fmt::Display, To: TryFrom<From>>(value: From) -> Outcome<To> {
    let too_large = |_| Status::Invalid.because(format!("{value} is too large for this limit"));
    value.try_into().map_err(too_large)
}
