//! How far clips have played, for root motion.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::handle::Actor;
use crate::time::Time;

/// A stretch of a clip that was played without a jump or a turn.
///
/// The root has moved by `weight` times what the clip moves it from `start` to `start + distance`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedClip {
    /// The track that it was on.
    pub track: u32,
    /// The clip's name, as it was declared.
    pub name: Arc<str>,
    /// The time in the clip at which the stretch begins, from 0 to `length`.
    pub start: Time,
    /// How much of the clip's time went by. It is negative for a clip that runs backward, and goes
    /// on past the clip's ends for each new pass.
    pub distance: Time,
    /// The clip's own length.
    pub length: Time,
    /// The mean of the clip's weight over that distance.
    pub weight: f32,
    /// The bone that it was confined to, with those below.
    pub mask: Option<Arc<str>>,
    /// Whether it was added to the pose.
    pub additive: bool,
}

/// Where in a clip a stretch begins, given its position over all passes.
pub(crate) fn start_in_clip(position: Time, distance: Time, length: Time) -> Time {
    match position.0.checked_rem_euclid(length.0) {
        Some(0) if distance < Time::ZERO => length,
        start => Time(start.unwrap_or(0)),
    }
}

impl PlayedClip {
    /// The same stretch, from its end to its start.
    pub(crate) fn reversed(self) -> Self {
        let distance = Time::ZERO - self.distance;
        let start = start_in_clip(self.start + self.distance, distance, self.length);
        Self { start, distance, ..self }
    }

    fn is_alike(&self, other: &Self) -> bool {
        let kind = |it: &Self| (it.track, it.length, it.additive, it.distance > Time::ZERO);
        kind(self) == kind(other) && self.name == other.name && self.mask == other.mask
    }

    fn leads_to(&self, next: &Self) -> bool {
        (self.start + self.distance - next.start).0.checked_rem(self.length.0) == Some(0)
    }

    fn lengthen(&mut self, by: &Self) {
        let weighted = |it: &Self| f64::from(it.weight) * it.distance.0 as f64;
        let sum = weighted(self) + weighted(by);
        self.distance = self.distance + by.distance;
        self.weight = (sum / self.distance.0 as f64) as f32;
    }
}

/// What each actor has played since the game last asked.
#[derive(Default)]
pub(crate) struct PlayedClips(FxHashMap<Actor, Vec<PlayedClip>>);

impl PlayedClips {
    /// Past this many stretches, those of one clip are joined even if they do not meet.
    const MOST_APART: usize = 256;

    pub fn add(&mut self, actor: Actor, stretch: PlayedClip) {
        let all = self.0.entry(actor).or_default();
        let is_full = all.len() >= Self::MOST_APART;
        let mut alike = all.iter_mut().rev().filter(|earlier| earlier.is_alike(&stretch));
        match alike.find(|earlier| is_full || earlier.leads_to(&stretch)) {
            Some(earlier) => earlier.lengthen(&stretch),
            None => all.push(stretch),
        }
    }

    pub fn drain(&mut self, actor: Actor) -> impl Iterator<Item = PlayedClip> {
        self.0.entry(actor).or_default().drain(..)
    }

    pub fn forget(&mut self, actor: Actor) {
        self.0.remove(&actor);
    }
}
