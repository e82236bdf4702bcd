//! A script's numbers are floats. These functions let a whole one do where Rhai wants an integer.

use std::any::TypeId;
use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{
    Dynamic, Engine, EvalAltResult, FLOAT, FuncRegistration, INT, Module, NativeCallContext,
    Position, RhaiFunc, Shared,
};

use super::convert::{float, number, whole};
use super::{Answer, meter};

/// Gives its argument with integers in place of whole floats.
pub(super) const WHOLE: &str = "animscript__whole";
/// Gives a [`Marker`].
pub(super) const EXPONENT: &str = "animscript__exponent";

/// Raised to a power, this gives that power as an [`Exponent`].
#[derive(Clone)]
struct Marker;

/// The right side of `**`. Rhai looks for an operator's function only if a side has a custom type.
#[derive(Clone)]
struct Exponent(Dynamic);

/// Adds what [`rewrite`](super::rewrite) makes a script call.
pub(super) fn add_hidden(module: &mut Module) {
    module.set_native_fn(WHOLE, |mut value: Dynamic| {
        value.deep_scan(make_whole);
        Ok(value)
    });
    module.set_native_fn(EXPONENT, || Ok(Marker));
    module.set_native_fn("**", |_: Marker, power: Dynamic| Ok(Exponent(power)));
    module.set_native_fn("**", raise);
}

fn make_whole(value: &mut Dynamic) {
    if let Some(integer) = value.as_float().ok().and_then(whole) {
        *value = integer.into();
    }
}

fn raise(context: NativeCallContext, mut base: Dynamic, Exponent(mut power): Exponent) -> Answer {
    meter::count_overhead(2);
    match number(&base).zip(number(&power)) {
        Some((x, y)) if base.is_float() || power.is_float() => Ok(float(libm::pow(x, y))),
        _ => context.call_native_fn_raw("**", false, &mut [&mut base, &mut power]),
    }
}

/// Whether a game has an indexer that would miss a float if it were made an integer.
pub(super) fn has_float_indexer(engine: &Engine) -> bool {
    let takes_floats = |function: rhai::FuncInfo| {
        let rhai::FuncMetadata { name, param_types, .. } = function.metadata;
        let is_indexer = name.starts_with("index$");
        let index = param_types.get(1).filter(|_| is_indexer)?;
        [TypeId::of::<FLOAT>(), TypeId::of::<Dynamic>(), TypeId::of::<rhai::Array>()]
            .contains(index)
            .then_some(())
    };
    !engine.collect_fn_metadata(None, takes_floats, false).is_empty()
}

/// Adds forms that take floats to those of the functions in `signatures` that take only integers.
pub(super) fn add_float_forms(module: &mut Module, signatures: &[(String, Vec<TypeId>)]) {
    let (integer, float) = (TypeId::of::<INT>(), TypeId::of::<FLOAT>());
    let built_in = ["&", "|", "^", "<<", ">>"].map(|name| (name.to_owned(), vec![integer; 2]));
    let getters = ["get$is_odd", "get$is_even"].map(|name| (name.to_owned(), vec![integer]));
    for (name, types) in signatures.iter().chain(&built_in).chain(&getters) {
        // These change their first argument, and would change only the integer made from it.
        let fixed = usize::from(name.starts_with("set_bit"));
        let mut forms = vec![types.clone()];
        for place in (fixed..types.len()).filter(|&place| types[place] == integer) {
            let count = forms.len();
            forms.extend_from_within(..);
            forms[count..].iter_mut().for_each(|form| form[place] = float);
        }
        let is_new = |form: &Vec<_>| !signatures.iter().any(|it| it.0 == *name && it.1 == *form);
        for form in forms.into_iter().skip(1).filter(is_new) {
            add_forwarding(module, name, &form, types.clone());
        }
    }

    // These have an answer for a fraction, too.
    module.set_native_fn("to_float", |number: FLOAT| Ok(number));
    module.set_native_fn("contains", |range: Range<INT>, number: FLOAT| {
        Ok((range.start as FLOAT..range.end as FLOAT).contains(&number))
    });
    module.set_native_fn("contains", |range: RangeInclusive<INT>, number: FLOAT| {
        Ok((*range.start() as FLOAT..=*range.end() as FLOAT).contains(&number))
    });
}

/// Adds a function of the types in `form`, which calls its namesake of the types in `target`.
fn add_forwarding(module: &mut Module, name: &str, form: &[TypeId], target: Vec<TypeId>) {
    let own_name = name.to_owned();
    let forward = move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        meter::count_overhead(3);
        let as_integer = |(argument, &wanted): (&&mut Dynamic, &TypeId)| {
            let float = argument.as_float().ok().filter(|_| wanted == TypeId::of::<INT>());
            float.map(|float| whole(float).map(Dynamic::from).ok_or_else(not_whole)).transpose()
        };
        let mut integers: Vec<_> =
            arguments.iter().zip(&target).map(as_integer).collect::<Answer<_>>()?;
        let mut arguments: Vec<_> = (arguments.iter_mut().zip(&mut integers))
            .map(|(argument, integer)| integer.as_mut().unwrap_or(argument))
            .collect();
        context.ok_or_else(not_whole)?.call_native_fn_raw(&own_name, true, &mut arguments)
    };
    // The function that is called refuses to change a constant.
    let func = Shared::new(forward);
    let function = RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).set_into_module_raw(module, form, function);
}

fn not_whole() -> Box<EvalAltResult> {
    EvalAltResult::ErrorMismatchDataType("i64".into(), "f64".into(), Position::NONE).into()
}

/// The items in order, if some are integers and the rest are floats. Rhai sorts only one type.
pub(super) fn sorted_mixture(items: &[Dynamic], is_descending: bool) -> Option<rhai::Array> {
    let mut numbered: Vec<_> =
        items.iter().map(|item| Some((number(item)?, item))).collect::<Option<_>>()?;
    if items.iter().all(Dynamic::is_int) || items.iter().all(Dynamic::is_float) {
        return None;
    }
    let turn = |order: Ordering| if is_descending { order.reverse() } else { order };
    numbered.sort_by(|(one, _), (other, _)| turn(one.total_cmp(other)));
    Some(numbered.into_iter().map(|(_, item)| item.clone()).collect())
}
