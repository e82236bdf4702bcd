//! Edits to Rhai's source, for what an engine's functions cannot change.
//!
//! Rhai does not ask a function what a `switch` matches or what an index means, and it raises
//! floats to a power with the platform's maths. Nor can the tree of a function be changed once it
//! is parsed. So the text is, to call the functions in [`numbers`](super::numbers), and to pay for
//! each error that is caught:
//!
//! | written | run |
//! |---|---|
//! | `items[i]` | `items[whole(i)]` |
//! | `switch i { 1.0 => … }` | `switch whole(i) { 1 => … }` |
//! | `x ** y`, `x **= y` | `x ** exponent() ** y`, `x **= exponent() ** (y)` |
//! | `catch { … }` | `catch { caught(); … }` |

use rhai::Token;

use super::block::{Edit, tokens};
use super::convert::whole;
use super::costly::CAUGHT;
use super::numbers::{EXPONENT, WHOLE};

/// The edits to `text`, which must be valid Rhai, in order.
pub(super) fn edits(text: &str, converts_indices: bool) -> Vec<Edit> {
    let mut rewriter = Rewriter { converts_indices, ..Rewriter::default() };
    for (token, end) in tokens(text) {
        rewriter.read(&token, end);
    }
    rewriter.end_statement();
    rewriter.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    rewriter.edits
}

#[derive(Default)]
struct Rewriter {
    converts_indices: bool,
    edits: Vec<Edit>,
    group: Group,
    /// The groups around `group`, outermost first.
    outer: Vec<Group>,
    /// Where the previous token ends.
    offset: usize,
    is_after_operand: bool,
    is_after_text: bool,
    /// Whether the next block is that of a `catch`.
    is_catching: bool,
}

/// What is inside one pair of brackets.
#[derive(Default)]
struct Group {
    kind: Kind,
    /// Where the token before the opening bracket ends.
    before: usize,
    start: usize,
    has_names: bool,
    /// Where the values begin of the `switch`es that have not reached their cases.
    switches: Vec<usize>,
    /// What to make of the whole floats so far, should they turn out to be in a case.
    floats: Vec<Edit>,
    is_in_guard: bool,
    is_in_exponent: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Block,
    /// The block of a `switch`.
    Cases,
    Index,
    /// Round brackets, an array, a map or an interpolation.
    Operand,
}

impl Rewriter {
    fn read(&mut self, token: &Token, end: usize) {
        let mut is_operand = false;
        match token {
            Token::LeftBracket | Token::QuestionBracket if self.is_after_operand => {
                self.open(Kind::Index, end);
            }
            Token::LeftBrace if !self.is_after_text => {
                self.open(Kind::Block, end);
                if std::mem::take(&mut self.is_catching) {
                    self.insert(end, format!(" {CAUGHT}(); "));
                }
            }
            Token::Catch => self.is_catching = true,
            Token::LeftBrace | Token::LeftBracket | Token::LeftParen | Token::MapStart => {
                self.open(Kind::Operand, end);
            }
            Token::RightBrace | Token::RightBracket | Token::RightParen => {
                is_operand = matches!(self.close(), Kind::Index | Kind::Operand);
            }
            Token::Comma | Token::SemiColon => self.end_statement(),

            Token::Switch => self.group.switches.push(end),
            // Only the guard of a case follows an operand.
            Token::If if self.is_after_operand => {
                self.end_case();
                self.group.is_in_guard = true;
            }
            Token::DoubleArrow if self.group.is_in_guard => self.group.is_in_guard = false,
            Token::DoubleArrow => self.end_case(),

            Token::PowerOf => self.insert(end, format!(" {EXPONENT}() ** ")),
            Token::PowerOfAssign => {
                self.insert(end, format!(" {EXPONENT}() ** ("));
                self.group.is_in_exponent = true;
            }

            Token::FloatConstant(float) => {
                let edit = |number| Edit { range: self.offset..end, text: format!(" {number}") };
                self.group.floats.extend(whole(*float.0).map(edit));
                is_operand = true;
            }
            Token::Identifier(_) | Token::Reserved(_) => {
                self.group.has_names = true;
                is_operand = true;
            }
            Token::IntegerConstant(_)
            | Token::StringConstant(_)
            | Token::CharConstant(_)
            | Token::True
            | Token::False
            | Token::Unit => is_operand = true,
            _ => {}
        }
        self.is_after_operand = is_operand;
        self.is_after_text = matches!(token, Token::InterpolatedString(_));
        self.offset = end;
    }

    fn open(&mut self, kind: Kind, start: usize) {
        let inner = Group { kind, before: self.offset, start, ..Group::default() };
        self.outer.push(std::mem::replace(&mut self.group, inner));
    }

    fn close(&mut self) -> Kind {
        self.end_statement();
        let inner = std::mem::replace(&mut self.group, self.outer.pop().unwrap_or_default());
        self.group.has_names |= inner.has_names;
        match inner.kind {
            Kind::Index if inner.has_names && self.converts_indices => {
                self.convert(inner.start, self.offset);
            }
            Kind::Index => {}
            Kind::Operand => self.group.floats.extend(inner.floats),
            // No comma has to follow a case that ends in a block.
            Kind::Block | Kind::Cases => self.group.floats.clear(),
        }
        inner.kind
    }

    fn end_statement(&mut self) {
        if std::mem::take(&mut self.group.is_in_exponent) {
            self.insert(self.offset, ")".to_owned());
        }
        if self.group.kind != Kind::Operand {
            self.group.floats.clear();
        }
    }

    /// The first case is what tells the block of a `switch` from any block in its value.
    fn end_case(&mut self) {
        if self.group.kind == Kind::Block
            && let Some(value) = self.outer.last_mut().and_then(|outer| outer.switches.pop())
        {
            self.group.kind = Kind::Cases;
            self.convert(value, self.group.before);
        }
        if self.group.kind == Kind::Cases {
            self.edits.append(&mut self.group.floats);
        }
    }

    fn convert(&mut self, start: usize, end: usize) {
        self.insert(start, format!(" {WHOLE}("));
        self.insert(end, ")".to_owned());
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push(Edit { range: at..at, text });
    }
}
