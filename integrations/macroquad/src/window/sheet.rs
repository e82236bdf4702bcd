//! An Aseprite export, ready to draw from.

use std::error::Error;
use std::fs;
use std::path::Path;

use animscript::{SheetFrame, SpriteSheet};
use macroquad::prelude::*;

pub struct Sheet {
    texture: Texture2D,
    frames: Vec<SheetFrame>,
}

impl Sheet {
    /// Reads `NAME.json` and `NAME.png`.
    pub fn load(folder: &Path, name: &str) -> Result<Self, String> {
        let json = read(&folder.join(name).with_extension("json"), SpriteSheet::parse)?;
        let image = read(&folder.join(name).with_extension("png"), |bytes| {
            Image::from_file_with_format(bytes, None)
        })?;
        Ok(Self { texture: crisp(&image), frames: json.frames })
    }

    pub fn size(&self, frame: usize) -> Vec2 {
        self.frames.get(frame).map_or(Vec2::ZERO, |frame| UVec2::from(frame.size).as_vec2())
    }

    /// Draws a frame with its top left corner at `corner`, and then through `transform`.
    pub fn draw(&self, frame: usize, corner: Vec2, transform: Affine2, color: Color) {
        let Some(frame) = self.frames.get(frame) else { return };
        let [x, y, w, h] = frame.area.map(|pixels| pixels as f32);
        let area = Rect::new(x, y, w, h);
        let corner = corner + IVec2::from(frame.offset).as_vec2();
        draw_quad(
            Rect::new(corner.x, corner.y, w, h),
            transform,
            color,
            Some((&self.texture, area)),
        );
    }
}

/// Fills a transformed rectangle with a colour, or with a tinted area of a texture.
pub fn draw_quad(quad: Rect, transform: Affine2, color: Color, fill: Option<(&Texture2D, Rect)>) {
    let vertices = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
        let of = |rect: Rect| rect.point() + rect.size() * corner;
        let uv = fill.map_or(Vec2::ZERO, |(texture, area)| of(area) / texture.size());
        Vertex::new2(transform.transform_point2(of(quad)).extend(0.0), uv, color)
    });
    let texture = fill.map(|(texture, _)| texture.clone());
    draw_mesh(&Mesh { vertices: vertices.into(), indices: vec![0, 1, 2, 0, 2, 3], texture });
}

pub fn crisp(image: &Image) -> Texture2D {
    let texture = Texture2D::from_image(image);
    texture.set_filter(FilterMode::Nearest);
    texture
}

fn read<T, E: Error>(path: &Path, parse: impl Fn(&[u8]) -> Result<T, E>) -> Result<T, String> {
    let unreadable = |error: &dyn Error| format!("cannot read {}: {error}", path.display());
    parse(&fs::read(path).map_err(|error| unreadable(&error))?).map_err(|error| unreadable(&error))
}
