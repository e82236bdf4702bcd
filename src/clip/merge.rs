//! What a declaration changes of the clips that an actor has: all that it gives, and nothing else.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Clip, ClipSet, Declarer, Mark};

impl ClipSet {
    /// These clips as `declarer` declares them.
    pub fn declared_by(&self, declarer: &Declarer) -> Self {
        let sign = |clip: &Arc<Clip>| {
            let mut clip = Clip::clone(clip);
            clip.declarers_mut().for_each(|each| *each = Some(declarer.clone()));
            Arc::new(clip)
        };
        self.iter().map(sign).collect()
    }

    /// The clips that `declared` adds to these, or changes.
    pub fn changed_by(&self, declared: &Self) -> Vec<Clip> {
        let by_lowercase = LazyCell::new(|| self.by_lowercase());
        let change = |clip: &Arc<Clip>| {
            // Marks alone are meant for a clip that is there, which is found as `play` finds it.
            let alike =
                || (!clip.gives_length).then(|| *by_lowercase.get(&clip.name.to_lowercase())?)?;
            match self.get(&clip.name).or_else(alike) {
                Some(known) => known.changed_by(clip),
                None => Some(Clip::clone(clip)),
            }
        };
        declared.iter().filter_map(change).collect()
    }

    /// The clips by their names in lower case, with `None` where several have the same.
    pub fn by_lowercase(&self) -> FxHashMap<String, Option<&Arc<Clip>>> {
        let mut clips = FxHashMap::default();
        for clip in self.iter() {
            clips
                .entry(clip.name.to_lowercase())
                .and_modify(|only| *only = None)
                .or_insert(Some(clip));
        }
        clips
    }

    /// These clips without the frames and the marks that a script has given them.
    pub fn without(&self, script: &str) -> Self {
        let is_its =
            |declarer: &Option<Declarer>| declarer.as_ref().is_some_and(|it| &*it.script == script);
        let strip = |clip: &Arc<Clip>| {
            let mut clip = Clip::clone(clip);
            clip.marks.retain(|mark| !is_its(&mark.declarer));
            if is_its(&clip.declarer) {
                clip.frames.clear();
            }
            Arc::new(clip)
        };
        self.iter().map(strip).collect()
    }
}

impl Clip {
    /// This clip with all that `declared` gives, unless it has that already. A length that the game has
    /// given stays, and marks take the place of those with the same name.
    fn changed_by(&self, declared: &Self) -> Option<Self> {
        let has_new_length =
            declared.gives_length && !self.from_game && declared.length != self.length;
        let has_new_frames = !declared.frames.is_empty() && declared.frames != self.frames;
        let names: FxHashSet<_> = declared.marks.iter().map(|mark| &mark.name).collect();
        let is_named = |mark: &Mark| names.contains(&mark.name);
        let named = self.marks.iter().filter(|mark| is_named(mark)).map(|it| (&it.name, it.time));
        let has_new_marks = named.ne(declared.marks.iter().map(|it| (&it.name, it.time)));
        if !(has_new_length || has_new_frames || has_new_marks) {
            return None;
        }

        let mut clip = self.clone();
        if has_new_length {
            clip.length = declared.length;
        }
        if has_new_frames {
            clip.frames.clone_from(&declared.frames);
        }
        if has_new_frames || (has_new_length && self.frames.is_empty()) {
            clip.declarer.clone_from(&declared.declarer);
        }
        if has_new_marks {
            clip.marks.retain(|mark| !is_named(mark));
            clip.marks.extend_from_slice(&declared.marks);
            clip.marks.sort_by_key(|mark| mark.time);
        }
        Some(clip)
    }
}
