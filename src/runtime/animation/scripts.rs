//! The compiled script of each shape of animation.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::template::Template;
use super::token::Token;
use crate::program::{CODE_SCRIPT, CommandId, Op, Program};
use crate::runtime::Error;
use crate::script::Script;
use crate::world::{Library, Names, ScriptId, Symbol, World};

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

/// What a playback of a shape starts from.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// Where the library last had it.
    pub script: ScriptId,
    pub anim: CommandId,
    pub body: CommandId,
}

struct Compiled {
    program: Arc<Program>,
    start: Start,
    /// What its symbols meant. After a load, a restore or a time out of use, they may mean other names.
    names: Box<[(Symbol, Arc<str>)]>,
}

impl ShapeScripts {
    const MOST_SHAPES: usize = 1024;
    const MOST_BYTES: usize = 256 << 10;

    /// The script of a template's shape is then in the library.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        template: &Template,
        world: &mut World,
        library: &mut Library,
    ) -> Result<Start, Error> {
        let tokens = &template.tokens[..];
        let is_last = self.by_tokens.get_index(self.last).is_some_and(|last| **last.0 == *tokens);
        let found = if is_last { Some(self.last) } else { self.by_tokens.get_index_of(tokens) };
        // A script in the library keeps its symbols in use, and so their meaning.
        let is_loaded = |it: &Compiled| library.holds(it.start.script, &it.program);
        self.last = match found.filter(|&index| is_loaded(&self.by_tokens[index])) {
            Some(index) => index,
            None => self.load(found, template, world, library)?,
        };
        Ok(self.by_tokens[self.last].start)
    }

    #[cold]
    fn load(
        &mut self,
        found: Option<usize>,
        template: &Template,
        world: &mut World,
        library: &mut Library,
    ) -> Result<usize, Error> {
        let is_current = |(symbol, name): &(Symbol, Arc<str>)| world.names.text(*symbol) == name;
        let current = found.filter(|&index| self.by_tokens[index].names.iter().all(is_current));
        let index = current.map_or_else(|| self.compile(template, &world.names), Ok)?;
        let compiled = &mut self.by_tokens[index];
        compiled.start.script = world.script_id(library, &compiled.program);
        Ok(index)
    }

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
        let (program, anim) = (script.program().clone(), script.main()?.spec().command);
        let Op::Anim { body, .. } = program[anim].op else {
            unreachable!("it is an anim's command")
        };
        let compiled =
            Compiled { program, start: Start { script: ScriptId::NONE, anim, body }, names };
        Ok(self.by_tokens.insert_full(template.tokens[..].into(), compiled).0)
    }
}
