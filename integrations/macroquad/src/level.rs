//! The map. It reaches a tile past each side of the screen, so that a shake shows no gap.

use glam::{Vec2, vec2};

/// The size of the picture, in the pixels that scripts and physics count in.
pub const SCREEN: Vec2 = vec2(320.0, 180.0);
pub const TILE: f32 = 16.0;

pub const EARTH: u8 = b'#';
pub const PLANK: u8 = b'=';
pub const TREE: u8 = b'T';
pub const FLOWERS: u8 = b',';
pub const HERO: u8 = b'@';
pub const SLIME: u8 = b's';
pub const COIN: u8 = b'o';

const MAP: &str = include_str!("level.txt");
const TOP_LEFT: Vec2 = vec2(-TILE, 0.0);

/// The centre of each tile of a kind, in reading order.
pub fn places(kind: u8) -> impl Iterator<Item = Vec2> {
    MAP.lines().enumerate().flat_map(move |(row, line)| {
        let columns = line.bytes().enumerate().filter(move |&(_, tile)| tile == kind);
        columns.map(move |(column, _)| TOP_LEFT + (vec2(column as f32, row as f32) + 0.5) * TILE)
    })
}

pub fn tile_at(point: Vec2) -> Option<u8> {
    let cell = ((point - TOP_LEFT) / TILE).floor().as_ivec2();
    let line = MAP.lines().nth(cell.y.try_into().ok()?)?;
    line.as_bytes().get(usize::try_from(cell.x).ok()?).copied()
}

/// Earth, and the sides of the screen.
pub fn is_wall(point: Vec2) -> bool {
    !(0.0..SCREEN.x).contains(&point.x) || tile_at(point) == Some(EARTH)
}

pub fn is_floor(point: Vec2) -> bool {
    matches!(tile_at(point), Some(EARTH | PLANK))
}
