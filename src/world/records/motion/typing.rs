//! A text that is typed on, one grapheme cluster at a time.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use crate::ease::steps_taken;

pub(crate) struct Typing {
    pub whole: Arc<str>,
    /// How many clusters show from the start.
    pub kept: usize,
    /// Where each cluster ends.
    ends: Box<[usize]>,
}

impl Typing {
    /// Types `whole` on after the beginning that it shares with `start`.
    pub fn after(start: &str, whole: Arc<str>) -> Self {
        let pairs = start.graphemes(true).zip(whole.graphemes(true));
        let kept = pairs.take_while(|(old, new)| old == new).count();
        Self::new(whole, kept)
    }

    pub fn new(whole: Arc<str>, kept: usize) -> Self {
        let ends: Box<[_]> =
            whole.grapheme_indices(true).map(|(at, cluster)| at + cluster.len()).collect();
        Self { whole, kept: kept.min(ends.len()), ends }
    }

    pub fn clusters_to_type(&self) -> usize {
        self.ends.len() - self.kept
    }

    pub fn clusters_shown(&self, eased: f32) -> usize {
        let count = self.clusters_to_type();
        self.kept + (steps_taken(count as f64, eased.into()) as usize).min(count)
    }

    pub fn shown(&self, eased: f32) -> &str {
        let last = self.clusters_shown(eased).checked_sub(1);
        &self.whole[..last.map_or(0, |last| self.ends[last])]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.whole.len() + size_of_val(&*self.ends)
    }
}

/// Peers must agree on where a cluster ends, and the manual names this version.
#[test]
fn the_version_of_unicode_is_pinned() {
    let (major, ..) = unicode_segmentation::UNICODE_VERSION;
    assert!(include_str!("../../../../docs/language.md").contains(&format!("Unicode {major}")));
}
