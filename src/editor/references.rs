//! The declarations and the uses of a name.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bundle::{Bundle, Place};
use super::names::{Entry, Index, Kind, Name, Symbol};

/// One place where a name is written.
pub struct Reference {
    /// The name, without any quotes.
    pub place: Place,
    /// Whether this is a declaration.
    pub is_declaration: bool,
}

/// Where the name at `offset` is declared, or the file that the `import` there leads to.
///
/// A signal has no declaration, so senders lead to listeners, and listeners to senders.
pub fn definitions(bundle: &Bundle, offset: usize) -> Vec<Place> {
    let link = bundle.links().iter().find(|it| it.from == 0 && it.span.range().contains(&offset));
    if let Some(link) = link {
        return vec![Place { file: bundle.files()[link.to].clone(), range: 0..0 }];
    }
    let index = Index::of(bundle);
    let Some(name) = index.at(offset) else { return Vec::new() };
    let mut places: Vec<_> = index.declarations(name).iter().map(Entry::place).collect();
    if places.is_empty() {
        places.extend(stand_ins(&index, name));
    }
    places
}

/// What comes nearest to a declaration.
fn stand_ins(index: &Index, name: &Name) -> Vec<Place> {
    let mut uses = index.entries().filter(|entry| entry.name.symbol == name.symbol);
    match name.symbol.kind {
        Kind::Clip => index.imported_clip(name).map(|clip| clip.import).into_iter().collect(),
        Kind::Function => {
            let functions = index.bundle.game.functions.iter();
            functions.filter(|it| it.name == name.symbol.text).map(|it| it.place.clone()).collect()
        }
        Kind::Signal => {
            uses.filter(|it| !std::ptr::eq(it.name, name)).map(|it| it.place()).collect()
        }
        Kind::Property | Kind::Event | Kind::Slot => uses.next().iter().map(Entry::place).collect(),
        _ => Vec::new(),
    }
}

/// Every place where the name at `offset` is written, in `bundle` and in those of `workspace`.
pub fn references(bundle: &Bundle, workspace: &[Rc<Bundle>], offset: usize) -> Vec<Reference> {
    let index = Index::of(bundle);
    let Some(symbol) = index.at(offset).map(|name| name.symbol) else { return Vec::new() };
    let reference =
        |it: &Entry| Reference { place: it.place(), is_declaration: it.name.declared.is_some() };
    Search::new(index, workspace, symbol).entries().iter().map(reference).collect()
}

/// The bundles in which a symbol is one and the same thing.
pub(super) struct Search<'b> {
    pub indices: Vec<Index<'b>>,
    pub symbol: Symbol<'b>,
}

impl<'b> Search<'b> {
    /// Scripts that each have an `open` of their own stay apart. They are joined by an import
    /// that has an `open` too, and so on.
    pub fn new(first: Index<'b>, workspace: &'b [Rc<Bundle>], symbol: Symbol<'b>) -> Self {
        let own_name = first.bundle.script().name();
        let mut search = Self { indices: vec![first], symbol };
        let mut others: Vec<_> =
            workspace.iter().filter(|it| it.script().name() != own_name).collect();
        loop {
            let found = search.entries();
            let places: FxHashSet<_> = found.iter().map(key).collect();
            let files: FxHashSet<_> = places.iter().map(|&(file, _)| file).collect();
            let mut joined = Vec::new();
            others.retain(|bundle| {
                let overlaps = bundle.files().iter().any(|file| files.contains(file.name()));
                let index = overlaps.then(|| Index::of(bundle));
                let shares = |it: &Index| it.entries().any(|entry| places.contains(&key(&entry)));
                index.filter(shares).map(|index| joined.push(index)).is_none()
            });
            if joined.is_empty() {
                return search;
            }
            search.indices.extend(joined);
        }
    }

    /// By file, and in order within each.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let all = self.indices.iter().flat_map(Index::entries);
        let mut entries: Vec<_> = all.filter(|entry| entry.name.symbol.is(&self.symbol)).collect();
        entries.sort_by_key(key);
        entries.dedup_by_key(|entry| key(entry));
        entries
    }
}

fn key<'i>(entry: &Entry<'i>) -> (&'i str, usize) {
    (entry.file.name(), entry.name.range.start)
}
