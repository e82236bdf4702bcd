//! What the source shows and the commands do not, kept for the analysis.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::clip::ClipSet;
use crate::diagnostic::Span;
use crate::program::{CommandId, Place};

#[derive(Default)]
pub(in crate::compile) struct Notes {
    /// The properties that each command's Rhai names in a `get` or a `set`.
    pub mentions: FxHashMap<CommandId, Vec<Place>>,
    pub locals: Vec<DeclaredLocal>,
    /// The names of the `const`s.
    pub constants: Vec<Span>,
    pub unused_items: Vec<UnusedItem>,
    pub new_clips: Vec<NewClip>,
    /// The calls of `euler` with more than 180 degrees, and their constant arguments.
    pub long_turns: FxHashMap<Span, [Option<f64>; 3]>,
}

pub(in crate::compile) struct DeclaredLocal {
    pub name: Span,
    pub is_let: bool,
    /// The commands that run in its frame.
    pub scope: Range<CommandId>,
}

/// A `for` whose body never reads its item.
pub(in crate::compile) struct UnusedItem {
    pub command: CommandId,
    pub item: Span,
    pub uses_index: bool,
}

/// A `clip` that names none of its actor's imported ones.
pub(in crate::compile) struct NewClip {
    pub name: Arc<str>,
    pub span: Span,
    /// All the actor's clips, of which the first `imported` come from files.
    pub among: Arc<ClipSet>,
    pub imported: usize,
    /// The names that the actor has a `clip` for.
    pub declared: Rc<FxHashSet<Box<str>>>,
}
