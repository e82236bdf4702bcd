//! The `stagger` of a `for`.

use super::lowerer::Lowerer;
use super::modifiers::{Given, Modifiers};
use crate::diagnostic::{Code, Problem, Span, closest, quoted};
use crate::program::{Expr, ExprKind, Origin, Spacing, Stagger, row_length};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::syntax::words::{OriginWord, takes};

/// The local that has an item's wait. No script can spell it.
const TURN: &str = "_ turn";

/// What other tools call the origins.
const FOREIGN_ORIGINS: [(&str, OriginWord); 4] = [
    ("first", OriginWord::Start),
    ("last", OriginWord::End),
    ("middle", OriginWord::Center),
    ("centre", OriginWord::Center),
];

impl<'s> Lowerer<'s> {
    pub(super) fn stagger(&mut self, modifiers: Modifiers<'s>) -> Option<Stagger> {
        let given = takes::For::new(modifiers.finder());
        if !given.stagger.is_given() {
            for other in [given.over, given.from, given.grid, given.ease, given.hold] {
                self.refuse_without(other, "a `stagger`", "write `stagger 0.1` before it");
            }
            return None;
        }
        let spacing = match (self.optional_time(given.stagger), self.optional_time(given.over)) {
            (Some(each), None) => Spacing::Each(each),
            (None, Some(whole)) => Spacing::Over(whole),
            (each, _) => {
                let help =
                    "write `stagger T` for the time between items, or `stagger over T` for all";
                self.refuse_without(given.over, "a `stagger` with no time of its own", help);
                Spacing::Each(each?)
            }
        };
        let grid = given.grid.value().map(|columns| self.row_length(columns));
        if let Some(columns) = &grid
            && let Some(number) = columns.as_number()
        {
            self.report.check(row_length(number), columns.span);
        }
        let (origin, ease) = (self.origin(given.from), given.ease.value().map(|it| self.curve(it)));
        Some(Stagger { spacing, origin, grid, ease, hold: given.hold.is_given() })
    }

    /// GSAP's grid is rows and columns.
    fn row_length(&mut self, written: &'s ast::Expr) -> Expr {
        if let ast::ExprKind::Parentheses(sides) | ast::ExprKind::List(sides) = &written.kind
            && let [_, columns] = &**sides
        {
            let help = "give just the number of items in a row, as in `grid 4`";
            self.error(Code::Type, written.span, "a `grid` is one number", help);
            return self.number(columns);
        }
        self.number(written)
    }

    fn origin(&mut self, from: Given<'s>) -> Origin {
        let Some(written) = from.value() else { return Origin::Start };
        let word = self.word(written).unwrap_or_default();
        let is_bare = matches!(written.kind, ast::ExprKind::Name);
        match OriginWord::parse(word).filter(|_| is_bare) {
            Some(OriginWord::Start) => return Origin::Start,
            Some(OriginWord::End) => return Origin::End,
            Some(OriginWord::Center) => return Origin::Center,
            Some(OriginWord::Edges) => return Origin::Edges,
            Some(OriginWord::Random) => return Origin::Random,
            None => {}
        }
        let is_known = is_bare && self.is_known(word, written.span.file);
        let foreign = FOREIGN_ORIGINS.iter().find(|it| it.0 == word).map(|it| it.1.spelling());
        let ours = || OriginWord::ALL.iter().map(|origin| origin.spelling());
        let meant =
            foreign.or_else(|| ours().find(|&it| it == word)).or_else(|| closest(word, ours()));
        let Some(meant) = meant.filter(|_| !is_known && !word.is_empty()) else {
            return Origin::Index(self.number(written));
        };
        let message = format!("{} is not an origin", quoted(self.text(written.span)));
        self.report.add(Problem::new(Code::Modifier, message).at(written.span).replace_with(meant));
        Origin::Start
    }

    /// Declares an item's wait after its other locals, and notes what in `body` must add that.
    pub(super) fn hold_until_turn(&mut self, iteration: &'s ast::For) {
        for _ in 0..1 + usize::from(iteration.index.is_none()) {
            self.scope.declare(TURN, Span::default(), false);
        }
        let statements = &iteration.body.statements;
        let first = statements.iter().find(|it| !matches!(it.kind, StatementKind::Let(_)));
        let tweens = match first {
            Some(Statement { kind: StatementKind::Parallel(block), .. }) => &block.statements[..],
            first => first.map(std::slice::from_ref).unwrap_or_default(),
        };
        let is_tween =
            |it: &&Statement| matches!(it.kind, StatementKind::Tween(_) | StatementKind::Invalid);
        let misfit = tweens.iter().find(|it| !is_tween(it)).map(|it| it.span);
        if let Some(span) = misfit.or(tweens.is_empty().then_some(iteration.body.span)) {
            let message = "with `hold`, the body must begin with a tween or a `parallel` of tweens";
            let help = "those start at once, so only `let`s can come before them";
            self.error(Code::Misplaced, span, message, help);
        }
        let scheduled = statements.iter().filter_map(Statement::scheduled_time).map(|it| it.span);
        self.held.extend(tweens.iter().map(|it| it.span).chain(scheduled));
    }

    /// The item's wait, if what stands at `span` must add that.
    pub(super) fn turn(&mut self, span: Span) -> Option<Expr> {
        let local = self.held.remove(&span).then(|| self.scope.read(TURN))??;
        Some(Expr { kind: ExprKind::Local(local), span })
    }
}
