//! The five ways in.

mod art;
mod assets;
mod calls;
mod format;
mod save;
mod script;

pub use assets::ASSETS;
pub use calls::CALLS;
pub use format::FORMAT;
pub use save::SAVE;
pub use script::SCRIPT;
