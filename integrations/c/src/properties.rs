//! Reading and writing properties, by handle or by name.

use std::mem::MaybeUninit;
use std::ptr;

use crate::floats::{Floats, PropertyType, for_type};
use crate::handle::Actor;
use crate::input::{CText, array, null, required};
use crate::lend::{ArrayOutput, Text, lend, record};
use crate::runtime::{Runtime, give, with};
use crate::status::{Failure, Outcome, Status};
use crate::value::Value;

/// A property of one actor. Its fields mean the same after a save is loaded.
#[repr(C)]
pub struct Property {
    bits: u64,
    r#type: MaybeUninit<PropertyType>,
    /// Unused. It gives the struct the same size for every compiler.
    padding: u32,
}

impl Property {
    pub fn is_none(&self) -> bool {
        self.bits == 0
    }

    pub fn checked_type(&self) -> Outcome<PropertyType> {
        // SAFETY: The caller and `animscript_property`, which alone make these, give it a number.
        unsafe { PropertyType::read(&self.r#type) }
    }

    pub fn typed<T>(&self) -> animscript::Property<T> {
        animscript::Property::from_bits(self.bits)
    }
}

/// A text that a tween is typing on. Later releases may add fields.
#[repr(C)]
pub struct TypedText {
    /// The text as it will end.
    whole: Text,
    /// The beginning of it that shows now.
    shown: Text,
    /// How many grapheme clusters that is.
    clusters: usize,
}

pub fn text_is_not_floats(instead: &str) -> Failure {
    Status::WrongType.because(format!("text is not made of floats: use `{instead}`"))
}

/// A handle to an actor's property, which is added if the actor lacks it. Ask before starting a
/// script, and the script will use your type. It fails if the property holds another type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_property(
    runtime: *mut Runtime,
    actor: Actor,
    name: CText,
    r#type: MaybeUninit<PropertyType>,
    property: Option<&mut Property>,
) -> Status {
    give(runtime, property, "property", |runtime| {
        // SAFETY: The caller passed a number.
        let (name, checked) = (name.read("name")?, unsafe { PropertyType::read(&r#type) }?);
        let bits = for_type!(checked, |T| runtime.property::<T>(actor.into(), name)?.to_bits());
        Ok(Property { bits, r#type, padding: 0 })
    })
}

/// The property's value now, with any shakes on it. `count` must be the floats of its type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_get(
    runtime: *const Runtime,
    property: Property,
    floats: *mut f32,
    count: usize,
) -> Status {
    with(runtime, |runtime| {
        if floats.is_null() {
            return Err(null("floats"));
        }
        for_type!(property.checked_type()?, |T| {
            let row = runtime.get::<T>(property.typed())?.to_row();
            T::check_count(count)?;
            // SAFETY: By the header's rules there is room for `count` floats, which make a row.
            unsafe { floats.copy_from_nonoverlapping(row.as_ptr(), count) };
            Ok(())
        }, text => Err(text_is_not_floats("animscript_get_text")))
    })
}

/// Writes a property, as a script's `set` does: whatever was moving it is cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_set(
    runtime: *mut Runtime,
    property: Property,
    floats: *const f32,
    count: usize,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let floats = unsafe { array(floats, count, "floats") }?;
        for_type!(property.checked_type()?, |T| {
            T::check_count(count)?;
            let row = std::array::from_fn(|index| floats[index]);
            Ok(runtime.set(property.typed(), T::from_row(row))?)
        }, text => Err(text_is_not_floats("animscript_set_text")))
    })
}

/// Like `animscript_get`, for text.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_get_text(
    runtime: *const Runtime,
    property: Property,
    text: Option<&mut Text>,
) -> Status {
    give(runtime, text, "text", |runtime| {
        let text = runtime.get::<String>(property.typed())?;
        lend!(|arena| Text::new(arena, &text))
    })
}

/// While a tween types a text on, all of that text and how much of it shows, so that a game can lay
/// out its markup and its lines once. At any other time `typed` gets NULL.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_typed_text(
    runtime: *const Runtime,
    property: Property,
    typed: Option<&mut *const TypedText>,
) -> Status {
    give(runtime, typed, "typed", |runtime| {
        let Some(typed) = runtime.typed_text(property.typed())? else { return Ok(ptr::null()) };
        lend!(|arena| {
            let [whole, shown] = [typed.whole, typed.shown].map(|text| Text::new(arena, text));
            record(arena, TypedText { whole, shown, clusters: typed.clusters })
        })
    })
}

/// Like `animscript_set`, for text.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_set_text(
    runtime: *mut Runtime,
    property: Property,
    text: CText,
) -> Status {
    with(runtime, |runtime| Ok(runtime.set(property.typed(), text.read("text")?.to_owned())?))
}

/// Has `animscript_changed` report the property under `tag`, which is often an index into the
/// game's own objects.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_watch(runtime: *mut Runtime, property: Property, tag: u32) -> Status {
    with(runtime, |runtime| {
        let tag = tag as usize;
        Ok(for_type!(property.checked_type()?, |T| runtime.watch::<T>(property.typed(), tag))?)
    })
}

/// Undoes `animscript_watch`.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_unwatch(runtime: *mut Runtime, property: Property) -> Status {
    with(runtime, |runtime| {
        Ok(for_type!(property.checked_type()?, |T| runtime.unwatch::<T>(property.typed()))?)
    })
}

/// The names of an actor's properties.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_properties(
    runtime: *const Runtime,
    actor: Actor,
    names: Option<&mut *const Text>,
    count: Option<&mut usize>,
) -> Status {
    with(runtime, |runtime| {
        let output = ArrayOutput::new(names, count, "names")?;
        let names = runtime.properties(actor.into())?;
        lend!(|arena| output.fill(arena, names.map(|name| Text::new(arena, name))))
    })
}

/// Reads by a name such as `alpha` or `position.x`. Handles are much faster.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_value(
    runtime: *const Runtime,
    actor: Actor,
    name: CText,
    value: Option<&mut Value>,
) -> Status {
    give(runtime, value, "value", |runtime| {
        let value = runtime.value(actor.into(), name.read("name")?)?;
        lend!(|arena| Value::new(arena, &value))
    })
}

/// Writes by a name such as `alpha` or `position.x`. A property that the actor lacks is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_set_value(
    runtime: *mut Runtime,
    actor: Actor,
    name: CText,
    value: Option<&Value>,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let value = unsafe { required(value, "value")?.read() }?;
        Ok(runtime.set_value(actor.into(), name.read("name")?, value)?)
    })
}
