//! Who has most likely declared a clip, so that a save need only say where it was someone else.

use rustc_hash::{FxHashMap, FxHashSet};

use super::schema;
use crate::clip::Declarer;
use crate::world::{Library, ScriptId};

/// For the name of a clip and that of a mark in it, the first in a save to declare them.
pub(super) struct LikelyDeclarers<'a>(FxHashMap<(&'a str, Option<&'a str>), &'a Declarer>);

impl<'a> LikelyDeclarers<'a> {
    pub fn among(scripts: &[ScriptId], library: &'a Library) -> Self {
        // Many small scripts may have one large successor.
        let mut seen = FxHashSet::default();
        let versions =
            scripts.iter().flat_map(|&id| [id, library.newest(id)]).filter(|&id| seen.insert(id));
        let specs = versions.flat_map(|id| library[id].program.actor_specs());
        let mut first = FxHashMap::default();
        for clip in specs.flat_map(|spec| spec.clips.iter()) {
            let marks = [None].into_iter().chain(clip.marks.iter().map(|mark| Some(&*mark.name)));
            for (mark, declarer) in marks.zip(clip.declarers().flatten()) {
                first.entry((&*clip.name, mark)).or_insert(declarer);
            }
        }
        Self(first)
    }

    /// The declarer of the clip, and then that of each mark.
    pub fn of(&self, clip: &schema::Clip) -> Vec<Option<schema::Declarer>> {
        let marks = [None].into_iter().chain(clip.marks.iter().map(|(name, _)| Some(&**name)));
        marks.map(|mark| self.0.get(&(&*clip.name, mark)).copied().map(encode_declarer)).collect()
    }
}

pub(super) fn encode_declarer(Declarer { script, actor }: &Declarer) -> schema::Declarer {
    (script.clone(), actor.clone())
}

pub(super) fn decode_declarer((script, actor): &schema::Declarer) -> Declarer {
    Declarer { script: script.clone(), actor: actor.clone() }
}
