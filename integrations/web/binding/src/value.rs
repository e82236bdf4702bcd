//! Values as they cross. Numbers, booleans and texts are themselves, and an actor is its handle.
//! Any other is an array of a form's number and its parts. `src/values.ts` is the other side.

use animscript::tools::Kind;
use animscript::{Actor, Value};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// In the order of their numbers, which are also those of the forms of their values.
const KINDS: [Kind; 8] = [
    Kind::Number,
    Kind::Vec2,
    Kind::Vec3,
    Kind::Vec4,
    Kind::Color,
    Kind::Quat,
    Kind::Bool,
    Kind::Text,
];
const LIST: u8 = 8;
const RANGE: u8 = 9;

pub fn kind(number: u8) -> Kind {
    KINDS[usize::from(number) % KINDS.len()]
}

/// The value of a kind other than text that has these components.
fn of_components(kind: Kind, [x, y, z, w]: [f64; 4]) -> Value {
    match kind {
        Kind::Number | Kind::Text => Value::Number(x),
        Kind::Vec2 => Value::Vec2([x, y]),
        Kind::Vec3 => Value::Vec3([x, y, z]),
        Kind::Vec4 => Value::Vec4([x, y, z, w]),
        Kind::Color => Value::Rgba([x, y, z, w]),
        Kind::Quat => Value::Quat([x, y, z, w]),
        Kind::Bool => Value::Bool(x != 0.0),
    }
}

/// The reverse of [`of_components`].
pub fn components(value: &Value) -> (Kind, [f64; 4]) {
    match *value {
        Value::Vec2([x, y]) => (Kind::Vec2, [x, y, 0.0, 0.0]),
        Value::Vec3([x, y, z]) => (Kind::Vec3, [x, y, z, 0.0]),
        Value::Vec4(all) => (Kind::Vec4, all),
        Value::Rgb([r, g, b]) => (Kind::Color, [r, g, b, 1.0]),
        Value::Rgba(all) => (Kind::Color, all),
        Value::Quat(all) => (Kind::Quat, all),
        Value::Bool(truth) => (Kind::Bool, [truth.into(), 0.0, 0.0, 0.0]),
        _ => (Kind::Number, [value.as_number().unwrap_or_default(), 0.0, 0.0, 0.0]),
    }
}

pub fn to_js(value: &Value) -> JsValue {
    let form = |form: u8, parts: &mut dyn Iterator<Item = JsValue>| {
        Array::from_iter([form.into()].into_iter().chain(parts)).into()
    };
    match value {
        Value::Number(number) => (*number).into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Text(text) => (**text).into(),
        Value::Actor(actor) => actor.to_bits().into(),
        Value::List(items) => form(LIST, &mut items.iter().map(to_js)),
        Value::Range(start, end) => form(RANGE, &mut [*start, *end].map(Into::into).into_iter()),
        _ => {
            let parts = value.components().unwrap_or_default();
            form(components(value).0 as u8, &mut parts.iter().map(|&part| part.into()))
        }
    }
}

pub fn list_to_js(values: &[Value]) -> Array {
    values.iter().map(to_js).collect()
}

/// The other side has checked the value, and bounded its depth.
pub fn from_js(value: JsValue) -> Value {
    if let Some(number) = value.as_f64() {
        return number.into();
    }
    let parts = match value.dyn_into::<Array>() {
        Ok(parts) => parts,
        Err(plain) => {
            let simple =
                plain.as_bool().map(Value::from).or_else(|| Some(plain.as_string()?.into()));
            return simple
                .unwrap_or_else(|| Actor::from_bits(plain.try_into().unwrap_or(0)).into());
        }
    };
    let number = |index| parts.get(index).as_f64().unwrap_or_default();
    match number(0) as u8 {
        LIST => Value::List(parts.iter().skip(1).map(from_js).collect()),
        form if kind(form) == Kind::Color && parts.length() == 4 => {
            Value::Rgb([1, 2, 3].map(number))
        }
        form => of_components(kind(form), [1, 2, 3, 4].map(number)),
    }
}

pub fn list_from_js(values: Option<Array>) -> Vec<Value> {
    values.iter().flat_map(Array::iter).map(from_js).collect()
}
