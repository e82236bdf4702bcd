//! What all scripts together have used in one sixtieth of a second.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::time::Time;

const FRAME: Time = Time(Time::SECOND.0 / 60);

/// A script's name, and its steps.
type Share = (Arc<str>, u32);

/// It stays empty unless the game has set a limit on it.
#[derive(Clone, Default)]
pub(crate) struct FrameAccount {
    /// Which frame since the start of real time it is for.
    number: u64,
    by_script: IndexMap<Arc<str>, u32, FxBuildHasher>,
    total: u64,
}

impl FrameAccount {
    pub fn new(number: u64, by_script: &[Share]) -> Self {
        let by_script: IndexMap<_, _, _> = by_script.iter().cloned().collect();
        Self { number, total: by_script.values().copied().map(u64::from).sum(), by_script }
    }

    /// The arguments of [`Self::new`], if anything has been spent in the frame that `now` is in.
    pub fn at(&self, now: Time) -> Option<(u64, Vec<Share>)> {
        let by_script = || self.by_script.iter().map(|(name, &steps)| (name.clone(), steps));
        self.is_past(0, now).then(|| (self.number, by_script().collect()))
    }

    /// Whether more than `limit` has been spent in the frame that `now` is in.
    pub fn is_past(&self, limit: u32, now: Time) -> bool {
        self.number == number_of(now) && self.total > u64::from(limit)
    }

    /// Adds to a script's steps, and returns how far it has come, where 1 is as far as it may: that
    /// is to `limit` with the others, or to an even share of that alone, whichever allows it more.
    pub fn spend(&mut self, script: &Arc<str>, steps: u32, now: Time, limit: u32) -> f64 {
        if self.number != number_of(now) {
            (self.number, self.total) = (number_of(now), 0);
            self.by_script.clear();
        }
        let index = self.by_script.get_index_of(script);
        // To ask how far it has come gives a script no share.
        if index.is_none() && steps == 0 {
            return 0.0;
        }
        let index = index.unwrap_or_else(|| self.by_script.insert_full(script.clone(), 0).0);
        let before = self.by_script[index];
        self.by_script[index] = before.saturating_add(steps);
        self.total += u64::from(self.by_script[index] - before);
        let if_all_did = u64::from(self.by_script[index]) * self.by_script.len() as u64;
        self.total.min(if_all_did) as f64 / f64::from(limit)
    }
}

fn number_of(now: Time) -> u64 {
    (now.0 / FRAME.0) as u64
}
