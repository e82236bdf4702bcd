//! What one run of Rhai has used, in the ways that Rhai's own limits miss.
//!
//! Rhai loses count of the operations in closures that native functions call, counts the copy of
//! a large array as one operation, and puts no bound on how deep data nests although it recurses
//! over it. Data grows only by way of variables and of a few functions, which are in `costly`, so
//! weighing it at those bounds all of it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use rhai::{Dynamic, EvalAltResult, FnPtr, Position};
use scoped_tls_hkt::scoped_thread_local;

use super::Answer;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::limits::Limits;

/// Touching this many items counts as one operation.
const ITEMS_PER_OPERATION: u64 = 64;
pub(super) const BYTES_PER_ITEM: usize = 16;
/// What costs one step of a playback's budget.
const OPERATIONS_PER_STEP: u64 = 3;
const ITEMS_PER_STEP: u64 = 24;
/// Many functions go over a text character by character. So many bytes take as long as an operation.
const BYTES_PER_OPERATION: usize = 128;
/// What it costs to word an error.
const OPERATIONS_PER_FAILURE: u64 = 4;
const MAX_DATA_DEPTH: u32 = 24;
/// The limits on calls and on nesting multiply, so code that nears both is stopped by this.
const MAX_STACK_BYTES: usize = 600 * 1024;

scoped_thread_local!(static METER: Meter);

struct Meter {
    operations: Cell<u64>,
    items: Cell<u64>,
    /// In operations, what only the playback's budget pays for.
    overhead: Cell<u64>,
    /// The items in each variable that a closure has captured.
    captured: RefCell<BTreeMap<String, u64>>,
    /// Their sum. Each call of a closure copies what it has captured and cannot be told from any
    /// other operation, so all of them pay.
    surcharge: Cell<u64>,
    max_operations: u64,
    max_value_size: usize,
    stack_start: usize,
    /// Once this is set every operation fails, so that no `catch` can carry on.
    fault: RefCell<Option<Problem>>,
}

/// Runs `code`, and gives its result, the steps that it cost and the limit that it passed.
///
/// Nothing tells of an operation on a text that is written out, so all pay for the `longest_text`.
pub(super) fn measure<T>(
    limits: &Limits,
    longest_text: usize,
    code: impl FnOnce() -> T,
) -> (T, usize, Option<Problem>) {
    let meter = Meter {
        operations: Cell::new(0),
        items: Cell::new(0),
        overhead: Cell::new(0),
        captured: RefCell::default(),
        surcharge: Cell::new(0),
        max_operations: limits.rhai_operations,
        max_value_size: limits.value_size,
        stack_start: stack_position(),
        fault: RefCell::new(None),
    };
    let result = METER.set(&meter, code);
    let per_operation = 1 + (longest_text / (4 * BYTES_PER_OPERATION)) as u64;
    let operations = meter.operations.get() * per_operation + meter.overhead.get();
    let steps = operations / OPERATIONS_PER_STEP + meter.items.get() / ITEMS_PER_STEP;
    (result, usize::try_from(steps).unwrap_or(usize::MAX), meter.fault.into_inner())
}

/// The most items or bytes in a value that leaves Rhai.
pub(super) fn max_value_size() -> usize {
    if METER.is_set() { METER.with(|meter| meter.max_value_size) } else { 0 }
}

pub(super) fn count_operation() -> Answer<()> {
    check(|meter| {
        if meter.stack_start.abs_diff(stack_position()) > MAX_STACK_BYTES {
            return Err(Problem::new(
                Code::Limit,
                "calls and expressions are nested too deep here",
            ));
        }
        meter.operations.set(meter.operations.get() + 1);
        meter.spend(meter.surcharge.get())
    })
}

pub(super) fn count_items(items: usize) -> Answer<()> {
    check(|meter| meter.spend(items as u64))
}

/// Counts work that takes as long as so many operations.
pub(super) fn count_overhead(operations: u64) {
    if METER.is_set() {
        METER.with(|meter| meter.overhead.set(meter.overhead.get() + operations));
    }
}

/// Rhai looks for a function by trying each set of its first 16 arguments as untyped. This is how
/// many tries it makes before that with the last `untyped` of them.
pub(super) fn tries_for(untyped: usize) -> u64 {
    (1 << untyped.min(16)) - 1
}

pub(super) fn count_failed_call(arguments: usize) -> Answer<()> {
    count_overhead(OPERATIONS_PER_FAILURE);
    check(|meter| meter.spend(tries_for(arguments) * ITEMS_PER_OPERATION))
}

pub(super) fn count_copy(value: &Dynamic) -> Answer<()> {
    if let Ok(text) = value.as_immutable_string_ref() {
        count_overhead((text.len() / BYTES_PER_OPERATION) as u64);
    } else if value.is_map() {
        count_overhead(1);
    }
    count_passes(value, 1)
}

/// Counts going over all of a value so many times.
pub(super) fn count_passes(value: &Dynamic, passes: u64) -> Answer<()> {
    check(|meter| meter.spend(passes * weigh(value, MAX_DATA_DEPTH)?))
}

pub(super) fn count_capture(name: &str, value: &Dynamic) -> Answer<()> {
    check(|meter| {
        let (items, mut captured) =
            (1 + weigh(value, MAX_DATA_DEPTH)?, meter.captured.borrow_mut());
        let most = captured.entry(name.to_owned()).or_default();
        meter.surcharge.set(meter.surcharge.get() + items.saturating_sub(*most));
        *most = items.max(*most);
        meter.spend(items)
    })
}

fn check(test: impl FnOnce(&Meter) -> Fallible) -> Answer<()> {
    let passes = |meter: &Meter| {
        let mut fault = meter.fault.borrow_mut();
        if fault.is_none() {
            *fault = test(meter).err();
        }
        fault.is_none()
    };
    if !METER.is_set() || METER.with(passes) {
        Ok(())
    } else {
        Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
    }
}

impl Meter {
    fn spend(&self, items: u64) -> Fallible {
        self.items.set(self.items.get().saturating_add(items));
        if self.operations.get() + self.items.get() / ITEMS_PER_OPERATION <= self.max_operations {
            return Ok(());
        }
        let message = format!("this Rhai took more than {} operations", self.max_operations);
        Err(Problem::limit(message, "rhai_operations"))
    }
}

/// The items inside a value.
fn weigh(value: &Dynamic, depth_left: u32) -> Fallible<u64> {
    /// An entry of a map takes as long to copy as so many items of an array.
    const ENTRY: u64 = 4;
    let Some(depth_left) = depth_left.checked_sub(1) else {
        let message = format!("this value is nested more than {MAX_DATA_DEPTH} deep");
        return Err(Problem::new(Code::Limit, message));
    };
    let weigh_bytes = |bytes: usize| (bytes / BYTES_PER_ITEM) as u64;
    let add = |sum: u64, item: &Dynamic| Ok(sum + 1 + weigh(item, depth_left)?);
    if value.is_int() || value.is_float() {
        Ok(0)
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Ok(weigh_bytes(text.len()))
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().try_fold(1, add)
    } else if let Ok(map) = value.as_map_ref() {
        map.iter().try_fold(1, |sum, (key, item)| add(sum + ENTRY + weigh_bytes(key.len()), item))
    } else if let Ok(blob) = value.as_blob_ref() {
        Ok(weigh_bytes(blob.len()))
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        function.iter_curry().try_fold(0, add)
    } else {
        Ok(0)
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
