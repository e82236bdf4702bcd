//! Plain data to the schema and back: the parts that refer to nothing else in the world.

use super::error::{Loaded, damaged, ensure};
use super::schema;
use crate::ease::Jump;
use crate::event::Ending;
use crate::handle::Actor;
use crate::program::Repeat;
use crate::time::Time;
use crate::value::{Kind, List, Raw, Value};
use crate::world::{Part, Rest, Role, Signal};

/// Conversions both ways between enums that have the same variants.
macro_rules! alike {
    ($($name:ident { $($variant:ident)* })*) => {$(
        impl From<$name> for schema::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant,)* }
            }
        }

        impl From<schema::$name> for $name {
            fn from(value: schema::$name) -> Self {
                match value { $(schema::$name::$variant => Self::$variant,)* }
            }
        }
    )*};
}

alike! {
    Kind { Number Vec2 Vec3 Vec4 Color Quat Bool Text }
    Part { Owner Additive Passing }
    Repeat { Once Loop PingPong }
    Jump { Start End Both None }
    Rest { Start Between End }
    Role { Root Call Member Inline Branch Handler Fork At Listener }
    Ending { Finished Stopped Failed }
}

pub(super) fn length(flicks: i64) -> Loaded<Time> {
    ensure(flicks >= 0, "a time is negative").map(|()| Time(flicks))
}

pub(super) fn finite(raw: Raw) -> Loaded<Raw> {
    ensure(raw.iter().all(|number| number.is_finite()), "a value is not finite").map(|()| raw)
}

pub(super) fn encode_values<'a>(values: impl IntoIterator<Item = &'a Value>) -> schema::Values {
    fn push(atoms: &mut schema::Values, value: &Value) {
        use schema::Atom;
        atoms.push(match *value {
            Value::Number(number) => Atom::Number(number),
            Value::Vec2(numbers) => Atom::Vec2(numbers),
            Value::Vec3(numbers) => Atom::Vec3(numbers),
            Value::Vec4(numbers) => Atom::Vec4(numbers),
            Value::Rgb(numbers) => Atom::Rgb(numbers),
            Value::Rgba(numbers) => Atom::Rgba(numbers),
            Value::Quat(numbers) => Atom::Quat(numbers),
            Value::Bool(truth) => Atom::Bool(truth),
            Value::Text(ref text) => Atom::Text(text.clone()),
            Value::List(ref items) => Atom::List(items.len() as u32),
            Value::Range(start, end) => Atom::Range(start, end),
            Value::Actor(actor) => Atom::Actor(actor.to_bits()),
        });
        if let Value::List(items) = value {
            items.iter().for_each(|item| push(atoms, item));
        }
    }
    let mut atoms = Vec::new();
    values.into_iter().for_each(|value| push(&mut atoms, value));
    atoms
}

pub(super) fn decode_values(atoms: &[schema::Atom]) -> Loaded<List> {
    fn next(atoms: &mut std::slice::Iter<'_, schema::Atom>, depth: u32) -> Loaded<Value> {
        use schema::Atom;
        Ok(match *atoms.next().ok_or_else(|| damaged("a list lacks items"))? {
            Atom::Number(number) => Value::Number(number),
            Atom::Vec2(numbers) => Value::Vec2(numbers),
            Atom::Vec3(numbers) => Value::Vec3(numbers),
            Atom::Vec4(numbers) => Value::Vec4(numbers),
            Atom::Rgb(numbers) => Value::Rgb(numbers),
            Atom::Rgba(numbers) => Value::Rgba(numbers),
            Atom::Quat(numbers) => Value::Quat(numbers),
            Atom::Bool(truth) => Value::Bool(truth),
            Atom::Text(ref text) => Value::Text(text.clone()),
            Atom::List(_) if depth > List::MAX_DEPTH => {
                return Err(damaged("lists are nested too deep"));
            }
            Atom::List(count) => {
                Value::List((0..count).map(|_| next(atoms, depth + 1)).collect::<Loaded<_>>()?)
            }
            Atom::Range(start, end) => Value::Range(start, end),
            Atom::Actor(bits) => Actor::from_bits(bits).into(),
        })
    }
    let mut atoms = atoms.iter();
    let values: List = std::iter::from_fn(|| (atoms.len() > 0).then(|| next(&mut atoms, 0)))
        .collect::<Loaded<_>>()?;
    ensure(values.iter().all(|value| value.check_finite().is_ok()), "a value is not finite")
        .map(|()| values)
}

pub(super) fn decode_value(atoms: &[schema::Atom]) -> Loaded<Value> {
    decode_values(atoms)?.first().cloned().ok_or_else(|| damaged("a value is missing"))
}

pub(super) fn encode_signal(Signal { actor, name, arguments }: &Signal) -> schema::Signal {
    schema::Signal {
        actor: actor.to_bits(),
        name: name.clone(),
        arguments: encode_values(arguments.iter()),
        added: schema::SignalAdditions::default(),
    }
}

pub(super) fn decode_signal(
    schema::Signal { actor, name, arguments, added: _ }: &schema::Signal,
) -> Loaded<Signal> {
    Ok(Signal {
        actor: Actor::from_bits(*actor),
        name: name.clone(),
        arguments: decode_values(arguments)?,
    })
}
