//! Shared lists that know their own size.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::Value;
use crate::diagnostic::{Code, Fallible, Problem};

/// An immutable list of values that is cheap to clone. It dereferences to a slice, and is made
/// with `collect`.
#[derive(Clone, Default)]
pub struct List {
    /// `None` when empty, so that the usual event, without arguments, allocates nothing.
    items: Option<Arc<[Value]>>,
    /// Items and bytes of text, counting those of nested lists. Sharing lets a script double this
    /// in one step, so it is kept here in place of being counted.
    size: u32,
    depth: u32,
}

impl List {
    /// Code that walks a value recurses, so this bounds its stack.
    pub(crate) const MAX_DEPTH: u32 = 16;

    /// The list, if it is within `max_size` and [`Self::MAX_DEPTH`].
    pub(crate) fn within(self, max_size: usize) -> Fallible<Self> {
        if self.depth > Self::MAX_DEPTH {
            let message = format!("lists are nested more than {} deep", Self::MAX_DEPTH);
            return Err(Problem::new(Code::Limit, message));
        }
        if self.size as usize > max_size {
            let message = format!("this list holds more than {max_size} items");
            return Err(Problem::limit(message, "value_size"));
        }
        Ok(self)
    }

    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    /// See [`Value::bytes`].
    pub(crate) fn bytes(&self) -> usize {
        self.iter().map(Value::bytes).sum()
    }

    pub(crate) fn map(&self, change: impl FnMut(&Value) -> Value) -> Self {
        self.iter().map(change).collect()
    }

    /// Overwrites the items in place, if nobody else holds the list and the count is the same.
    pub(crate) fn refill(&mut self, values: &[Value]) -> bool {
        match self.items.as_mut().and_then(Arc::get_mut) {
            Some(items) if items.len() == values.len() => items.clone_from_slice(values),
            _ => return false,
        }
        (self.size, self.depth) = measure(values);
        true
    }
}

fn measure(items: &[Value]) -> (u32, u32) {
    items.iter().fold((0, 1), |(size, depth): (u32, u32), item| {
        let (inner_size, inner_depth) = match item {
            Value::List(list) => (list.size.saturating_add(1), list.depth),
            Value::Text(text) => (u32::try_from(text.len()).unwrap_or(u32::MAX), 0),
            _ => (0, 0),
        };
        (size.saturating_add(inner_size.max(1)), depth.max(inner_depth + 1))
    })
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let values = values.into_iter();
        if values.size_hint().1 == Some(0) {
            return Self::default();
        }
        let items: Arc<[Value]> = values.collect();
        let (size, depth) = measure(&items);
        Self { items: Some(items), size, depth }
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.items.as_deref().unwrap_or_default()
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
