//! What stands in for an actor's art.

use animscript::SheetFrame;

use super::placement::Placement;
use super::shape::{Align, Item, Shape};
use crate::studio::recording::Recording;
use crate::studio::sheets::Sheets;
use crate::studio::theme::{Ink, Rgb, Theme};

/// The side of a plain body, in the units of `position`.
pub const SIDE: f64 = 32.0;
const PLATE_HEIGHT: f64 = 36.0;
const PLATE_TEXT_SIZE: f64 = 16.0;

pub enum Body {
    /// A character: a block with eyes, which show which way it is turned.
    Face,
    /// A thing: a block with a stud in one corner.
    Block,
    /// A block with its index in its group.
    Numbered(String),
    /// A label, such as a button or a score.
    Plate { width: f64 },
    /// The sheet and its frame, for each frame of the recording.
    Sprite(Vec<(usize, SheetFrame)>),
}

impl Body {
    pub fn choose(
        recording: &Recording,
        sheets: &Sheets,
        member: usize,
        placements: &[Placement],
    ) -> Self {
        if let Some(frames) = sprite_frames(recording, sheets, member) {
            return Self::Sprite(frames);
        }
        // A text that comes and goes is speech, and so is that of a character.
        let has_clips = recording.poses(member).any(|pose| !pose.clips.is_empty());
        let texts = placements.iter().filter(|it| it.is_visible()).map(|it| it.text.as_str());
        let mut texts: Vec<_> = texts.collect();
        texts.dedup();
        if !has_clips && !texts.is_empty() && !texts.contains(&"") {
            let widths = texts.iter().map(|text| plate_text(text, Ink::TEXT).width());
            return Self::Plate { width: widths.fold(SIDE, f64::max) + SIDE };
        }
        match recording.cast[member].name.split_once('[') {
            Some((_, index)) => Self::Numbered(index.trim_end_matches(']').to_owned()),
            None if has_clips || member == 0 => Self::Face,
            None => Self::Block,
        }
    }

    pub fn size(&self, frame: usize) -> [f64; 2] {
        match self {
            Self::Face | Self::Block | Self::Numbered(_) => [SIDE, SIDE],
            Self::Plate { width } => [*width, PLATE_HEIGHT],
            Self::Sprite(frames) => frames[frame].1.size.map(f64::from),
        }
    }

    /// The body's shapes, around the origin. `hue` is for an actor that has no colour.
    pub fn draw(&self, frame: usize, placement: &Placement, hue: Ink) -> Vec<Item> {
        let size = self.size(frame);
        let fill = placement.color.map_or(hue, Ink::Own);
        let detail = Ink::Own(fill.on(Theme::Light).contrasting());
        let details = match self {
            Self::Sprite(frames) => {
                let (sheet, SheetFrame { area, offset, .. }) = frames[frame];
                let tint = Ink::Own(placement.color.unwrap_or(Rgb::WHITE));
                let [x, y] = [0, 1].map(|axis| f64::from(offset[axis]) - size[axis] / 2.0);
                return vec![Item::new(Shape::Sprite { sheet, area }, tint).at(x, y)];
            }
            Self::Face => {
                [-1.5, 7.5].map(|x| Item::rounded([4.0, 8.0], 2.0, detail).at(x, -3.0)).into()
            }
            Self::Block => vec![Item::rounded([5.0, 5.0], 2.5, detail).at(7.5, -7.5)],
            Self::Numbered(index) => vec![Item::text(index, 14.0, Align::Center, detail)],
            Self::Plate { .. } => vec![plate_text(&placement.text, detail)],
        };
        // The edge keeps a body in sight that has the colour of the ground.
        let edge = Item::outline(size.map(|side| side - 1.0), 7.5, Ink::TEXT).faded(0.16);
        [Item::rounded(size, 8.0, fill), edge].into_iter().chain(details).collect()
    }
}

fn plate_text(text: &str, ink: Ink) -> Item {
    Item::text(text, PLATE_TEXT_SIZE, Align::Center, ink)
}

/// The highest track that has a sprite shows. Between clips, the last frame stays.
fn sprite_frames(
    recording: &Recording,
    sheets: &Sheets,
    member: usize,
) -> Option<Vec<(usize, SheetFrame)>> {
    let name = &recording.cast[member].name;
    let frame =
        |sheet: usize, index: u32| Some((sheet, *sheets.all[sheet].frames.get(index as usize)?));
    let mut last = frame(sheets.first_of(name)?, 0)?;
    let frames = recording.poses(member).map(|pose| {
        let mut clips = pose.clips.iter().rev();
        last = clips
            .find_map(|clip| frame(sheets.of_clip(name, &clip.name)?, clip.sprite_frame?))
            .unwrap_or(last);
        last
    });
    Some(frames.collect())
}
