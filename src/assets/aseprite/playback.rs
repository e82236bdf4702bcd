//! The order in which Aseprite plays a tag's frames, with the tags that are inside it.

use std::cmp::Reverse;

use super::layout::{Cel, Layout, within};
use super::tag::{Direction, Tag};

/// Tags overlap and repeat, so a small file can describe any number of frames.
const MAX_FRAMES: usize = 1 << 20;
/// Each level is a recursion.
const MAX_DEPTH: usize = 64;

pub(super) struct Player<'a> {
    /// The tags that make a difference inside another, each after its sprite, in order.
    inner: Vec<(usize, &'a Tag)>,
    /// How many more frames the sheet's clips may have.
    room: usize,
    sprite: usize,
    shown: Vec<usize>,
}

impl<'a> Player<'a> {
    pub fn new(tags: &'a [Tag], layout: &Layout) -> Self {
        let sprites = layout.places.iter().map(|place| place.sprite);
        let matters = |tag: &Tag| tag.passes() > 1 || tag.direction != Direction::Forward;
        let mut inner: Vec<_> = sprites.zip(tags).filter(|(_, tag)| matters(tag)).collect();
        inner.sort_by_key(|&(sprite, tag)| (sprite, tag.rank()));
        Self { inner, room: MAX_FRAMES, sprite: 0, shown: Vec::new() }
    }

    /// The indices in the sheet that a tag shows. `cels` are its frames, of which there are some.
    pub fn play(&mut self, tag: &Tag, sprite: usize, cels: &[Cel]) -> Result<Vec<usize>, String> {
        self.sprite = sprite;
        self.passes(tag, cels, false, 0).map_err(|fault| tag.fault(&fault))?;
        // Without a count a ping-pong is one period, so that no frame shows twice when it loops.
        if tag.passes() == 0 && bounces(tag, cels) && self.shown.first() == self.shown.last() {
            self.shown.pop();
        }
        self.room =
            self.room.checked_sub(self.shown.len()).ok_or_else(|| tag.fault(&too_many()))?;
        Ok(std::mem::take(&mut self.shown))
    }

    fn passes(
        &mut self,
        tag: &Tag,
        cels: &[Cel],
        is_turned: bool,
        depth: usize,
    ) -> Result<(), String> {
        if depth > MAX_DEPTH {
            return Err(format!("has tags inside one another more than {MAX_DEPTH} deep"));
        }
        let bounces = bounces(tag, cels);
        let mut is_backward =
            is_turned != matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse);
        let count = if tag.passes() == 0 { 1 + usize::from(bounces) } else { tag.passes() };
        for pass in 0..count {
            let start = self.shown.len();
            self.pass(tag, cels, is_backward, depth)?;
            // The frame at which a ping-pong turns shows once.
            if bounces && pass > 0 && self.shown[start - 1] == self.shown[start] {
                self.shown.remove(start);
            }
            if self.shown.len() > self.room + 1 {
                return Err(too_many());
            }
            is_backward ^= bounces;
        }
        Ok(())
    }

    fn pass(
        &mut self,
        tag: &Tag,
        cels: &[Cel],
        is_backward: bool,
        depth: usize,
    ) -> Result<(), String> {
        let (mut parts, mut rest) = (Vec::new(), cels);
        while let Some(cel) = rest.first() {
            let inner = self.inner_at(cel.frame, tag);
            let count = inner.map_or(1, |inner| within(rest, inner).len());
            parts.push((inner, &rest[..count]));
            rest = &rest[count..];
        }
        if is_backward {
            parts.reverse();
        }
        for (inner, cels) in parts {
            match inner {
                Some(inner) => self.passes(inner, cels, is_backward, depth + 1)?,
                None => self.shown.push(cels[0].index),
            }
        }
        Ok(())
    }

    /// The longest tag that starts at `frame` and is inside `outer`. Two tags over the very same
    /// frames are two ways to play them, and neither is inside the other.
    fn inner_at(&self, frame: usize, outer: &Tag) -> Option<&'a Tag> {
        let end = if frame == outer.from { outer.to.checked_sub(1)? } else { outer.to };
        let sought = (self.sprite, (frame, Reverse(end)));
        let at = self.inner.partition_point(|&(sprite, tag)| (sprite, tag.rank()) < sought);
        let &(sprite, tag) = self.inner.get(at)?;
        (sprite == self.sprite && tag.from == frame).then_some(tag)
    }
}

fn bounces(tag: &Tag, cels: &[Cel]) -> bool {
    cels.len() > 1 && matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse)
}

fn too_many() -> String {
    format!("brings the sheet's clips to more than {MAX_FRAMES} frames")
}
