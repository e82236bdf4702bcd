//! Where the frames of an Aseprite export are in its image.

use serde::Deserialize;

use super::frames::Frames;
use crate::assets::json::{self, Lenient};

/// What it takes to draw the frames of an Aseprite export.
///
/// ```
/// let json = br#"{"frames": [{"frame": {"x": 16, "y": 0, "w": 8, "h": 8}}],
///                 "meta": {"image": "hero.png"}}"#;
/// let sheet = animscript::SpriteSheet::parse(json)?;
/// assert_eq!((sheet.image.as_deref(), sheet.frames[0].area), (Some("hero.png"), [16, 0, 8, 8]));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteSheet {
    /// The path of the image, as it was on the artist's machine.
    pub image: Option<String>,
    /// In the order that [`ShownClip::frame`](crate::ShownClip::frame) counts.
    pub frames: Vec<SheetFrame>,
}

/// One frame of a [`SpriteSheet`], in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its left, top, width and height in the image.
    pub area: [u32; 4],
    /// The size of the sprite, before any empty border was trimmed.
    pub size: [u32; 2],
    /// How much was trimmed from the left and from the top.
    pub offset: [i32; 2],
    /// Whether a packer has turned it a quarter clockwise in the image, where its width and its
    /// height then change places. Aseprite never does.
    pub rotated: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet")]
struct Export {
    frames: Frames<FrameGeometry>,
    meta: Option<Meta>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Meta {
    image: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a frame", rename_all = "camelCase")]
struct FrameGeometry {
    frame: Area,
    sprite_source_size: Option<Offset>,
    source_size: Option<Size>,
    #[serde(default)]
    rotated: Lenient<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `w` and `h`")]
struct Area {
    #[serde(deserialize_with = "json::whole")]
    x: u32,
    #[serde(deserialize_with = "json::whole")]
    y: u32,
    #[serde(deserialize_with = "json::whole")]
    w: u32,
    #[serde(deserialize_with = "json::whole")]
    h: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
struct Offset {
    #[serde(deserialize_with = "json::whole")]
    x: i32,
    #[serde(deserialize_with = "json::whole")]
    y: i32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `w` and `h`")]
struct Size {
    #[serde(deserialize_with = "json::whole")]
    w: u32,
    #[serde(deserialize_with = "json::whole")]
    h: u32,
}

impl SpriteSheet {
    /// Reads the JSON file, in its hash or its array form.
    pub fn parse(bytes: &[u8]) -> std::io::Result<Self> {
        let export: Export = json::parse(bytes)
            .map_err(|fault| std::io::Error::new(std::io::ErrorKind::InvalidData, fault))?;
        let frames = export.frames.all.into_iter().map(|frame| {
            let Area { x, y, w, h } = frame.frame;
            SheetFrame {
                area: [x, y, w, h],
                size: frame.source_size.map_or([w, h], |Size { w, h }| [w, h]),
                offset: frame.sprite_source_size.map_or([0, 0], |Offset { x, y }| [x, y]),
                rotated: frame.rotated.0 == Some(true),
            }
        });
        Ok(Self { image: export.meta.and_then(|meta| meta.image), frames: frames.collect() })
    }
}
