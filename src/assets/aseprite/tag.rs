//! A tag, as the export lists it.

use serde::Deserialize;

use crate::assets::json;
use crate::diagnostic::quoted;

/// `from` and `to` count the frames of the tag's own sprite, whatever the sheet holds.
#[derive(Default, Deserialize)]
#[serde(expecting = "a tag")]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "json::whole")]
    pub from: usize,
    #[serde(deserialize_with = "json::whole")]
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
    repeat: Option<Repeat>,
}

/// Aseprite writes this number as text.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a count as `repeat`")]
enum Repeat {
    Count(#[serde(deserialize_with = "json::whole")] usize),
    Text(String),
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl Tag {
    pub fn over_all(name: &str, frames: usize) -> Self {
        Self { name: name.to_owned(), to: frames - 1, ..Self::default() }
    }

    pub fn check(&self) -> Result<(), String> {
        match &self.repeat {
            _ if self.from > self.to => {
                Err(self.fault(&format!("goes from frame {} to {}", self.from, self.to)))
            }
            Some(Repeat::Text(text)) if text.parse::<usize>().is_err() => {
                Err(self.fault(&format!("has {text:?} as its `repeat`, which is not a count")))
            }
            _ => Ok(()),
        }
    }

    pub fn fault(&self, what: &str) -> String {
        format!("the tag {} {what}", quoted(&self.name))
    }

    /// In frames.
    pub fn length(&self) -> usize {
        (self.to - self.from).saturating_add(1)
    }

    /// 0 if the artist has set no count. Each way of a ping-pong is a pass.
    pub fn passes(&self) -> usize {
        match &self.repeat {
            None => 0,
            Some(Repeat::Count(count)) => *count,
            Some(Repeat::Text(text)) => text.parse().unwrap_or_default(),
        }
    }

    /// Aseprite lists a sprite's tags by their start, and the longer first.
    pub fn rank(&self) -> (usize, std::cmp::Reverse<usize>) {
        (self.from, std::cmp::Reverse(self.to))
    }
}
