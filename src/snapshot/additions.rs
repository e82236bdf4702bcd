//! The state that has been added to saves since format version 1.
//!
//! Each line of the table is a section: a tag, and one more field for a record of the schema. The
//! section lists the records in which that field is not its default, and is left out if there are
//! none. So the default must mean what a save of version 1 means.
//!
//! **Released saves depend on each tag and on the type that it has.** Never change or reuse one.

/// Calls a macro with the table. `in` names the function of `sections` that finds the records.
macro_rules! with_additions {
    ($macro:ident) => {
        $macro! {
            StateAdditions in state {
                /// The removed actors that scripts still know, in order.
                1 => removed: Vec<RemovedActor>,
            }
            #[derive(PartialEq, Eq, Hash)]
            ClipAdditions in clips {
                /// Who declared the clip and each of its marks, unless that is the first script and
                /// actor in the save that declare them.
                2 => declarers: Vec<Option<Declarer>>,
            }
            LayerAdditions in layers {
                /// How far the fade had come, if it was cut short.
                3 => peak: Option<f32>,
                /// The slot of the playback whose clock the layer still follows.
                4 => player: Option<u32>,
                /// Whether a base clip fades in by the other shared clock than its own.
                5 => fades_by_other_clock: bool,
            }
            TimelineAdditions in timelines {
                6 => is_before_actions: bool,
            }
        }
    };
}

pub(super) use with_additions;
