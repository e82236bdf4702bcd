//! The compiled script of each shape of animation.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::template::Template;
use super::token::Token;
use crate::program::CODE_SCRIPT;
use crate::runtime::Error;
use crate::script::{Anim, Script};
use crate::world::{Names, ScriptId, Symbol};

/// This only spares work. A shape that was forgotten compiles to the same source again, and saves
/// and checksums take equal sources for one script.
#[derive(Default)]
pub(crate) struct ShapeScripts {
    by_tokens: IndexMap<Box<[Token]>, Compiled, FxBuildHasher>,
    /// The one that was last asked for, which the next often is too.
    last: usize,
    /// The bytes of all the sources.
    size: usize,
}

pub(super) struct Compiled {
    pub anim: Anim,
    /// Where the library last had it.
    pub script: ScriptId,
    /// What its symbols meant. After a load or a restore they may mean other names.
    names: Box<[(Symbol, Arc<str>)]>,
}

impl ShapeScripts {
    const MOST_SHAPES: usize = 1024;
    const MOST_BYTES: usize = 256 << 10;

    #[inline]
    pub(super) fn find(
        &mut self,
        template: &Template,
        names: &Names,
    ) -> Result<&mut Compiled, Error> {
        let tokens = &template.tokens[..];
        let is_last = self.by_tokens.get_index(self.last).is_some_and(|last| **last.0 == *tokens);
        let found = if is_last { Some(self.last) } else { self.by_tokens.get_index_of(tokens) };
        let is_current = |(symbol, name): &(Symbol, Arc<str>)| {
            Arc::ptr_eq(names.text(*symbol), name) || names.text(*symbol) == name
        };
        self.last = match found.filter(|&index| self.by_tokens[index].names.iter().all(is_current))
        {
            Some(index) => index,
            None => self.compile(template, names)?,
        };
        Ok(&mut self.by_tokens[self.last])
    }

    #[cold]
    fn compile(&mut self, template: &Template, names: &Names) -> Result<usize, Error> {
        let source = template.source(names)?;
        let script = Script::compile(CODE_SCRIPT, &source).map_err(|error| {
            let cause = error.diagnostics().iter().find(|it| it.is_error());
            let cause = cause.map_or("", |it| it.message());
            Error::Invalid(format!("this animation cannot run: {cause}"))
        })?;
        if self.by_tokens.len() == Self::MOST_SHAPES || self.size > Self::MOST_BYTES {
            *self = Self::default();
        }
        self.size += source.len();
        let symbols = template.tokens.iter().filter_map(|token| token.name());
        let names = symbols.map(|symbol| (symbol, names.text(symbol).clone())).collect();
        let compiled = Compiled { anim: script.main()?, script: ScriptId::NONE, names };
        Ok(self.by_tokens.insert_full(template.tokens[..].into(), compiled).0)
    }
}
