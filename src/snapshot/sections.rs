//! Moving the additions out of a save's records into sections, and back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::additions::with_additions;
use super::error::{Loaded, damaged, ensure, unreadable};
use super::schema::{
    Action, ActorAdditions, ChainAdditions, ClipAdditions, LayerAdditions, MotionAdditions, Save,
    SignalAdditions, StateAdditions, Task, TimelineAdditions, TrackAdditions, encode,
};

#[derive(Serialize, Deserialize)]
pub(super) struct Section {
    pub tag: u32,
    /// A list of values, each after the number of records that it passes over.
    pub rows: Vec<u8>,
}

// Each of these goes through the records of one type. Released saves depend on their order.

fn state(save: &mut Save) -> impl Iterator<Item = &mut StateAdditions> {
    std::iter::once(&mut save.state.added)
}

fn clips(save: &mut Save) -> impl Iterator<Item = &mut ClipAdditions> {
    save.state.clips.iter_mut().map(|clip| &mut clip.added)
}

fn layers(save: &mut Save) -> impl Iterator<Item = &mut LayerAdditions> {
    let tracks = save.state.actors.taken.iter_mut().flat_map(|actor| &mut actor.tracks);
    let histories = save.state.timelines.iter_mut().flat_map(|it| &mut it.track_histories);
    let laid_out = histories.flat_map(|history| &mut history.keys).flat_map(|(_, layers)| layers);
    tracks.flat_map(|track| &mut track.layers).chain(laid_out).map(|layer| &mut layer.added)
}

fn tracks(save: &mut Save) -> impl Iterator<Item = &mut TrackAdditions> {
    let actors = save.state.actors.taken.iter_mut();
    actors.flat_map(|actor| &mut actor.tracks).map(|track| &mut track.added)
}

/// Only the events among the actions of timelines, and then among those of tasks.
fn actions(save: &mut Save) -> impl Iterator<Item = &mut SignalAdditions> {
    let timed = save.state.timelines.iter_mut().flat_map(|it| &mut it.timed_actions);
    let tasks = save.state.tasks.iter_mut().filter_map(|task| match task {
        Task::Do(_, action) => Some(action),
        Task::Retire(..) => None,
    });
    timed.map(|(_, action)| action).chain(tasks).filter_map(|action| match action {
        Action::Emit(event) => Some(&mut event.added),
        Action::Hook(_) | Action::Signal(_) | Action::Clip { .. } => None,
    })
}

fn timelines(save: &mut Save) -> impl Iterator<Item = &mut TimelineAdditions> {
    save.state.timelines.iter_mut().map(|timeline| &mut timeline.added)
}

fn motions(save: &mut Save) -> impl Iterator<Item = &mut MotionAdditions> {
    let running = save.state.properties.taken.iter_mut().flat_map(|property| &mut property.motions);
    let histories = save.state.timelines.iter_mut().flat_map(|it| &mut it.property_histories);
    let laid_out = histories.flat_map(|history| &mut history.keys).flat_map(|key| &mut key.motions);
    running.map(|(_, motion)| motion).chain(laid_out).map(|motion| &mut motion.added)
}

fn chains(save: &mut Save) -> impl Iterator<Item = &mut ChainAdditions> {
    save.state.chains.iter_mut().map(|chain| &mut chain.added)
}

fn actors(save: &mut Save) -> impl Iterator<Item = &mut ActorAdditions> {
    save.state.actors.taken.iter_mut().map(|actor| &mut actor.added)
}

macro_rules! define_functions {
    ($($(#[$derive:meta])? $name:ident in $records:ident {
        $($(#[$doc:meta])* $tag:literal => $field:ident: $type:ty,)*
    })*) => {
        #[deny(unreachable_patterns, reason = "no two sections may have the same tag")]
        pub(super) fn is_known(tag: u32) -> bool {
            match tag {
                $($($tag => true,)*)*
                _ => false,
            }
        }

        /// The sections that are not empty, in order of tag.
        pub(super) fn take_from(save: &mut Save) -> Vec<Section> {
            let mut sections = Vec::<Section>::new();
            $(
                let mut records = Vec::from_iter($records(save));
                $(sections.extend(take($tag, records.iter_mut().map(|added| &mut added.$field)));)*
            )*
            sections.sort_unstable_by_key(|section| section.tag);
            sections
        }

        pub(super) fn put_into(save: &mut Save, sections: &[Section]) -> Loaded<()> {
            let section = |tag| sections.iter().find(|section| section.tag == tag);
            $(
                let mut records = Vec::from_iter($records(save));
                $(if let Some(section) = section($tag) {
                    put(section, records.iter_mut().map(|added| &mut added.$field))?;
                })*
            )*
            Ok(())
        }
    };
}

with_additions!(define_functions);

fn take<'a, T>(tag: u32, fields: impl Iterator<Item = &'a mut T>) -> Option<Section>
where
    T: Default + PartialEq + Serialize + 'a,
{
    let (mut rows, mut passed_over) = (Vec::new(), 0_u32);
    for value in fields.map(std::mem::take) {
        if value == T::default() {
            passed_over += 1;
        } else {
            rows.push((std::mem::take(&mut passed_over), value));
        }
    }
    (!rows.is_empty()).then(|| Section { tag, rows: encode(&rows) })
}

fn put<'a, T>(section: &Section, mut fields: impl Iterator<Item = &'a mut T>) -> Loaded<()>
where
    T: DeserializeOwned + 'a,
{
    let (rows, rest) =
        postcard::take_from_bytes::<Vec<(u32, T)>>(&section.rows).map_err(unreadable)?;
    ensure(rest.is_empty(), "a section has more bytes after its end")?;
    for (passed_over, value) in rows {
        let field = fields.nth(passed_over as usize);
        *field.ok_or_else(|| damaged("a section refers to something that it does not hold"))? =
            value;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_holds_only_what_is_not_the_default() {
        assert!(take(7, [0_i64; 3].iter_mut()).is_none());

        let written = [0, 5_i64, 6, 0, 0, -1, 0];
        let section = take(7, written.clone().iter_mut()).unwrap();
        assert_eq!(section.rows, [3, 1, 10, 0, 12, 2, 1]);
        let mut read = [0_i64; 7];
        put(&section, read.iter_mut()).unwrap();
        assert_eq!(read, written);
        assert!(put(&section, read[..5].iter_mut()).is_err());
    }
}
