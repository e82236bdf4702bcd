//! Hooks and other Rhai.

use super::Lowerer;
use crate::diagnostic::{Code, Problem, Span, closest, quoted};
use crate::program::{CommandId, Expr, ExprKind, Hook, HookCode, Moment, Op, Place};
use crate::syntax::{ast, lookalike, with_ascii_spaces};
use crate::value::Component;

/// Each moment with its word, and with what other tools call it.
const MOMENTS: [(Moment, &str, &[&str]); 4] = [
    (Moment::Start, "start", &["begin", "started", "play"]),
    (Moment::Loop, "loop", &["repeat", "step"]),
    (Moment::Finish, "finish", &["complete", "completed", "end", "done", "finished"]),
    (Moment::Cancel, "cancel", &["stop", "kill", "abort", "interrupt", "cancelled", "canceled"]),
];

impl<'s> Lowerer<'s> {
    /// Makes the functions in `code` visible, and says whether it holds statements too.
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

    pub(super) fn attach_hooks(&mut self, command: CommandId, hooks: &[ast::Hook]) {
        let lower = |hook: &ast::Hook| {
            let moment = self.moment(command, hook.moment);
            Some(Hook { code: self.code(command, hook.code)?, moment: moment? })
        };
        self.commands[command.0 as usize].hooks = hooks.iter().filter_map(lower).collect();
    }

    fn moment(&mut self, command: CommandId, word: Span) -> Option<Moment> {
        let written = self.text(word).to_lowercase();
        let Some(&(moment, ..)) = MOMENTS.iter().find(|(_, name, _)| *name == written) else {
            let message = format!("there is no hook {}", quoted(&format!("on {written}")));
            let problem = Problem::new(Code::Syntax, message).at(word);
            let known = MOMENTS.iter().find(|(.., others)| others.contains(&&*written));
            let meant = known.map(|it| it.1).or_else(|| closest(&written, MOMENTS.map(|it| it.1)));
            self.report.add(match meant {
                Some(meant) => problem.replace_with(meant),
                None => problem.help(format!(
                    "hooks are `on start`, `on loop`, `on finish` and `on cancel`; \
                     for a signal, write `when {written} {{ … }}`"
                )),
            });
            return None;
        };
        let op = &self.commands[command.0 as usize].op;
        let has_passes =
            matches!(op, Op::Tween(_) | Op::Play(_) | Op::Loop { .. } | Op::For { .. });
        if moment == Moment::Loop && !has_passes && !super::statement::is_stand_in(op) {
            let help = "it fits `tween`, `play`, `loop` and `for`";
            self.error(Code::Misplaced, word, "`on loop` needs something with passes", help);
        }
        Some(moment)
    }

    pub(super) fn code(&mut self, command: CommandId, span: Span) -> Option<HookCode> {
        let text = self.text(span);
        for path in literal_paths(text) {
            let start = path.as_ptr().addr() - text.as_ptr().addr();
            if let Some(place) = self.mentioned_place(path, span.part(start..start + path.len())) {
                self.mentions.entry(command).or_default().push(place);
            }
        }
        let mut locals = Vec::new();
        let scope = &mut self.scope;
        let mut is_local = |name: &str| scope.read(name).map(|local| locals.push(local)).is_some();
        let id = self.rhai.hook(&with_ascii_spaces(text), span, &mut is_local);
        let id = id.map_err(|problem| self.explained(problem));
        Some(HookCode { id: self.report.check(id, span)?, span, locals: locals.into() })
    }

    /// Rhai says of a curly quote or a full-width bracket only that it is unexpected.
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
        let is_name = |word: &&str| {
            !word.is_empty() && word.chars().all(|it| it == '_' || it.is_alphanumeric())
        };
        let name = words.next().filter(is_name)?;
        let component = match words.next() {
            Some(letter) => Some(Component::parse(letter)?),
            None => None,
        };
        let prefix = prefix.map(|kind| Box::new(Expr { kind, span }));
        Some(Place { prefix, name: self.intern(name), component, span })
    }
}

/// The first argument of each `get("…")` and `set("…", …)`.
fn literal_paths(code: &str) -> impl Iterator<Item = &str> {
    code.match_indices("et(\"").filter_map(|(at, opener)| {
        let before = code[..at].strip_suffix(['g', 's'])?;
        let (path, after) = code[at + opener.len()..].split_once('"')?;
        let is_own_word =
            !before.ends_with(|it: char| matches!(it, '_' | '.') || it.is_alphanumeric());
        (is_own_word && after.trim_start().starts_with([',', ')'])).then_some(path)
    })
}
