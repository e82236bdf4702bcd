//! The names of properties, actors, signals and slots, shared by all scripts in a runtime.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// A name that is forgotten leaves its symbol to another, so their order may decide nothing but how
/// an actor's properties are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u32);

/// Shared with snapshots until a name is added.
#[derive(Clone, Default)]
pub(crate) struct Names(Arc<Table>);

#[derive(Clone, Default)]
struct Table {
    /// At each symbol's index.
    texts: Vec<Arc<str>>,
    symbols: FxHashMap<Arc<str>, Symbol>,
    /// The gaps in `texts`. The lowest is filled first, so that the table can shrink.
    free: BTreeSet<Symbol>,
    /// How many were left by the last [`Names::retain`].
    kept: usize,
}

impl Names {
    #[inline]
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.find(name).unwrap_or_else(|| Arc::make_mut(&mut self.0).add(name.into()))
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.0.symbols.get(name).copied()
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &Arc<str> {
        &self.0.texts[symbol.0 as usize]
    }

    pub fn len(&self) -> usize {
        self.0.symbols.len()
    }

    /// Fewer are all kept, in saves too, so that actors go on listing their properties alike.
    pub fn are_many(&self) -> bool {
        self.len() > 256
    }

    /// How many more there are than were in use when that was last looked into.
    pub fn newcomers(&self) -> usize {
        self.len().saturating_sub(self.0.kept)
    }

    /// One more than the highest symbol.
    pub fn slots(&self) -> usize {
        self.0.texts.len()
    }

    /// In order.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        (0..self.slots() as u32).map(Symbol).filter(|symbol| !self.0.free.contains(symbol))
    }

    /// Nothing may hold the symbol any more.
    pub fn forget(&mut self, symbol: Symbol) {
        Arc::make_mut(&mut self.0).remove(symbol);
    }

    pub fn retain(&mut self, keep: impl Fn(Symbol) -> bool) {
        let unused: Vec<_> = self.symbols().filter(|&symbol| !keep(symbol)).collect();
        if unused.is_empty() && self.newcomers() == 0 {
            return;
        }
        let table = Arc::make_mut(&mut self.0);
        unused.into_iter().rev().for_each(|symbol| table.remove(symbol));
        table.kept = table.symbols.len();
        table.symbols.shrink_to(2 * table.kept);
        table.texts.shrink_to(2 * table.texts.len());
    }
}

impl Table {
    fn add(&mut self, text: Arc<str>) -> Symbol {
        let symbol = self.free.pop_first().unwrap_or(Symbol(self.texts.len() as u32));
        match self.texts.get_mut(symbol.0 as usize) {
            Some(gap) => *gap = text.clone(),
            None => self.texts.push(text.clone()),
        }
        self.symbols.insert(text, symbol);
        symbol
    }

    fn remove(&mut self, symbol: Symbol) {
        self.symbols.remove(&std::mem::take(&mut self.texts[symbol.0 as usize]));
        self.free.insert(symbol);
        while self.free.last().is_some_and(|last| last.0 as usize + 1 == self.texts.len()) {
            self.free.pop_last();
            self.texts.pop();
        }
    }
}
