//! Shows the clips that scripts play, as far as the features allow.

#[cfg(feature = "sprite")]
mod atlas;
#[cfg(feature = "animation")]
mod player;
#[cfg(feature = "animation")]
mod sources;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

#[cfg(feature = "animation")]
pub use sources::ScriptClips;

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Holds back the animators whose clips are loading.
pub(crate) fn await_clips() -> Systems {
    in_turn([
        #[cfg(feature = "animation")]
        sources::hold.into_configs(),
    ])
}

/// Gives actors what they need to show their clips.
pub(crate) fn connect() -> Systems {
    in_turn([
        #[cfg(feature = "sprite")]
        (atlas::hand_out_sheets, atlas::lay_out::<Sprite>).chain(),
        #[cfg(feature = "ui")]
        atlas::lay_out::<ImageNode>.into_configs(),
        #[cfg(feature = "animation")]
        (sources::hand_out_models, sources::declare_lengths, player::wire).chain(),
    ])
}

pub(crate) fn show() -> Systems {
    in_turn([
        #[cfg(feature = "sprite")]
        atlas::show::<Sprite>.into_configs(),
        #[cfg(feature = "ui")]
        atlas::show::<ImageNode>.into_configs(),
        #[cfg(feature = "animation")]
        player::pose.into_configs(),
    ])
}

fn in_turn<const N: usize>(systems: [Systems; N]) -> Systems {
    let chained = systems.into_iter().reduce(|earlier, later| (earlier, later).chain());
    // An empty tuple is no set of systems.
    chained.unwrap_or_else(|| (|| {}).into_configs())
}
