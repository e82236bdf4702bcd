//! The frames of an Aseprite export, in the order in which they were exported.
//!
//! In the hash form that is the order of an object's keys, which many tools sort, so that `hero 10`
//! comes before `hero 2`. Only the names can show this.

use std::fmt;
use std::marker::PhantomData;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::doubt::Doubt;
use super::names::{Name, Numbering};

pub(super) struct Frames<F> {
    pub all: Vec<F>,
    /// Those of the hash form.
    pub keys: Vec<String>,
    pub doubt: Option<Doubt>,
}

/// The keys that differ only in their number.
#[derive(Default)]
struct KeySeries {
    /// Each number, with the place of its key.
    numbers: Vec<(usize, usize)>,
    is_default: bool,
}

impl KeySeries {
    /// The places of the first two keys that have the greater number first.
    fn descent(&self) -> Option<[usize; 2]> {
        self.numbers.windows(2).find(|it| it[0].0 > it[1].0).map(|it| [it[0].1, it[1].1])
    }

    /// Whether these are the frames of one sprite, as against sprites that have numbers in their titles.
    fn is_one_sprite(&self) -> bool {
        let numbers = || self.numbers.iter().map(|&(number, _)| number);
        let span = numbers().max().unwrap_or(0) - numbers().min().unwrap_or(0);
        self.is_default || span == self.numbers.len() - 1
    }
}

impl<F> Frames<F> {
    fn from_hash(entries: Vec<(String, F)>) -> Self {
        let keys: Vec<_> = entries.iter().map(|(key, _)| key.as_str()).collect();
        let (order, doubt) = exported_order(&keys);
        let mut entries: Vec<_> = entries.into_iter().map(Some).collect();
        let (keys, all) = order.into_iter().filter_map(|place| entries[place].take()).unzip();
        Self { all, keys, doubt }
    }
}

/// The places of the keys, in the order that they most likely had.
fn exported_order(keys: &[&str]) -> (Vec<usize>, Option<Doubt>) {
    let as_written = || (0..keys.len()).collect();
    // A tool that reorders keys also drops those that repeat.
    if keys.iter().collect::<FxHashSet<_>>().len() < keys.len() {
        return (as_written(), None);
    }
    let names: Vec<_> = keys.iter().map(|key| Name::new(key)).collect();
    let (mut all, mut known) = (Vec::<KeySeries>::new(), FxHashMap::default());
    for (place, name) in names.iter().enumerate() {
        let (series, number) = name.split(Numbering::Last);
        let index = *known.entry(series).or_insert(all.len());
        all.resize_with(known.len(), KeySeries::default);
        all[index].numbers.push((number.unwrap_or(0), place));
        all[index].is_default |= name.is_default;
    }

    let doubt = |places: [usize; 2], is_restored| Doubt::Order {
        keys: places.map(|place| keys[place].to_owned()),
        is_restored,
    };
    let Some(damage) = all.iter().find_map(|it| it.descent().filter(|_| it.is_one_sprite())) else {
        let descent = all.first().filter(|_| all.len() == 1).and_then(KeySeries::descent);
        return (as_written(), descent.map(|places| doubt(places, false)));
    };
    let is_certain = matches!(&all[..], [only] if only.is_default);
    all.iter_mut().filter(|it| it.is_one_sprite()).for_each(|it| it.numbers.sort_unstable());
    let order = all.into_iter().flat_map(|series| series.numbers).map(|(_, place)| place);
    (order.collect(), (!is_certain).then(|| doubt(damage, true)))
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
        Ok(Frames { all: all.collect::<Result<_, _>>()?, keys: Vec::new(), doubt: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Frames<F>, A::Error> {
        let entries = std::iter::from_fn(|| hash.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Frames::from_hash)
    }
}
