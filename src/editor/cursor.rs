//! What the text before the cursor asks for.

use std::ops::Range;

use super::token::{self, Class, Token};
use super::vocabulary::{MODIFIERS, SEQUELS, STATEMENTS, Slot, WAITS, Word, find};

/// A statement, as far as it has been read.
#[derive(Clone)]
pub(super) struct Head<'t> {
    pub statement: Option<&'static Word>,
    pub modifiers: Vec<&'static str>,
    /// What belongs next.
    pub slot: Slot,
    /// The words of the operand that is being read, such as `door` and `position`.
    pub path: Vec<&'t str>,
    pub brackets: Vec<Bracket<'t>>,
    /// Whether a line break has come since its last token, and may have ended it.
    pub may_be_over: bool,
    /// Whether it has had its block or a hook, so that no modifier can follow.
    pub is_closed: bool,
    pub is_formula: bool,
    /// The slot that `path` stands in.
    operand: Slot,
    last: Option<Token<'t>>,
}

#[derive(Clone)]
pub(super) struct Bracket<'t> {
    /// What is called, and the slot that it stands in.
    pub callee: Option<(&'t str, Slot)>,
    /// Which argument is being read, and its name if it has been given one.
    pub argument: usize,
    pub label: Option<&'t str>,
    items: Slot,
    outer: (Slot, Vec<&'t str>),
}

pub(super) struct Cursor<'t> {
    /// The statements whose blocks are open, outermost first.
    pub blocks: Vec<Head<'t>>,
    pub head: Head<'t>,
    /// The token that the cursor is in or at the end of, which `head` has not read.
    pub token: Option<Token<'t>>,
    /// Where the block of Rhai is, if the cursor is in one. `head` has then read the Rhai.
    pub rhai: Option<Range<usize>>,
}

impl<'t> Cursor<'t> {
    pub fn at(text: &'t str, rhai: &'t [Range<usize>], offset: usize) -> Self {
        let head = Head::new(None, Slot::Statement);
        let mut cursor = Self { blocks: Vec::new(), head, token: None, rhai: None };
        for token in token::tokens(text, rhai) {
            if token.takes(offset) {
                match token.class {
                    Class::Rhai => cursor.enter_rhai(token, offset),
                    _ => cursor.token = Some(token),
                }
                break;
            } else if token.start >= offset {
                break;
            }
            cursor.read(token);
        }
        cursor
    }

    /// The keyword of the statement whose block the cursor is straight inside.
    pub fn block(&self) -> Option<&'static str> {
        self.blocks.last().map(Head::keyword)
    }

    fn read(&mut self, token: Token<'t>) {
        match (token.class, token.text) {
            (Class::Comment | Class::Rhai, _) => {}
            (Class::LineBreak, _) if self.head.needs_more() => {}
            (Class::LineBreak, _) => self.head.may_be_over = true,
            (_, ";") => self.head.close(true),
            (_, "{") => {
                self.blocks.push(self.head.clone());
                self.head = self.fresh_head();
            }
            (_, "}") => {
                self.head = self.blocks.pop().unwrap_or_else(|| self.fresh_head());
                self.head.close(false);
            }
            _ => {
                if self.head.may_be_over && !self.head.goes_on_with(token, self.block()) {
                    self.head = self.fresh_head();
                }
                self.head.read(token);
            }
        }
    }

    /// A statement that starts here.
    pub fn fresh_head(&self) -> Head<'t> {
        match self.blocks.last().filter(|block| block.keyword() == "base") {
            Some(base) => Head::new(base.statement, Slot::Clip),
            None => Head::new(None, Slot::Statement),
        }
    }

    /// Rhai's calls and paths read like the language's own.
    fn enter_rhai(&mut self, code: Token<'t>, offset: usize) {
        self.rhai = Some(code.range());
        self.head = Head::new(None, Slot::Value);
        for mut token in token::tokens(code.text, &[]) {
            token.start += code.start;
            if token.takes(offset) || token.start >= offset {
                self.token = token.takes(offset).then_some(token);
                break;
            }
            match (token.class, token.text) {
                (Class::Comment | Class::LineBreak, _) => {}
                (_, ";") => self.head = Head::new(None, Slot::Value),
                (Class::Word, _) => self.head.operand(Slot::Value, token),
                _ => self.head.read(token),
            }
        }
    }
}

impl<'t> Head<'t> {
    fn new(statement: Option<&'static Word>, slot: Slot) -> Self {
        Self {
            statement,
            modifiers: Vec::new(),
            slot,
            path: Vec::new(),
            brackets: Vec::new(),
            may_be_over: false,
            is_closed: false,
            is_formula: false,
            operand: slot,
            last: None,
        }
    }

    /// `wait for` is `wait`.
    pub fn keyword(&self) -> &'static str {
        match self.statement {
            Some(word) if WAITS.iter().any(|wait| wait.usage == word.usage) => "wait",
            word => word.map_or("", Word::name),
        }
    }

    pub fn follows(&self, text: &str) -> bool {
        self.last.is_some_and(|last| last.is(text))
    }

    /// The keyword that `text` would be here.
    pub fn keyword_for(&self, text: &str) -> Option<&'static Word> {
        match self.slot {
            _ if !self.brackets.is_empty() => None,
            Slot::Statement => find(STATEMENTS, text).or_else(|| find(SEQUELS, text)),
            Slot::Value if self.follows("wait") => find(WAITS, text),
            Slot::Modifier if self.is_prefix() => find(STATEMENTS, text),
            // The `in` of a `for` is no colour space.
            Slot::Modifier if self.keyword() == "for" && text.eq_ignore_ascii_case("in") => {
                self.statement
            }
            Slot::Modifier | Slot::Count => find(MODIFIERS, text).or_else(|| find(SEQUELS, text)),
            _ => None,
        }
    }

    /// Whether this is an `at` or a `weight`, which a statement follows.
    pub fn is_prefix(&self) -> bool {
        matches!(self.keyword(), "at" | "weight")
    }

    fn needs_more(&self) -> bool {
        !self.is_closed
            && self.last.is_some_and(|last| match last.class {
                Class::Symbol => !matches!(last.text, ")" | "]" | "."),
                _ => self.slot == Slot::Value && ["and", "or", "not"].iter().any(|it| last.is(it)),
            })
    }

    /// Whether `token`, at the start of a line, belongs to this statement.
    pub fn goes_on_with(&self, token: Token, block: Option<&str>) -> bool {
        let takes = |word: &Word| word.modifiers().any(|modifier| token.is(modifier.name()));
        match token.class {
            Class::Word if find(SEQUELS, token.text).is_some() => self.slot == Slot::Modifier,
            // An `if` or a `loop` is far more often a statement.
            Class::Word if token.is("loop") || token.is("if") && self.keyword() != "when" => false,
            Class::Word => {
                !self.is_closed && block != Some("base") && self.statement.is_some_and(takes)
            }
            _ => !self.brackets.is_empty(),
        }
    }

    fn close(&mut self, is_over: bool) {
        (self.is_closed, self.may_be_over, self.slot) = (true, is_over, Slot::Modifier);
        self.brackets.clear();
    }

    fn read(&mut self, token: Token<'t>) {
        self.may_be_over = false;
        match token.text {
            _ if token.class == Class::Word => self.word(token),
            "(" | "[" => self.open(token),
            ")" | "]" => {
                if let Some(bracket) = self.brackets.pop() {
                    (self.operand, self.path) = bracket.outer;
                }
                self.slot = Slot::Modifier;
            }
            "." => self.slot = self.operand,
            "," => self.comma(),
            "=" => self.equals(),
            _ if token.class == Class::Symbol => self.expect(Slot::Value),
            _ => self.operand(self.slot, token),
        }
        self.last = Some(token);
    }

    fn expect(&mut self, slot: Slot) {
        self.slot = slot;
        self.path.clear();
    }

    fn operand(&mut self, slot: Slot, token: Token<'t>) {
        if !self.follows(".") {
            self.path.clear();
        }
        self.path.push(token.text);
        // The name of a clip is followed by its length.
        let is_named = slot == Slot::NewName && self.keyword() == "clip";
        (self.operand, self.slot) = (slot, if is_named { Slot::Count } else { Slot::Modifier });
        self.last = Some(token);
    }

    fn word(&mut self, token: Token<'t>) {
        let is_operator = match self.slot {
            Slot::Modifier => token.is("and") || token.is("or"),
            _ => token.is("not"),
        };
        let is_start = self.slot == Slot::Statement || self.is_prefix() || self.follows("wait");
        match self.keyword_for(token.text) {
            _ if is_operator => self.expect(Slot::Value),
            Some(word) if is_start && find(SEQUELS, token.text).is_none() => {
                *self = Self::new(Some(word), word.next);
            }
            Some(word) if word.name() == "for" => {
                self.modifiers.push("in");
                self.expect(Slot::Value);
            }
            Some(word) => {
                self.modifiers.push(word.name());
                (self.is_formula, self.is_closed) = (false, self.is_closed || word.name() == "on");
                self.expect(word.next);
            }
            None if self.keyword() == "mark" && token.is("at") => self.expect(Slot::Value),
            None => self.operand(self.slot, token),
        }
    }

    fn open(&mut self, token: Token<'t>) {
        let follows_operand = self.slot == Slot::Modifier;
        let name = self.path.last().filter(|_| follows_operand && token.is("("));
        let callee = name.map(|&name| (name, self.operand));
        let items = match callee {
            Some((_, Slot::NewName | Slot::Signal))
                if matches!(self.keyword(), "anim" | "when") =>
            {
                Slot::NewName
            }
            Some(("playing", _)) => Slot::Anim,
            _ => Slot::Value,
        };
        let operand = if follows_operand { self.operand } else { self.slot };
        let outer = (operand, std::mem::take(&mut self.path));
        self.brackets.push(Bracket { callee, argument: 0, label: None, items, outer });
        self.slot = items;
    }

    fn comma(&mut self) {
        let keyword = self.keyword();
        let slot = match self.brackets.last_mut() {
            Some(bracket) => {
                (bracket.argument, bracket.label) = (bracket.argument + 1, None);
                bracket.items
            }
            None if keyword == "tween" => {
                self.modifiers.clear();
                self.is_formula = false;
                Slot::Property
            }
            None => Slot::NewName,
        };
        self.expect(slot);
    }

    fn equals(&mut self) {
        let keyword = self.keyword();
        match self.brackets.last_mut() {
            Some(bracket) => bracket.label = self.path.last().copied(),
            None => self.is_formula = keyword == "tween",
        }
        // A line that begins `curve NAME =` looked like a modifier until here.
        let is_curve = keyword == "curve" || self.modifiers.last() == Some(&"curve");
        self.expect(if is_curve { Slot::Ease } else { Slot::Value });
    }
}
