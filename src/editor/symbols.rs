//! A file's table of contents.

use std::ops::Range;

use super::describe::one_line;
use super::file::File;
use super::names::{self, Kind};

/// Something that a file declares.
pub struct Declaration {
    /// The declared name.
    pub name: String,
    /// What the name stands for.
    pub kind: Kind,
    /// The declaration without its block.
    pub head: String,
    /// Where the whole declaration is.
    pub range: Range<usize>,
    /// Where the name is.
    pub name_range: Range<usize>,
    /// The declarations in the block.
    pub members: Vec<Self>,
}

/// What the file declares, other than locals, in order.
pub fn symbols(file: &File) -> Vec<Declaration> {
    let mut all = Vec::new();
    for name in names::find(file, &Default::default()).all {
        let kind = name.symbol.kind;
        let is_listed = !matches!(kind, Kind::Local | Kind::Parameter);
        let Some(declared) = name.declared.filter(|_| is_listed) else { continue };
        let declaration = Declaration {
            name: one_line(name.symbol.text),
            kind,
            head: one_line(&file.text()[declared.head]),
            range: declared.whole,
            name_range: name.range,
            members: Vec::new(),
        };
        // The protocol forbids a blank name, which a clip can have.
        if !declaration.name.is_empty() {
            insert(&mut all, declaration);
        }
    }
    all
}

fn insert(siblings: &mut Vec<Declaration>, new: Declaration) {
    let holds =
        |outer: &&mut Declaration| outer.kind != Kind::Function && new.range.end <= outer.range.end;
    match siblings.last_mut().filter(holds) {
        Some(outer) => insert(&mut outer.members, new),
        None => siblings.push(new),
    }
}
