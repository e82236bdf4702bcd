//! The locals that are in sight at a point of the walk.

use rustc_hash::FxHashMap;

use crate::editor::names::found::Symbol;

#[derive(Clone, Copy)]
pub(super) struct Local<'f> {
    pub symbol: Symbol<'f>,
    /// The declared actor or group that the local holds, or holds a member of.
    pub actor: Option<&'f str>,
}

/// A stack in which a name is found without a search.
#[derive(Default)]
pub(super) struct Locals<'f> {
    innermost: FxHashMap<&'f str, Local<'f>>,
    /// The name of each, outermost first, with the local that it hides.
    stack: Vec<(&'f str, Option<Local<'f>>)>,
}

impl<'f> Locals<'f> {
    pub fn find(&self, name: &str) -> Option<Local<'f>> {
        self.innermost.get(name).copied()
    }

    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn push(&mut self, local: Local<'f>) {
        let name = local.symbol.text;
        self.stack.push((name, self.innermost.insert(name, local)));
    }

    pub fn truncate(&mut self, length: usize) {
        for (name, hidden) in self.stack.drain(length..).rev() {
            match hidden {
                Some(hidden) => self.innermost.insert(name, hidden),
                None => self.innermost.remove(name),
            };
        }
    }
}
