//! Comparing arrays and maps. Rhai counts one operation for each item, which takes as long as several.

use rhai::{Array, Dynamic, EvalAltResult, FuncRegistration, Map, Module, NativeCallContext};

use crate::hooks::{Answer, meter};

const OPERATIONS_PER_COMPARISON: u64 = 2;

pub(super) fn register(module: &mut Module) {
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        FuncRegistration::new(operator).set_into_module(
            module,
            move |context: NativeCallContext, one: &mut Array, other: Array| -> Answer<bool> {
                Ok(arrays(&context, one, other)? == when_equal)
            },
        );
        FuncRegistration::new(operator).set_into_module(
            module,
            move |context: NativeCallContext, one: &mut Map, other: Map| -> Answer<bool> {
                Ok(maps(&context, one, other)? == when_equal)
            },
        );
    }
}

/// Values of different types are unequal if there is no `==` for them.
pub(super) fn equals(context: &NativeCallContext, pair: [&mut Dynamic; 2]) -> Answer<bool> {
    let are_alike = pair[0].type_name() == pair[1].type_name();
    match compare(context, pair) {
        Err(error) if !are_alike && matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
            meter::count_overhead(3 * OPERATIONS_PER_COMPARISON);
            Ok(false)
        }
        verdict => verdict,
    }
}

fn compare(context: &NativeCallContext, mut pair: [&mut Dynamic; 2]) -> Answer<bool> {
    meter::count_overhead(OPERATIONS_PER_COMPARISON);
    Ok(context.call_native_fn_raw("==", true, &mut pair)?.as_bool().unwrap_or(false))
}

fn arrays(context: &NativeCallContext, one: &mut Array, mut other: Array) -> Answer<bool> {
    if one.len() != other.len() {
        return Ok(false);
    }
    all(one.iter_mut().zip(&mut other).map(|pair| equals(context, pair.into())))
}

fn maps(context: &NativeCallContext, one: &mut Map, mut other: Map) -> Answer<bool> {
    if one.len() != other.len() {
        return Ok(false);
    }
    all(one.iter_mut().map(|(key, value)| match other.get_mut(key) {
        Some(namesake) => compare(context, [value, namesake]),
        None => Ok(false),
    }))
}

fn all(mut verdicts: impl Iterator<Item = Answer<bool>>) -> Answer<bool> {
    verdicts.find(|verdict| !matches!(verdict, Ok(true))).unwrap_or(Ok(true))
}
