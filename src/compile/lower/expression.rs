//! Expressions: resolving their names, and folding what is constant.

use super::lowerer::{Lowerer, Setting};
use super::stand_in;
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted};
use crate::program::{ConstantContext, Context, Expr, ExprKind, Local, Place};
use crate::syntax::ast;
use crate::syntax::words::ExpressionWord;
use crate::value::{BinaryOp, Component, Function, UnaryOp, Value};

impl<'s> Lowerer<'s> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn expr(&mut self, expr: &'s ast::Expr) -> Expr {
        self.expression_size.nodes += 1;
        let span = expr.span;
        let kind = match &expr.kind {
            // The grammar has the last two only where their modifiers look for them.
            ast::ExprKind::Invalid | ast::ExprKind::Keys(_) | ast::ExprKind::Percentage(_) => None,
            ast::ExprKind::Literal(value) => Some(ExprKind::Constant(Value::clone(value))),
            ast::ExprKind::Name => Some(self.name(span)),
            ast::ExprKind::Member(pair) => self.member(&pair[0], &pair[1], span),
            ast::ExprKind::Call(call) => self.function_call(call, span),
            ast::ExprKind::Parentheses(items) => self.parentheses(items, span),
            ast::ExprKind::List(items) => Some(self.list(items)),
            ast::ExprKind::Index(pair) => Some(self.index(pair)),
            ast::ExprKind::Unary(op, operand) => Some(self.unary(*op, operand)),
            ast::ExprKind::Binary(op, pair) => Some(self.binary(*op, pair)),
        };
        let folded = kind.and_then(|kind| self.fold(Expr { kind, span }));
        self.expression_size.weight += folded.as_ref().map_or(0, Expr::weight);
        folded.unwrap_or_else(|| stand_in::expr(span))
    }

    pub(super) fn in_setting<T>(
        &mut self,
        setting: Setting,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.setting, setting);
        let lowered = lower(self);
        self.setting = outer;
        lowered
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn fold(&mut self, expr: Expr) -> Option<Expr> {
        let operands = match &expr.kind {
            ExprKind::Component(operand, _) | ExprKind::Unary(_, operand) => {
                std::slice::from_ref(&**operand)
            }
            ExprKind::Index(pair) | ExprKind::Binary(_, pair) => &**pair,
            ExprKind::Vector(all) | ExprKind::List(all) | ExprKind::Function(_, all) => &**all,
            ExprKind::Constant(_)
            | ExprKind::Local(_)
            | ExprKind::Own
            | ExprKind::Cast(_)
            | ExprKind::Property(_)
            | ExprKind::Progress
            | ExprKind::If(_)
            | ExprKind::Random(_)
            | ExprKind::Rhai(..)
            | ExprKind::Playing(..)
            | ExprKind::Showing(..)
            | ExprKind::Emitted(..) => return Some(expr),
        };
        if operands.iter().any(|operand| operand.as_constant().is_none()) {
            return Some(expr);
        }
        let value = ConstantContext { max_size: self.limits.value_size, index: 0 }
            .value(&expr)
            .and_then(|value| value.check_finite().map(|()| value));
        // An `expect` that fails shows both sides of a comparison.
        let is_verdict = self.is_in_expect && matches!(value, Ok(Value::Bool(_)));
        if is_verdict || value.is_err() && self.is_unreached {
            return Some(expr);
        }
        let kind = ExprKind::Constant(self.report.check(value, expr.span)?);
        Some(Expr { kind, span: expr.span })
    }

    fn name(&mut self, span: Span) -> ExprKind {
        let name = self.text(span);
        if name == "t" && self.setting == Setting::Formula {
            ExprKind::Progress
        } else if let Some(local) = self.scope.read(name) {
            ExprKind::Local(local)
        } else if let Some(constant) = self.named_constant(name, span) {
            constant
        } else if name == "index" && self.setting == Setting::GroupProperty {
            ExprKind::Local(Local { frames_out: 0, index: 0 })
        } else if let Some(actor) = self.cast_member(name) {
            ExprKind::Cast(actor)
        } else {
            match ExpressionWord::parse(name) {
                Some(ExpressionWord::Own) => ExprKind::Own,
                Some(ExpressionWord::True) => ExprKind::Constant(true.into()),
                Some(ExpressionWord::False) => ExprKind::Constant(false.into()),
                Some(ExpressionWord::Not | ExpressionWord::And | ExpressionWord::Or) | None => {
                    let name = self.intern(name);
                    ExprKind::Property(Place { prefix: None, name, component: None, span })
                }
            }
        }
    }

    fn member(
        &mut self,
        whole: &'s ast::Expr,
        part: &'s ast::Expr,
        span: Span,
    ) -> Option<ExprKind> {
        let owner = self.expr(whole);
        let Some(name) = self.word(part) else {
            self.error(Code::Syntax, part.span, "expected a name after `.`", "as in `door.x`");
            return None;
        };
        let is_live =
            self.setting != Setting::GroupProperty && !matches!(owner.kind, ExprKind::Progress);
        if is_live && may_be_actors(&owner) {
            let (prefix, name) = (Some(Box::new(owner)), self.intern(name));
            return Some(ExprKind::Property(Place { prefix, name, component: None, span }));
        }
        match (Component::parse(name), owner.kind) {
            (_, ExprKind::Progress) if self.report.has_errors() => {}
            (component @ Some(_), ExprKind::Property(place)) if place.component.is_none() => {
                return Some(ExprKind::Property(Place { component, span, ..place }));
            }
            (Some(component), kind) => {
                let owner = Box::new(Expr { kind, span: owner.span });
                return Some(ExprKind::Component(owner, component));
            }
            (None, ExprKind::Property(Place { prefix: None, component: None, .. }))
                if name.chars().count() > 1 =>
            {
                self.report.add(self.unknown_actor(whole.span));
            }
            (None, _) => self.error(
                Code::Type,
                part.span,
                format!("{} is not a component", quoted(name)),
                "a vector has `.x .y .z .w`, and a colour `.r .g .b .a`",
            ),
        }
        None
    }

    fn parentheses(&mut self, items: &'s [ast::Expr], span: Span) -> Option<ExprKind> {
        match items.len() {
            1 => Some(self.expr(&items[0]).kind),
            2..=4 => Some(ExprKind::Vector(items.iter().map(|item| self.number(item)).collect())),
            _ => {
                let help = "a list, which may be of any length, is written `[a, b]`";
                self.error(Code::Type, span, "a vector has two to four components", help);
                None
            }
        }
    }

    fn list(&mut self, items: &'s [ast::Expr]) -> ExprKind {
        ExprKind::List(items.iter().map(|item| self.expr(item)).collect())
    }

    fn index(&mut self, [list, index]: &'s [ast::Expr; 2]) -> ExprKind {
        ExprKind::Index(Box::new([self.expr(list), self.number(index)]))
    }

    fn unary(&mut self, op: UnaryOp, operand: &'s ast::Expr) -> ExprKind {
        let lower = if op == UnaryOp::Not { Self::condition } else { Self::expr };
        ExprKind::Unary(op, Box::new(lower(self, operand)))
    }

    fn binary(&mut self, op: BinaryOp, [left, right]: &'s [ast::Expr; 2]) -> ExprKind {
        let lower = match op {
            BinaryOp::And | BinaryOp::Or => Self::condition,
            BinaryOp::Range => Self::number,
            _ => Self::expr,
        };
        ExprKind::Binary(op, Box::new([lower(self, left), lower(self, right)]))
    }

    fn function_call(&mut self, call: &'s ast::Call, span: Span) -> Option<ExprKind> {
        let name = self.text(call.callee.span);
        let is_rhai = self.rhai.has_function(name);
        match name {
            _ if is_rhai => {}
            "playing" => return self.playing(&call.arguments, span),
            "showing" => return self.showing(&call.arguments, span),
            "emitted" => return self.emitted(&call.arguments, span),
            "if" => return self.either(&call.arguments, span),
            _ => {}
        }
        let arguments = self.positional(&call.arguments);
        let kind = match is_rhai {
            true => self.rhai_call(name, arguments, span),
            false => self.built_in_call(call.callee.span, arguments),
        };
        if let Ok(ExprKind::Function(function, arguments)) = &kind {
            self.check_call(*function, arguments, span);
        }
        self.report.check(kind, span)
    }

    fn rhai_call(&mut self, name: &str, arguments: Box<[Expr]>, span: Span) -> Fallible<ExprKind> {
        self.refuse_if_live(&format!("the Rhai function {}", quoted(name)))?;
        Ok(ExprKind::Rhai(self.rhai.call(name, arguments.len(), span)?, arguments))
    }

    fn built_in_call(&mut self, callee: Span, arguments: Box<[Expr]>) -> Fallible<ExprKind> {
        let (name, count) = (self.text(callee), arguments.len());
        let miscounted = |usage: &str| {
            let plural = if count == 1 { "" } else { "s" };
            Problem::new(
                Code::Arguments,
                format!("`{name}` does not take {count} argument{plural}"),
            )
            .help(format!("write `{usage}`"))
        };
        if name == "random" {
            self.refuse_if_live("`random`")?;
            let bounds = arguments.try_into().map_err(|_| miscounted("random(low, high)"))?;
            return Ok(ExprKind::Random(bounds));
        }
        let function = Function::parse(name).ok_or_else(|| self.unknown_function(callee))?;
        let (arity, usage) = function.signature();
        match arity.contains(&count) {
            true => Ok(ExprKind::Function(function, arguments)),
            false => Err(miscounted(usage)),
        }
    }

    fn either(&mut self, arguments: &'s [ast::Argument], span: Span) -> Option<ExprKind> {
        let ([condition, yes, no], None) = (arguments, arguments.iter().find_map(|it| it.name))
        else {
            let help = "write `if(condition, one, other)`; to compare, write `==`";
            self.error(Code::Arguments, span, "`if` as a value takes three arguments", help);
            return None;
        };
        let condition = self.condition(&condition.value);
        let known = condition.as_constant().and_then(|it| it.truth().ok());
        let was_unreached = self.is_unreached;
        let [yes, no] = [(yes, true), (no, false)].map(|(side, truth)| {
            self.is_unreached = was_unreached || known == Some(!truth);
            self.expr(&side.value)
        });
        self.is_unreached = was_unreached;
        Some(match known {
            Some(true) => yes.kind,
            Some(false) => no.kind,
            None => ExprKind::If(Box::new([condition, yes, no])),
        })
    }

    fn playing(&mut self, arguments: &'s [ast::Argument], span: Span) -> Option<ExprKind> {
        let value = self.only_name(arguments, span, ["playing", "anim", "open"])?;
        let (prefix, anim) = self.anim_path(value)?;
        Some(ExprKind::Playing(prefix, anim))
    }

    fn refuse_if_live(&self, callee: &str) -> Fallible {
        const WITH_LET: &str = "call it once beforehand with `let`, and use the local here";
        let (what, help) = match self.setting {
            Setting::Ordinary | Setting::GroupProperty => return Ok(()),
            Setting::Live(what) => (what, WITH_LET),
            Setting::Formula => ("a formula", WITH_LET),
            Setting::BlendInput => {
                ("the input of a blend", "`set` a property to its result, and read that here")
            }
        };
        Err(Problem::new(Code::NotLive, format!("{what} is live, so it cannot call {callee}"))
            .help(help))
    }

    fn unknown_function(&mut self, callee: Span) -> Problem {
        let name = self.text(callee);
        let message = format!("there is no function {}", quoted(name));
        let problem = Problem::new(Code::UnknownFunction, message).at(callee);
        if self.signatures.contains_key(name) {
            return problem.help(format!("it is an anim, which gives no value: `run {name}`"));
        }
        if matches!(name.to_lowercase().as_str(), "vec2" | "vec3" | "vec4" | "vector2" | "vector3")
        {
            return problem.help("a vector needs only parentheses: `(1, 2)`").replace_with("");
        }
        if let Some(meant) = foreign_function(name) {
            return problem.replace_with(meant);
        }
        if name == "range" {
            return problem.help("a range is written `0..3`, and stops before its end");
        }

        let defined = if self.report.is_full() { Vec::new() } else { self.rhai.function_names() };
        let built_in =
            Function::NAMES.iter().copied().chain(["random", "playing", "showing", "emitted"]);
        problem
            .suggest(
                name,
                self.report.candidates(built_in.chain(defined.iter().map(String::as_str))),
            )
            .help("define it in a `rhai { }` block, or have the game register it")
    }

    pub(super) fn unknown_actor(&self, span: Span) -> Problem {
        let name = self.text(span);
        let known = ["self"].into_iter().chain(self.scope.names()).chain(self.cast.keys().copied());
        Problem::new(Code::UnknownActor, format!("there is no actor {}", quoted(name)))
            .at(span)
            .suggest(name, self.report.candidates(known))
            .help(format!("declare it with `actor {name}`, or a group with `actor {name}[8]`"))
    }
}

/// Our name for another language's function that takes the same arguments.
fn foreign_function(name: &str) -> Option<&'static str> {
    Some(match name {
        "ln" => "log",
        "power" | "powf" => "pow",
        "sgn" | "signum" => "sign",
        "normalise" | "normalized" => "normalize",
        "hsla" => "hsl",
        "iif" | "iff" => "if",
        _ => return None,
    })
}

/// Whether an expression can come to an actor or a group. No property holds one.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn may_be_actors(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::If(operands) => operands[1..].iter().any(may_be_actors),
        ExprKind::Own
        | ExprKind::Cast(_)
        | ExprKind::Local(_)
        | ExprKind::Index(_)
        | ExprKind::List(_)
        | ExprKind::Rhai(..)
        | ExprKind::Progress => true,
        ExprKind::Constant(_)
        | ExprKind::Property(_)
        | ExprKind::Component(..)
        | ExprKind::Unary(..)
        | ExprKind::Binary(..)
        | ExprKind::Vector(_)
        | ExprKind::Function(..)
        | ExprKind::Random(_)
        | ExprKind::Playing(..)
        | ExprKind::Showing(..)
        | ExprKind::Emitted(..) => false,
    }
}
