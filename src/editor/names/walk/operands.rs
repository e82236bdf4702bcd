//! The names in expressions, paths and Rhai.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::locals::Locals;
use crate::diagnostic::Span;
use crate::editor::file::File;
use crate::editor::names::found::{Declared, Globals, Home, Kind, Name, Names, Symbol};
use crate::editor::names::rhai::{self, Mention};
use crate::editor::token::is_word_character;
use crate::syntax::ast::{Call, Expr, ExprKind, Key};
use crate::syntax::words::{ExpressionWord, OriginWord};
use crate::value::{Component, Value};

pub(super) struct Walker<'f, 'a> {
    pub file: &'f File,
    pub names: Names<'f>,
    pub locals: Locals<'f>,
    pub locals_so_far: usize,
    /// The current actor, if it is a declared one.
    pub actor: Option<&'f str>,
    pub is_in_formula: bool,
    pub is_exported: bool,
    pub is_member: bool,
    is_in_rhai: bool,
    actors: &'a FxHashSet<&'a str>,
    /// Those that no `prop` of this file hides.
    constants: FxHashSet<&'a str>,
}

impl<'f, 'a> Walker<'f, 'a> {
    pub fn new(file: &'f File, globals: &'a Globals<'a>) -> Self {
        let hidden: FxHashSet<_> = file.properties().collect();
        Self {
            file,
            names: Names::default(),
            locals: Locals::default(),
            locals_so_far: 0,
            actor: None,
            is_in_formula: false,
            is_exported: true,
            is_member: false,
            is_in_rhai: false,
            actors: &globals.actors,
            constants: globals
                .constants
                .iter()
                .copied()
                .filter(|it| !hidden.contains(it))
                .collect(),
        }
    }

    pub fn add(
        &mut self,
        symbol: Symbol<'f>,
        range: Range<usize>,
        actor: Option<&'f str>,
        declared: Option<Declared>,
    ) {
        // A name that is missing has an empty place.
        if !range.is_empty() {
            let is_exported = self.is_exported && symbol.kind != Kind::Local;
            let (is_in_rhai, is_member) = (self.is_in_rhai, self.is_member);
            self.names.all.push(Name {
                symbol,
                range,
                actor,
                declared,
                is_in_rhai,
                is_exported,
                is_member,
            });
        }
    }

    pub fn declare(&mut self, kind: Kind, name: Span, declared: Declared) {
        let text = self.unquoted(name);
        self.add(Symbol::new(kind, text), self.range_of(text), self.actor, Some(declared));
    }

    /// `text` is a slice of the file.
    fn mention(&mut self, kind: Kind, text: &'f str, actor: Option<&'f str>) {
        let actor = actor.filter(|_| matches!(kind, Kind::Property | Kind::Clip | Kind::Signal));
        self.add(Symbol::new(kind, text), self.range_of(text), actor, None);
    }

    fn range_of(&self, text: &str) -> Range<usize> {
        let start = text.as_ptr().addr().saturating_sub(self.file.text().as_ptr().addr());
        start..start + text.len()
    }

    fn unquoted(&self, span: Span) -> &'f str {
        let text = self.file.slice(span);
        text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
    }

    /// A name, or a name in quotes.
    fn word(&self, expr: &Expr) -> Option<&'f str> {
        let is_text = expr.as_literal().and_then(Value::as_text).is_some();
        (is_text || matches!(expr.kind, ExprKind::Name)).then(|| self.unquoted(expr.span))
    }

    pub fn exprs(&mut self, exprs: impl IntoIterator<Item = &'f Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    /// Returns the declared actor that the expression plainly comes to.
    pub fn expr(&mut self, expr: &'f Expr) -> Option<&'f str> {
        match &expr.kind {
            ExprKind::Name => return self.name(self.file.slice(expr.span)),
            ExprKind::Index(pair) => {
                self.expr(&pair[1]);
                return self.expr(&pair[0]);
            }
            ExprKind::Member(pair) => self.member(&pair[0], &pair[1]),
            ExprKind::Call(call) => self.function_call(call, expr.span),
            ExprKind::Unary(_, only) | ExprKind::Percentage(only) => self.exprs([&**only]),
            ExprKind::Keys(keys) => {
                for Key { value, time, ease } in keys {
                    self.expr(value);
                    self.exprs(time);
                    ease.iter().for_each(|ease| self.curve(ease));
                }
            }
            ExprKind::Binary(_, pair) => self.exprs(&**pair),
            ExprKind::Parentheses(items) | ExprKind::List(items) => self.exprs(items),
            ExprKind::Literal(value) => match **value {
                Value::Text(_) => self.names.doubtful.push(self.range_of(self.unquoted(expr.span))),
                Value::Rgb([r, g, b]) => {
                    self.names.colors.push((expr.span.range(), [r, g, b, 1.0]))
                }
                Value::Rgba(rgba) => self.names.colors.push((expr.span.range(), rgba)),
                _ => {}
            },
            ExprKind::Invalid => {}
        }
        None
    }

    fn name(&mut self, text: &'f str) -> Option<&'f str> {
        if text == "t" && self.is_in_formula {
            return None;
        }
        if let Some(local) = self.locals.find(text) {
            self.add(local.symbol, self.range_of(text), local.actor, None);
            return local.actor;
        }
        if self.actors.contains(text) {
            self.mention(Kind::Actor, text, None);
            return Some(text);
        }
        if self.constants.contains(text) {
            self.mention(Kind::Constant, text, None);
        } else if !ExpressionWord::is_constant(text) {
            self.mention(Kind::Property, text, self.actor);
        }
        None
    }

    /// An expression that can only be an actor, even one that this bundle does not declare.
    pub fn owner(&mut self, expr: &'f Expr) -> Option<&'f str> {
        let text = self.file.slice(expr.span);
        if matches!(expr.kind, ExprKind::Name) && !self.may_be_actor(expr) {
            self.mention(Kind::Actor, text, None);
            return Some(text);
        }
        self.expr(expr)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn may_be_actor(&self, expr: &Expr) -> bool {
        let text = self.file.slice(expr.span);
        match &expr.kind {
            ExprKind::Name => {
                self.locals.find(text).is_some()
                    || self.actors.contains(text)
                    || text.eq_ignore_ascii_case("self")
            }
            ExprKind::Parentheses(items) => matches!(&**items, [it] if self.may_be_actor(it)),
            ExprKind::Index(_) | ExprKind::List(_) | ExprKind::Call(_) => true,
            ExprKind::Invalid
            | ExprKind::Literal(_)
            | ExprKind::Member(_)
            | ExprKind::Keys(_)
            | ExprKind::Percentage(_)
            | ExprKind::Unary(..)
            | ExprKind::Binary(..) => false,
        }
    }

    fn member(&mut self, whole: &'f Expr, part: &'f Expr) {
        let Some(text) = self.word(part) else { return self.exprs([whole, part]) };
        let is_component = Component::parse(text).is_some();
        let is_own = self.file.slice(whole.span).eq_ignore_ascii_case("self");
        let may_be_actor = self.may_be_actor(whole);
        let actor = if is_component { self.expr(whole) } else { self.owner(whole) };
        // The `x` of a local that may as well hold a vector is taken for a component.
        if !is_component || may_be_actor && (actor.is_some() || is_own) {
            self.mention(Kind::Property, text, actor);
        } else if may_be_actor {
            self.names.doubtful.push(self.range_of(text));
        }
    }

    fn function_call(&mut self, call: &'f Call, span: Span) {
        self.path(&call.callee, Kind::Function);
        let arguments = call.arguments.iter().map(|argument| &argument.value);
        match self.file.slice(call.callee.span) {
            "playing" => return arguments.for_each(|anim| self.path(anim, Kind::Anim)),
            "showing" => return arguments.for_each(|clip| self.path(clip, Kind::Clip)),
            "emitted" => return arguments.for_each(|event| self.counted(event)),
            "rgb" => {
                let numbers = arguments.clone().map(|it| it.as_literal()?.as_number());
                let rgba = match numbers.collect::<Option<Vec<_>>>().as_deref() {
                    Some(&[r, g, b]) => Some([r, g, b, 1.0]),
                    Some(&[r, g, b, a]) => Some([r, g, b, a]),
                    _ => None,
                };
                self.names.colors.extend(rgba.map(|rgba| (span.range(), rgba)));
            }
            _ => {}
        }
        self.exprs(arguments);
    }

    /// A name, with or without an actor as its prefix.
    pub fn path(&mut self, path: &'f Expr, kind: Kind) {
        let (prefix, last) = path.split_prefix();
        let actor = prefix.map_or(self.actor, |prefix| self.owner(prefix));
        match self.word(last) {
            Some(text) => self.mention(kind, text, actor),
            None => self.exprs([last]),
        }
    }

    pub fn call(&mut self, call: &'f Call, kind: Kind) {
        self.path(&call.callee, kind);
        let anim = self.word(call.callee.split_prefix().1).filter(|_| kind == Kind::Anim);
        for argument in &call.arguments {
            if let Some((name, anim)) = argument.name.zip(anim) {
                let (text, home) = (self.file.slice(name), Home::Anim(anim));
                self.add(Symbol { kind: Kind::Parameter, text, home }, name.range(), None, None);
            }
            self.expr(&argument.value);
        }
    }

    /// What `emitted` counts: an event, or a clip's mark.
    fn counted(&mut self, path: &'f Expr) {
        if let Some(name) = self.word(path.split_prefix().1) {
            self.names.places.insert(self.range_of(name).start, Kind::Signal);
        }
        self.path(path, Kind::Event);
    }

    /// A place in a timeline or a clip, whose marks are of the kind `mark`.
    pub fn place(&mut self, expr: &'f Expr, mark: Kind) {
        if matches!(expr.kind, ExprKind::Name) {
            self.names.places.insert(expr.span.start as usize, mark);
        }
        self.expr(expr);
    }

    /// Where a stagger spreads from.
    pub fn origin(&mut self, expr: &'f Expr) {
        if OriginWord::parse(self.file.slice(expr.span)).is_none() {
            self.expr(expr);
        }
    }

    pub fn curve(&mut self, expr: &'f Expr) {
        match &expr.kind {
            ExprKind::Call(call) => self.exprs(call.arguments.iter().map(|it| &it.value)),
            _ => self.path(expr, Kind::Curve),
        }
    }

    pub fn rhai(&mut self, code: Span) {
        self.names.rhai.push(code.range());
        self.is_in_rhai = true;
        let start = code.start as usize;
        for mention in rhai::mentions(self.file.slice(code)) {
            match mention {
                Mention::Definition(text, head, end) => {
                    let declared = Declared::new(start + head.start..start + head.end, start + end);
                    let symbol = Symbol::new(Kind::Function, text);
                    self.add(symbol, self.range_of(text), None, Some(declared));
                }
                Mention::Named(kind, text) => self.mention(kind, text, self.actor),
                Mention::Path(path) => self.rhai_path(path),
                Mention::Variable(text) => match self.locals.find(text) {
                    Some(local) => self.add(local.symbol, self.range_of(text), local.actor, None),
                    None if self.constants.contains(text) => {
                        self.mention(Kind::Constant, text, None)
                    }
                    None => self.names.variables.push(self.range_of(text)),
                },
                Mention::OtherText(text) => self.names.doubtful.push(self.range_of(text)),
            }
        }
        self.is_in_rhai = false;
    }

    /// Such as `hp` or `coins[2].position.x`.
    fn rhai_path(&mut self, path: &'f str) {
        let mut words = path.split('.').map(|it| it.split('[').next().unwrap_or(it)).peekable();
        let owner = words.next_if(|&first| first == "self" || self.actors.contains(first));
        let actor = owner.map_or(self.actor, |owner| Some(owner).filter(|&it| it != "self"));
        if let Some(owner) = owner.filter(|&owner| owner != "self") {
            self.mention(Kind::Actor, owner, None);
        }
        if let Some(property) = words.next().filter(|it| it.chars().all(is_word_character)) {
            self.mention(Kind::Property, property, actor);
        }
    }
}
