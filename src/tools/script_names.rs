//! The names by which scripts can be steered from outside.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::limits::Limits;
use crate::program::{Arm, Op, Program};
use crate::script::{Anim, Compiler};
use crate::snapshot::{self, SaveError};

/// The signals and properties that the scripts of a run name, on any actor and at any time.
///
/// Rhai is searched as text, comments and all, so a doubt counts as a use.
#[derive(Default)]
pub struct ScriptNames {
    signals: IndexSet<Arc<str>>,
    /// The names of properties, among those of actors, signals, events and slots.
    mentioned: IndexSet<Arc<str>>,
    /// Each part of each text that Rhai gives to `get`.
    read_by_rhai: IndexSet<Arc<str>>,
    /// Whether Rhai gives `get` a name that only a run can tell.
    computes_names: bool,
    /// Whether a statement may get an actor that the compiler could not foresee.
    passes_actors: bool,
}

impl ScriptNames {
    /// Those of the whole script that `anim` is in.
    pub fn of_script(anim: &Anim) -> Self {
        let mut names = Self::default();
        names.add(anim.program());
        names
    }

    /// Those of every script in a save.
    pub fn of_save(save: &[u8], compiler: &Compiler) -> Result<Self, SaveError> {
        let (_, library) = snapshot::load(save, compiler, &Limits::default())?;
        let mut names = Self::default();
        library.scripts.iter().for_each(|(_, script)| names.add(&script.program));
        Ok(names)
    }

    /// The signals that a `when` or a `wait for` listens for.
    pub fn signals(&self) -> impl Iterator<Item = &str> {
        self.signals.iter().map(|name| &**name)
    }

    /// The words in the texts that Rhai gives to `get`.
    pub fn read_by_rhai(&self) -> impl Iterator<Item = &str> {
        self.read_by_rhai.iter().map(|name| &**name)
    }

    /// Whether a script may use a property of an actor, which has it from the start or does not.
    /// An actor starts with every property that its script can be seen to use on it.
    pub fn may_use(&self, property: &str, is_there_from_start: bool) -> bool {
        self.computes_names
            || self.read_by_rhai.contains(property)
            || self.mentioned.contains(property) && (is_there_from_start || self.passes_actors)
    }

    fn add(&mut self, program: &Program) {
        self.mentioned.extend(program.names.iter().cloned());
        for command in &program.commands {
            let mut listen = |name| self.signals.insert(program.name(name).clone());
            match &command.op {
                Op::WaitFor { signal, .. } => _ = listen(signal.name),
                Op::When(handler) => _ = listen(handler.signal.name),
                Op::States(states) => states.0.iter().for_each(|arm| {
                    if let Arm::When(handler) = arm {
                        listen(handler.signal.name);
                    }
                }),
                Op::Signal { arguments, .. } => self.passes_actors |= !arguments.is_empty(),
                _ => {}
            }
        }
        program.sources.files.iter().for_each(|file| self.add_rhai(&file.text));
    }

    fn add_rhai(&mut self, code: &str) {
        let calls = |name| after_word(code, name).filter_map(|rest| rest.strip_prefix('('));
        for arguments in calls("get") {
            match only_text(arguments) {
                Some(path) => self.read_by_rhai.extend(path.split('.').map(Arc::from)),
                None => self.computes_names = true,
            }
        }
        // As in `Fn("get")`.
        self.computes_names |= code.contains("\"get\"");
        self.passes_actors |=
            calls("start").chain(calls("signal")).chain(after_word(code, "fn")).next().is_some();
    }
}

/// What follows each place where `word` stands whole, without the blanks between.
fn after_word<'c>(code: &'c str, word: &'c str) -> impl Iterator<Item = &'c str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    code.match_indices(word).filter_map(move |(start, _)| {
        let rest = &code[start + word.len()..];
        let is_whole = !code[..start].ends_with(is_in_word) && !rest.starts_with(is_in_word);
        is_whole.then(|| rest.trim_start())
    })
}

/// The text in quotes, if that is all there is before the closing bracket and it has no escapes.
fn only_text(arguments: &str) -> Option<&str> {
    let (text, rest) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
    (rest.trim_start().starts_with(')') && !text.contains('\\')).then_some(text)
}
