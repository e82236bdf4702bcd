//! The locals in sight, and the frames that hold them at run time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::notes::DeclaredLocal;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{CommandId, Local};

#[derive(Default)]
pub(super) struct Scope<'s> {
    /// Outermost first.
    variables: Vec<Variable<'s>>,
    /// Where in `variables` each open frame starts.
    frames: Vec<usize>,
    newest: FxHashMap<&'s str, usize>,
}

struct Variable<'s> {
    name: &'s str,
    span: Span,
    frame: usize,
    is_let: bool,
    is_used: bool,
    /// The variable of the same name that this one hides.
    hidden: Option<usize>,
}

impl<'s> Scope<'s> {
    pub fn open_frame(&mut self) {
        self.frames.push(self.variables.len());
    }

    /// Warns of each variable in the frame that nothing has read, and adds them all to `closed`.
    pub fn close_frame(
        &mut self,
        commands: Range<CommandId>,
        closed: &mut Vec<DeclaredLocal>,
        mut warn: impl FnMut(Problem),
    ) {
        let start = self.frames.pop().unwrap_or_default();
        for Variable { name, span, is_let, is_used, hidden, .. } in
            self.variables.drain(start..).rev()
        {
            closed.push(DeclaredLocal { name: span, is_let, scope: commands.clone() });
            match hidden {
                Some(hidden) => self.newest.insert(name, hidden),
                None => self.newest.remove(name),
            };
            if !is_used && !name.starts_with('_') {
                let problem = Problem::new(Code::Unused, format!("{} is never used", quoted(name)));
                warn(problem.at(span).help(format!("remove it, or call it `_{name}` to keep it")));
            }
        }
    }

    /// Adds a variable to the innermost frame.
    pub fn declare(&mut self, name: &'s str, span: Span, is_let: bool) -> Local {
        let position = self.variables.len();
        let hidden = self.newest.insert(name, position);
        let frame = self.frames.len() - 1;
        self.variables.push(Variable { name, span, frame, is_let, is_used: false, hidden });
        self.local(position)
    }

    /// Where the innermost frame has already declared `name`.
    pub fn in_innermost_frame(&self, name: &str) -> Option<Span> {
        let variable = &self.variables[*self.newest.get(name)?];
        (variable.frame + 1 == self.frames.len()).then_some(variable.span)
    }

    pub fn find(&self, name: &str) -> Option<Local> {
        self.newest.get(name).map(|&position| self.local(position))
    }

    /// Finds a variable, and marks the variable as used.
    pub fn read(&mut self, name: &str) -> Option<Local> {
        let position = *self.newest.get(name)?;
        self.variables[position].is_used = true;
        Some(self.local(position))
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.newest.get(name).is_some_and(|&position| self.variables[position].is_used)
    }

    /// Innermost first.
    pub fn names(&self) -> impl Iterator<Item = &'s str> {
        self.variables.iter().rev().map(|variable| variable.name)
    }

    fn local(&self, position: usize) -> Local {
        let frame = self.variables[position].frame;
        Local {
            frames_out: (self.frames.len() - 1 - frame) as u16,
            index: (position - self.frames[frame]) as u32,
        }
    }
}
