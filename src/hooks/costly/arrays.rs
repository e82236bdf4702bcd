//! Functions of arrays that in Rhai copy or move one large value for each item. Its `sort` also
//! panics on an inconsistent order.

use rhai::{
    Array, Dynamic, EvalAltResult, FnPtr, FuncRegistration, INT, ImmutableString, Module,
    NativeCallContext,
};

use super::equality::equals;
use super::mutating;
use crate::hooks::convert::number;
use crate::hooks::{Answer, meter};

pub(super) fn register(module: &mut Module) {
    FuncRegistration::new("contains").set_into_module(
        module,
        |context: NativeCallContext, items: &mut Array, wanted: Dynamic| -> Answer<bool> {
            Ok(index_of(context, items, wanted, 0)? >= 0)
        },
    );
    FuncRegistration::new("index_of").set_into_module(
        module,
        |context: NativeCallContext, items: &mut Array, wanted: Dynamic| {
            index_of(context, items, wanted, 0)
        },
    );
    FuncRegistration::new("index_of").set_into_module(module, index_of);
    FuncRegistration::new("index_of").set_into_module(module, index_of_text);
    FuncRegistration::new("index_of").set_into_module(
        module,
        |context: NativeCallContext, items: &mut Array, wanted: ImmutableString| {
            index_of_text(context, items, wanted, 0)
        },
    );
    mutating("dedup").set_into_module(module, |context: NativeCallContext, items: &mut Array| {
        dedup_where(items, |mut pair| Ok(equals(&context, pair.each_mut()).unwrap_or(false)))
    });
    FuncRegistration::new("zip").set_into_module(module, zip);
    register_with_callbacks::<FnPtr>(module);
    register_with_callbacks::<ImmutableString>(module);
}

/// A function, or the name of one.
trait Callback: Clone + Send + Sync + 'static {
    fn pointer(self) -> Answer<FnPtr>;
}

impl Callback for FnPtr {
    fn pointer(self) -> Answer<FnPtr> {
        Ok(self)
    }
}

impl Callback for ImmutableString {
    fn pointer(self) -> Answer<FnPtr> {
        FnPtr::new(self)
    }
}

fn register_with_callbacks<F: Callback>(module: &mut Module) {
    for (name, backward) in [("reduce", false), ("reduce_rev", true)] {
        let from = move |context: NativeCallContext, items: &mut Array, step: F, first: Dynamic| {
            let (step, count) = (step.pointer()?, items.len());
            (0..count).map(|turn| if backward { count - 1 - turn } else { turn }).try_fold(
                first,
                |so_far, index| {
                    meter::count_copy(&so_far)?;
                    let (item, extras) = (Some(&mut items[index]), [(index as INT).into()]);
                    step.call_raw_with_extra_args(name, &context, item, [so_far], extras, Some(1))
                },
            )
        };
        let from_nothing = move |context: NativeCallContext,
                                 items: &mut Array,
                                 step: F|
              -> Answer { from(context, items, step, Dynamic::UNIT) };
        FuncRegistration::new(name).set_into_module(module, from);
        FuncRegistration::new(name).set_into_module(module, from_nothing);
    }
    for (name, kept) in [("retain", true), ("drain", false)] {
        let sift = move |context: NativeCallContext, items: &mut Array, test: F| -> Answer<Array> {
            let test = test.pointer()?;
            let mut stays = Vec::new();
            for (item, index) in items.iter_mut().zip(0 as INT..) {
                let verdict = test.call_raw_with_extra_args(
                    name,
                    &context,
                    Some(item),
                    [],
                    [index.into()],
                    Some(0),
                )?;
                stays.push(verdict.as_bool().unwrap_or(false) == kept);
            }
            let mut stays = stays.into_iter();
            Ok(items.extract_if(.., |_| stays.next() == Some(false)).collect())
        };
        mutating(name).set_into_module(module, sift);
    }
    for name in ["sort", "sort_by"] {
        let sort = |context: NativeCallContext, items: &mut Array, compare: F| -> Answer<()> {
            sorted(&context, items, &compare.pointer()?).map(|sorted| *items = sorted)
        };
        mutating(name).set_into_module(module, sort);
    }
    for name in ["order", "order_by"] {
        let order = |context: NativeCallContext, items: &mut Array, compare: F| {
            sorted(&context, items, &compare.pointer()?)
        };
        FuncRegistration::new(name).set_into_module(module, order);
    }
    let dedup = |context: NativeCallContext, items: &mut Array, same: F| {
        let same = same.pointer()?;
        dedup_where(items, |pair| {
            Ok(same.call_raw(&context, None, pair)?.as_bool().unwrap_or(false))
        })
    };
    mutating("dedup").set_into_module(module, dedup);
}

fn zip(context: NativeCallContext, items: &mut Array, others: Array, join: FnPtr) -> Answer<Array> {
    let joined = |((item, other), index): ((&Dynamic, &Dynamic), INT)| {
        let (pair, extras) = (copies(item, other)?, [index.into()]);
        join.call_raw_with_extra_args("zip", &context, None, pair, extras, None)
    };
    items.iter().zip(&others).zip(0..).map(joined).collect()
}

fn copies(one: &Dynamic, other: &Dynamic) -> Answer<[Dynamic; 2]> {
    meter::count_overhead(1);
    meter::count_copy(one).and_then(|()| meter::count_copy(other))?;
    Ok([one.clone(), other.clone()])
}

fn index_of(
    context: NativeCallContext,
    items: &mut Array,
    wanted: Dynamic,
    start: INT,
) -> Answer<INT> {
    index_where(items, start, |item, _| equals(&context, copies(item, &wanted)?.each_mut()))
}

/// Rhai takes the text for the name of a test, if there is a function of that name.
fn index_of_text(
    context: NativeCallContext,
    items: &mut Array,
    wanted: ImmutableString,
    start: INT,
) -> Answer<INT> {
    let by_test = |test: FnPtr| {
        index_where(items, start, |item, index| {
            let (item, extras) = (Some(item), [index.into()]);
            let verdict =
                test.call_raw_with_extra_args("index_of", &context, item, [], extras, Some(0));
            Ok(verdict?.as_bool().unwrap_or(false))
        })
    };
    match FnPtr::new(wanted.clone()).map(by_test) {
        Ok(Err(error)) if !is_missing(&error, &wanted) => Err(error),
        Ok(Ok(index)) => Ok(index),
        _ => index_of(context, items, wanted.into(), start),
    }
}

fn is_missing(error: &EvalAltResult, function: &str) -> bool {
    matches!(error.unwrap_inner(), EvalAltResult::ErrorFunctionNotFound(it, _) if it.starts_with(function))
}

/// A negative `start` counts from the end.
fn index_where(
    items: &mut Array,
    start: INT,
    is_wanted: impl Fn(&mut Dynamic, INT) -> Answer<bool>,
) -> Answer<INT> {
    let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
    let start = if start < 0 { items.len().saturating_sub(distance) } else { distance };
    for (item, index) in items.iter_mut().zip(0..).skip(start) {
        if is_wanted(item, index)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

fn dedup_where(items: &mut Array, same: impl Fn([Dynamic; 2]) -> Answer<bool>) -> Answer<()> {
    let mut outcome = Ok(());
    items.dedup_by(|later, earlier| {
        outcome.is_ok()
            && copies(earlier, later).and_then(&same).unwrap_or_else(|error| {
                outcome = Err(error);
                false
            })
    });
    outcome
}

/// A stable merge sort. `compare` gives a negative number, or true, if its first comes first.
fn sorted(context: &NativeCallContext, items: &[Dynamic], compare: &FnPtr) -> Answer<Array> {
    let (mut order, mut merged): (Vec<_>, _) = (items.iter().collect(), Vec::new());
    let mut run = 1;
    while run < order.len() {
        for pair in order.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let Some((one, other)) = left.first().zip(right.first()) {
                // The later one goes first, so that `a < b` keeps equal items in their order.
                let verdict = compare.call_raw(context, None, copies(other, one)?)?;
                let overtakes =
                    number(&verdict).map_or(verdict.as_bool() == Ok(true), |sign| sign < 0.0);
                merged.extend(if overtakes {
                    right.split_off_first()
                } else {
                    left.split_off_first()
                });
            }
            merged.extend(left.iter().chain(right));
        }
        order = std::mem::take(&mut merged);
        run *= 2;
    }
    Ok(order.into_iter().cloned().collect())
}
