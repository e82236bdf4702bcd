//! The panel that says what is wrong with a script. No script draws it, as any may be broken.

use macroquad::prelude::*;
use magpie::Problem;

/// macroquad's own font is sharp at this size, and each of its letters is as wide as the next.
const FONT_SIZE: f32 = 16.0;
const LETTER: Vec2 = vec2(7.0, 16.0);
const PADDING: f32 = 10.0;

pub fn draw_problems<'a>(mut problems: impl Iterator<Item = &'a Problem>) {
    let Some(first) = problems.next() else { return };
    let columns = ((screen_width() - 2.0 * PADDING) / LETTER.x).max(1.0) as usize;
    let mut lines = Vec::new();
    let mut add = |text: &str, color: Color| {
        let letters: Vec<_> = text.chars().collect();
        lines.extend(letters.chunks(columns).map(|line| (String::from_iter(line), color)));
    };
    add(&first.message, PINK);
    if let Some([source, carets]) = &first.excerpt {
        add(source, WHITE);
        add(carets, PINK);
    }
    if let Some(help) = &first.help {
        add(&format!("help: {help}"), SKYBLUE);
    }
    if let more @ 1.. = problems.count() {
        add(&format!("and {more} more"), LIGHTGRAY);
    }

    let height = lines.len() as f32 * LETTER.y + 2.0 * PADDING;
    draw_rectangle(0.0, 0.0, screen_width(), height, Color::from_rgba(20, 8, 20, 235));
    draw_rectangle(0.0, height, screen_width(), 2.0, RED);
    for (row, (line, color)) in lines.iter().enumerate() {
        draw_text(line, PADDING, PADDING + (row as f32 + 0.75) * LETTER.y, FONT_SIZE, *color);
    }
}
