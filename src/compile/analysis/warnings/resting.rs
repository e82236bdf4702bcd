//! What a property holds before a script moves it.

use crate::compile::analysis::shape::ActorIndex;
use crate::compile::analysis::uses::Uses;
use crate::program::{Place, Program};
use crate::value::Value;

/// The value of the `prop`, or else the one that such a property starts with.
pub(super) fn resting_value(
    program: &Program,
    uses: &Uses,
    actor: ActorIndex,
    place: &Place,
) -> Option<Value> {
    let declared = uses.declared.get(&(actor, place.name)).and_then(|it| it.declared.clone());
    let kind = uses.kind(program, place.name);
    let whole = declared.unwrap_or_else(|| kind.value(kind.initial(program.name(place.name))));
    match place.component {
        Some(component) => component.of(&whole).ok(),
        None => Some(whole),
    }
}
