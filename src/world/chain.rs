//! Chains: cursors in the tree of commands.
//!
//! The statements that a chain is inside are the ancestors of the command that it is at, so blocks,
//! loops and conditions need no record. Only what runs side by side gets another chain.

use smallvec::SmallVec;

use super::World;
use super::frame::{FrameId, Scope};
use super::motion::Timing;
use super::playback::PlaybackId;
use super::property::PropertyId;
use super::timeline::TimelineId;
use super::timer::Timer;
use super::track::TrackId;
use crate::handle::Actor;
use crate::program::{Arm, CommandId};
use crate::store::{Id, Key, Linked, Neighbours, Ring};
use crate::time::Time;

pub(crate) type ChainId = Id<Chain>;
pub(crate) type ChainKey = Key<Chain>;

/// It fills exactly one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Chain {
    pub at: CommandId,
    pub state: State,
    /// When its timer is due. A timer that does not match this and `order` is stale.
    pub due: Time,
    /// When, among all statements, the one that it waits in began.
    pub order: u64,
    pub playback: PlaybackId,
    pub actor: Actor,
    pub frame: Option<FrameId>,
    pub parent: Option<ChainId>,
    /// The chains that its current statement runs.
    pub children: Ring<Chain>,
    /// The forks, `at`s and `when`s that it waits for at its end. `when`s come first.
    pub sides: Ring<Chain>,
    pub neighbours: Neighbours<Chain>,
    pub role: Role,
    pub flags: Flags,
}

const _: () = assert!(size_of::<Option<Chain>>() == 64);

/// Why a chain was started, which decides what its end means to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The anim of a playback.
    Root,
    /// An anim that was `run`. To the script it is the caller's chain.
    Call,
    /// An anim that was `run` on one member of a group.
    Member,
    /// The inside of a `with`, or of a block that has an `at` or a `when`. To the script it is the
    /// parent's chain.
    Inline,
    Branch,
    /// The body of a `when`, or an arm of `states`.
    Handler,
    Fork,
    At,
    Listener,
}

impl Role {
    pub fn is_anim(self) -> bool {
        matches!(self, Self::Root | Self::Call | Self::Member)
    }

    pub fn keeps_forks(self) -> bool {
        self.is_anim() || matches!(self, Self::Branch | Self::Handler)
    }

    #[inline]
    pub fn is_side(self) -> bool {
        matches!(self, Self::Fork | Self::At | Self::Listener)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// It has come to its command, which has not started.
    Arriving,
    /// Any `delay` is over.
    Starting,
    /// The statement has started, and is about to take effect.
    Begun,
    /// What ran inside the statement has ended.
    Continuing,
    /// The statement has had its ending.
    Leaving,
    /// The statement was cancelled, and takes its chain with it.
    Quitting,
    /// It has no statements left, and looks whether it can end.
    Closing,

    /// It waits for the time of an `at` or a `stagger`, or for a track, before it arrives.
    Queued,
    Delayed,
    /// Knowing that it has no hooks spares a look at the command when it wakes.
    Sleeping {
        has_hooks: bool,
    },
    /// It moves one property, has no hooks, and has nothing to do until the end.
    Moving(PropertyId),
    Driving(Id<Drive>),
    /// The statement was taken over, and the chain waits out its length.
    Lost,
    /// It waits for its children.
    Joining,
    /// It waits for its side chains.
    Lingering,
    /// It is in a `wait for`.
    Listening,
    /// It is in a `wait until`.
    Watching,
    /// It is in a `when`, which no longer listens once it is `closed`.
    Handling {
        closed: bool,
    },
    /// It is in `states`, in this arm if any.
    Switching(Option<Id<Arm>>),
    /// It waits for timelines to reach an end.
    Awaiting,
    /// It moves the playhead of a timeline.
    Sweeping(TimelineId),
}

impl State {
    #[inline]
    pub fn can_run(self) -> bool {
        matches!(
            self,
            Self::Arriving
                | Self::Starting
                | Self::Begun
                | Self::Continuing
                | Self::Leaving
                | Self::Quitting
                | Self::Closing
        )
    }

    /// Whether the chain has yet to get as far as its command.
    pub fn is_before_command(self) -> bool {
        matches!(self, Self::Arriving | Self::Queued)
    }

    /// Whether the statement at the chain's command has started and not yet had its ending.
    /// `Closing` and `Lingering` count only for an anim, which ends after its forks.
    pub fn is_within_statement(self, is_anim: bool) -> bool {
        match self {
            Self::Arriving | Self::Queued | Self::Delayed | Self::Starting => false,
            Self::Leaving | Self::Quitting | Self::Lost => false,
            Self::Closing | Self::Lingering => is_anim,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags(u8);

impl Flags {
    /// It is ending because something endless in it was taken over.
    pub const QUIT: Self = Self(1);
    /// Its live condition is in the agenda.
    pub const RECHECK: Self = Self(2);
    /// It may be in the world's `slots` or `holds`.
    pub const LINKED: Self = Self(4);
    /// Its `when`s have been told to stop listening.
    pub const CLOSED: Self = Self(8);
    /// It is moving a timeline backward.
    pub const REVERSED: Self = Self(16);
    /// Something in it would not have ended but for a skip.
    pub const CUT_SHORT: Self = Self(32);

    #[inline]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub fn set(&mut self, flag: Self, on: bool) {
        self.0 = if on { self.0 | flag.0 } else { self.0 & !flag.0 };
    }
}

/// A running `play`, or a motion that needs more than [`State::Moving`].
#[derive(Clone, Default)]
pub(crate) struct Drive {
    /// What it wrote to at its start. Some may have been taken over or removed since.
    pub properties: SmallVec<[PropertyId; 4]>,
    pub tracks: SmallVec<[TrackId; 4]>,
    /// How many of those it has not lost.
    pub held: u32,
    pub start: Time,
    /// The length of a pass or a round trip, or 0 if no hook cares.
    pub period: Time,
    pub end: Time,
}

impl Drive {
    /// Makes it last as long as `timing`, and repeat with it if that is slower than the rest.
    pub fn lengthen(&mut self, timing: Timing) {
        (self.period, self.end) = (self.period.max(timing.period()), self.end.max(timing.end()));
    }
}

impl Chain {
    #[inline(always)]
    pub(super) fn new(
        id: ChainId,
        playback: PlaybackId,
        actor: Actor,
        role: Role,
        at: CommandId,
    ) -> Self {
        Self {
            at,
            state: State::Arriving,
            due: Time::NEVER,
            order: 0,
            playback,
            actor,
            frame: None,
            parent: None,
            children: Ring::EMPTY,
            sides: Ring::EMPTY,
            neighbours: Neighbours::alone(id),
            role,
            flags: Flags::default(),
        }
    }

    #[inline]
    pub fn awaits(&self, timer: &Timer) -> bool {
        self.due == timer.due && self.order == timer.order
    }
}

impl Linked<Self> for Chain {
    #[inline]
    fn neighbours(&self) -> &Neighbours<Self> {
        &self.neighbours
    }

    #[inline]
    fn neighbours_mut(&mut self) -> &mut Neighbours<Self> {
        &mut self.neighbours
    }
}

impl World {
    /// Adds a chain in the playback and scope of `starter`. It has yet to be run.
    pub fn spawn(&mut self, starter: ChainId, role: Role, at: CommandId) -> ChainId {
        let Chain { playback, actor, frame, .. } = self.chains[starter];
        let keeps_it = |&id: &ChainId| role != Role::Fork || self.chains[id].role.keeps_forks();
        let parent = self.ancestry(starter).find(keeps_it).unwrap_or(starter);
        let frame = self.frames.share(frame);
        let id = self.add_chain(playback, actor, role, at);
        self.chains[id].frame = frame;
        self.adopt(parent, id, role == Role::Listener);
        id
    }

    #[inline(always)]
    pub fn add_chain(
        &mut self,
        playback: PlaybackId,
        actor: Actor,
        role: Role,
        at: CommandId,
    ) -> ChainId {
        self.accounts.of(&mut self.playbacks[playback].budget).chains += 1;
        self.chains.insert_with(|id| Chain::new(id, playback, actor, role, at))
    }

    /// Puts a chain last among its like below `parent`, or a side chain first if `in_front`.
    pub fn adopt(&mut self, parent: ChainId, id: ChainId, in_front: bool) {
        let chains = &mut self.chains;
        chains[id].parent = Some(parent);
        match (chains[id].role.is_side(), in_front) {
            (true, true) => chains[parent].sides = chains[parent].sides.push_front(chains, id),
            (true, false) => chains[parent].sides = chains[parent].sides.push_back(chains, id),
            (false, _) => chains[parent].children = chains[parent].children.push_back(chains, id),
        }
    }

    /// Removes a chain that has nothing below it and waits for nothing.
    #[inline(always)]
    pub fn remove_chain(&mut self, id: ChainId) {
        let chains = &mut self.chains;
        let Chain { parent, role, playback, frame, .. } = chains[id];
        match parent {
            Some(parent) if role.is_side() => {
                chains[parent].sides = chains[parent].sides.remove(chains, id)
            }
            Some(parent) => chains[parent].children = chains[parent].children.remove(chains, id),
            None => self.playbacks[playback].root = None,
        }
        chains.remove(id);
        self.frames.release(frame);
        self.accounts.of(&mut self.playbacks[playback].budget).chains -= 1;
    }

    #[inline]
    pub fn scope_of(&self, id: ChainId) -> Scope {
        let Chain { playback, actor, frame, .. } = self.chains[id];
        let playback = &self.playbacks[playback];
        Scope { script: playback.script, own: playback.actor, actor, frame }
    }

    /// The chain and those above it, from the inside out.
    pub fn ancestry(&self, id: ChainId) -> impl Iterator<Item = ChainId> {
        std::iter::successors(Some(id), |&id| self.chains[id].parent)
    }

    /// All of a playback's chains, each before those below it.
    pub fn chains_of(&self, playback: PlaybackId) -> Vec<ChainId> {
        let mut found = Vec::from_iter(self.playbacks[playback].root);
        let mut visited = 0;
        while let Some(&id) = found.get(visited) {
            let Chain { children, sides, .. } = self.chains[id];
            found.extend(children.iter(&self.chains).chain(sides.iter(&self.chains)));
            visited += 1;
        }
        found
    }

    pub fn release_drive(&mut self, drive: Id<Drive>) {
        self.drives[drive].properties.clear();
        self.drives[drive].tracks.clear();
        self.drives.release(drive);
    }
}
