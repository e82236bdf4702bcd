//! Saves and checksums.

// Each module imports only from those listed before it.
mod digest;
mod error;

mod additions;

mod schema;

mod data;
mod declarers;
mod sections;

mod bytes;
mod clips;
mod motions;

mod sources;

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
