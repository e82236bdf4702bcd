//! Functions that are paid for here, and then handed on to an engine that has Rhai's own.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{
    Array, Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext, RhaiFunc,
    Shared,
};

use crate::diagnostic::{Code, Problem};
use crate::hooks::api::throw;
use crate::hooks::numbers::sorted_mixture;
use crate::hooks::{Answer, meter};

/// What it costs to hand a call on to another engine.
const OPERATIONS_PER_HANDOVER: u64 = 8;

/// Functions, with how many passes over their first argument they cost.
const BY_PASSES: [(&[&str], u64); 3] = [
    (&["split", "split_rev", "to_chars"], 8 * meter::BYTES_PER_ITEM as u64),
    (&["to_json"], 16),
    (&["sort", "sort_desc", "order", "order_desc"], 16),
];

/// Those that are slow on a long text, with the operations that they take for each 256 bytes of their
/// arguments. Only the playback's budget pays these.
const BY_BYTES: [(&[&str], u64); 3] = [
    (&["to_upper", "to_lower", "make_upper", "make_lower"], 44),
    (&["set", "crop", "replace"], 100),
    (&["remove", "index_of", "contains", "sub_string", "pop", "truncate"], 10),
];

pub(super) fn register(module: &mut Module, signatures: &[(String, Vec<TypeId>)], plain: Engine) {
    let plain = Arc::new(plain);
    for (name, types) in signatures {
        let price_in = |prices: &[(&[&str], u64)]| {
            prices.iter().find(|(names, _)| names.contains(&name.as_str())).map(|price| price.1)
        };
        // `arrays` has the forms that call back, for which `plain` lacks the script's functions.
        let calls_back = types.len() > 1 && types[0] == TypeId::of::<Array>();
        if let Some(passes) = price_in(&BY_PASSES).filter(|_| !calls_back) {
            add_by_passes(module, name, types, passes, plain.clone());
        }
        let takes_text = types.first() == Some(&TypeId::of::<ImmutableString>());
        if let Some(rate) = price_in(&BY_BYTES).filter(|_| takes_text) {
            add_by_bytes(module, name, types, rate, plain.clone());
        }
    }
}

fn add_by_bytes(module: &mut Module, name: &str, types: &[TypeId], rate: u64, plain: Arc<Engine>) {
    let own_name = name.to_owned();
    let func = Shared::new(move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let length = |it: &&mut Dynamic| it.as_immutable_string_ref().map_or(0, |text| text.len());
        let bytes: usize = arguments.iter().map(length).sum();
        meter::count_overhead(OPERATIONS_PER_HANDOVER + bytes as u64 * rate / 256);
        let rest: Vec<Dynamic> = arguments[1..].iter_mut().map(|value| value.take()).collect();
        plain.eval_fn_call(&own_name, Some(arguments[0]), rest)
    });
    // The function that is called refuses to change a constant.
    let function = RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: false };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

fn add_by_passes(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    passes: u64,
    plain: Arc<Engine>,
) {
    let own_name = name.to_owned();
    let func = Shared::new(move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let rest: Vec<Dynamic> = arguments[1..].iter().map(|value| Dynamic::clone(value)).collect();
        meter::count_overhead(OPERATIONS_PER_HANDOVER);
        meter::count_passes(arguments[0], passes)?;
        refuse_nan(arguments[0])?;
        call(&plain, &own_name, arguments[0], rest)
    });
    let is_pure = types[0] != TypeId::of::<Array>();
    let function = RhaiFunc::Method { func, has_context: false, is_pure, is_volatile: false };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

fn call(plain: &Engine, name: &str, first: &mut Dynamic, rest: Vec<Dynamic>) -> Answer {
    if name == "to_json" {
        let mut copy = first.clone();
        copy.deep_scan(|item| {
            if item.as_float() == Ok(0.0) {
                *item = Dynamic::from_float(0.0);
            }
        });
        return plain.eval_fn_call(name, Some(&mut copy), rest);
    }
    let sort = |items: &[Dynamic]| sorted_mixture(items, name.ends_with("_desc"));
    match first.as_array_ref().ok().and_then(|items| sort(&items)) {
        Some(sorted) if name.starts_with("order") => Ok(sorted.into()),
        Some(sorted) => {
            *first = sorted.into();
            Ok(Dynamic::UNIT)
        }
        None => plain.eval_fn_call(name, Some(first), rest),
    }
}

/// Rhai's sorts can panic on one.
fn refuse_nan(value: &Dynamic) -> Answer<()> {
    let is_nan = |item: &Dynamic| item.as_float().is_ok_and(|number| number.is_nan());
    if value.as_array_ref().is_ok_and(|items| items.iter().any(is_nan)) {
        return Err(throw(Problem::new(Code::NotFinite, "an array with a NaN in it has no order")));
    }
    Ok(())
}
