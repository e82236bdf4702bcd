//! The world and its scripts together, for reading.

use crate::handle::Actor;
use crate::program::{AnimId, Program};
use crate::time::Time;
use crate::world::ids::{PropertyId, TimelineId, TrackId};
use crate::world::records::library::Library;
use crate::world::records::motion::Part;
use crate::world::records::timeline::PropertyHistory;
use crate::world::records::track::ShownClips;
use crate::world::state::World;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub library: &'a Library,
}

impl<'a> View<'a> {
    /// Whether what scripts read of a property changes with time.
    pub fn is_moving(self, id: PropertyId) -> bool {
        let properties = &self.world.properties;
        properties.lane_tween(id).is_some()
            || properties
                .mix(id)
                .iter()
                .any(|motion| motion.part == Part::Owner && !motion.is_at_rest())
    }

    pub(super) fn history(self, timeline: TimelineId, history: u32) -> &'a PropertyHistory {
        &self.world.timelines[timeline].layout.property_histories[history as usize]
    }

    pub fn playhead(self, id: TimelineId) -> Time {
        self.world.playhead(id)
    }

    pub fn timeline(self, actor: Actor, program: &Program, anim: AnimId) -> Option<TimelineId> {
        self.world
            .actors
            .get(actor.0)?
            .extras()?
            .timelines
            .get(&program.timeline_name(anim))
            .copied()
    }

    /// The clips on a track, the newest first.
    #[inline]
    pub fn clips(self, id: TrackId) -> ShownClips<'a> {
        let (own, laid_out) = (&self.world.tracks[id].layers, self.world.laid_out_layers(id));
        ShownClips::new(&self.world.clocks, own, laid_out.unwrap_or_default())
    }
}
