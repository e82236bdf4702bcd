//! Which of a sheet's sprites each tag belongs to. Tags are listed in the order of their sprites.

use rustc_hash::FxHashSet;

use super::names::words;
use super::runs::Run;
use super::tag::Tag;

/// Each tag is tried on each sprite.
const MAX_PAIRS: usize = 1 << 20;

/// What speaks against a reading. From [`IMPOSSIBLE`] up, no complete export looks like it.
type Cost = u64;
const UNTAGGED_END: Cost = 2;
const OVERLAP: Cost = 3;
const UNTAGGED_START: Cost = 4;
const UNTAGGED_SPRITE: Cost = 4;
const OVERHANG: Cost = 8;
const LATER_LAYER: Cost = 20;
const IMPOSSIBLE: Cost = 1 << 24;
const PAST_THE_END: Cost = IMPOSSIBLE;
const OUT_OF_ORDER: Cost = 4 * IMPOSSIBLE;
const OTHER_TITLE: Cost = 8 * IMPOSSIBLE;

pub(super) struct Assignment {
    /// For each tag, the index of its run.
    pub runs: Vec<usize>,
    /// How many readings have each tag within its sprite and in Aseprite's order, up to 2.
    pub fits: u8,
}

/// The best way to give the tags so far to sprites, with the last of them on a certain one.
#[derive(Clone, Copy)]
struct Reading {
    cost: Cost,
    fits: u8,
    /// The sprite of the tag before.
    previous: usize,
}

impl Reading {
    const NONE: Self = Self { cost: Cost::MAX, fits: 0, previous: 0 };

    fn plus(self, cost: Cost) -> Self {
        let fits = if cost < IMPOSSIBLE { self.fits } else { 0 };
        Self { cost: self.cost.saturating_add(cost), fits, ..self }
    }

    fn or(self, other: Self) -> Self {
        let best = if other.cost < self.cost { other } else { self };
        Self { fits: (self.fits + other.fits).min(2), ..best }
    }
}

/// The likeliest sprite of each tag. `None` if there are none, or too many to try.
pub(super) fn assign(tags: &[&Tag], runs: &[&Run], base: usize) -> Option<Assignment> {
    if !(1..=MAX_PAIRS).contains(&tags.len().saturating_mul(runs.len())) {
        return None;
    }
    let last = |sprite: usize| runs[sprite].last().saturating_sub(base);
    let outer_ends = outer_ends(tags);
    let untagged_end = |tag: usize, sprite| {
        UNTAGGED_END * Cost::from(![tags[tag].to, outer_ends[tag]].contains(&last(sprite)))
    };
    let titles: Vec<_> = runs.iter().map(|run| title(run)).collect();
    let known: FxHashSet<_> = titles.iter().copied().collect();
    let names: Vec<_> = tags.iter().map(|tag| words(&tag.name)).collect();
    let named: Option<Vec<_>> = names.iter().map(|name| title_in(name, &known)).collect();
    let layers: Vec<_> = (0..runs.len()).map(|sprite| is_later_layer(runs, sprite)).collect();

    let untagged = |sprite| UNTAGGED_SPRITE * Cost::from(last(sprite) > 0 && !layers[sprite]);

    let mut rows = Vec::<Vec<Reading>>::new();
    for (index, tag) in tags.iter().enumerate() {
        // The best of the readings that have the tag before on an earlier sprite.
        let mut earlier =
            if index == 0 { Reading { cost: 0, fits: 1, previous: 0 } } else { Reading::NONE };
        let row = (0..runs.len()).map(|sprite| {
            let mut reading = earlier.plus(UNTAGGED_START * Cost::from(tag.from > 0));
            earlier = earlier.plus(untagged(sprite));
            if let Some(row) = rows.last() {
                let (before, here) = (tags[index - 1], Reading { previous: sprite, ..row[sprite] });
                reading = here.plus(cost_together(before, tag)).or(reading);
                earlier = earlier.or(here.plus(untagged_end(index - 1, sprite)));
            }
            let overshoot = [tag.from, tag.to].iter().filter(|&&end| end > last(sprite)).count();
            let is_misnamed = named.as_ref().is_some_and(|named| named[index] != titles[sprite]);
            reading
                .plus(PAST_THE_END * overshoot as Cost)
                .plus(OTHER_TITLE * Cost::from(is_misnamed))
                .plus(LATER_LAYER * Cost::from(layers[sprite]))
        });
        let row = row.collect();
        rows.push(row);
    }

    let best = rows.last()?.iter().enumerate().fold(Reading::NONE, |best, (sprite, &reading)| {
        let here =
            Reading { previous: sprite, ..reading }.plus(untagged_end(tags.len() - 1, sprite));
        best.plus(untagged(sprite)).or(here)
    });
    let Reading { fits, previous: mut sprite, .. } = best;
    let mut runs = vec![0; tags.len()];
    for (run, row) in runs.iter_mut().zip(&rows).rev() {
        *run = sprite;
        sprite = row[sprite].previous;
    }
    Some(Assignment { runs, fits })
}

/// For each tag, its end, or that of an earlier tag which it seems to be inside.
fn outer_ends(tags: &[&Tag]) -> Vec<usize> {
    let mut outer = tags[0];
    let ends = tags.iter().map(|&tag| {
        if tag.from < outer.from || tag.to >= outer.to {
            outer = tag;
        }
        outer.to
    });
    ends.collect()
}

/// What speaks against one sprite having two tags that follow one another in the list.
fn cost_together(before: &Tag, tag: &Tag) -> Cost {
    if tag.rank() < before.rank() {
        OUT_OF_ORDER
    } else if tag.from <= before.to && tag.to > before.to {
        OVERHANG
    } else {
        let signs = [tag.from <= before.to, tag.from == before.from, tag.name == before.name];
        OVERLAP * signs.into_iter().map(Cost::from).sum::<Cost>()
    }
}

pub(super) fn is_later_layer(runs: &[&Run], index: usize) -> bool {
    index.checked_sub(1).is_some_and(|before| {
        let (one, other) = (runs[before].series, runs[index].series);
        one.0 == other.0 && one.2.zip(other.2).is_some_and(|(one, other)| one != other)
    })
}

fn title<'n>(run: &Run<'n>) -> &'n str {
    [run.series.0.trim(), run.series.1.trim()].into_iter().find(|it| !it.is_empty()).unwrap_or("")
}

/// The longest title that begins a tag's name or else ends it, as `--tagname-format` can have it.
fn title_in<'t>(name: &str, titles: &FxHashSet<&'t str>) -> Option<&'t str> {
    /// A title has at most so many words.
    const MAX_WORDS: usize = 12;
    let longest = |parts: &mut dyn Iterator<Item = &str>| {
        parts.take(MAX_WORDS).filter_map(|part| titles.get(part).copied()).last()
    };
    longest(&mut name.match_indices(' ').map(|(at, _)| &name[..at]))
        .or_else(|| longest(&mut name.rmatch_indices(' ').map(|(at, _)| &name[at + 1..])))
}
