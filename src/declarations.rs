//! The text of `animscript.functions`: a function a line, as `NAME(a, b)` or `NAME(a, b) = VALUE`.

use std::ops::Range;
#[cfg(feature = "editor")]
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
#[cfg(feature = "editor")]
use crate::editor::{DeclaredFunction, File, Game, Place};
use crate::hooks::UntypedFunction;
use crate::script::Compiler;
use crate::value::Value;

/// Rhai finds no untyped function that has more.
const MAX_PARAMETERS: usize = 16;

/// The functions of a game, as its project declares them.
#[derive(Default)]
pub struct Declarations<'t> {
    /// In the order of their lines.
    pub functions: Vec<Function<'t>>,
    /// One at most for each line. The other lines hold all the same.
    pub faults: Vec<Fault>,
}

pub struct Function<'t> {
    pub name: &'t str,
    /// Where the name is.
    pub range: Range<usize>,
    pub parameters: Vec<&'t str>,
    /// What the function gives outside the game.
    pub result: Option<Value>,
}

pub struct Fault {
    pub range: Range<usize>,
    pub message: String,
}

impl Fault {
    /// Both count from 1, and the column counts characters.
    pub fn line_and_column(&self, text: &str) -> (usize, usize) {
        let before = text[..self.range.start].replace("\r\n", "\n");
        let mut lines = before.split(['\n', '\r']);
        (lines.clone().count(), lines.next_back().unwrap_or_default().chars().count() + 1)
    }
}

impl<'t> Declarations<'t> {
    /// Reads every line, past any faulty ones.
    pub fn parse(text: &'t str) -> Self {
        let (mut all, mut start, mut declared) = (Self::default(), 0, FxHashSet::default());
        for line in text.split_inclusive(['\n', '\r']) {
            let mut reader = Line { rest: line.trim_end(), end: start + line.trim_end().len() };
            start += line.len();
            if reader.is_over() {
                continue;
            }
            match reader.function() {
                Ok(new) if declared.insert((new.name, new.parameters.len())) => {
                    all.functions.push(new);
                }
                Ok(Function { name, range, .. }) => {
                    let message =
                        format!("`{name}` is declared twice with this number of parameters");
                    all.faults.push(Fault { range, message });
                }
                Err(fault) => all.faults.push(fault),
            }
        }
        all
    }

    /// A compiler in which each function does nothing but give its stand-in result.
    pub fn compiler(&self) -> Compiler {
        self.functions.iter().fold(Compiler::new(), |compiler, function| {
            let (arity, result) = (function.parameters.len() as u8, function.result.clone());
            let stand_in = UntypedFunction::new(arity, move |_, _| Ok(result.clone()));
            compiler.function(function.name, stand_in)
        })
    }
}

#[cfg(feature = "editor")]
impl Game {
    /// The game whose functions `file` declares, and a message for each faulty line.
    pub fn declared_in(file: &Rc<File>) -> (Self, Vec<(Place, String)>) {
        let declarations = Declarations::parse(file.text());
        let place = |range| Place { file: file.clone(), range };
        let compiler = declarations.compiler();
        let functions = declarations.functions.into_iter().map(|function| DeclaredFunction {
            name: function.name.to_owned(),
            parameters: function.parameters.into_iter().map(str::to_owned).collect(),
            result: function.result,
            place: place(function.range),
        });
        let faults =
            declarations.faults.into_iter().map(|fault| (place(fault.range), fault.message));
        (Self { compiler, functions: functions.collect() }, faults.collect())
    }
}

/// What is left of a line.
struct Line<'t> {
    rest: &'t str,
    /// Where the line ends in the file.
    end: usize,
}

impl<'t> Line<'t> {
    fn function(&mut self) -> Result<Function<'t>, Fault> {
        let (name, range) = self.name("the name of a function, as in `sound(name)`")?;
        if !self.take('(') {
            return Err(match name {
                "fn" | "function" | "func" | "def" => {
                    Fault { range, message: format!("leave out `{name}`: write `sound(name)`") }
                }
                _ => self.expected(&format!("`(`, as in `{name}()`")),
            });
        }
        let parameters = self.parameters()?;
        let result = if self.take('=') { Some(self.value()?) } else { None };
        self.take(';');
        if !self.is_over() {
            return Err(self.expected("the end of the line, or `=` and a stand-in result"));
        }
        Ok(Function { name, range, parameters, result })
    }

    fn parameters(&mut self) -> Result<Vec<&'t str>, Fault> {
        let mut parameters = Vec::new();
        while !self.take(')') {
            let (name, range) = self.name("the name of a parameter, or `)`")?;
            if parameters.contains(&name) {
                return Err(Fault { range, message: format!("two parameters are named `{name}`") });
            } else if parameters.len() == MAX_PARAMETERS {
                let message = format!("a game's function has at most {MAX_PARAMETERS} parameters");
                return Err(Fault { range, message });
            }
            parameters.push(name);
            if !self.take(',') && !self.rest.starts_with(')') {
                return Err(self.expected("`,` or `)`: a parameter is only a name"));
            }
        }
        Ok(parameters)
    }

    fn value(&mut self) -> Result<Value, Fault> {
        let start = self.place().start;
        let (value, rest) = self.rest.split_at(value_length(self.rest));
        self.rest = rest;
        value.parse().map_err(|error: Diagnostic| {
            let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
            let range = start + error.span().start..start + error.span().end;
            Fault { range, message: format!("in the stand-in result, {}{help}", error.message()) }
        })
    }

    fn name(&mut self, what: &str) -> Result<(&'t str, Range<usize>), Fault> {
        let start = self.place().start;
        let rest = self.rest.trim_start_matches(|it: char| it == '_' || it.is_alphanumeric());
        let name = &self.rest[..self.rest.len() - rest.len()];
        if !name.starts_with(|first: char| !first.is_numeric()) {
            return Err(self.expected(what));
        }
        self.rest = rest;
        Ok((name, start..start + name.len()))
    }

    fn take(&mut self, symbol: char) -> bool {
        self.place();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn is_over(&mut self) -> bool {
        self.place().is_empty() || self.rest.starts_with("//")
    }

    /// Passes over any space, and says where the rest is.
    fn place(&mut self) -> Range<usize> {
        self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
        self.end - self.rest.len()..self.end
    }

    fn expected(&mut self, what: &str) -> Fault {
        Fault { range: self.place(), message: format!("expected {what}") }
    }
}

/// Up to the first `;` or `//` that is not in quotes.
fn value_length(text: &str) -> usize {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (index, character) in text.char_indices() {
        if !is_quoted && (character == ';' || text[index..].starts_with("//")) {
            return index;
        }
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = !is_escaped && character == '\\';
    }
    text.len()
}
