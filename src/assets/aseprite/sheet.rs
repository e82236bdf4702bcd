//! What a sheet says apart from the names of its frames.

use super::layout::Layout;
use super::tag::Tag;

pub(super) struct Sheet<'a> {
    pub frames: usize,
    pub tags: &'a [Tag],
    /// That of the program that wrote it.
    pub version: Option<&'a str>,
}

impl Sheet<'_> {
    pub fn plain(&self) -> Layout {
        Layout::plain(self.frames, self.tags.len())
    }

    /// How many frames the tags reach over.
    pub fn reach(&self) -> usize {
        self.tags.iter().map(|tag| tag.to.saturating_add(1)).max().unwrap_or(0)
    }

    /// From late 2019 to early 2022, Aseprite moved the tags over the frames that it left out.
    pub fn may_move_tags(&self) -> bool {
        let patch = self.version.and_then(|it| it.strip_prefix("1.2.")?.get(..2)?.parse().ok());
        patch.is_some_and(|patch| (14..=34).contains(&patch))
    }

    pub fn has_tags_in_order(&self) -> bool {
        self.tags.is_sorted_by_key(Tag::rank)
    }
}
