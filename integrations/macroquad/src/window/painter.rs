//! Draws the game's figures.

use std::path::Path;

use macroquad::prelude::*;
use magpie::{Figure, Game, SCREEN, Shape};

use super::backdrop::{MARGIN, backdrop};
use super::problems::draw_problems;
use super::sheet::{Sheet, crisp, draw_quad};

pub struct Painter {
    sprites: Sheet,
    font: Sheet,
    backdrop: Texture2D,
}

impl Painter {
    pub fn load(folder: &Path) -> Result<Self, String> {
        let (sprites, font) = (Sheet::load(folder, "sprites")?, Sheet::load(folder, "font")?);
        Ok(Self { sprites, font, backdrop: crisp(&backdrop()) })
    }

    pub fn paint(&self, game: &mut Game) {
        let figures = game.figures();
        let (world, overlay) = figures.split_at(figures.partition_point(|it| !it.is_overlay()));
        let (target, zoom) = game.camera();

        clear_background(BLACK);
        look_at(target, zoom);
        draw_texture(&self.backdrop, -MARGIN, -MARGIN, WHITE);
        world.iter().for_each(|figure| self.draw(figure));
        look_at(SCREEN / 2.0, 1.0);
        overlay.iter().for_each(|figure| self.draw(figure));
        set_default_camera();
        draw_problems(game.problems());
    }

    fn draw(&self, figure: &Figure) {
        let Figure { position, pivot, scale, rotation, .. } = *figure;
        let transform =
            Affine2::from_scale_angle_translation(scale, rotation.to_radians(), position + pivot)
                * Affine2::from_translation(-pivot);
        let color = Color::from_vec(figure.color);
        match figure.shape {
            Shape::Sprite { frame, .. } => {
                self.sprites.draw(frame, -self.sprites.size(frame) / 2.0, transform, color);
            }
            Shape::Text { ref text, reveal } => self.write(text, reveal, transform, color),
            Shape::Rectangle(Vec2 { x: w, y: h }) => {
                draw_quad(Rect::new(-w / 2.0, -h / 2.0, w, h), transform, color, None);
            }
        }
    }

    fn write(&self, text: &str, reveal: f32, transform: Affine2, color: Color) {
        let glyphs: Vec<_> = text.chars().map(glyph).collect();
        // Neighbours share the outline between them.
        let advance = |&glyph: &usize| self.font.size(glyph).x - 1.0;
        let size = vec2(glyphs.iter().map(advance).sum(), self.font.size(0).y);
        let mut corner = (-size / 2.0).floor();
        for glyph in glyphs.iter().take((glyphs.len() as f32 * reveal) as usize) {
            self.font.draw(*glyph, corner, transform, color);
            corner.x += advance(glyph);
        }
    }
}

/// The font has ASCII from the space to Z.
fn glyph(letter: char) -> usize {
    let known = Some(letter.to_ascii_uppercase()).filter(|letter| (' '..='Z').contains(letter));
    known.unwrap_or('?') as usize - ' ' as usize
}

/// Draws from now on into the middle of the window, at the largest whole scale that fits.
fn look_at(target: Vec2, zoom: f32) {
    let window = vec2(screen_width(), screen_height());
    let size = SCREEN * (window / SCREEN).min_element().floor().max(1.0);
    let (corner, size) = (((window - size) / 2.0).as_ivec2(), size.as_ivec2());
    let viewport = Some((corner.x, corner.y, size.x, size.y));
    set_camera(&Camera2D { target, zoom: 2.0 * zoom / SCREEN, viewport, ..Camera2D::default() });
}
