//! Tracks: which clips an actor shows.

mod layer;
mod shown;

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

pub(crate) use layer::{Layer, Playhead};
pub(crate) use shown::ShownClips;

use super::clock::{Clocks, Timer};
use super::locals::Scope;
use crate::handle::Actor;
use crate::program::CommandId;
use crate::random::Random;
use crate::time::Time;
use crate::world::ids::{ChainId, ChainKey, ClockId, TimelineId};

#[derive(Clone)]
pub(crate) struct Track {
    pub actor: Actor,
    pub number: u32,
    /// Orders this track's timers and changes among those of other tracks.
    pub order: u64,
    /// The newest is last. Each fades in over those before it.
    pub layers: SmallVec<[Layer; 3]>,
    pub holder: Holder,
    pub base: Option<Base>,
    /// A timeline whose clips show over the track's own, with the index of the history.
    pub history: Option<(TimelineId, u32)>,
    /// The clips that the game has queued.
    pub queue: VecDeque<ChainKey>,
    /// Whether the track is in the agenda.
    pub unsettled: bool,
}

/// Who has a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    /// The base clip, or nothing.
    Base,
    /// A `play`, whose layer is the newest. No other layer can be on a playback's own clock.
    Playing(ChainId),
    /// A chain that keeps the last frame until its next `play`.
    Kept { chain: ChainId, fade: Time },
    /// A clip that has ended with `hold`.
    Held { fade: Time },
    /// The track was given back in this instant, and goes to the base unless a `play` takes it
    /// first.
    Vacant { fade: Time },
}

/// The rules of a `base` statement, and where they stand.
#[derive(Clone)]
pub(crate) struct Base {
    /// The rules hold a use of the frame of locals in here.
    pub scope: Scope,
    pub command: CommandId,
    /// One of the two shared clocks.
    pub clock: ClockId,
    pub random: Random,
    /// The clip that the winning rule names, which with `random` may not be the one that shows.
    pub choice: Option<Arc<str>>,
    /// The weight of the plain name, if a variant is picked at each wrap.
    pub variants: Option<f64>,
    /// The position up to which marks have been passed.
    pub passed: Time,
    /// When the rules are next checked because something that they read is in motion.
    pub poll: Time,
    /// When the track's timer is due.
    pub due: Time,
}

impl Track {
    /// How many tracks an actor can have.
    pub const COUNT: u32 = 256;
    /// Clips that start in quick succession, each with a long fade, pile up to this many.
    pub const MOST_LAYERS: usize = 16;

    pub fn new(actor: Actor, number: u32, order: u64) -> Self {
        let (layers, queue) = Default::default();
        Self {
            actor,
            number,
            order,
            layers,
            holder: Holder::Base,
            base: None,
            history: None,
            queue,
            unsettled: false,
        }
    }

    pub fn awaits(&self, timer: &Timer) -> bool {
        self.order == timer.order && self.base.as_ref().is_some_and(|base| base.due == timer.due)
    }

    /// The position and the time at which the base clip next has something to do.
    pub fn next_stop(&self) -> Option<(Time, Time)> {
        let base = self.base.as_ref().filter(|base| base.choice.is_some())?;
        self.layers.last()?.next_stop(base.passed, base.variants.is_some())
    }

    /// Fades `layer` in, and forgets the layers that no longer show.
    pub fn show(&mut self, layer: Layer, clocks: &Clocks) {
        let is_opaque = |layer: &Layer| layer.opacity(clocks.now(layer.clock)) == 1.0;
        let (count, opaque) = (self.layers.len(), self.layers.iter().rposition(is_opaque));
        let hidden = if is_opaque(&layer) { count } else { opaque.unwrap_or(0) };
        // Room is made first, since layers that have once moved to the heap stay there.
        self.layers.drain(..hidden.max((count + 1).saturating_sub(Self::MOST_LAYERS)));
        self.layers.push(layer);
    }
}
