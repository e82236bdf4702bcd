//! Saves and checksums.

// Each module imports only from those listed before it.
mod digest;
mod error;

mod additions;

mod schema;

mod sections;
mod sources;

mod bytes;
mod declarers;

mod clips;
mod data;

mod motions;

mod decode;
mod encode;

#[cfg(test)]
mod tests;

pub(crate) use encode::checksum;
pub use error::SaveError;

use crate::limits::Limits;
use crate::script::Compiler;
use crate::world::{Library, View, World};
use error::Loaded;

pub(crate) fn save(view: View<'_>) -> Vec<u8> {
    bytes::write(encode::whole(view))
}

pub(crate) fn load(save: &[u8], compiler: &Compiler, limits: &Limits) -> Loaded<(World, Library)> {
    decode::whole(&bytes::read(save)?, compiler, limits)
}
