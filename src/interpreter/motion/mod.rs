//! Properties: `set`, `tween`, `spring`, `shake` and `punch`.

mod animation;
pub(super) mod destination;
mod effect;
mod instant_passes;
pub(super) mod plan;
pub(super) mod tween;
mod write;
