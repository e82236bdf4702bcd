//! The plain data that the world is made of. No record knows the world that holds it.
//!
//! Fields that only their own record should touch are visible all the same, because `snapshot`
//! names every field. A new one then does not compile until it is saved, or said to need no saving.

pub(super) mod action;
pub(super) mod actor;
pub(super) mod agenda;
pub(super) mod animation;
pub(super) mod budget;
pub(super) mod chain;
pub(super) mod clock;
pub(super) mod course;
pub(super) mod flags;
pub(super) mod frame_account;
pub(super) mod library;
pub(super) mod locals;
pub(super) mod motion;
pub(super) mod names;
pub(super) mod playback;
pub(super) mod property;
pub(super) mod removed;
pub(super) mod tally;
pub(super) mod timeline;
pub(super) mod track;
pub(super) mod watch;
