//! The tags of Aseprite's JSON export, as sprite clips.

// Each module imports only from those listed before it.
mod doubt;
mod tag;

mod layout;
mod names;

mod frames;
mod playback;
mod runs;
mod sheet;

mod geometry;
mod sprites;

mod by_name;
mod by_number;

mod locate;

#[cfg(test)]
mod tests;

pub use geometry::{SheetFrame, SpriteSheet};
use serde::Deserialize;

use super::Asset;
use super::json::{self, Lenient};
use super::naming::{check_count, name_uniquely};
use crate::clip::{Clip, SpriteFrame};
use crate::time::Time;
use doubt::{Doubt, EXPORT_ALL};
use frames::Frames;
use layout::Layout;
use playback::Player;
use sheet::Sheet;
use tag::Tag;

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet")]
struct Export {
    frames: Frames<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a frame")]
struct Frame {
    /// In milliseconds.
    duration: f64,
    #[serde(default)]
    filename: Lenient<String>,
    #[serde(default)]
    rotated: Lenient<bool>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object", rename_all = "camelCase")]
struct Meta {
    frame_tags: Option<Vec<Tag>>,
    #[serde(default)]
    version: Lenient<String>,
}

/// A sheet without tags is one clip, named `stem`.
pub(super) fn read(stem: &str, bytes: &[u8]) -> Result<Asset, String> {
    let Export { frames, meta } = json::parse(bytes).map_err(hint_at_other_tools)?;
    let durations = durations(&frames.all)?;
    let rotated = frames.all.iter().position(|frame| frame.rotated.0 == Some(true));
    let names = match frames.keys.is_empty() {
        true => frames.all.into_iter().map(|frame| frame.filename.0).collect(),
        false => Some(frames.keys),
    };

    let mut tags = meta.frame_tags.unwrap_or_default();
    check_count(tags.len())?;
    tags.iter().try_for_each(Tag::check)?;

    let sheet = Sheet { frames: durations.len(), tags: &tags, version: meta.version.0.as_deref() };
    let layout = match names {
        _ if tags.is_empty() => {
            tags.push(Tag::over_all(stem, durations.len()));
            Layout::plain(durations.len(), 1)
        }
        Some(names) => locate::locate(&sheet, &names),
        None => check_range(&tags, durations.len()).map(|()| sheet.plain())?,
    };

    let clips = clips(&tags, &layout, &durations)?;
    let mut doubts = missing_frames(&tags, &layout);
    if clips.is_empty() {
        check_range(&tags, durations.len())?;
    }
    doubts.extend(layout.doubts.into_iter().chain(frames.doubt).chain(rotated.map(Doubt::Rotated)));
    Ok(Asset {
        clips: name_uniquely(clips),
        bones: Default::default(),
        warning: doubt::warning(&doubts),
    })
}

fn hint_at_other_tools(fault: String) -> String {
    match fault.starts_with("missing field `duration`")
        || fault.starts_with("missing field `frames`")
    {
        true => format!(
            "{fault}; an atlas of TexturePacker's or another packer's has no timing, so export the \
             sheet from Aseprite, or give each of its `frames` a `duration` in milliseconds"
        ),
        false => fault,
    }
}

fn durations(frames: &[Frame]) -> Result<Vec<Time>, String> {
    if frames.is_empty() {
        return Err("it has no frames".to_owned());
    }
    let durations = frames.iter().enumerate().map(|(index, Frame { duration, .. })| {
        Time::from_secs(duration / 1000.0)
            .ok_or_else(|| format!("frame {index} lasts {duration} ms"))
    });
    durations.collect()
}

fn check_range(tags: &[Tag], frames: usize) -> Result<(), String> {
    let Some(tag @ Tag { from, to, .. }) = tags.iter().find(|tag| tag.to >= frames) else {
        return Ok(());
    };
    let last = frames - 1;
    Err(tag.fault(&format!(
        "goes from frame {from} to {to}, but the sheet has 0 to {last}; {EXPORT_ALL}"
    )))
}

/// One for each tag that has frames in the sheet.
fn clips(tags: &[Tag], layout: &Layout, durations: &[Time]) -> Result<Vec<Clip>, String> {
    let mut player = Player::new(tags, layout);
    let placed = tags.iter().zip(&layout.places).zip(layout.cels(tags));
    let clips = placed.filter(|(_, cels)| !cels.is_empty()).map(|((tag, place), cels)| {
        let mut clip = Clip::new(tag.name.as_str(), Time::ZERO);
        for index in player.play(tag, place.sprite, cels)? {
            clip.length = (clip.length + durations[index]).min(Time::MAX);
            clip.frames.push(SpriteFrame { index: index as u32, end: clip.length });
        }
        Ok(clip)
    });
    clips.collect()
}

fn missing_frames(tags: &[Tag], layout: &Layout) -> Vec<Doubt> {
    let counts = || tags.iter().zip(layout.cels(tags).map(<[_]>::len));
    let absent = counts().find(|&(_, count)| count == 0);
    let incomplete = counts().find(|&(tag, count)| (1..tag.length()).contains(&count));
    let absent = absent.map(|(tag, _)| Doubt::AbsentTag(tag.name.clone()));
    absent
        .into_iter()
        .chain(incomplete.map(|(tag, _)| Doubt::IncompleteTag(tag.name.clone())))
        .collect()
}
