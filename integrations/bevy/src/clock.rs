//! Bevy's two clocks as the runtime's two.

use bevy::prelude::*;

use crate::stage::ScriptRuntime;

/// Moves `realtime` anims on by real time, and all others by virtual time.
pub(crate) fn tick(world: &mut World) {
    let (real, game) = (world.resource::<Time<Real>>(), world.resource::<Time<Virtual>>());
    let counted = real.delta().min(game.max_delta());
    // Virtual time stands still for the rest of a frame that is too long.
    let (speed, rest) = (game.effective_speed_f64(), real.delta() - counted);
    let ticked = world.resource_scope(|world, mut runtime: Mut<ScriptRuntime>| {
        if !rest.is_zero() {
            runtime.set_time_scale(0.0)?;
            runtime.tick_with(rest, world)?;
        }
        if runtime.time_scale() != speed {
            runtime.set_time_scale(speed)?;
        }
        runtime.tick_with(counted, world)
    });
    if let Err(error) = ticked {
        error_once!("scripts cannot follow the clock: {error}");
    }
}
