//! Checking what the caller passes. `what` is always the parameter's name in the header.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, Outcome, Status};

#[cold]
pub fn null(what: &str) -> Failure {
    Status::NullPointer.because(format!("`{what}` is NULL"))
}

pub fn required<T>(pointer: Option<T>, what: &str) -> Outcome<T> {
    pointer.ok_or_else(|| null(what))
}

/// Writes an output that the caller may decline.
pub fn offer<T>(output: Option<&mut T>, value: T) {
    if let Some(output) = output {
        *output = value;
    }
}

/// Sets an option of a builder, if the caller has asked for it.
pub fn apply<T>(builder: T, is_wanted: bool, option: impl FnOnce(T) -> T) -> T {
    if is_wanted { option(builder) } else { builder }
}

/// A `const char *`. Only the caller can make one, and it vouches for it.
#[repr(transparent)]
pub struct CText(*const c_char);

impl CText {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn read(&self, what: &str) -> Outcome<&str> {
        required(self.read_optional(what)?, what)
    }

    pub fn read_optional(&self, what: &str) -> Outcome<Option<&str>> {
        // SAFETY: It is not null, so it ends with a NUL.
        let text = (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(|text| utf8(text.to_bytes(), what)).transpose()
    }
}

pub fn utf8<'a>(bytes: &'a [u8], what: &str) -> Outcome<&'a str> {
    str::from_utf8(bytes).map_err(|error| {
        Status::BadUtf8.because(format!("`{what}` is not UTF-8 at byte {}", error.valid_up_to()))
    })
}

/// # Safety
/// `items` is null, or points to `count` items that stay as they are during `'a`.
pub unsafe fn array<'a, T>(items: *const T, count: usize, what: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(null(what))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Status::Invalid.because(format!("`{what}` cannot have {count} items")))
    } else {
        // SAFETY: The caller vouches for all that has not just been checked.
        Ok(unsafe { std::slice::from_raw_parts(items, count) })
    }
}

/// Reads an enum. C lets one hold any number and Rust does not, so it comes in as `MaybeUninit`,
/// which the header shows as the plain enum.
///
/// # Safety
/// `raw` has been given a number.
pub unsafe fn variant<E>(
    raw: &MaybeUninit<E>,
    from_repr: fn(u32) -> Option<E>,
    what: &str,
) -> Outcome<E> {
    const { assert!(size_of::<E>() == size_of::<u32>()) };
    // SAFETY: These are four initialised bytes.
    let number = unsafe { raw.as_ptr().cast::<u32>().read_unaligned() };
    from_repr(number).ok_or_else(|| {
        Status::Invalid.because(format!("`{what}` is {number}, which is no value of its enum"))
    })
}
