//! Which modifiers a statement may have.

use super::Lowerer;
use crate::diagnostic::{Code, Problem, listed};
use crate::syntax::Keyword;
use crate::syntax::ast::{Expr, Modifier};

/// A statement's modifiers. Where one is given twice, the first counts.
#[derive(Clone, Copy)]
pub(super) struct Modifiers<'s>(&'s [Modifier]);

impl<'s> Modifiers<'s> {
    pub fn get(self, keyword: Keyword) -> Option<&'s Modifier> {
        self.0.iter().find(|modifier| modifier.keyword == keyword)
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.get(keyword).is_some()
    }

    pub fn value(self, keyword: Keyword) -> Option<&'s Expr> {
        self.get(keyword)?.value.as_ref()
    }
}

impl<'s> Lowerer<'s> {
    /// Refuses the modifiers that `statement` does not take, and those that are given twice.
    pub(super) fn modifiers(
        &mut self,
        given: &'s [Modifier],
        statement: &str,
        allowed: &[Keyword],
    ) -> Modifiers<'s> {
        let mut seen = 0u64;
        for &Modifier { keyword, span, ref value } in given {
            if let (Keyword::Loop | Keyword::PingPong, Some(count)) = (keyword, value) {
                self.check_count(count);
            }
            let (word, bit) = (keyword.spelling(), 1 << keyword as u8);
            if !allowed.contains(&keyword) {
                let message = format!("`{word}` does not apply to {statement}");
                self.error(Code::Modifier, span, message, alternative(keyword, allowed));
            } else if seen & bit != 0 {
                let message = format!("`{word}` is given twice");
                self.error(Code::Modifier, span, message, "remove one of them");
            }
            seen |= bit;
        }
        Modifiers(given)
    }

    /// In `loop forever` the count is a property, which is 0, so that nothing would happen.
    pub(super) fn check_count(&mut self, count: &Expr) {
        let word = self.text(count.span);
        let is_endless = matches!(word, "forever" | "infinite" | "Infinity");
        let is_foreign = is_endless || matches!(word, "yoyo" | "alternate");
        if is_foreign && self.scope.find(word).is_none() && !self.names.contains(word) {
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

    /// Refuses the later of two modifiers that exclude each other.
    pub(super) fn either(&mut self, modifiers: Modifiers<'s>, pair: [Keyword; 2], why: &str) {
        if let [Some(one), Some(other)] = pair.map(|keyword| modifiers.get(keyword)) {
            let [one_word, other_word] = pair.map(Keyword::spelling);
            let message = format!("`{one_word}` and `{other_word}` cannot go together");
            self.error(
                Code::Modifier,
                one.span.max(other.span),
                message,
                format!("{why}: keep one"),
            );
        }
    }
}

fn alternative(refused: Keyword, allowed: &[Keyword]) -> String {
    match refused {
        // Only a base rule takes `random` and not `loop`.
        Keyword::Loop if allowed.contains(&Keyword::Random) => {
            "it loops already: remove `loop`".to_owned()
        }
        Keyword::Loop => "to repeat it, put it inside `loop { … }`".to_owned(),
        Keyword::Final => "only an arm of `states` can be `final`".to_owned(),
        _ if allowed.is_empty() => "it takes no modifiers".to_owned(),
        _ => format!("it takes {}", listed(allowed.iter().map(|keyword| keyword.spelling()))),
    }
}
