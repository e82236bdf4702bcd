//! The stage's shapes as pixels.

use animscript::studio::scene::{Align, Item, Scene, Shape};
use animscript::studio::sheets::Sheets;
use animscript::studio::theme::{Ink, Rgb, Theme};
use tiny_skia::{
    Color, FillRule, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Stroke, Transform,
};

use super::font::Font;
use super::png;
use crate::cli::failure::{Failure, Outcome};

/// How far the baseline is below the middle of a text, as a share of its size.
const BASELINE: f32 = 0.35;

pub struct Painter {
    backdrop: Pixmap,
    images: Vec<Pixmap>,
    font: Font,
    theme: Theme,
    /// Pixels to a unit of the stage.
    zoom: f32,
}

impl Painter {
    pub fn new(scene: &Scene, sheets: &Sheets, size: [u16; 2], theme: Theme) -> Outcome<Self> {
        let images = sheets.all.iter().map(|sheet| {
            png::decode(&sheet.png)
                .map_err(|error| Failure::Call(format!("cannot read {}: {error}", sheet.name)))
        });
        let mut backdrop = Pixmap::new(size[0].into(), size[1].into())
            .ok_or_else(|| Failure::Call("--size: the picture would be empty".to_owned()))?;
        let [red, green, blue] = Ink::GROUND.on(theme).0;
        backdrop.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        let mut painter = Self {
            backdrop,
            images: images.collect::<Outcome<_>>()?,
            font: Font::new(),
            theme,
            zoom: f32::from(size[0]) / scene.size[0] as f32,
        };
        painter.backdrop = painter.paint(&scene.backdrop());
        Ok(painter)
    }

    /// The items on top of the backdrop.
    pub fn paint(&mut self, items: &[Item]) -> Pixmap {
        let mut picture = self.backdrop.clone();
        for item in items {
            self.draw(item, &mut picture);
        }
        picture
    }

    /// `None` if there was nothing to draw.
    fn draw(&mut self, item: &Item, picture: &mut Pixmap) -> Option<()> {
        let [a, b, c, d, x, y] = item.transform.0.map(|number| number as f32 * self.zoom);
        let transform = Transform::from_row(a, b, c, d, x, y);
        transform.invert().filter(|_| transform.is_finite())?;
        let rgb = item.ink.on(self.theme);
        let mut paint = Paint::default();
        paint.set_color_rgba8(rgb.0[0], rgb.0[1], rgb.0[2], (item.opacity * 255.0).round() as u8);
        let stroke = |width| Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        match &item.shape {
            Shape::Box { size, radius, filled: true } => {
                let path = rounded_box(*size, *radius)?;
                picture.fill_path(&path, &paint, FillRule::Winding, transform, None);
            }
            Shape::Box { size, radius, filled: false } => {
                let path = rounded_box(*size, *radius)?;
                picture.stroke_path(&path, &paint, &stroke(1.0), transform, None);
            }
            Shape::Line { points, width } => {
                picture.stroke_path(&polyline(points)?, &paint, &stroke(*width), transform, None);
            }
            Shape::Text { text, size, align, room } => {
                let path = self.lettering(text, *size, *align, *room)?;
                picture.fill_path(&path, &paint, FillRule::Winding, transform, None);
            }
            Shape::Sprite { sheet, area } => {
                let sprite = tinted_part(&self.images[*sheet], *area, rgb)?;
                let paint = PixmapPaint { opacity: item.opacity, ..PixmapPaint::default() };
                picture.draw_pixmap(0, 0, sprite.as_ref(), &paint, transform, None);
            }
        }
        Some(())
    }

    fn lettering(&mut self, text: &str, size: f32, align: Align, room: f32) -> Option<Path> {
        let (mut path, mut advance) = (PathBuilder::new(), 0.0);
        for character in text.chars() {
            let glyph = self.font.glyph(character);
            let shift = Transform::from_translate(advance, BASELINE);
            if let Some(outline) = glyph.outline.clone().and_then(|it| it.transform(shift)) {
                path.push_path(&outline);
            }
            advance += glyph.advance;
        }
        let across = size.min(room / advance);
        let left = match align {
            Align::Left => 0.0,
            Align::Center => -advance * across / 2.0,
            Align::Right => -advance * across,
        };
        path.finish()?.transform(Transform::from_row(across, 0.0, 0.0, size, left, 0.0))
    }
}

fn polyline(points: &[[f32; 2]]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn rounded_box([width, height]: [f32; 2], radius: f32) -> Option<Path> {
    // A cubic with its handles this far from the corner is nearly a quarter circle.
    let handle = radius * 0.4477;
    let (x, y) = (width / 2.0, height / 2.0);
    let mut path = PathBuilder::new();
    path.move_to(x - radius, -y);
    path.cubic_to(x - handle, -y, x, handle - y, x, radius - y);
    path.line_to(x, y - radius);
    path.cubic_to(x, y - handle, x - handle, y, x - radius, y);
    path.line_to(radius - x, y);
    path.cubic_to(handle - x, y, -x, y - handle, -x, y - radius);
    path.line_to(-x, radius - y);
    path.cubic_to(-x, handle - y, handle - x, -y, radius - x, -y);
    path.close();
    path.finish()
}

fn tinted_part(image: &Pixmap, [x, y, width, height]: [u32; 4], tint: Rgb) -> Option<Pixmap> {
    let area = IntRect::from_xywh(x.try_into().ok()?, y.try_into().ok()?, width, height)?;
    let mut part = image.clone_rect(area)?;
    for pixel in part.data_mut().as_chunks_mut::<4>().0 {
        for (channel, tint) in pixel.iter_mut().zip(tint.0) {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
        }
    }
    Some(part)
}
