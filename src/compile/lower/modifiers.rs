//! Checking a statement's modifiers against the table of words, and looking them up.

use std::fmt::Display;

use super::lowerer::Lowerer;
use crate::diagnostic::{Code, Problem, Span, listed};
use crate::program;
use crate::syntax::ast::{Expr, Modifier};
use crate::syntax::words::{ModifierWord, RIVALS};

/// A statement's modifiers, as they are read.
#[derive(Clone, Copy)]
pub(super) struct Modifiers<'s> {
    written: &'s [Modifier],
    /// Whether a count such as `gap (a)` is a modifier, as it is if no function has that name.
    splits_counts: bool,
}

/// One modifier as it is read.
#[derive(Clone, Copy)]
pub(super) struct Written<'s> {
    pub word: ModifierWord,
    pub span: Span,
    pub value: Option<&'s Expr>,
}

/// One modifier, if the script has written it.
#[derive(Clone, Copy)]
pub(super) struct Given<'s>(pub Option<Written<'s>>);

impl<'s> Modifiers<'s> {
    /// What fills a struct of `words::takes`. Where a modifier is written twice, the first counts.
    pub fn finder(self) -> impl Fn(ModifierWord) -> Given<'s> {
        move |word| Given(self.iter().find(|modifier| modifier.word == word))
    }

    pub fn iter(self) -> impl Iterator<Item = Written<'s>> {
        let read = |Modifier { word, span, value, count_as_modifier: _ }: &'s Modifier| Written {
            word: *word,
            span: *span,
            value: value.as_ref(),
        };
        self.written.iter().flat_map(move |modifier| {
            let second = modifier.count_as_modifier.as_deref().filter(|_| self.splits_counts);
            let value = modifier.value.as_ref().filter(|_| second.is_none());
            std::iter::once(Written { value, ..read(modifier) }).chain(second.map(read))
        })
    }
}

impl<'s> Given<'s> {
    pub fn is_given(self) -> bool {
        self.0.is_some()
    }

    pub fn value(self) -> Option<&'s Expr> {
        self.0?.value
    }
}

impl<'s> Lowerer<'s> {
    /// The modifiers, unchecked.
    pub(super) fn as_read(&mut self, written: &'s [Modifier]) -> Modifiers<'s> {
        let mut counts = written.iter().filter_map(|it| it.count_as_modifier.as_deref());
        let splits_counts = !counts.any(|it| self.rhai.has_function(self.text(it.span)));
        Modifiers { written, splits_counts }
    }

    /// Refuses the modifiers that are not `allowed`, repeat an earlier one, or exclude one.
    pub(super) fn modifiers(
        &mut self,
        written: &'s [Modifier],
        statement: impl Display,
        allowed: &[ModifierWord],
    ) -> Modifiers<'s> {
        let modifiers = self.as_read(written);
        let mut seen = [false; ModifierWord::ALL.len()];
        for Written { word, span, value } in modifiers.iter() {
            if let (ModifierWord::Loop | ModifierWord::PingPong, Some(count)) = (word, value) {
                self.check_count(count);
            }
            if !allowed.contains(&word) {
                let message = format!("`{}` does not apply to {statement}", word.spelling());
                self.error(Code::Modifier, span, message, alternative(word, allowed));
            } else if std::mem::replace(&mut seen[word as usize], true) {
                let message = format!("`{}` is given twice", word.spelling());
                self.error(Code::Modifier, span, message, "remove one of them");
            } else if let Some((pair, why)) = RIVALS
                .iter()
                .find(|(pair, _)| pair.contains(&word) && pair.iter().all(|&it| seen[it as usize]))
            {
                let [one, other] = pair.map(ModifierWord::spelling);
                let message = format!("`{one}` and `{other}` cannot go together");
                self.error(Code::Modifier, span, message, format!("{why}: keep one"));
            }
        }
        modifiers
    }

    /// Refuses a modifier that means something only beside another.
    pub(super) fn refuse_without(&mut self, given: Given<'s>, missing: &str, help: &str) {
        if let Some(Written { word, span, value: _ }) = given.0 {
            self.error(
                Code::Modifier,
                span,
                format!("`{}` needs {missing}", word.spelling()),
                help,
            );
        }
    }

    /// The operand of `gap` or `overlap`, for a statement that repeats by `repeat`.
    pub(super) fn gap_and_overlap(
        &mut self,
        repeat: Given<'s>,
        gap: Given<'s>,
        overlap: Given<'s>,
    ) -> [Option<program::Expr>; 2] {
        if !repeat.is_given() {
            self.refuse_without(
                gap,
                "passes to come between",
                "add `loop`, or use `wait` after it",
            );
        } else if repeat.value().is_none() {
            let help = "give the statement a count, or `fork` it to go on beside it";
            self.refuse_without(overlap, "an end", help);
        }
        [gap, overlap].map(|time| self.optional_time(time))
    }

    pub(super) fn optional_time(&mut self, given: Given<'s>) -> Option<program::Expr> {
        given.value().map(|time| self.time(time))
    }

    /// In `loop forever` the count is a property, which is 0. With that or -1, nothing would happen.
    pub(super) fn check_count(&mut self, count: &Expr) {
        let word = self.text(count.span);
        if word == "-1" {
            let problem = Problem::new(Code::UnfitValue, "a count below 1 means no pass at all");
            let help = "remove it: a loop without a count is endless";
            self.report.add(problem.at(count.span).help(help).replace_with(""));
        }
        let is_endless = matches!(word, "forever" | "infinite" | "Infinity");
        let is_foreign = is_endless || matches!(word, "yoyo" | "alternate");
        if is_foreign && !self.is_known(word, count.span.file) {
            let message = format!("`{word}` is read as a property, which makes the count 0");
            let problem = Problem::new(Code::SimilarName, message).at(count.span);
            self.report.add(match is_endless {
                true => {
                    problem.help("remove it: a loop without a count is endless").replace_with("")
                }
                false => problem.help("to go there and back, write `pingpong` alone"),
            });
        }
    }
}

fn alternative(refused: ModifierWord, allowed: &[ModifierWord]) -> String {
    match refused {
        // Only a base rule takes `random` and not `loop`.
        ModifierWord::Loop if allowed.contains(&ModifierWord::Random) => {
            "it loops already: remove `loop`".to_owned()
        }
        ModifierWord::Loop => "to repeat it, put it inside `loop { … }`".to_owned(),
        ModifierWord::Stagger => {
            "only `for` has it: write `for item in GROUP stagger 0.1 { … }`, and act on `item` inside"
                .to_owned()
        }
        ModifierWord::Gap if !allowed.contains(&ModifierWord::Random) => {
            "it fits `tween` and `play`; in a `loop { … }`, use `wait`".to_owned()
        }
        ModifierWord::To if allowed.contains(&ModifierWord::Speed) && allowed.contains(&ModifierWord::Ease) => {
            "`forward` and `reverse` go `to` a place".to_owned()
        }
        ModifierWord::Final => "only an arm of `states` can be `final`".to_owned(),
        ModifierWord::Priority => "only an arm of `states` has a `priority`".to_owned(),
        _ if allowed.is_empty() => "it takes no modifiers".to_owned(),
        _ => format!("it takes {}", listed(allowed.iter().map(|word| word.spelling()))),
    }
}
