//! Finding the tags' frames in a sheet whose names do not mention tags.

use rustc_hash::FxHashSet;

use super::doubt::Doubt;
use super::layout::{Layout, Place};
use super::runs::{Run, base};
use super::sheet::Sheet;
use super::sprites::{Assignment, assign, is_later_layer};
use super::tag::Tag;

pub(super) fn locate(sheet: &Sheet, runs: &[Run]) -> Layout {
    match runs {
        [run] => as_one_tag(sheet, run).unwrap_or_else(|| in_one_sprite(sheet, run)),
        _ if are_split_tags(sheet.tags, runs) => one_run_each(sheet.tags, runs, base(runs)),
        _ if counts_in_each_tag(sheet, runs) => sheet.plain(),
        _ => in_several(sheet, runs),
    }
}

/// Frames that are too few for the tags, but as many as just one of them has, are likely that one's.
fn as_one_tag(sheet: &Sheet, run: &Run) -> Option<Layout> {
    let mut alike = sheet.tags.iter().filter(|tag| tag.length() == sheet.frames);
    let tag = alike.next().filter(|tag| tag.from > 0 && alike.next().is_none())?;
    let ends_with_a_tag = sheet.tags.iter().any(|tag| tag.to == run.last());
    if run.has_gaps()
        || run.name.is_default && (run.first() > 0 || ends_with_a_tag)
        || run.first() > 1
    {
        return None;
    }
    let layout = Layout::of_one_sprite(run.timeline(run.first(), tag.from), sheet.tags.len());
    Some(layout.doubting(Doubt::WhichRange(tag.name.clone()), true))
}

/// Whether the numbers start again for each tag, though the names do not mention it.
fn are_split_tags(tags: &[Tag], runs: &[Run]) -> bool {
    let restarts = |pair: &[Run]| pair[0].series == pair[1].series || pair[1].name.is_marked();
    runs.windows(2).any(restarts) && have_the_lengths_of(tags, runs)
}

fn have_the_lengths_of(tags: &[Tag], runs: &[Run]) -> bool {
    runs.iter().map(|run| run.cels.len()).eq(tags.iter().map(Tag::length))
}

/// Skipped numbers are empty frames, unless the names only happen to have numbers.
fn in_one_sprite(sheet: &Sheet, run: &Run) -> Layout {
    let (reach, is_default) = (sheet.reach(), run.name.is_default);
    let is_from_one = run.first() > 0 && reach <= run.last() && !is_default;
    let numbered = Layout::of_one_sprite(run.timeline(is_from_one.into(), 0), sheet.tags.len());
    if reach > sheet.frames {
        // With a gap, a sheet that starts at 1 may have left out frame 0 too.
        return numbered.doubting(Doubt::WhichCount, is_from_one);
    }
    let plain = sheet.plain();
    let is_sparse = run.last() >= 2 * sheet.frames;
    let is_offset = !run.has_gaps() && (!is_default || reach == sheet.frames);
    let differs = !plain.agrees_with(&numbered, sheet.tags);
    if is_sparse || is_offset || sheet.may_move_tags() {
        plain.doubting(Doubt::WhichCount, differs && (is_default || !(is_sparse || is_offset)))
    } else {
        numbered.doubting(Doubt::WhichCount, differs && !is_default)
    }
}

/// Whether the names are of one whole sprite, and have `{tagframe}`.
fn counts_in_each_tag(sheet: &Sheet, runs: &[Run]) -> bool {
    let starts: FxHashSet<_> = runs.iter().map(|run| run.cels[0].index).collect();
    let mut later = sheet.tags.iter().filter(|tag| tag.from > 0).peekable();
    runs.iter().all(|run| run.series == runs[0].series)
        && sheet.reach() <= sheet.frames
        && sheet.has_tags_in_order()
        && later.peek().is_some()
        && later.all(|tag| starts.contains(&tag.from))
}

/// Each run is a sprite or a split tag, unless the tags fit only if they count the whole sheet.
fn in_several(sheet: &Sheet, runs: &[Run]) -> Layout {
    let (tags, base) = (sheet.tags, base(runs));
    let all: Vec<_> = runs.iter().collect();
    let assignment = assign(&tags.iter().collect::<Vec<_>>(), &all, base);
    let fits = assignment.as_ref().map_or(0, |it| it.fits);
    let is_alike = |run: &Run| run.name.is_marked() || run.series == runs[0].series;
    let is_within = |(run, tag): (&Run, &Tag)| run.last().saturating_sub(base) < tag.length();
    let has_split_tags = match runs.iter().all(is_alike) {
        true => runs.len() == tags.len() && runs.iter().zip(tags).all(is_within),
        false => fits == 0 && !runs.iter().any(Run::has_gaps) && have_the_lengths_of(tags, runs),
    };
    if has_split_tags {
        return one_run_each(tags, runs, base);
    }

    let can_be_plain = sheet.reach() <= sheet.frames;
    let Some(assignment) = assignment else {
        return sheet.plain().doubting(Doubt::WhichSprite, true);
    };
    let (plain, sprites) = (sheet.plain(), in_sprites(&assignment, &all, base));
    // Other tools, and people, count the frames of the sheet.
    let is_foreign = !runs.iter().any(|run| run.name.is_default);
    let has_odd_numbers = is_foreign && runs.iter().any(|run| run.first() > 1);
    let is_filled = sheet.reach() == sheet.frames && !runs.iter().any(Run::has_gaps);
    if !can_be_plain {
        sprites
    } else if fits > 0 && has_odd_numbers && sheet.has_tags_in_order() {
        // Numbers that start anywhere are part of titles, as in `tree10`.
        let differs = !plain.agrees_with(&sprites, tags);
        plain.doubting(Doubt::WhichSprite, differs && !is_filled && runs.len() < sheet.frames)
    } else if fits > 0 {
        sprites
    } else if is_filled && (is_foreign || sheet.has_tags_in_order()) {
        // The tags fit no sprites, but fill the sheet. Aseprite would have listed them in order.
        plain.doubting(Doubt::WhichSprite, !sheet.has_tags_in_order() && sheet.version.is_some())
    } else if is_foreign && sheet.has_tags_in_order() {
        // Either the last frames have no tag, or sprites have lost empty frames at their ends.
        plain.doubting(Doubt::WhichSprite, !has_odd_numbers && runs.len() < sheet.frames)
    } else {
        sprites
    }
}

fn in_sprites(assignment: &Assignment, runs: &[&Run], base: usize) -> Layout {
    let tagged: FxHashSet<_> = assignment.runs.iter().copied().collect();
    let has_layers = (1..runs.len()).any(|run| {
        is_later_layer(runs, run) && !(tagged.contains(&run) && tagged.contains(&(run - 1)))
    });
    let layout = Layout {
        timelines: runs.iter().map(|run| run.timeline(base, 0)).collect(),
        places: assignment.runs.iter().map(|&run| Place { timeline: run, sprite: run }).collect(),
        doubts: Vec::new(),
    };
    let is_unsure = assignment.fits != 1 && !has_layers;
    layout.doubting(Doubt::Layers, has_layers).doubting(Doubt::WhichSprite, is_unsure)
}

fn one_run_each(tags: &[Tag], runs: &[Run], base: usize) -> Layout {
    let mut layout = Layout::default();
    let mut sprite = 0;
    for (index, (tag, run)) in tags.iter().zip(runs).enumerate() {
        let base = if run.cels.len() == tag.length() { run.first() } else { base };
        sprite += usize::from(index > 0 && tag.rank() < tags[index - 1].rank());
        layout.timelines.push(run.timeline(base, tag.from));
        layout.places.push(Place { timeline: index, sprite });
    }
    layout
}
