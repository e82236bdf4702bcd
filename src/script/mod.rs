//! Compiling scripts, and what a game can ask of them.

mod anim;
mod compiler;
mod eases;
mod error;
mod format;
mod imported_clips;
mod inputs;
mod loader;
mod outline;
mod properties;
mod roles;
mod test;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use anim::Anim;
pub use compiler::Compiler;
pub use eases::ease_names;
pub use error::CompileError;
pub use format::{format, format_bytes};
pub use imported_clips::{ModelClip, SpriteClip};
pub use inputs::{Input, InputKind};
pub use loader::{LoadedFile, Loader};
pub use outline::OutlineEntry;
pub use roles::Role;
pub use test::Test;

use crate::compile;
use crate::diagnostic::{Code, Diagnostic, Problem, closest, listed, quoted};
use crate::program::{AnimId, Program};
use crate::value::Value;

/// A compiled `.anim` file. It never changes, and clones share it.
///
/// ```
/// let script = animscript::Script::compile("door.anim", "anim open { tween x to 3 }")?;
/// assert_eq!(script.anim("open")?.name(), "open");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Script {
    program: Arc<Program>,
    warnings: Arc<[Diagnostic]>,
}

impl Script {
    /// Compiles a script that imports nothing and calls none of the game's functions. For those,
    /// use a [`Compiler`]. `name` is what diagnostics call the file.
    pub fn compile(name: &str, source: &str) -> Result<Self, CompileError> {
        Compiler::new().compile(name, source)
    }

    /// The name that the script was compiled under.
    pub fn name(&self) -> &str {
        self.program.file_name()
    }

    /// The text of the script, or of a `.anim` or `.rhai` file that it imports, by its name.
    ///
    /// ```
    /// let script = animscript::Script::compile("a.anim", "wait 1")?;
    /// assert_eq!((script.source("a.anim"), script.source("b.anim")), (Some("wait 1"), None));
    /// # Ok::<(), animscript::CompileError>(())
    /// ```
    #[doc(hidden)]
    pub fn source(&self, file: &str) -> Option<&str> {
        self.program.sources.files.iter().find(|it| *it.name == *file).map(|it| &*it.text)
    }

    /// The anim `main`, which is the file's top-level statements, or else the file's only anim.
    pub fn main(&self) -> Result<Anim, Diagnostic> {
        let is_own = |anim: &Anim| self.program[anim.spec().command].span.file == 0;
        let has_own = self.anims().any(|anim| is_own(&anim));
        let mut candidates = self.anims().filter(|anim| is_own(anim) || !has_own);
        match (self.program.find_anim("main"), candidates.next(), candidates.next()) {
            (Some(main), ..) => Ok(self.anim_at(main)),
            (None, Some(only), None) => Ok(only),
            _ => Err(self.unknown_anim(
                "this script has no top-level statements, so it does not say which anim to run",
                format!("choose one by name from {}", listed(self.anim_names())),
            )),
        }
    }

    /// The anim of this name, which the script declares or imports.
    pub fn anim(&self, name: &str) -> Result<Anim, Diagnostic> {
        self.program.find_anim(name).map(|id| self.anim_at(id)).ok_or_else(|| {
            let help = match closest(name, self.anim_names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the script has {}", listed(self.anim_names())),
            };
            self.unknown_anim(&format!("there is no anim {}", quoted(name)), help)
        })
    }

    /// Every anim: `main` first, then the file's others in order, then those that it imports.
    pub fn anims(&self) -> impl ExactSizeIterator<Item = Anim> {
        (0..self.program.first_test().0).map(|index| self.anim_at(AnimId(index)))
    }

    /// The [outline](Anim::outline) of each of them.
    #[doc(hidden)]
    pub fn outlines(&self) -> impl Iterator<Item = Vec<OutlineEntry>> {
        outline::of(&self.program, (0..self.program.first_test().0).map(AnimId))
    }

    /// What is legal in the script but probably wrong, in source order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The `prop`s of the script's `stage`, if it declares one. They are at most a `size`, which is a
    /// [`Value::Vec2`] above 0, and a `color`.
    ///
    /// ```
    /// let script = animscript::Script::compile("a.anim", "stage { prop size = (64, 48) }")?;
    /// assert_eq!(script.stage(), Some(&[("size", animscript::Value::Vec2([64.0, 48.0]))][..]));
    /// # Ok::<(), animscript::CompileError>(())
    /// ```
    #[doc(hidden)]
    pub fn stage(&self) -> Option<&[(&'static str, Value)]> {
        self.program.stage.as_deref()
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.program
    }

    fn anim_at(&self, id: AnimId) -> Anim {
        Anim::new(self.program.clone(), id)
    }

    fn anim_names(&self) -> impl Iterator<Item = &str> {
        self.program.anims.keys().take(self.program.first_test().0 as usize).map(|name| &**name)
    }

    fn unknown_anim(&self, message: &str, help: String) -> Diagnostic {
        self.program.sources.diagnostic(Problem::new(Code::UnknownAnim, message).help(help))
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anims: Vec<_> = self.anim_names().collect();
        f.debug_struct("Script").field("name", &self.name()).field("anims", &anims).finish()
    }
}

/// Reads a value as a script would write it: a literal or a constant expression.
///
/// ```
/// assert_eq!("(1, 2) * 2".parse(), Ok(animscript::Value::Vec2([2.0, 4.0])));
/// ```
impl FromStr for Value {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        compile::constant(text)
    }
}
