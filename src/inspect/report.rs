//! The data of reports.

use std::ops::Range;

use crate::handle::{Actor, Playback};
use crate::time::Time;
use crate::value::Value;

/// All that is happening to an actor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorReport {
    /// The actor.
    pub actor: Actor,
    /// The speed that the game has given it.
    pub speed: f64,
    /// Whether a `freeze` has stopped its clock.
    pub is_frozen: bool,
    /// Its playbacks, oldest first, and then those of others that `run` an anim on it.
    pub playbacks: Vec<PlaybackReport>,
    /// The tracks that show a clip or have base rules, in order.
    pub tracks: Vec<TrackReport>,
    /// The channels of its properties that something owns or offsets.
    pub channels: Vec<ChannelReport>,
}

/// Where a playback has got to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaybackReport {
    /// The playback.
    pub playback: Playback,
    /// The actor that it was started on.
    pub actor: Actor,
    /// The name of its anim.
    pub anim: String,
    /// Whether it is paused.
    pub is_paused: bool,
    /// The speed that the game has given it.
    pub speed: f64,
    /// A tree, in which each chain is followed by those that it has started.
    pub chains: Vec<ChainReport>,
}

/// One line of statements, and what keeps it where it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChainReport {
    /// How many chains are above it in the tree.
    pub depth: usize,
    /// Its current actor.
    pub actor: Actor,
    /// The statement that it is at.
    pub place: Place,
    /// What it waits for.
    pub wait: Wait,
    /// If the statement is a `states`, its arms.
    pub arms: Vec<Choice>,
}

/// A statement, an arm or a rule in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the file, which is `<code>` for an [`Animation`](crate::Animation).
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// Its bytes in the file, without its blocks and hooks.
    pub span: Range<usize>,
    /// Those bytes on one line, cut short if there are many.
    pub text: String,
}

/// What a chain waits for. Times are on its playback's clock, unless they say otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wait {
    /// Its turn, which comes in the next tick unless its playback is paused or frozen.
    #[non_exhaustive]
    Tick,
    /// A `wait`, a `delay`, an `at` or a stagger.
    #[non_exhaustive]
    Time {
        /// How much is left.
        left: Time,
    },
    /// The end of a tween, a spring, an offset or a clip.
    #[non_exhaustive]
    Motion {
        /// How much is left, if it has an end.
        left: Option<Time>,
    },
    /// The time at which its statement would have ended, had that not been taken over.
    #[non_exhaustive]
    TakenOver {
        /// How much is left.
        left: Time,
    },
    /// The end of its `freeze`.
    #[non_exhaustive]
    Thaw {
        /// How much real time is left.
        left: Time,
    },
    /// A signal, in a `wait for` or a `when`.
    #[non_exhaustive]
    Signal {
        /// The signals that it listens for, such as `hit` or `coins[2].landed`.
        names: Vec<String>,
        /// How much is left of its `timeout`.
        timeout: Option<Time>,
    },
    /// The condition of a `wait until`.
    #[non_exhaustive]
    Condition {
        /// What that reads.
        readings: Vec<Reading>,
    },
    /// Nothing: it is in a `wait forever`.
    Forever,
    /// The chains below it.
    #[non_exhaustive]
    Chains,
    /// A `final` arm of its `states`.
    #[non_exhaustive]
    States,
    /// The playhead of a timeline.
    #[non_exhaustive]
    Timeline,
    /// Its turn on the track that it is queued for.
    #[non_exhaustive]
    Track,
}

impl Wait {
    /// Whether it waits for something that may never come: a signal with no timeout, a condition, or
    /// the end of a `states` or a `wait forever`.
    pub fn may_never_end(&self) -> bool {
        matches!(
            self,
            Self::Signal { timeout: None, .. }
                | Self::Condition { .. }
                | Self::Forever
                | Self::States
        )
    }
}

/// An arm of `states`, or a rule of `base`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The arm or the rule.
    pub place: Place,
    /// Whether it holds, or why not.
    pub verdict: Verdict,
    /// What its condition reads.
    pub readings: Vec<Reading>,
}

/// Whether an arm or a rule holds, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is the one that is in force.
    Holds,
    /// Its condition is false.
    False,
    /// Its condition cannot be worked out.
    Faulty,
    /// It would do, but one that is tried first does too.
    Behind,
    /// It will be in force when the conditions are next checked.
    Next,
    /// It cannot break in on the active arm, which is `final`, a `when`, or of a higher priority.
    Refused,
    /// It is a `when` that waits for its signal.
    Listening,
    /// It is the base rule that would be in force, but a clip is played over it.
    Covered,
}

/// Something that an expression reads, and its value now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// As the script writes it.
    pub name: String,
    /// Its value.
    pub value: Value,
}

/// One of an actor's tracks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackReport {
    /// Its number.
    pub track: u32,
    /// The clips that show, the newest first.
    pub clips: Vec<ClipReport>,
    /// The blend that has the track, if one has.
    pub blend: Option<BlendReport>,
    /// The statement that has the track.
    pub owner: Option<Owner>,
    /// Whether a clip that has ended keeps the track until a `release`.
    pub is_held: bool,
    /// The base rules.
    pub rules: Vec<Choice>,
}

/// A clip that is showing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipReport {
    /// Its name.
    pub name: String,
    /// Its weight.
    pub weight: f32,
}

/// A blend that is showing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendReport {
    /// Its name.
    pub name: String,
    /// What it is blended by, unless that cannot be worked out.
    pub input: Option<Reading>,
}

/// A property, or a channel of one, and one statement that moves it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChannelReport {
    /// Such as `position` if the statement has all of it, and otherwise `position.x` or `color.rgb`.
    pub name: String,
    /// What the game sees of it.
    pub value: Value,
    /// The statement.
    pub owner: Owner,
    /// Whether the statement only adds to it: a shake, a punch or an `additive` tween.
    pub is_offset: bool,
}

/// A statement that is running.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Owner {
    /// The playback that it is in, which may be another actor's.
    pub playback: Playback,
    /// Where it is written.
    pub place: Place,
}
