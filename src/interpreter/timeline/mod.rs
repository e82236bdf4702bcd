//! Anims that are laid out beforehand, so that they can go backward.

mod copies;
mod dry_run;
pub(super) mod layout;
mod moves;
mod playhead;
pub(super) mod recorder;
pub(super) mod request;
mod route;
mod steer;
pub(super) mod wish;
