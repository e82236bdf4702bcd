//! Values on their way into and out of Rhai.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FLOAT, INT, ImmutableString};

use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::value::{List, Value};

pub(super) fn to_rhai(value: &Value) -> Dynamic {
    match value {
        Value::Number(number) => float(*number),
        Value::Bool(truth) => (*truth).into(),
        Value::Text(text) => ImmutableString::from(&**text).into(),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_rhai).collect()),
        Value::Range(start, end) => Dynamic::from(*start as INT..libm::ceil(*end) as INT),
        Value::Actor(actor) => Dynamic::from(*actor),
        _ => {
            let components = value.components().unwrap_or_default();
            Dynamic::from_array(components.iter().copied().map(float).collect())
        }
    }
}

pub(super) fn float(number: f64) -> Dynamic {
    Dynamic::from_float(number as FLOAT)
}

/// An integer or a float.
pub(super) fn number(value: &Dynamic) -> Option<f64> {
    match value.as_float() {
        Ok(float) => Value::from(float).as_number(),
        Err(_) => value.as_int().ok().map(|integer| integer as f64),
    }
}

/// The integer that is equal to a float, if there is one.
pub(super) fn whole(float: FLOAT) -> Option<INT> {
    Some(float as INT).filter(|&integer| integer as FLOAT == float && integer != INT::MAX)
}

/// The value, which must be finite and hold at most `max_size` items or bytes.
pub(super) fn from_rhai(value: &Dynamic, max_size: usize) -> Fallible<Value> {
    let value = convert(value, List::MAX_DEPTH)?;
    value.check_finite()?;
    match value {
        Value::List(items) => items.within(max_size).map(Value::List),
        Value::Text(text) if text.len() > max_size => {
            Err(Problem::limit(format!("this text is longer than {max_size} bytes"), "value_size"))
        }
        value => Ok(value),
    }
}

fn convert(value: &Dynamic, depth_left: u32) -> Fallible<Value> {
    if let Some(number) = number(value) {
        Ok(number.into())
    } else if let Ok(truth) = value.as_bool() {
        Ok(truth.into())
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Ok(text.as_str().into())
    } else if let Ok(character) = value.as_char() {
        Ok(character.to_string().into())
    } else if let Ok(items) = value.as_array_ref() {
        convert_array(&items, depth_left)
    } else if let Some(actor) = value.read_lock::<Actor>() {
        Ok((*actor).into())
    } else if let Some(range) = value.read_lock::<Range<INT>>() {
        Ok(Value::Range(range.start as f64, range.end as f64))
    } else if let Some(range) = value.read_lock::<RangeInclusive<INT>>() {
        Ok(Value::Range(*range.start() as f64, *range.end() as f64 + 1.0))
    } else {
        let message = format!("expected a value, but this is {}", noun(value.type_name()));
        Err(Problem::new(Code::Type, message)
            .help("numbers, true and false, text, actors, ranges and arrays can leave Rhai"))
    }
}

fn convert_array(items: &Array, depth_left: u32) -> Fallible<Value> {
    let numbers: Option<Vec<_>> = items.iter().take(5).map(number).collect();
    match (numbers.as_deref(), depth_left.checked_sub(1)) {
        (Some(&[x, y]), _) => Ok([x, y].into()),
        (Some(&[x, y, z]), _) => Ok([x, y, z].into()),
        (Some(&[x, y, z, w]), _) => Ok([x, y, z, w].into()),
        (_, Some(depth_left)) => items
            .iter()
            .map(|item| convert(item, depth_left))
            .collect::<Fallible<_>>()
            .map(Value::List),
        (_, None) => {
            let message = format!("lists are nested more than {} deep", List::MAX_DEPTH);
            Err(Problem::new(Code::Limit, message))
        }
    }
}

/// Plain words for the name that Rhai gives to a type.
pub(super) fn noun(type_name: &str) -> String {
    match type_name {
        "i64" | "i32" => "an integer",
        "f64" | "f32" => "a float",
        "bool" => "true or false",
        "char" => "a character",
        "array" => "an array",
        "map" => "an object map",
        "range" | "range=" => "a range",
        "Fn" => "a function",
        "actor" => "an actor",
        "number" => "a number",
        "()" => "nothing",
        name if name == "string" || name.contains("ImmutableString") => "text",
        name => return format!("a `{name}`"),
    }
    .to_owned()
}
