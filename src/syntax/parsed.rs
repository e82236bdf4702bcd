//! The result of parsing a file.

use super::ast;
use crate::diagnostic::{Problem, Span};

/// How many errors are worth reading, and how many warnings.
pub(crate) const MAX_PROBLEMS: usize = 100;

/// What could be read of a file.
#[derive(Default)]
pub(crate) struct Parsed {
    pub statements: Vec<ast::Statement>,
    /// In source order.
    pub problems: Vec<Problem>,
    /// The parts of statements that have a syntax error. Other errors in them would only follow
    /// from that one.
    pub damaged: Vec<Span>,
    /// Whether the file's structure is lost, so that `statements` says little of what was meant.
    pub is_garbled: bool,
}
