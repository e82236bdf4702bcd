//! Where the frames of each tag are in a sheet.

use super::doubt::Doubt;
use super::tag::Tag;

/// A frame of a sprite that is in the sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cel {
    /// As tags count.
    pub frame: usize,
    /// As the sheet counts.
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub timeline: usize,
    /// A tag can be inside another only if this is the same.
    pub sprite: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    /// Each in order of frame.
    pub timelines: Vec<Vec<Cel>>,
    /// One for each tag.
    pub places: Vec<Place>,
    pub doubts: Vec<Doubt>,
}

impl Layout {
    /// The sheet is one sprite, with these frames.
    pub fn of_one_sprite(timeline: Vec<Cel>, tags: usize) -> Self {
        let places = vec![Place { timeline: 0, sprite: 0 }; tags];
        Self { timelines: vec![timeline], places, doubts: Vec::new() }
    }

    /// The sheet is one sprite, with all its frames.
    pub fn plain(frames: usize, tags: usize) -> Self {
        Self::of_one_sprite((0..frames).map(|index| Cel { frame: index, index }).collect(), tags)
    }

    pub fn doubting(mut self, doubt: Doubt, is_in_doubt: bool) -> Self {
        if is_in_doubt && !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
        self
    }

    /// Those of each tag.
    pub fn cels<'a>(&'a self, tags: &'a [Tag]) -> impl Iterator<Item = &'a [Cel]> {
        tags.iter().zip(&self.places).map(|(tag, it)| within(&self.timelines[it.timeline], tag))
    }

    /// Whether each tag begins and ends on the same frames in both.
    pub fn agrees_with(&self, other: &Self, tags: &[Tag]) -> bool {
        let outline = |cels: &[Cel]| (cels.first().copied(), cels.last().copied(), cels.len());
        self.cels(tags).map(outline).eq(other.cels(tags).map(outline))
    }
}

/// The part of a timeline that is in a tag.
pub(super) fn within<'a>(timeline: &'a [Cel], tag: &Tag) -> &'a [Cel] {
    let rest = &timeline[timeline.partition_point(|cel| cel.frame < tag.from)..];
    &rest[..rest.partition_point(|cel| cel.frame <= tag.to)]
}
