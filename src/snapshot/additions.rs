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
                /// The slots of the actors whose clips are watched, in order. A checksum has none.
                20 => clip_watches: Vec<u32>,
                /// What a new slot of the actors, of the properties and of the playbacks starts with.
                32 => first_generations: [u32; 3],
                /// Under a limit on a frame's steps: the frame, and what each script has taken in it.
                33 => frame_steps: (u64, Vec<(Text, u32)>),
                /// The slots of the actors whose base rules have just failed for their steps, in order.
                34 => overdrawn_bases: Vec<(u32, Account)>,
            }
            #[derive(PartialEq, Eq, Hash)]
            ClipAdditions in clips {
                /// Who declared the clip and each of its marks, unless that is the first script and
                /// actor in the save that declare them.
                2 => declarers: Vec<Option<Declarer>>,
                /// One for each mark, unless none has a share or arguments.
                21 => marks: Vec<MarkDetails>,
                22 => windows: Vec<Window>,
            }
            LayerAdditions in layers {
                /// How far the fade had come, if it was cut short.
                3 => peak: Option<f32>,
                /// The slot of the playback whose clock the layer still follows.
                4 => player: Option<u32>,
                /// Whether a base clip fades in by the other shared clock than its own.
                5 => fades_by_other_clock: bool,
                7 => gap: i64,
                23 => extras: Option<Box<LayerExtras>>,
            }
            TrackAdditions in tracks {
                24 => live: Option<Box<Live>>,
                25 => open_windows: Vec<Text>,
                /// Which of the actors in the `reads` of its base stand for their clips.
                26 => clip_reads: Vec<u32>,
            }
            SignalAdditions in actions {
                /// Makes an event the opening or the closing of a window.
                27 => window: Option<bool>,
            }
            TimelineAdditions in timelines {
                6 => is_before_actions: bool,
                8 => marks: Vec<(Text, i64)>,
                9 => course: Option<Course>,
            }
            MotionAdditions in motions {
                10 => gap: i64,
                /// Those of the `ease` and of the `curve`.
                11 => ease_arguments: [Option<EaseArguments>; 2],
                /// What takes the place of the shape, which is then a line.
                12 => way: Option<Way>,
                /// Makes the motion a rotation that points along its way.
                13 => pointer: Option<Pointer>,
                /// Makes a spring that of a `follow`.
                14 => largest_swing: Option<f32>,
            }
            ChainAdditions in chains {
                15 => overlapping: bool,
                /// When an `overlap` lets the chain go on.
                16 => release: Option<i64>,
                17 => has_gaps: bool,
                /// What the goal of a `follow` has read.
                18 => reads: Vec<Source>,
                /// Makes a `wait` a `freeze`.
                28 => is_freezing: bool,
                /// Which of the actors in its `reads` stand for their clips.
                29 => clip_reads: Vec<u32>,
            }
            ActorAdditions in actors {
                /// Each name of the cast that has a parent, with the name of that.
                19 => parents: Vec<(Text, Text)>,
                30 => blends: Vec<Blend>,
                31 => clock: Option<Box<ActorClock>>,
            }
        }
    };
}

pub(super) use with_additions;
