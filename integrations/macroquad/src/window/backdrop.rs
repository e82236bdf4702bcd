//! The dusk sky and the mountains, which never move.

use macroquad::prelude::*;
use magpie::SCREEN;

/// How far the picture reaches past the screen, for when the camera shakes.
pub const MARGIN: f32 = 16.0;

const SKY: [u32; 8] =
    [0x221a48, 0x2e2158, 0x412a68, 0x5c3476, 0x803f7e, 0xad507e, 0xd86c78, 0xf5976e];
const BAND_HEIGHT: i32 = 19;

/// A skyline of zigzags, piled on a foot at some height on the screen.
struct Ridge {
    color: u32,
    foot: i32,
    /// The period and the height of each.
    zigzags: [(i32, i32); 3],
}

/// From the front to the back.
const RIDGES: [Ridge; 3] = [
    Ridge { color: 0x2f2650, foot: 166, zigzags: [(170, 14), (13, 9), (9, 4)] },
    Ridge { color: 0x4d3468, foot: 160, zigzags: [(131, 24), (53, 8), (17, 2)] },
    Ridge { color: 0x7c457c, foot: 152, zigzags: [(97, 30), (230, 22), (23, 4)] },
];

pub fn backdrop() -> Image {
    let size = (SCREEN + 2.0 * MARGIN).as_uvec2();
    let mut image = Image::gen_image_color(size.x as u16, size.y as u16, BLACK);
    for (x, y) in (0..size.x).flat_map(|x| (0..size.y).map(move |y| (x, y))) {
        image.set_pixel(x, y, Color::from_hex(color_at(x as i32, y as i32 - MARGIN as i32)));
    }
    image
}

fn color_at(x: i32, y: i32) -> u32 {
    let zigzag = |&(period, height): &(i32, i32)| (x % period * 2 - period).abs() * height / period;
    let ridge = RIDGES.iter().find(|it| y > it.foot - it.zigzags.iter().map(zigzag).sum::<i32>());
    let dither = [[0, 4], [6, 2]][(y & 1) as usize][(x & 1) as usize];
    let band = ((y + dither) / BAND_HEIGHT).clamp(0, SKY.len() as i32 - 1);
    ridge.map_or(SKY[band as usize], |ridge| ridge.color)
}
