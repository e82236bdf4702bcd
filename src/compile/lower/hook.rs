//! Hooks and other Rhai.

use super::lowerer::Lowerer;
use super::stand_in;
use crate::diagnostic::{Code, Problem, Span, closest, listed, quoted};
use crate::program::{Captured, CommandId, Expr, ExprKind, Hook, HookCode, Moment, Place};
use crate::syntax::words::{MomentWord, StatementWord};
use crate::syntax::{ast, is_word_character, lookalike, with_ascii_spaces};
use crate::value::Component;

/// What other tools call each moment.
const FOREIGN_MOMENTS: [(MomentWord, &[&str]); 4] = [
    (MomentWord::Start, &["begin", "started", "play"]),
    (MomentWord::Loop, &["repeat", "step"]),
    (MomentWord::Finish, &["complete", "completed", "end", "done", "finished"]),
    (MomentWord::Cancel, &["stop", "kill", "abort", "interrupt", "cancelled", "canceled"]),
];

impl<'s> Lowerer<'s> {
    /// Makes the functions in `code` visible, and says whether there are statements too.
    pub(super) fn define_functions(&mut self, code: Span) -> bool {
        let has_statements = self.rhai.define(&with_ascii_spaces(self.text(code)), code);
        let has_statements = has_statements.map_err(|problem| self.explained(problem));
        self.report.check(has_statements, code).unwrap_or(false)
    }

    /// Statements beside the functions never run, but are checked with them.
    pub(super) fn import_functions(&mut self, code: Span) {
        if self.define_functions(code) {
            let checked = self.rhai.hook(&with_ascii_spaces(self.text(code)), code, &mut |_| false);
            self.report.check(checked, code);
        }
    }

    pub(super) fn attach_hooks(&mut self, command: CommandId, statement: &ast::Statement) {
        let lower = |hook: &ast::Hook| {
            let moment = self.moment(command, statement, hook.moment);
            Some(Hook { code: self.code(command, hook.code)?, moment: moment? })
        };
        self.commands[command.0 as usize].hooks =
            statement.hooks.iter().filter_map(lower).collect();
    }

    fn moment(&mut self, id: CommandId, statement: &ast::Statement, span: Span) -> Option<Moment> {
        let written = self.text(span).to_lowercase();
        let moment = match MomentWord::parse(&written) {
            Some(MomentWord::Start) => Moment::Start,
            Some(MomentWord::Loop) => Moment::Loop,
            Some(MomentWord::Finish) => Moment::Finish,
            Some(MomentWord::Cancel) => Moment::Cancel,
            None => {
                self.report.add(unknown_moment(&written).at(span));
                return None;
            }
        };
        let has_passes = statement.kind.word().is_some_and(StatementWord::has_passes);
        let is_faulty = stand_in::is_op(&self.commands[id.0 as usize].op);
        if moment == Moment::Loop && !has_passes && !is_faulty {
            let fitting = StatementWord::ALL.iter().filter(|word| word.has_passes());
            let help = format!("it fits {}", listed(fitting.map(|word| word.spelling())));
            self.error(Code::Misplaced, span, "`on loop` needs something with passes", help);
        }
        Some(moment)
    }

    pub(super) fn code(&mut self, command: CommandId, span: Span) -> Option<HookCode> {
        let text = self.text(span);
        for path in literal_paths(text) {
            let start = path.as_ptr().addr() - text.as_ptr().addr();
            if let Some(place) = self.mentioned_place(path, span.part(start..start + path.len())) {
                self.notes.mentions.entry(command).or_default().push(place);
            }
        }
        let mut locals = Vec::new();
        let mut rhai = std::mem::take(&mut self.rhai);
        let mut is_local =
            |name: &str| self.captured(name, span).map(|it| locals.push(it)).is_some();
        let id = rhai.hook(&with_ascii_spaces(text), span, &mut is_local);
        self.rhai = rhai;
        let id = id.map_err(|problem| self.explained(problem));
        Some(HookCode { id: self.report.check(id, span)?, span, locals: locals.into() })
    }

    fn captured(&mut self, name: &str, span: Span) -> Option<Captured> {
        self.scope.read(name).map(Captured::Local).or_else(|| {
            Some(Captured::Constant(match self.named_constant(name, span)? {
                ExprKind::Constant(value) => value,
                _ => 0.into(),
            }))
        })
    }

    /// Rhai calls a curly quote or a full-width bracket merely unexpected.
    fn explained(&self, problem: Problem) -> Problem {
        let explain = |Span { file, start, .. }| {
            lookalike(&self.sources.files[file as usize].text, file, start as usize)
        };
        problem.span.and_then(explain).unwrap_or(problem)
    }

    /// The property that Rhai means by a text such as `hp` or `coins[2].position.x`.
    fn mentioned_place(&mut self, path: &str, span: Span) -> Option<Place> {
        let mut words = path.split('.').peekable();
        let owner = words.peek()?.split('[').next()?;
        let prefix = match self.cast_member(owner) {
            Some(actor) => Some(ExprKind::Cast(actor)),
            None => (owner == "self").then_some(ExprKind::Own),
        };
        words.next_if(|_| prefix.is_some());
        let is_name = |word: &&str| !word.is_empty() && word.chars().all(is_word_character);
        let name = words.next().filter(is_name)?;
        let component = match words.next() {
            Some(letter) => Some(Component::parse(letter)?),
            None => None,
        };
        let prefix = prefix.map(|kind| Box::new(Expr { kind, span }));
        Some(Place { prefix, name: self.intern(name), component, span })
    }
}

fn unknown_moment(written: &str) -> Problem {
    let message = format!("there is no hook {}", quoted(&format!("on {written}")));
    let problem = Problem::new(Code::Syntax, message);
    let foreign = FOREIGN_MOMENTS.iter().find(|(_, foreign)| foreign.contains(&written));
    let ours = MomentWord::ALL.iter().map(|word| word.spelling());
    match foreign.map(|(word, _)| word.spelling()).or_else(|| closest(written, ours)) {
        Some(meant) => {
            let difference = match written {
                "step" => Some("It runs between two passes, and not on every frame"),
                "kill" => Some("It does not run after a finish"),
                _ => None,
            };
            problem.replace_differing(meant, difference)
        }
        None => problem.help(format!(
            "hooks are `on start`, `on loop`, `on finish` and `on cancel`; \
             for a signal, write `when {written} {{ … }}`"
        )),
    }
}

/// The first argument of each `get("…")` and `set("…", …)`.
fn literal_paths(code: &str) -> impl Iterator<Item = &str> {
    code.match_indices("et(\"").filter_map(|(at, opener)| {
        let before = code[..at].strip_suffix(['g', 's'])?;
        let (path, after) = code[at + opener.len()..].split_once('"')?;
        let is_own_word = !before.ends_with(|it| it == '.' || is_word_character(it));
        (is_own_word && after.trim_start().starts_with([',', ')'])).then_some(path)
    })
}
