//! Reading expressions.

use smallvec::SmallVec;

use super::ast::{Argument, Call, Expr, ExprKind};
use super::grammar::{Pair, Rule};
use super::reader::{Parts, Reader};
use super::{literal, near_miss};
use crate::diagnostic::{Code, Fallible, Problem, Span};
use crate::value::{BinaryOp, UnaryOp, Value};

/// How many operations may build on one another. The compiler and the evaluator recurse this deep.
const MAX_HEIGHT: u16 = 128;

/// An operator that waits for its right operand.
enum Pending {
    Unary(UnaryOp, Span),
    Binary(Expr, BinaryOp),
}

impl Pending {
    fn precedence(&self) -> u8 {
        match self {
            Self::Unary(UnaryOp::Not, _) => 2,
            Self::Unary(UnaryOp::Negate, _) => 7,
            Self::Binary(_, op) => precedence(*op),
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn precedence(op: BinaryOp) -> u8 {
    match op {
        BinaryOp::Or => 0,
        BinaryOp::And => 1,
        BinaryOp::Equal | BinaryOp::NotEqual => 3,
        BinaryOp::Less | BinaryOp::LessOrEqual | BinaryOp::Greater | BinaryOp::GreaterOrEqual => 3,
        BinaryOp::Range => 4,
        BinaryOp::Add | BinaryOp::Subtract => 5,
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => 6,
    }
}

impl<'s> Reader<'s> {
    /// The expression or path that comes next, or else an error that asks for `what`.
    pub(super) fn operand(&mut self, parts: &mut Parts<'s>, what: &str) -> Expr {
        self.optional_operand(parts).unwrap_or_else(|| self.missing(what, parts.gap()))
    }

    pub(super) fn optional_operand(&mut self, parts: &mut Parts<'s>) -> Option<Expr> {
        let is_operand =
            |rule| matches!(rule, Rule::expression | Rule::enclosed | Rule::path | Rule::percent);
        parts.take_if(is_operand).map(|pair| self.expression(pair))
    }

    pub(super) fn missing(&mut self, what: &str, offset: usize) -> Expr {
        self.expected(what, offset);
        Expr::new(ExprKind::Invalid, self.bytes(offset..offset))
    }

    pub(super) fn expression(&mut self, pair: Pair<'s>) -> Expr {
        self.operations(Parts::of(pair))
    }

    /// Gives the operators their precedence, without recursion.
    pub(super) fn operations(&mut self, mut parts: Parts<'s>) -> Expr {
        let mut pending = SmallVec::<[Pending; 4]>::new();
        loop {
            while let Some(sign) = parts.take_a(Rule::unary) {
                let op = if sign.as_str() == "-" { UnaryOp::Negate } else { UnaryOp::Not };
                pending.push(Pending::Unary(op, self.span(&sign)));
            }
            let mut right = self.atom(&mut parts);
            let next = parts.next().and_then(|operator| BinaryOp::parse(operator.as_str()));
            let binds_tighter = |earlier: &Pending| {
                next.is_none_or(|next| earlier.precedence() >= precedence(next))
            };
            while pending.last().is_some_and(binds_tighter)
                && let Some(earlier) = pending.pop()
            {
                right = self.apply(earlier, right);
            }
            match next {
                Some(op) => pending.push(Pending::Binary(right, op)),
                None => return right,
            }
        }
    }

    fn apply(&mut self, operator: Pending, right: Expr) -> Expr {
        match operator {
            Pending::Unary(op, sign) => {
                let span = sign.to(right.span);
                self.node(ExprKind::Unary(op, Box::new(right)), span)
            }
            Pending::Binary(left, op) => {
                let span = left.span.to(right.span);
                if op.is_comparison()
                    && matches!(left.kind, ExprKind::Binary(inner, _) if inner.is_comparison())
                {
                    let problem = Problem::new(Code::Syntax, "comparisons cannot be chained");
                    self.error(problem.at(span).help("join them with `and`: `a < b and b < c`"));
                }
                self.node(ExprKind::Binary(op, Box::new([left, right])), span)
            }
        }
    }

    pub(super) fn node(&mut self, kind: ExprKind, span: Span) -> Expr {
        let expr = Expr::new(kind, span);
        if expr.height <= MAX_HEIGHT {
            return expr;
        }
        let message = format!("this expression is more than {MAX_HEIGHT} operations deep");
        self.error(Problem::new(Code::Limit, message).at(span).help("split it up with `let`"));
        Expr::new(ExprKind::Invalid, span)
    }

    /// A name, a literal or brackets, with any members, indices and arguments that follow.
    fn atom(&mut self, parts: &mut Parts<'s>) -> Expr {
        let mut atom = self.primary(parts);
        while let Some(suffix) =
            parts.take_if(|rule| matches!(rule, Rule::dot | Rule::index | Rule::arguments))
        {
            let mut span = atom.span.to(self.span(&suffix));
            let kind = match suffix.as_rule() {
                Rule::dot => {
                    let member = self.primary(parts);
                    span = span.to(member.span);
                    ExprKind::Member(Box::new([atom, member]))
                }
                Rule::index => {
                    ExprKind::Index(Box::new([atom, self.only_item(suffix, "an index")]))
                }
                _ => ExprKind::Call(Box::new(Call { callee: atom, arguments: self.items(suffix) })),
            };
            atom = self.node(kind, span);
        }
        atom
    }

    pub(super) fn primary(&mut self, parts: &mut Parts<'s>) -> Expr {
        let Some(pair) = parts.take_if(|rule| rule != Rule::operator) else {
            return self.missing("a value", parts.gap());
        };
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::name => ExprKind::Name,
            Rule::list => ExprKind::List(self.unnamed_items(pair)),
            Rule::group | Rule::arguments => ExprKind::Parentheses(self.unnamed_items(pair)),
            _ => match self.literal(pair) {
                Ok(value) => ExprKind::Literal(Box::new(value)),
                Err(problem) => {
                    self.error(problem.at(span));
                    ExprKind::Invalid
                }
            },
        };
        self.node(kind, span)
    }

    fn literal(&self, pair: Pair<'s>) -> Fallible<Value> {
        let (rule, text, span) = (pair.as_rule(), pair.as_str(), self.span(&pair));
        match rule {
            Rule::number => literal::number(text).map_err(|problem| {
                let here = self.surroundings(span.start as usize);
                near_miss::name_with_digit_first(&here).unwrap_or(problem)
            }),
            Rule::color => literal::color(text),
            _ if pair.into_inner().next().is_none() => Err(literal::unclosed_text(text, span)),
            _ => literal::text(&text[1..text.len() - 1], span.part(1..text.len() - 1)),
        }
    }

    pub(super) fn only_item(&mut self, brackets: Pair<'s>, what: &str) -> Expr {
        let after_opener = brackets.as_span().start() + 1;
        let mut items = self.unnamed_items(brackets).into_iter();
        let item = items.next().unwrap_or_else(|| self.missing(what, after_opener));
        if items.next().is_some() {
            self.expected("`]`", item.span.end as usize);
        }
        item
    }

    fn unnamed_items(&mut self, brackets: Pair<'s>) -> Box<[Expr]> {
        let items = self.items(brackets);
        if let Some(name) = items.iter().find_map(|item| item.name) {
            self.expected("`,` or a closing bracket", name.end as usize);
        }
        items.into_iter().map(|item| item.value).collect()
    }

    /// What stands between two round or square brackets.
    pub(super) fn items(&mut self, brackets: Pair<'s>) -> Vec<Argument> {
        let closer = self.check_bracket_closed(&brackets);
        let mut parts = Parts::of(brackets);
        let mut items = Vec::new();
        let is_end = |rule| matches!(rule, Rule::close_round | Rule::close_square);
        while parts.take_if(is_end).is_none() {
            let label = parts.take_a(Rule::label).and_then(|label| label.into_inner().next());
            let name = label.map(|name| self.span(&name));
            items.push(Argument { name, value: self.operand(&mut parts, "a value") });
            if parts.take_a(Rule::comma).is_none() {
                if parts.take_if(is_end).is_none() {
                    self.explain(parts.gap(), |here| near_miss::between_items(closer, here));
                }
                break;
            }
        }
        items
    }

    /// Returns the closer that the bracket needs.
    pub(super) fn check_bracket_closed(&mut self, brackets: &Pair<'s>) -> char {
        let (opener, closer, rule) = match brackets.as_rule() {
            Rule::list | Rule::index | Rule::keys => ('[', ']', Rule::close_square),
            _ => ('(', ')', Rule::close_round),
        };
        let inside = brackets.clone().into_inner();
        let last = inside.clone().next_back().map(|pair| pair.as_rule());
        // A stray character or an open text is a better clue, and may hide the closer.
        let has_better_clue = || {
            last == Some(Rule::stray_item)
                || inside.flatten().next_back().is_some_and(|pair| pair.as_rule() == Rule::text)
        };
        if last != Some(rule) && !has_better_clue() {
            let problem = Problem::new(Code::Unclosed, format!("this `{opener}` is never closed"));
            let span = self.span(brackets).part(0..1);
            self.error(problem.at(span).help(format!("add its `{closer}`")));
        }
        closer
    }
}
