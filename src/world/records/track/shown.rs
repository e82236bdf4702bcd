//! The clips of a track with their weights.

use super::layer::Layer;
use crate::clip::Clip;
use crate::time::Time;
use crate::world::records::clock::Clocks;

pub(crate) struct Shown<'a> {
    pub clip: &'a Clip,
    pub time: Time,
    pub weight: f32,
    pub is_backward: bool,
}

/// The clips that have any weight, the newest first. Those of a timeline come before the track's
/// own, and leave them the rest of the weight.
pub(crate) struct ShownClips<'a> {
    clocks: &'a Clocks,
    own: &'a [Layer],
    laid_out: &'a [Layer],
    playhead: Time,
    /// The weight that the layers so far have not covered.
    uncovered: f32,
    /// The weight that the timeline's clips have not taken.
    spare: f32,
}

impl<'a> ShownClips<'a> {
    #[inline]
    pub fn new(
        clocks: &'a Clocks,
        own: &'a [Layer],
        (laid_out, playhead): (&'a [Layer], Time),
    ) -> Self {
        Self { clocks, own, laid_out, playhead, uncovered: 1.0, spare: 1.0 }
    }
}

impl<'a> Iterator for ShownClips<'a> {
    type Item = Shown<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Shown<'a>> {
        loop {
            let (layer, now, is_laid_out) = match self.laid_out.split_off_last() {
                Some(layer) => (layer, self.playhead, true),
                None if self.uncovered <= 0.0 => return None,
                None => self
                    .own
                    .split_off_last()
                    .map(|layer| (layer, self.clocks.now(layer.clock), false))?,
            };
            let weight = self.uncovered * layer.opacity(now);
            self.uncovered -= weight;
            if is_laid_out {
                self.spare -= if layer.clip.is_some() { weight } else { 0.0 };
                if self.laid_out.is_empty() {
                    // What rounding leaves over is no weight.
                    self.uncovered = if self.spare < 1e-6 { 0.0 } else { self.spare };
                }
            }
            if let Some(clip) = layer.clip.as_deref().filter(|_| weight > 0.0) {
                let now = if is_laid_out { now } else { self.clocks.now(layer.playhead_clock()) };
                let (time, is_backward) = (layer.clip_time(clip, now), layer.is_backward());
                return Some(Shown { clip, time, weight, is_backward });
            }
        }
    }
}
