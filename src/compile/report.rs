//! The errors and warnings of one compilation.

use crate::diagnostic::{Code, Diagnostic, Fallible, Problem, Span, sort_by_place};
use crate::program::Sources;
use crate::syntax::MAX_PROBLEMS;

/// How many names a suggestion is picked from.
const MAX_CANDIDATES: usize = 1000;

/// How many names are looked through in all, for the members of blends.
const MAX_SEARCHED: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Report {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    /// Where a syntax error has been reported, and nothing more is worth saying.
    damaged: Vec<Span>,
    searched: usize,
}

impl Report {
    pub fn add(&mut self, problem: Problem) {
        let is_echo = problem.span.is_some_and(|span| self.is_damaged(span.part(0..0)));
        let is_warning = problem.code.is_warning();
        // An import is checked for warnings when it is compiled by itself.
        let is_imported = is_warning && problem.span.is_none_or(|span| span.file != 0);
        let list = if is_warning { &mut self.warnings } else { &mut self.errors };
        if !is_echo && !is_imported && list.len() <= MAX_PROBLEMS {
            list.push(problem);
        }
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.add(problem));
    }

    /// Whether a warning starts in `span`.
    pub fn warns_within(&self, span: Span) -> bool {
        let mut places = self.warnings.iter().filter_map(|warning| warning.span);
        places.any(|place| (span.start..span.end).contains(&place.start))
    }

    /// Whether no further warning will be shown.
    pub fn is_full_of_warnings(&self) -> bool {
        self.warnings.len() >= MAX_PROBLEMS
    }

    /// The value, or else nothing but an error at `span`.
    pub fn check<T>(&mut self, result: Fallible<T>, span: Span) -> Option<T> {
        result.map_err(|problem| self.add(problem.at(span))).ok()
    }

    pub fn mark_damaged(&mut self, spans: Vec<Span>) {
        if !self.is_full() {
            self.damaged.extend(spans);
        }
    }

    pub fn is_damaged(&self, span: Span) -> bool {
        self.damaged.iter().any(|damaged| {
            damaged.file == span.file && (damaged.start..damaged.end).contains(&span.start)
        })
    }

    /// Whether a statement that could not be read looks like a declaration of `name`.
    pub fn may_have_lost(&self, name: &str, sources: &Sources) -> bool {
        let second_word = |&span: &Span| {
            let text = sources.slice(span);
            let head = &text[..text.floor_char_boundary("anim ".len() * 2 + name.len())];
            head.split([' ', '(', '{']).nth(1)
        };
        self.damaged.iter().filter_map(second_word).any(|word| word == name)
    }

    /// As many of `names` as it is worth searching for a suggestion.
    pub fn candidates<I: IntoIterator>(&self, names: I) -> std::iter::Take<I::IntoIter> {
        names.into_iter().take(if self.is_full() { 0 } else { MAX_CANDIDATES })
    }

    /// Charges for a search through so many names, and says whether that is within the limit.
    pub fn can_search(&mut self, names: usize) -> bool {
        self.searched = self.searched.saturating_add(names);
        self.searched <= MAX_SEARCHED && !self.is_full() && !self.is_full_of_warnings()
    }

    /// Whether no further error will be shown.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_PROBLEMS
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn into_first_error(self) -> Option<Problem> {
        self.errors.into_iter().next()
    }

    pub fn finish(self, sources: &Sources) -> Vec<Diagnostic> {
        let Self { mut errors, mut warnings, .. } = self;
        // What a faulty statement would have used or done is unknown.
        warnings.retain(|warning| {
            errors.is_empty()
                || !matches!(warning.code, Code::Unused | Code::Unreachable | Code::WaitInParallel)
        });
        warnings.truncate(MAX_PROBLEMS);
        let one_too_many = errors.get(MAX_PROBLEMS).and_then(|error| error.span);
        errors.truncate(MAX_PROBLEMS);

        let place = |problem: &Problem| problem.span.map(|span| span.part(0..0));
        errors.append(&mut warnings);
        sort_by_place(&mut errors, place);
        errors.dedup_by(|later, earlier| {
            let is_outranked = later.code.is_warning() && !earlier.code.is_warning();
            place(later) == place(earlier) && (later.code == earlier.code || is_outranked)
        });
        errors.extend(one_too_many.map(|span| {
            let message = format!("there are more than {MAX_PROBLEMS} errors");
            Problem::new(Code::Limit, message).at(span).help("the rest show once these are fixed")
        }));
        errors.into_iter().map(|problem| sources.diagnostic(problem)).collect()
    }
}
