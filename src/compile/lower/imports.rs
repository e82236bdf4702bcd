//! Where each `import` and `include` leads, and what it takes from there.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::assets::Bones;
use crate::compile::load::{Content, Loaded};
use crate::program::Imported;
use crate::syntax::ast::{Statement, StatementKind};

pub(super) struct Imports<'s> {
    contents: &'s [Content],
    by_path: FxHashMap<(u32, &'s str), (&'s Imported, &'s Bones)>,
}

impl<'s> Imports<'s> {
    pub fn new(Loaded { sources, contents, bones, is_incomplete: _ }: &'s Loaded) -> Self {
        let all = sources.imports.iter().zip(bones);
        let by_path = all.map(|(it, bones)| ((it.from, &*it.path), (&it.content, bones))).collect();
        Self { contents, by_path }
    }

    /// What the statement leads to, if it is an `import` or an `include`.
    pub fn get(&self, statement: &'s Statement) -> Option<(&'s Imported, &'s Bones)> {
        let path = statement.imported_path()?;
        self.by_path.get(&(path.span.file, path.as_literal()?.as_text()?)).copied()
    }

    /// The `.anim` or `.rhai` file that the statement leads to.
    pub fn file(&self, statement: &'s Statement) -> Option<u32> {
        match self.get(statement)?.0 {
            Imported::File(file) => Some(*file),
            Imported::Clips(_) => None,
        }
    }

    /// The top-level statements of a file, unless it is Rhai.
    pub fn statements(&self, file: u32) -> Option<&'s [Statement]> {
        match &self.contents[file as usize] {
            Content::Script(parsed) => Some(&parsed.statements),
            Content::Rhai => None,
        }
    }

    /// For each file, those whose code it takes. An `include` in an actor takes none.
    pub fn links(&self) -> Vec<Vec<u32>> {
        let top_level = |file| self.statements(file).unwrap_or_default().iter();
        let files = 0..self.contents.len() as u32;
        files.map(|file| top_level(file).filter_map(|it| self.file(it)).collect()).collect()
    }

    /// The top levels of the files that `members` include, each after those that it includes.
    pub fn included_by(&self, members: &'s [Statement]) -> Vec<&'s [Statement]> {
        let mut found = Vec::new();
        self.add_included(members, &mut FxHashSet::default(), &mut found);
        found
    }

    /// Each level is another file, so `Limits::imports` bounds the recursion.
    fn add_included(
        &self,
        members: &'s [Statement],
        seen: &mut FxHashSet<u32>,
        found: &mut Vec<&'s [Statement]>,
    ) {
        let includes = members.iter().filter(|it| matches!(it.kind, StatementKind::Include(_)));
        for file in includes.filter_map(|include| self.file(include)) {
            if let Some(top_level) = self.statements(file).filter(|_| seen.insert(file)) {
                self.add_included(top_level, seen, found);
                found.push(top_level);
            }
        }
    }
}

/// The files that `file` takes code from, itself or through others.
pub(super) fn reached_from(file: u32, links: &[Vec<u32>]) -> FxHashSet<u32> {
    let (mut found, mut open) = (FxHashSet::default(), vec![file]);
    while let Some(importer) = open.pop() {
        open.extend(links[importer as usize].iter().filter(|&&imported| found.insert(imported)));
    }
    found
}
