//! All that changes as time passes. It is plain data, so a snapshot is a clone.

// Each module imports only from those listed before it.
mod ids;

mod records;

mod state;

mod query;

mod batches;
mod update;

pub(crate) use batches::{BatchCursor, Batches};
pub(crate) use ids::{
    AnimationId, ChainId, ChainKey, ClockId, LocalsFrameId, PlaybackId, PropertyId, PropertyKey,
    ScriptId, TimelineId, TrackId, TrackKey,
};
pub(crate) use query::address::split_component;
pub(crate) use query::formula_stack::FormulaStack;
pub(crate) use query::group::{actors_in, checked_actors};
pub(crate) use query::lookup::{WorldContext, look_up, read_property};
pub(crate) use query::memory::LINK_BYTES;
pub(crate) use query::reader::Reader;
pub(crate) use query::script_uses::Reach;
pub(crate) use query::view::View;
pub(crate) use records::action::{Action, HookCall, Signal};
pub(crate) use records::actor::{ActorClock, ActorState, Binding, Extras};
pub(crate) use records::agenda::{Agenda, Request, Task};
pub(crate) use records::animation::Animation;
pub(crate) use records::budget::{Account, Accounts, Budget};
pub(crate) use records::chain::{Chain, Role, State};
pub(crate) use records::clock::{Clock, Clocks, Timer, TimerOwner};
pub(crate) use records::course::{Course, MeanSpeed};
pub(crate) use records::flags::{Flags, UnpackedFlags};
pub(crate) use records::frame_account::FrameAccount;
pub(crate) use records::library::{Library, LoadedScript};
pub(crate) use records::locals::{Locals, LocalsFrame, LocalsFrames, Scope};
pub(crate) use records::motion::{
    Circle, Facing, Formula, Keys, Leg, Motion, Oscillator, Part, Path, Pointer, Shape, Stretch,
    Timing, Typing, Way, offset_by,
};
pub(crate) use records::names::{Names, Symbol};
pub(crate) use records::playback::PlaybackState;
pub(crate) use records::property::{LaneTween, Properties, ROWS, Samples, Stored};
pub(crate) use records::removed::{LastValue, RemovedActor, RemovedActors};
pub(crate) use records::tally::Tally;
pub(crate) use records::timeline::{
    HistoryKey, Layout, PlayheadMove, PropertyHistory, RepeatedAction, Rest, TimedAction, Timeline,
    TrackHistory,
};
pub(crate) use records::track::{
    ActorBlend, Base, Holder, Layer, LayerExtras, Live, Member, Members, Playhead, SpareExtras,
    TimeMap, Track,
};
pub(crate) use records::watch::{Source, Watcher};
pub(crate) use state::World;
pub(crate) use update::declarations::check_room_for_property;
pub(crate) use update::migration::AnimChanges;
