//! Reading values in bulk.

use std::mem::MaybeUninit;

use animscript::Changes;
use bumpalo::collections::Vec;

use crate::floats::{Floats, PropertyType, for_type};
use crate::input::required;
use crate::lend::{Bump, Text, lend};
use crate::properties::text_is_not_floats;
use crate::runtime::{Runtime, with};
use crate::status::Status;

/// The watched properties of one type that are moving, or were written since they were last
/// reported, each once and in no set order. This is the fast way to read values.
///
/// There are `count` tags, and for each of them as many floats as the type has. They last until
/// this thread asks for the same type again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_changed(
    runtime: *mut Runtime,
    r#type: MaybeUninit<PropertyType>,
    tags: Option<&mut *const u32>,
    floats: Option<&mut *const f32>,
    count: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let (tags, floats) = (required(tags, "tags")?, required(floats, "floats")?);
        let count = required(count, "count")?;
        // SAFETY: The caller passed a number.
        let checked = unsafe { PropertyType::read(&r#type) }?;
        // `lend!` is expanded once for each type, which so has an arena of its own.
        (*tags, *floats, *count) = for_type!(checked, |T| lend!(|arena| {
            let (tags, rows, count) = columns(arena, runtime.changed::<T>(), T::to_row);
            (tags, rows.cast(), count)
        }), text => Err(text_is_not_floats("animscript_changed_texts")))?;
        Ok(())
    })
}

/// Like `animscript_changed`, for text.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_changed_texts(
    runtime: *mut Runtime,
    tags: Option<&mut *const u32>,
    texts: Option<&mut *const Text>,
    count: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let (tags, texts) = (required(tags, "tags")?, required(texts, "texts")?);
        let count = required(count, "count")?;
        (*tags, *texts, *count) = lend!(|arena| {
            columns(arena, runtime.changed(), |text: String| Text::new(arena, &text))
        })?;
        Ok(())
    })
}

fn columns<T: animscript::PropertyType + Clone, Row>(
    arena: &Bump,
    changes: Changes<'_, T>,
    to_row: impl Fn(T) -> Row,
) -> (*const u32, *const Row, usize) {
    let (mut tags, mut rows) = (Vec::new_in(arena), Vec::new_in(arena));
    changes.for_each(|change| {
        tags.push(change.tag() as u32);
        rows.push(to_row(change.value()));
    });
    let tags = tags.into_bump_slice();
    (tags.as_ptr(), rows.into_bump_slice().as_ptr(), tags.len())
}
