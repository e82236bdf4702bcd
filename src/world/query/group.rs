//! Values that stand for an actor or a group.

use crate::diagnostic::Fallible;
use crate::handle::Actor;
use crate::value::Value;

/// The value, if it is an actor or a list of nothing else.
pub(crate) fn checked_actors(value: Value) -> Fallible<Value> {
    match members(&value).iter().find(|member| !matches!(member, Value::Actor(_))) {
        Some(other) => Err(other.mismatch("an actor or a group")),
        None => Ok(value),
    }
}

#[inline]
pub(crate) fn actors_in(value: &Value) -> impl Iterator<Item = Actor> + Clone {
    members(value).iter().filter_map(|member| match member {
        Value::Actor(actor) => Some(*actor),
        _ => None,
    })
}

#[inline]
fn members(value: &Value) -> &[Value] {
    match value {
        Value::List(members) => members,
        one => std::slice::from_ref(one),
    }
}
