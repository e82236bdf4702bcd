//! Values as text. Rhai counts one operation for each item, which takes as long as several.

use std::fmt::Write;

use rhai::{
    Array, Dynamic, FLOAT, FloatWrapper, FuncRegistration, INT, ImmutableString, Map, Module,
    NativeCallContext,
};

use crate::hooks::meter;

const OPERATIONS_PER_ITEM: u64 = 2;
const PRINTED_BYTES_PER_OPERATION: usize = 6;

pub(super) fn register(module: &mut Module) {
    for name in ["print", "to_string"] {
        module.set_native_fn(name, |number: INT| Ok(paid(number.to_string())));
        module.set_native_fn(name, |number: FLOAT| Ok(paid(FloatWrapper::new(number).to_string())));
    }
    for name in ["debug", "to_debug"] {
        // Adding 0 takes the sign from -0.
        module.set_native_fn(name, |number: FLOAT| Ok(paid(format!("{:?}", number + 0.0))));
        module.set_native_fn(name, |text: ImmutableString| Ok(paid(format!("{text:?}"))));
    }
    for name in ["print", "to_string", "debug", "to_debug"] {
        FuncRegistration::new(name).set_into_module(module, array);
        FuncRegistration::new(name).set_into_module(module, map);
    }
}

fn paid(text: String) -> String {
    meter::count_overhead(1 + (text.len() / PRINTED_BYTES_PER_OPERATION) as u64);
    text
}

fn array(context: NativeCallContext, items: &mut Array) -> String {
    let items: Vec<_> = items.iter_mut().map(|value| item(&context, value)).collect();
    format!("[{}]", items.join(", "))
}

fn map(context: NativeCallContext, map: &mut Map) -> String {
    let mut text = String::new();
    for (key, value) in map {
        let comma = if text.is_empty() { "" } else { ", " };
        let _ = write!(text, "{comma}{}: {}", paid(format!("{key:?}")), item(&context, value));
    }
    format!("#{{{text}}}")
}

/// A type of the game's may have no `to_debug`, or one that gives no text.
fn item(context: &NativeCallContext, value: &mut Dynamic) -> String {
    meter::count_overhead(OPERATIONS_PER_ITEM);
    let text = context.call_native_fn_raw("to_debug", true, &mut [value]);
    let name = |name: &str| context.engine().map_type_name(name).to_owned();
    text.map_or_else(|_| name(&format!("{value:?}")), |it| it.into_string().unwrap_or_else(name))
}
