//! Finding the tags' frames in a sheet, whichever options it was exported with.

use rustc_hash::FxHashSet;

use super::by_name;
use super::by_number;
use super::doubt::Doubt;
use super::layout::Layout;
use super::names::{Name, Numbering, TagNames};
use super::runs::{runs, runs_by};
use super::sheet::Sheet;
use super::tag::Tag;

/// `names` has one for each frame.
pub(super) fn locate(sheet: &Sheet, names: &[String]) -> Layout {
    let is_grid = is_grid(names);
    let is_unclear = !is_grid && has_unexplained_repeats(sheet, names);
    let is_kept =
        |&(index, name): &(usize, &String)| !is_grid || index == 0 || names[index - 1] != *name;
    let kept = names.iter().enumerate().filter(is_kept);
    let mut names: Vec<_> = kept.map(|(index, name)| (index, Name::new(name))).collect();
    let layout = if are_stills(sheet.tags, &names) {
        by_number::locate(sheet, &runs_by(&names, Numbering::None))
    } else {
        by_mention(sheet, &mut names).unwrap_or_else(|| {
            names.iter_mut().for_each(|(_, name)| name.forget_tag());
            by_number::locate(sheet, &runs(&names)).doubting(Doubt::WhichSprite, is_unclear)
        })
    };
    layout.doubting(Doubt::Grid, is_grid)
}

fn by_mention(sheet: &Sheet, names: &mut [(usize, Name)]) -> Option<Layout> {
    // The usual export, in which a title that is also a tag's name must not mislead.
    if let [run] = &runs(names)[..]
        && !run.name.is_marked()
        && sheet.reach() <= sheet.frames
    {
        return None;
    }
    let tag_names = TagNames::new(sheet.tags);
    names.iter_mut().for_each(|(_, name)| name.find_tag(&tag_names, sheet.tags));
    if are_in_place(sheet, names) {
        return Some(sheet.plain());
    }
    by_name::locate(sheet, runs(names), &tag_names)
}

/// Whether the sheet is one whole sprite: each tag, counted in the sheet, begins and ends on frames
/// that mention tags, and has all those that mention it.
fn are_in_place(sheet: &Sheet, names: &[(usize, Name)]) -> bool {
    let has_mention = |index: usize| names.get(index).is_some_and(|(_, name)| name.tag().is_some());
    let is_in_its_tag = |(index, name): &(usize, Name)| {
        name.tag().is_none_or(|tag| (sheet.tags[tag].from..=sheet.tags[tag].to).contains(index))
    };
    let begins_anew = |(index, name): &(usize, Name)| {
        let is_first = || *index > 0 && name.split(Numbering::Last).1 == Some(0);
        name.is_marked() || name.tag().is_none() && is_first()
    };
    sheet.has_tags_in_order()
        && sheet.tags.iter().all(|tag| has_mention(tag.from) && has_mention(tag.to))
        && names.iter().all(is_in_its_tag)
        && !names.iter().any(begins_anew)
}

/// Whether frames share names, as layers can, and the tags do not account for all the frames.
fn has_unexplained_repeats(sheet: &Sheet, names: &[String]) -> bool {
    let split = sheet.tags.iter().map(Tag::length).fold(0, usize::saturating_add);
    ![sheet.reach(), split].contains(&sheet.frames)
        && names.iter().collect::<FxHashSet<_>>().len() < names.len()
}

/// `--split-grid` gives each cell of a frame the frame's name.
fn is_grid(names: &[String]) -> bool {
    let frames = || names.chunk_by(|one, other| one == other);
    let cells = frames().next().map_or(0, <[_]>::len);
    let is_default = |frame: &[String]| Name::new(&frame[0]).is_default;
    let is_numbered =
        |frame: &[String]| frame[0].ends_with(['0', '1']) && frames().nth(1).is_some();
    frames().all(|frame| frame.len() > 1)
        && (frames().any(is_default)
            || frames().all(|frame| frame.len() == cells) && frames().take(1).any(is_numbered))
}

/// Whether the sprites have one frame each, so that a number in a name is part of a title.
fn are_stills(tags: &[Tag], names: &[(usize, Name)]) -> bool {
    tags.len() > 1
        && tags.iter().all(|tag| tag.to == 0)
        && !names.iter().any(|(_, name)| name.is_default || name.is_marked())
}
