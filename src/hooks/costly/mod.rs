//! Those of Rhai's functions whose work outgrows their arguments, in forms that the meter sees.

mod arrays;
mod growth;

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc, Shared};

use super::api::{Answer, throw};
use super::meter;
use super::numbers::sorted_mixture;
use crate::diagnostic::{Code, Problem};

/// The functions that are left to Rhai, with how many passes over their first argument they cost.
const PRICES: [(&[&str], u64); 3] = [
    (&["split", "split_rev", "to_chars"], 8 * meter::BYTES_PER_ITEM as u64),
    (&["to_json"], 16),
    (&["sort", "sort_desc", "order", "order_desc"], 16),
];

/// `plain` is an engine with Rhai's own functions, which have these `signatures`.
pub(super) fn register(module: &mut Module, signatures: &[(String, Vec<TypeId>)], plain: Engine) {
    let plain = Arc::new(plain);
    for (name, types) in signatures {
        let price = PRICES.iter().find(|(names, _)| names.contains(&name.as_str()));
        // `arrays` has the forms that call back, for which `plain` lacks the script's functions.
        let calls_back = types.len() > 1 && types[0] == TypeId::of::<Array>();
        if let Some(&(_, passes)) = price.filter(|_| !calls_back) {
            add_priced(module, name, types, passes, plain.clone());
        }
    }
    arrays::register(module);
    growth::register(module);
}

fn add_priced(module: &mut Module, name: &str, types: &[TypeId], passes: u64, plain: Arc<Engine>) {
    let own_name = name.to_owned();
    let func = Shared::new(move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let rest: Vec<Dynamic> = arguments[1..].iter().map(|value| Dynamic::clone(value)).collect();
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

fn mutating(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}
