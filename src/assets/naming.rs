//! Names by which a script can tell a file's clips apart.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::clip::{Clip, ClipSet};

const MAX_CLIPS: usize = 65_536;

/// Refuses a file with too many clips, before any is made.
pub(super) fn check_count(clips: usize) -> Result<(), String> {
    if clips <= MAX_CLIPS { Ok(()) } else { Err(format!("it has more than {MAX_CLIPS} clips")) }
}

/// The clips in their order. One without a name becomes `animation_N`, N being its index, and later
/// ones of the same name get `_2`, `_3` and so on. No clip loses a name that only it has.
pub(super) fn name_uniquely(clips: Vec<Clip>) -> ClipSet {
    let given: FxHashSet<Arc<str>> = clips.iter().map(|clip| clip.name.clone()).collect();
    let mut last_suffix = FxHashMap::<Arc<str>, usize>::default();
    let mut set = ClipSet::default();
    for (index, mut clip) in clips.into_iter().enumerate() {
        let is_named = !clip.name.trim().is_empty();
        if !is_named || set.get(&clip.name).is_some() {
            let stem = if is_named { clip.name } else { format!("animation_{index}").into() };
            let suffix = last_suffix.entry(stem.clone()).or_insert(1);
            clip.name = stem.clone();
            while given.contains(&clip.name) || set.get(&clip.name).is_some() {
                *suffix += 1;
                clip.name = format!("{stem}_{suffix}").into();
            }
        }
        set.insert(clip);
    }
    set
}
