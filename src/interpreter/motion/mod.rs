//! Properties: `set`, `tween`, `spring`, `shake` and `punch`.

mod animation;
pub(super) mod destination;
mod effect;
pub(super) mod plan;
pub(super) mod tween;
mod write;
