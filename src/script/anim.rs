//! One anim of a script.

use std::fmt;
use std::sync::Arc;

use super::outline::{self, OutlineEntry};
use crate::program::{AnimId, AnimSpec, Program};

/// An anim that is ready to start on any number of actors. It keeps its script alive.
#[derive(Clone)]
pub struct Anim {
    program: Arc<Program>,
    id: AnimId,
}

impl Anim {
    pub(crate) fn new(program: Arc<Program>, id: AnimId) -> Self {
        Self { program, id }
    }

    /// Its name in the script.
    pub fn name(&self) -> &str {
        self.program.anim_name(self.id)
    }

    /// The names of its parameters, in order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = &str> {
        self.spec().parameters.iter().map(|parameter| &*parameter.name)
    }

    /// Each parameter's default as it is written, if it has one.
    #[doc(hidden)]
    pub fn defaults(&self) -> impl Iterator<Item = Option<&str>> {
        let defaults = self.spec().parameters.iter().map(|parameter| parameter.default.as_ref());
        defaults.map(|default| Some(self.program.sources.slice(default?.span)))
    }

    /// The anim and then its compiled commands, with their times where the source shows them.
    #[doc(hidden)]
    pub fn outline(&self) -> Vec<OutlineEntry> {
        outline::of(&self.program, [self.id]).flatten().collect()
    }

    #[inline]
    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub(crate) fn id(&self) -> AnimId {
        self.id
    }

    #[inline]
    pub(crate) fn spec(&self) -> &AnimSpec {
        self.program.anim(self.id)
    }
}

impl fmt::Debug for Anim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let script = self.program.file_name();
        f.debug_struct("Anim").field("script", &script).field("name", &self.name()).finish()
    }
}
