//! Properties: `set`, `tween`, `spring`, `follow`, `shake` and `punch`.

mod animation;
pub(super) mod destination;
mod follow;
mod instant_passes;
mod offset;
mod overlap;
pub(super) mod plan;
mod planning;
mod set;
pub(super) mod shaping;
mod spring;
mod tween;
mod write;
