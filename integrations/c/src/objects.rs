//! The objects that the caller owns.
//!
//! To C their handles are pointers, which gives each a type of its own. In truth they are serial
//! numbers, so one that is stale, made up or of another type is looked up and refused.

use std::any::Any;
use std::collections::BTreeMap;
use std::ptr;
use std::sync::{Arc, PoisonError, RwLock};

use crate::input::null;
use crate::status::{Failure, Outcome, Status};

pub trait Object: Any + Send + Sync {
    const NOUN: &str;
}

struct Table {
    objects: BTreeMap<usize, Arc<dyn Any + Send + Sync>>,
    last_serial: usize,
}

/// No object is dropped under this lock, since that may call the game.
static TABLE: RwLock<Table> = RwLock::new(Table { objects: BTreeMap::new(), last_serial: 0 });

pub fn add<T: Object>(object: T) -> *mut T {
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    // The numbers can come round where pointers have 32 bits.
    let serial = loop {
        table.last_serial = table.last_serial.checked_add(1).unwrap_or(1);
        if !table.objects.contains_key(&table.last_serial) {
            break table.last_serial;
        }
    };
    table.objects.insert(serial, Arc::new(object));
    ptr::without_provenance_mut(serial)
}

pub fn get<T: Object>(handle: *const T) -> Outcome<Arc<T>> {
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    let object = table.objects.get(&handle.addr()).and_then(|it| it.clone().downcast().ok());
    object.ok_or_else(|| unknown(handle))
}

/// Like `free`, it lets null pass. A call that is using the object keeps it until it returns.
pub fn remove<T: Object>(handle: *const T) -> Outcome {
    if handle.is_null() {
        return Ok(());
    }
    let _kept_past_the_lock = get(handle)?;
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    table.objects.remove(&handle.addr()).ok_or_else(|| unknown(handle))?;
    if table.objects.is_empty() {
        // An emptied map keeps its root, which the game's leak checker would report.
        table.objects = BTreeMap::new();
    }
    Ok(())
}

#[cold]
fn unknown<T: Object>(handle: *const T) -> Failure {
    if handle.is_null() {
        return null(T::NOUN);
    }
    Status::StaleHandle.because(format!("this {0} is gone, or is not a {0}", T::NOUN))
}
