//! Finding the tags' frames in a sheet whose names mention tags.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use super::layout::{Cel, Layout, Place, within};
use super::names::{TagNames, words};
use super::runs::{Run, base};
use super::sheet::Sheet;
use super::sprites::assign;
use super::tag::Tag;

/// `None` if the names only happen to mention tags, as a sprite's title may.
pub(super) fn locate(sheet: &Sheet, runs: Vec<Run>, names: &TagNames) -> Option<Layout> {
    let (tags, base) = (sheet.tags, base(&runs));
    let (named, others): (Vec<_>, Vec<_>) =
        runs.into_iter().partition(|it| it.name.tag().is_some());
    let (takes, has_layers) = takes_of(tags, named, names);
    // `{frame}` restarts in each tag only if tags are split.
    let counts_in_sprite = tags.iter().zip(&takes).any(|(tag, take)| {
        take.as_ref().is_some_and(|take| {
            tag.from > 0
                && take.first().checked_sub(base) == Some(tag.from)
                && take.cels.len() >= tag.length()
        })
    });
    let own: Vec<_> = (tags.iter().zip(&takes))
        .map(|(tag, take)| fit(tag, take.as_ref()?, base, counts_in_sprite))
        .collect();
    let found = own.iter().flatten().count();
    let is_explained = others.is_empty() && found == takes.iter().flatten().count();
    let is_marked = takes.iter().flatten().any(|take| take.name.is_marked());
    if found == 0 || !(is_marked || is_explained || 2 * found > tags.len()) {
        return None;
    }

    let mut layout = by_sprite(tags, &takes, &own);
    let sprites = layout.timelines.len();
    let is_one_whole_sprite = own.iter().flatten().flatten().all(|it| it.frame == it.index);
    let mut by_shift = FxHashMap::default();
    for (shift, stretch) in stretches(&own) {
        by_shift.insert(shift, layout.timelines.len());
        layout.timelines.push(stretch);
    }
    let mut homeless = Vec::new();
    for (index, (tag, own)) in tags.iter().zip(own).enumerate() {
        let Some(own) = own else {
            homeless.push(index);
            continue;
        };
        // Where tags are not split, a frame bears the name of the innermost one alone.
        let stretch = by_shift[&shift(&own[0])];
        if within(&layout.timelines[stretch], tag).len() == tag.length() {
            layout.places[index].timeline = stretch;
        } else {
            layout.places[index].timeline = layout.timelines.len();
            layout.timelines.push(own);
        }
    }

    let unnamed: Vec<_> = others.iter().filter(|run| !run.name.is_marked()).collect();
    let homeless_tags: Vec<_> = homeless.iter().map(|&index| &tags[index]).collect();
    let mut is_unsure = !homeless.is_empty() && (sprites > 1 || !is_explained);
    if let Some(assignment) = assign(&homeless_tags, &unnamed, base).filter(|it| it.fits > 0) {
        let first = layout.timelines.len();
        layout.timelines.extend(unnamed.iter().map(|run| run.timeline(base, 0)));
        for (tag, run) in homeless.into_iter().zip(assignment.runs) {
            layout.places[tag] = Place { timeline: first + run, sprite: first + run };
        }
    } else if is_one_whole_sprite && !is_marked && !has_layers && sheet.reach() <= sheet.frames {
        layout = sheet.plain();
        is_unsure = false;
    }
    Some(layout.doubting(Doubt::Layers, has_layers).doubting(Doubt::WhichSprite, is_unsure))
}

/// The frames that bear each tag's name, and whether further layers of them were passed over.
fn takes_of<'n>(
    tags: &[Tag],
    runs: Vec<Run<'n>>,
    names: &TagNames,
) -> (Vec<Option<Run<'n>>>, bool) {
    let mut has_layers = false;
    let mut by_name = FxHashMap::<_, VecDeque<Run>>::default();
    for run in runs {
        let takes = by_name.entry(run.name.tag()).or_default();
        match takes.back_mut() {
            // The tag goes on after one that is inside it.
            Some(take) if take.series == run.series && run.first() > take.last() => {
                take.cels.extend(run.cels);
            }
            Some(take)
                if take.name.title() == run.name.title() && take.name.layer != run.name.layer =>
            {
                has_layers = true;
            }
            _ => takes.push_back(run),
        }
    }
    let takes =
        tags.iter().map(|tag| by_name.get_mut(&Some(names.first_namesake(tag)))?.pop_front());
    let takes = takes.collect();
    (takes, has_layers || by_name.values().any(|left| !left.is_empty()))
}

/// The frames of `take` as those of `tag`, if their numbers allow it.
fn fit(tag: &Tag, take: &Run, base: usize, counts_in_sprite: bool) -> Option<Vec<Cel>> {
    if take.cels.len() == tag.length() {
        let cels = take.cels.iter().enumerate();
        return Some(cels.map(|(offset, &cel)| Cel { frame: tag.from + offset, ..cel }).collect());
    }
    let origins = if counts_in_sprite { [0, tag.from] } else { [tag.from, 0] };
    let mut timelines = origins.into_iter().map(|origin| take.timeline(base, origin));
    timelines.find(|timeline| within(timeline, tag).len() == timeline.len())
}

/// Places each tag on a timeline of all the frames that its sprite's tags have as their own.
fn by_sprite(tags: &[Tag], takes: &[Option<Run>], own: &[Option<Vec<Cel>>]) -> Layout {
    let mut layout = Layout::default();
    // `--tagname-format`, or the artist, may have begun the tags' names with their titles.
    let are_titled =
        2 * tags.iter().filter(|tag| words(&tag.name).contains(' ')).count() > tags.len();
    // The title and the shift of the latest frames in this sprite.
    let mut latest: Option<(&str, usize)> = None;
    for (index, tag) in tags.iter().enumerate() {
        let next = takes[index].as_ref().zip(own[index].as_ref()).map(|(Run { name, .. }, own)| {
            let is_in_tag = are_titled && name.title().is_empty();
            (if is_in_tag { name.first_word() } else { name.title() }, shift(&own[0]))
        });
        let is_retitled = latest
            .zip(next)
            .is_some_and(|((title, shift), next)| title != next.0 && shift != next.1);
        if index == 0 || is_retitled || tag.rank() < tags[index - 1].rank() {
            layout.timelines.push(Vec::new());
            latest = None;
        }
        latest = next.or(latest);
        let sprite = layout.timelines.len() - 1;
        layout.timelines[sprite].extend(own[index].iter().flatten());
        layout.places.push(Place { timeline: sprite, sprite });
    }
    for timeline in &mut layout.timelines {
        sort_by_frame(timeline);
        timeline.dedup_by_key(|cel| cel.frame);
    }
    layout
}

/// The cels that are equally far from their frames, as those of one whole sprite are, by that shift.
fn stretches(own: &[Option<Vec<Cel>>]) -> FxHashMap<usize, Vec<Cel>> {
    let mut stretches = FxHashMap::<_, Vec<_>>::default();
    for cel in own.iter().flatten().flatten() {
        stretches.entry(shift(cel)).or_default().push(*cel);
    }
    stretches.values_mut().for_each(|cels| sort_by_frame(cels));
    stretches
}

fn sort_by_frame(cels: &mut [Cel]) {
    cels.sort_by_key(|cel| cel.frame);
}

fn shift(cel: &Cel) -> usize {
    cel.index.wrapping_sub(cel.frame)
}
