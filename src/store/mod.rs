//! Flat containers that are cheap to clone and reuse their memory.

mod arena;
mod growth;
mod links;
mod pool;
mod ring;
mod spares;

pub(crate) use arena::{Arena, Id, Key};
pub(crate) use growth::{Shrink, cut, is_sparse, make_room, take_free_end};
pub(crate) use links::Links;
pub(crate) use pool::Pool;
pub(crate) use ring::{Linked, Neighbours, Ring};
pub(crate) use spares::Spares;
