//! Reading the world as it is at the current instant. Nothing here changes it.

pub(super) mod address;
pub(super) mod formula_stack;
pub(super) mod group;
pub(super) mod lookup;
pub(super) mod memory;
mod mentions;
mod names_in_use;
mod playing;
pub(super) mod reader;
pub(super) mod script_uses;
mod showing;
mod values;
pub(super) mod view;
