//! Local variables. `program::command` says which statements open a frame.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use crate::handle::Actor;
use crate::program::{CommandId, Local};
use crate::store::{Pool, Shrink};
use crate::time::Time;
use crate::value::Value;
use crate::world::ids::{LocalsFrameId, ScriptId, tag};

/// All that the names in an expression can refer to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub script: ScriptId,
    /// `self`, which also knows the script's other actors.
    pub own: Actor,
    /// The current actor.
    pub actor: Actor,
    pub frame: Option<LocalsFrameId>,
}

pub(crate) type Locals = SmallVec<[Value; 1]>;

#[derive(Clone, Default)]
pub(crate) struct LocalsFrame {
    pub parent: Option<LocalsFrameId>,
    /// The statement that opened it.
    pub opener: Option<CommandId>,
    /// When that statement began.
    pub began: Time,
    /// The passes that a loop has left, or that a `for` has begun.
    pub counter: u64,
    pub values: Locals,
    /// A fork, a formula or a base clip's rules may need it after its block has ended.
    pub users: u32,
}

#[derive(Clone, Default)]
pub(crate) struct LocalsFrames(Pool<LocalsFrame, tag::LocalsFrame>);

impl LocalsFrames {
    /// A frame that is not in use keeps its room for no more locals than this.
    const LARGEST_KEPT: usize = 64;

    /// A frame with one user. It takes over one use of `parent`.
    #[inline]
    pub fn open(
        &mut self,
        parent: Option<LocalsFrameId>,
        opener: Option<CommandId>,
        values: impl IntoIterator<Item = Value>,
    ) -> LocalsFrameId {
        let id = self.0.acquire();
        let frame = &mut self.0[id];
        (frame.parent, frame.opener, frame.users) = (parent, opener, 1);
        (frame.began, frame.counter) = (Time::ZERO, 0);
        values.into_iter().for_each(|value| frame.values.push(value));
        id
    }

    /// An outermost frame that takes all of `values`, and leaves its own room in their place.
    #[inline(always)]
    pub fn open_with(&mut self, opener: CommandId, values: &mut Locals) -> LocalsFrameId {
        let id = self.open(None, Some(opener), []);
        std::mem::swap(&mut self.0[id].values, values);
        id
    }

    /// Adds a user.
    #[inline]
    pub fn share(&mut self, frame: Option<LocalsFrameId>) -> Option<LocalsFrameId> {
        frame.inspect(|&id| self.0[id].users += 1)
    }

    #[inline(always)]
    pub fn release(&mut self, frame: Option<LocalsFrameId>) {
        if frame.is_some() {
            self.release_outwards(frame);
        }
    }

    fn release_outwards(&mut self, mut frame: Option<LocalsFrameId>) {
        while let Some(id) = frame {
            let record = &mut self.0[id];
            record.users -= 1;
            if record.users > 0 {
                return;
            }
            record.values.clear();
            if record.values.capacity() > Self::LARGEST_KEPT {
                record.values.shrink_to_fit();
            }
            frame = record.parent;
            self.0.release(id);
        }
    }

    /// Trades a use of `id` for a use of its parent.
    pub fn close(&mut self, id: LocalsFrameId) -> Option<LocalsFrameId> {
        let parent = self.share(self[id].parent);
        self.release(Some(id));
        parent
    }

    #[inline]
    pub fn outwards(&self, innermost: Option<LocalsFrameId>, steps: u16) -> Option<LocalsFrameId> {
        (0..steps).try_fold(innermost?, |id, _| self[id].parent)
    }

    /// A local and the frame that holds it. Only a damaged save can lack one.
    #[inline]
    pub fn find(
        &self,
        innermost: Option<LocalsFrameId>,
        local: Local,
    ) -> Option<(LocalsFrameId, &Value)> {
        let id = self.outwards(innermost, local.frames_out)?;
        Some((id, self[id].values.get(local.index as usize)?))
    }

    pub fn in_use(&self) -> usize {
        self.0.in_use()
    }

    /// All the locals of all the frames.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().flat_map(|frame| &frame.values)
    }
}

impl Shrink for LocalsFrames {
    fn shrink(&mut self) {
        self.0.shrink();
    }
}

impl Index<LocalsFrameId> for LocalsFrames {
    type Output = LocalsFrame;

    #[inline]
    fn index(&self, id: LocalsFrameId) -> &LocalsFrame {
        &self.0[id]
    }
}

impl IndexMut<LocalsFrameId> for LocalsFrames {
    #[inline]
    fn index_mut(&mut self, id: LocalsFrameId) -> &mut LocalsFrame {
        &mut self.0[id]
    }
}
