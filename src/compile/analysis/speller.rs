//! Telling a misspelt name from a new one.

/// How many pairs of names are compared in the search for slips.
const MAX_COMPARISONS: usize = 100_000;

/// Looks for slips of the finger, where a false alarm would cost more than a miss.
pub(super) struct Speller {
    comparisons_left: usize,
}

impl Default for Speller {
    fn default() -> Self {
        Self { comparisons_left: MAX_COMPARISONS }
    }
}

impl Speller {
    /// Charges for a search of the caller's through `names`, and says whether that is in the limit.
    pub fn can_afford(&mut self, names: impl Iterator) -> bool {
        self.comparisons_left -= names.take(self.comparisons_left).count();
        self.comparisons_left > 0
    }

    /// The known name that differs from `name` in case, or else by one slip.
    pub fn slip_for<'a>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let mut slip = None;
        for other in known.take(self.comparisons_left) {
            self.comparisons_left -= 1;
            if name.len() > 1 && name.eq_ignore_ascii_case(other) {
                return Some(other);
            }
            slip = slip.or(is_slip(name, other).then_some(other));
        }
        slip
    }
}

/// Whether one letter is missing, extra, wrong or swapped with the next. Short words, numbered
/// names such as `pos1` and `pos2`, and suffixes as in `scaleX` differ that little on purpose.
fn is_slip(one: &str, other: &str) -> bool {
    if one.len().abs_diff(other.len()) > 4 || one.len().max(other.len()) < 5 {
        return false;
    }
    let same = |(a, b): &(char, char)| a == b;
    let head: usize =
        one.chars().zip(other.chars()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let (one_rest, other_rest) = (&one[head..], &other[head..]);
    let from_end = one_rest.chars().rev().zip(other_rest.chars().rev());
    let tail: usize = from_end.take_while(same).map(|it| it.0.len_utf8()).sum();
    let [one_rest, other_rest] = [one_rest, other_rest].map(|rest| &rest[..rest.len() - tail]);

    let differing = || one_rest.chars().chain(other_rest.chars());
    let is_suffix = tail == 0
        && (one[..head].ends_with('_')
            || differing().all(|it| it.is_uppercase() || "xyz".contains(it)));
    let lengths = [one_rest, other_rest].map(|rest| rest.chars().take(3).count());
    let is_small = match lengths {
        [2, 2] => one_rest.chars().eq(other_rest.chars().rev()),
        _ => lengths[0] <= 1 && lengths[1] <= 1,
    };
    is_small && head > 0 && !is_suffix && !differing().any(char::is_numeric)
}
