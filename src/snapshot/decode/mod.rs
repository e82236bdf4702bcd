//! The schema to a world.
//!
//! Nothing in a save is trusted. The links between records are built anew, by the code that builds
//! them at run time, and what that cannot make right is checked.

mod actors;
mod chains;
mod decoder;
mod timelines;
mod tracks;

use super::data::decode_signal;
use super::error::Loaded;
use super::schema;
use crate::limits::Limits;
use crate::random::Random;
use crate::script::Compiler;
use crate::world::{FrameAccount, Library, World};
use decoder::Decoder;

pub(super) fn whole(
    save: &schema::Save,
    compiler: &Compiler,
    limits: &Limits,
) -> Loaded<(World, Library)> {
    let (mut decoder, state) =
        (Decoder { limits: limits.clone(), ..Decoder::default() }, &save.state);

    decoder.world.formula_work = limits.formula_work();
    save.names.iter().for_each(|name| _ = decoder.world.names.intern(name));
    decoder.scripts(&save.scripts, compiler)?;
    decoder.clocks(state, save.tick_carry)?;
    state.frames.iter().try_for_each(|frame| decoder.frame(frame))?;
    decoder.actors(state)?;
    decoder.properties(&state.properties, &save.watches)?;
    state.timelines.iter().try_for_each(|timeline| decoder.timeline(timeline))?;
    decoder.playbacks_and_chains(state)?;
    // The removed actors come with the live ones.
    let schema::StateAdditions {
        clip_watches,
        first_generations,
        frame_steps,
        overdrawn_bases,
        removed: _,
    } = &state.added;
    decoder.finish_handles(*first_generations)?;
    decoder.finish_actors(clip_watches)?;
    decoder.overdrawn_bases(overdrawn_bases)?;
    decoder.world.agenda.signals =
        state.signals.iter().map(decode_signal).collect::<Loaded<_>>()?;

    let Decoder { mut world, library, frames, .. } = decoder;
    frames.into_iter().for_each(|(frame, ..)| world.frames.release(Some(frame)));
    world.tracks.ids().into_iter().for_each(|track| world.schedule_base(track));
    (world.random, world.started) = (Random(state.random), state.started);
    world.accounts.frame = FrameAccount::new(frame_steps.0, &frame_steps.1);
    Ok((world, library))
}
