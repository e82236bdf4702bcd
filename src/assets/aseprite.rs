//! The tags of Aseprite's JSON export, as sprite clips.

use serde::Deserialize;

use super::frame_order::Frames;
use super::naming::{check_count, name_uniquely};
use super::{Asset, json};
use crate::clip::{Clip, SpriteFrame};
use crate::diagnostic::{Code, Problem, quoted};
use crate::time::Time;

/// Tags overlap and repeat, so a small file can describe any number of frames.
const MAX_FRAMES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet")]
struct Sheet {
    frames: Frames<FrameDuration>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a frame")]
struct FrameDuration {
    /// In milliseconds.
    duration: f64,
    #[serde(default)]
    rotated: bool,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object", rename_all = "camelCase")]
struct Meta {
    frame_tags: Option<Vec<Tag>>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a tag")]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Repeat>,
}

/// Aseprite writes this number as text.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a count as `repeat`")]
enum Repeat {
    Count(usize),
    Text(String),
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// A sheet without tags is one clip, named `stem`.
pub(super) fn read(stem: &str, bytes: &[u8]) -> Result<Asset, String> {
    let sheet: Sheet = json::parse(bytes)?;
    let last = sheet.frames.all.len().checked_sub(1).ok_or("it has no frames")?;
    let durations =
        sheet.frames.all.iter().enumerate().map(|(index, FrameDuration { duration, .. })| {
            Time::from_secs(duration / 1000.0)
                .ok_or_else(|| format!("frame {index} lasts {duration} ms"))
        });
    let durations: Vec<_> = durations.collect::<Result<_, _>>()?;
    let mut tags = sheet.meta.frame_tags.unwrap_or_default();
    sheet.frames.check_tags(tags.iter().map(|tag| (tag.name.as_str(), tag.from..=tag.to)))?;
    if tags.is_empty() {
        tags.push(Tag { name: stem.to_owned(), to: last, ..Tag::default() });
    }

    check_count(tags.len())?;
    let mut room = MAX_FRAMES;
    let clips = tags.iter().map(|tag| {
        let clip = tag.clip(&durations, room);
        let clip = clip.map_err(|fault| format!("the tag {} {fault}", quoted(&tag.name)))?;
        room -= clip.frames.len();
        Ok(clip)
    });
    let clips = name_uniquely(clips.collect::<Result<_, String>>()?);
    let rotated = sheet.frames.all.iter().position(|frame| frame.rotated).map(|index| {
        Problem::new(Code::ExportOption, format!("frame {index} is rotated in the sheet's image"))
            .help("it will be drawn on its side: pack the sheet without rotation")
    });
    Ok(Asset { clips, warnings: rotated.into_iter().collect() })
}

impl Tag {
    fn clip(&self, durations: &[Time], room: usize) -> Result<Clip, String> {
        let Self { from, to, direction, .. } = *self;
        if from > to || to >= durations.len() {
            let last = durations.len() - 1;
            return Err(format!("goes from frame {from} to {to}, but the sheet has 0 to {last}"));
        }
        let span = to - from;
        let bounces =
            span > 0 && matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
        let period = if bounces { 2 * span } else { span + 1 };
        let count = match self.passes()? {
            // One period, so that no frame shows twice when the clip loops.
            0 => period,
            // Aseprite counts each way of a ping-pong as a pass.
            passes if bounces => passes.saturating_mul(span).saturating_add(1),
            passes => passes.saturating_mul(period),
        };
        if count > room {
            return Err(format!("brings the sheet's clips to more than {MAX_FRAMES} frames"));
        }

        let mut clip = Clip::new(self.name.as_str(), Time::ZERO);
        for step in (0..period).cycle().take(count) {
            let offset = if step > span { period - step } else { step };
            let index = match direction {
                Direction::Forward | Direction::Pingpong => from + offset,
                Direction::Reverse | Direction::PingpongReverse => to - offset,
            };
            clip.length = (clip.length + durations[index]).min(Time::MAX);
            clip.frames.push(SpriteFrame { index: index as u32, end: clip.length });
        }
        Ok(clip)
    }

    /// 0 if the artist has set no count.
    fn passes(&self) -> Result<usize, String> {
        match &self.repeat {
            None => Ok(0),
            Some(Repeat::Count(count)) => Ok(*count),
            Some(Repeat::Text(text)) => text
                .parse()
                .map_err(|_| format!("has {text:?} as its `repeat`, which is not a count")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HASH: &str =
        r#"{"f 9": {"duration": 100}, "f 10": {"duration": 200}, "f 10": {"duration": 400}}"#;
    const ARRAY: &str = r#"[{"duration": 100}, {"duration": 200}, {"duration": 400}]"#;

    fn sheet(frames: &str, tag: &str) -> String {
        format!(r#"{{"frames": {frames}, "meta": {{"frameTags": [{{"name": "t", {tag}}}]}}}}"#)
    }

    /// The frames of the first clip, and its length in seconds.
    fn played(bytes: impl AsRef<[u8]>) -> Result<(Vec<u32>, f64), String> {
        let clips = read("hero", bytes.as_ref())?.clips;
        let clip = clips.iter().next().unwrap();
        Ok((clip.frames.iter().map(|frame| frame.index).collect(), clip.length.as_secs()))
    }

    #[test]
    fn tags_play_in_their_direction() {
        for (options, frames, length) in [
            (r#""direction": "forward""#, vec![0, 1, 2], 0.7),
            (r#""direction": "reverse""#, vec![2, 1, 0], 0.7),
            (r#""direction": "pingpong""#, vec![0, 1, 2, 1], 0.9),
            (r#""direction": "pingpong_reverse""#, vec![2, 1, 0, 1], 0.9),
            (r#""repeat": "2""#, vec![0, 1, 2, 0, 1, 2], 1.4),
            (r#""direction": "pingpong", "repeat": 2"#, vec![0, 1, 2, 1, 0], 1.0),
        ] {
            for form in [HASH, ARRAY] {
                let text = sheet(form, &format!(r#""from": 0, "to": 2, {options}"#));
                assert_eq!(played(text), Ok((frames.clone(), length)), "{options}");
            }
        }
        let still = sheet(ARRAY, r#""from": 1, "to": 1, "direction": "pingpong""#);
        assert_eq!(played(still), Ok((vec![1], 0.2)));
    }

    #[test]
    fn a_sheet_without_tags_is_one_clip_named_after_the_file() {
        let clips = read("hero", format!(r#"{{"frames": {HASH}}}"#).as_bytes()).unwrap().clips;
        let frame_at = |seconds| clips.get("hero").unwrap().frame_at(Time::clamped(seconds), false);
        assert_eq!([0.099, 0.1, 0.299, 0.3].map(frame_at), [0, 1, 1, 2].map(Some));
    }

    fn hash(names: &[&str]) -> String {
        let frame = |(index, name)| format!(r#""{name}": {{"duration": {}}}"#, 100 << index);
        format!("{{{}}}", names.iter().enumerate().map(frame).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn sorted_keys_go_back_to_the_order_of_their_numbers() {
        let frames = hash(&["r2d2 10.ase", "r2d2 8.ase", "r2d2 9.ase"]);
        assert_eq!(played(sheet(&frames, r#""from": 0, "to": 1"#)), Ok((vec![0, 1], 0.6)));
    }

    #[test]
    fn keys_that_cannot_be_put_back_are_refused() {
        let first_two = |names| played(sheet(&hash(names), r#""from": 0, "to": 1"#));
        assert_eq!(first_two(&["#t 0", "#t 1", "#a 0"]), Ok((vec![0, 1], 0.3)));
        let fault = first_two(&["#a 0", "#t 0", "#t 1"]).unwrap_err();
        assert!(fault.contains("`#t 1` is outside the tag `t`"), "{fault}");
        let fault = first_two(&["(arm) 10", "(arm) 9", "(leg) 10"]).unwrap_err();
        assert!(fault.contains("`(arm) 10` is before `(arm) 9`"), "{fault}");
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (text, fault) in [
            (
                sheet(ARRAY, r#""from": 1, "to": 3"#),
                "`t` goes from frame 1 to 3, but the sheet has 0 to 2",
            ),
            (
                sheet(ARRAY, r#""from": 0, "to": 2, "repeat": "4000000000""#),
                "more than 1048576 frames",
            ),
            (sheet(ARRAY, r#""from": 0, "to": 2, "repeat": "often""#), "not a count"),
            (sheet(ARRAY, r#""from": 0, "to": 2, "direction": "up""#), "`up`"),
            (r#"{"frames": [{"duration": -5}]}"#.to_owned(), "frame 0 lasts -5 ms"),
            ("{\"frames\": [\n{}]}".to_owned(), "missing field `duration` at line 2"),
            ("{\"frames\": [\n".to_owned(), "cut short at line 2"),
            (sheet(ARRAY, r#""from": -1, "to": 2"#), "`-1`, expected a whole number from 0 up"),
            (sheet("[{\"duration\": {}}]", ""), "found an object, expected a number"),
            (r#"{"frames": []}"#.to_owned(), "it has no frames"),
        ] {
            let found = played(text).unwrap_err();
            assert!(found.contains(fault), "{found}");
        }
    }
}
