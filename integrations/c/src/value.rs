//! The values of scripts, on their way in and out.

use std::mem::MaybeUninit;

use animscript::Value as Core;
use strum_macros::FromRepr;

use crate::handle::Actor;
use crate::input::{array, utf8, variant};
use crate::lend::{Bump, Text};
use crate::status::{Outcome, Status};

/// Scripts allow no more, and a list that holds itself must not overflow the stack.
const MAX_DEPTH: u32 = 16;

/// What a value is, and so which part of its data counts.
#[repr(u32)]
#[derive(Clone, Copy, FromRepr)]
pub enum ValueKind {
    /// `number`.
    Number = 0,
    /// 2 `components`.
    Vec2 = 1,
    /// 3 `components`.
    Vec3 = 2,
    /// 4 `components`.
    Vec4 = 3,
    /// 3 `components` of an sRGB colour. Written to a property, it leaves the alpha alone.
    Rgb = 4,
    /// 4 `components` of an sRGB colour with straight alpha.
    Rgba = 5,
    /// 4 `components` of a rotation: x, y, z and w.
    Quat = 6,
    /// `truth`.
    Bool = 7,
    /// `text`.
    Text = 8,
    /// `list`. A group is a list of actors.
    List = 9,
    /// 2 `components`: the first number, and the one at which it stops.
    Range = 10,
    /// `actor`.
    Actor = 11,
}

/// Values in a row.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct List {
    pub items: *const Value,
    pub count: usize,
}

/// The content of a value.
#[repr(C)]
pub union ValueData {
    number: f64,
    components: [f64; 4],
    /// Anything but 0 is true.
    truth: u32,
    text: Text,
    list: List,
    actor: Actor,
}

/// An argument of an anim, an event, a signal or a function. It has 40 bytes on every machine.
#[repr(C)]
pub struct Value {
    kind: MaybeUninit<ValueKind>,
    /// Unused. It puts `data` in the same place for every compiler.
    padding: u32,
    data: ValueData,
}

impl Value {
    pub fn new(arena: &Bump, value: &Core) -> Self {
        let mut components = [0.0; 4];
        let numbers = value.components().unwrap_or_default();
        components[..numbers.len()].copy_from_slice(numbers);
        let mut data = ValueData { components };
        let kind = match value {
            Core::Number(_) => ValueKind::Number,
            Core::Vec2(_) => ValueKind::Vec2,
            Core::Vec3(_) => ValueKind::Vec3,
            Core::Vec4(_) => ValueKind::Vec4,
            Core::Rgb(_) => ValueKind::Rgb,
            Core::Rgba(_) => ValueKind::Rgba,
            Core::Quat(_) => ValueKind::Quat,
            Core::Bool(truth) => {
                data.truth = (*truth).into();
                ValueKind::Bool
            }
            Core::Text(text) => {
                data.text = Text::new(arena, text);
                ValueKind::Text
            }
            Core::List(items) => {
                data.list = List::new(arena, items);
                ValueKind::List
            }
            Core::Range(start, end) => {
                data.components = [*start, *end, 0.0, 0.0];
                ValueKind::Range
            }
            Core::Actor(actor) => {
                data.actor = (*actor).into();
                ValueKind::Actor
            }
            newer => return Self::new(arena, &newer.to_string().into()),
        };
        Self { kind: MaybeUninit::new(kind), padding: 0, data }
    }

    /// # Safety
    /// The data holds what the kind says.
    pub unsafe fn read(&self) -> Outcome<Core> {
        // SAFETY: The caller vouches for the same.
        unsafe { self.read_within(MAX_DEPTH) }
    }

    unsafe fn read_within(&self, depth_left: u32) -> Outcome<Core> {
        let data = &self.data;
        // SAFETY: Each arm reads only what its kind says is there.
        unsafe {
            Ok(match variant(&self.kind, ValueKind::from_repr, "kind")? {
                ValueKind::Number => Core::Number(data.number),
                ValueKind::Vec2 => Core::Vec2(data.first()),
                ValueKind::Vec3 => Core::Vec3(data.first()),
                ValueKind::Vec4 => Core::Vec4(data.components),
                ValueKind::Rgb => Core::Rgb(data.first()),
                ValueKind::Rgba => Core::Rgba(data.components),
                ValueKind::Quat => Core::Quat(data.components),
                ValueKind::Bool => Core::Bool(data.truth != 0),
                ValueKind::Text => read_text(data.text)?.into(),
                ValueKind::Range => Core::Range(data.components[0], data.components[1]),
                ValueKind::Actor => Core::Actor(data.actor.into()),
                ValueKind::List => {
                    let depth_left = depth_left.checked_sub(1).ok_or_else(|| {
                        let message = format!("lists are nested more than {MAX_DEPTH} deep");
                        Status::Invalid.because(message)
                    })?;
                    let items = array(data.list.items, data.list.count, "items")?.iter();
                    Core::List(items.map(|it| it.read_within(depth_left)).collect::<Outcome<_>>()?)
                }
            })
        }
    }
}

impl ValueData {
    /// # Safety
    /// The first `N` components have been written. The others need not be.
    unsafe fn first<const N: usize>(&self) -> [f64; N] {
        // SAFETY: The caller vouches for these.
        std::array::from_fn(|index| unsafe { self.components[index] })
    }
}

impl List {
    pub fn new(arena: &Bump, values: &[Core]) -> Self {
        let items = arena.alloc_slice_fill_iter(values.iter().map(|it| Value::new(arena, it)));
        Self { items: items.as_ptr(), count: items.len() }
    }
}

/// # Safety
/// `text` is null, or points to as many bytes as it says.
unsafe fn read_text<'a>(text: Text) -> Outcome<&'a str> {
    // SAFETY: The caller vouches for the same.
    utf8(unsafe { array(text.data.cast(), text.length, "text") }?, "text")
}

/// # Safety
/// `args` is null, or points to `count` values that hold what their kinds say.
pub unsafe fn read_args(args: *const Value, count: usize) -> Outcome<Vec<Core>> {
    // SAFETY: The caller vouches for the same.
    unsafe { array(args, count, "args")?.iter().map(|value| value.read()).collect() }
}

/// The number that a script reads from a property that holds `number`: 0.7 for 0.7f, where a cast
/// would give 0.699999988. Pass floats to values and ticks through this, as the Rust API does.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_widen(number: f32) -> f64 {
    Core::from(number).as_number().unwrap_or(f64::NAN)
}
