//! All that needs macroquad: keys in, pixels out. Nothing here knows the time.

mod backdrop;
mod keys;
mod painter;
mod problems;
mod sheet;

pub use keys::read_keys;
pub use painter::Painter;
