//! The order of the frames in an Aseprite export.
//!
//! Tags count frames by position. In the hash form that is the order of an object's keys, which
//! many tools sort, so that `hero 10` comes before `hero 2`. Only the names can show this.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::diagnostic::quoted;

const ADVICE: &str = "export the sheet again, as an array if a tool sorts its keys";

/// The frames in the order in which they were exported.
pub(super) struct Frames<F> {
    pub all: Vec<F>,
    /// The keys of the hash form.
    names: Vec<String>,
}

impl<F> Frames<F> {
    fn from_hash(mut entries: Vec<(String, F)>) -> Result<Self, String> {
        let names: Vec<_> = entries.iter().map(|(name, _)| name.as_str()).collect();
        if let Some([earlier, later]) = first_descent(&names) {
            let series = |name| numbered(name).map(|(series, _)| series);
            if names.iter().any(|name| series(name) != series(earlier)) {
                let [earlier, later] = [earlier, later].map(quoted);
                return Err(format!(
                    "its frames were reordered ({ADVICE}): {earlier} is before {later}"
                ));
            }
            entries.sort_by_key(|(name, _)| numbered(name).map(|(_, number)| number));
        }
        let (names, all) = entries.into_iter().unzip();
        Ok(Self { all, names })
    }

    /// Where frames are named after their tags, each tag must find its own in its range.
    pub fn check_tags<'t>(
        &self,
        tags: impl Iterator<Item = (&'t str, RangeInclusive<usize>)>,
    ) -> Result<(), String> {
        /// Each tag is looked for in each name.
        const MAX_COMPARISONS: usize = 1 << 22;
        for (tag, range) in tags.take(MAX_COMPARISONS / self.names.len().max(1)) {
            let is_its_own = |&index: &usize| has_word(&self.names[index], tag);
            let own: Vec<_> = (0..self.names.len()).filter(is_its_own).collect();
            let is_all_of_them =
                range.end().checked_sub(*range.start()) == own.len().checked_sub(1);
            if is_all_of_them && let Some(&stray) = own.iter().find(|index| !range.contains(index))
            {
                let [frame, tag] = [&self.names[stray], tag].map(quoted);
                return Err(format!(
                    "its frames were reordered ({ADVICE}): {frame} is outside the tag {tag}"
                ));
            }
        }
        Ok(())
    }
}

/// Two names that differ only in their number, the greater first.
fn first_descent<'n>(names: &[&'n str]) -> Option<[&'n str; 2]> {
    // A tool that reorders keys also drops those that repeat.
    if names.iter().collect::<FxHashSet<_>>().len() < names.len() {
        return None;
    }
    let mut latest = FxHashMap::default();
    names.iter().find_map(|&name| {
        let (series, number) = numbered(name)?;
        let (earlier, earlier_number) = latest.insert(series, (name, number))?;
        (earlier_number > number).then_some([earlier, name])
    })
}

/// What is on both sides of the last number in a name, and that number.
fn numbered(name: &str) -> Option<([&str; 2], u64)> {
    let end = name.rfind(|it: char| it.is_ascii_digit())? + 1;
    let before = name[..end].trim_end_matches(|it: char| it.is_ascii_digit());
    Some(([before, &name[end..]], name[before.len()..end].parse().ok()?))
}

fn has_word(name: &str, word: &str) -> bool {
    word.contains(char::is_alphabetic)
        && name.match_indices(word).any(|(at, _)| {
            !name[..at].ends_with(char::is_alphanumeric)
                && !name[at + word.len()..].starts_with(char::is_alphabetic)
        })
}

impl<'de, F: Deserialize<'de>> Deserialize<'de> for Frames<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ArrayOrHash(PhantomData))
    }
}

struct ArrayOrHash<F>(PhantomData<F>);

impl<'de, F: Deserialize<'de>> Visitor<'de> for ArrayOrHash<F> {
    type Value = Frames<F>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("frames, as an array or a hash")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Frames<F>, A::Error> {
        let all = std::iter::from_fn(|| array.next_element().transpose());
        Ok(Frames { all: all.collect::<Result<_, _>>()?, names: Vec::new() })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Frames<F>, A::Error> {
        let entries = std::iter::from_fn(|| hash.next_entry().transpose());
        Frames::from_hash(entries.collect::<Result<_, _>>()?).map_err(A::Error::custom)
    }
}
