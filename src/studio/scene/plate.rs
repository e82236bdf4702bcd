//! A label, such as a button or a score.

use super::placement::Placement;
use super::shape::{Align, Item};
use crate::studio::theme::Ink;

pub const HEIGHT: f64 = 36.0;
pub const RADIUS: f64 = 8.0;
pub const TEXT_SIZE: f64 = 16.0;
/// What is free beside the text, and the least width that a text counts for.
const PADDING: f64 = 32.0;

pub fn text(text: &str, ink: Ink) -> Item {
    Item::text(text, TEXT_SIZE, Align::Center, ink)
}

/// Wide enough for every text that shows.
pub fn width(placements: &[Placement]) -> f64 {
    let texts = placements.iter().filter(|it| it.is_visible()).map(|it| &*it.text);
    let mut texts: Vec<_> = texts.collect();
    texts.dedup();
    texts.iter().map(|it| text(it, Ink::TEXT).width()).fold(PADDING, f64::max) + PADDING
}
