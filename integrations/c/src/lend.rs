//! Memory that the caller may read until it calls the same function again.

use std::cell::RefCell;
use std::ffi::c_char;
use std::thread::LocalKey;

pub use bumpalo::Bump;

use crate::input::required;
use crate::status::{Outcome, Status};

/// Gives `fill` the arena of this call site and this thread, emptied of what it last lent.
macro_rules! lend {
    ($fill:expr) => {{
        thread_local!(static ARENA: std::cell::RefCell<$crate::lend::Bump> = Default::default());
        $crate::lend::refill(&ARENA, $fill)
    }};
}
pub(crate) use lend;

pub fn refill<T>(
    arena: &'static LocalKey<RefCell<Bump>>,
    fill: impl FnOnce(&Bump) -> T,
) -> Outcome<T> {
    let filled = arena.try_with(|arena| {
        let mut arena = arena.borrow_mut();
        arena.reset();
        fill(&arena)
    });
    filled.map_err(|_| Status::Invalid.because("nothing can be lent to a thread that is ending"))
}

/// UTF-8 and its length in bytes. What the library gives out is never NULL, and has a NUL after it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    pub data: *const c_char,
    pub length: usize,
}

impl Text {
    pub const EMPTY: Self = Self { data: c"".as_ptr(), length: 0 };

    pub fn new(arena: &Bump, text: &str) -> Self {
        let bytes = arena.alloc_slice_fill_copy(text.len() + 1, 0);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { data: bytes.as_ptr().cast(), length: text.len() }
    }
}

/// The two outputs through which a function gives an array.
pub struct ArrayOutput<'a, T>(&'a mut *const T, &'a mut usize);

impl<'a, T> ArrayOutput<'a, T> {
    pub fn new(
        items: Option<&'a mut *const T>,
        count: Option<&'a mut usize>,
        what: &str,
    ) -> Outcome<Self> {
        Ok(Self(required(items, what)?, required(count, "count")?))
    }

    pub fn fill(self, arena: &Bump, items: impl Iterator<Item = T>) {
        let items = bumpalo::collections::Vec::from_iter_in(items, arena).into_bump_slice();
        (*self.0, *self.1) = (items.as_ptr(), items.len());
    }
}

/// A struct that may grow is given out by its address, so that no caller depends on its size.
pub fn record<T>(arena: &Bump, record: T) -> *const T {
    arena.alloc(record)
}
