//! The changes that must keep several tables in step. The interpreter makes all others itself.

mod actors;
mod chains;
pub(super) mod declarations;
mod forgetting;
pub(super) mod migration;
mod notify;
mod playbacks;
mod played;
mod prefetch;
mod schedule;
mod scripts;
