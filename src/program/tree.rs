//! The shape of the command tree.

use smallvec::{SmallVec, smallvec};

use super::{AnimId, Arm, Block, Command, CommandId, Op, Program, TreePlace};

impl Op {
    /// The statements and blocks straight inside this one, in source order.
    pub fn children(&self) -> SmallVec<[CommandId; 4]> {
        match self {
            Self::Anim { body, .. }
            | Self::Fork(body)
            | Self::At { body, .. }
            | Self::Loop { body, .. }
            | Self::For { body, .. }
            | Self::With { body, .. } => smallvec![*body],
            Self::Block(Block { statements, .. })
            | Self::Parallel(statements)
            | Self::Race(statements) => SmallVec::from_slice(statements),
            Self::If { arms, otherwise } => {
                arms.iter().map(|arm| arm.1).chain(*otherwise).collect()
            }
            Self::Choose(options) => options.iter().map(|option| option.1).collect(),
            Self::WaitFor { otherwise, .. } => otherwise.iter().copied().collect(),
            Self::When(handler) => smallvec![handler.body],
            Self::States(states) => states.0.iter().map(Arm::body).collect(),
            _ => SmallVec::new(),
        }
    }

    /// One of [`Self::children`], without the cost of listing them all.
    fn child(&self, index: usize) -> Option<CommandId> {
        match self {
            Self::Block(Block { statements, .. })
            | Self::Parallel(statements)
            | Self::Race(statements) => statements.get(index).copied(),
            Self::If { arms, otherwise } if index == arms.len() => *otherwise,
            Self::If { arms, .. } => arms.get(index).map(|arm| arm.1),
            Self::Choose(options) => options.get(index).map(|option| option.1),
            Self::States(states) => states.0.get(index).map(Arm::body),
            _ => self.children().get(index).copied(),
        }
    }

    /// Which of [`Self::children`] `id` is.
    fn index_of(&self, id: CommandId) -> usize {
        match self {
            Self::Block(Block { statements, .. })
            | Self::Parallel(statements)
            | Self::Race(statements) => statements.partition_point(|&child| child < id),
            Self::If { arms, .. } => arms.partition_point(|arm| arm.1 < id),
            Self::Choose(options) => options.partition_point(|option| option.1 < id),
            Self::States(states) => states.0.partition_point(|arm| arm.body() < id),
            _ => 0,
        }
    }

    /// Whether, in a block, this goes on beside what follows it while the block waits for it.
    fn outlasts_its_turn(&self) -> bool {
        matches!(self, Self::At { .. } | Self::When(_))
    }
}

/// Fills in every command's [`TreePlace`].
pub(crate) fn link(commands: &mut [Command]) {
    for index in 0..commands.len() {
        let op = &commands[index].op;
        let children = op.children();
        let in_block = matches!(op, Op::Block(_));
        let outermost = match op {
            // Such a block gets a chain of its own, for what it started to hang on.
            Op::Block(_) => {
                children.iter().any(|id| commands[id.0 as usize].op.outlasts_its_turn())
            }
            Op::For { stagger, .. } => stagger.is_some(),
            Op::Parallel(_) | Op::Race(_) | Op::With { .. } | Op::When(_) | Op::States(_) => true,
            _ => false,
        };
        for (position, id) in children.iter().enumerate() {
            let child = &mut commands[id.0 as usize];
            child.place = TreePlace {
                parent: Some(CommandId(index as u32)),
                next: children.get(position + 1).copied().filter(|_| in_block),
                outermost,
                detached: matches!(child.op, Op::Fork(_))
                    || in_block && child.op.outlasts_its_turn(),
            };
        }
    }
}

impl Program {
    /// The anim that a command is in, and which child to take at each level to get there.
    ///
    /// It depends on the source alone, so saves use it in place of the command's index.
    pub fn path(&self, mut id: CommandId) -> (AnimId, Vec<u32>) {
        let mut path = Vec::new();
        while let Some(parent) = self[id].place.parent {
            path.push(self[parent].op.index_of(id) as u32);
            id = parent;
        }
        path.reverse();
        let Op::Anim { anim, .. } = self[id].op else { unreachable!("only an anim has no parent") };
        (anim, path)
    }

    /// A command and those that it is inside, from the inside out.
    pub fn outwards(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(id), |&id| self[id].place.parent)
    }

    /// Whether any frame may be open at a command.
    pub fn has_locals_at(&self, id: CommandId) -> bool {
        self.outwards(id).any(|id| match &self[id].op {
            Op::Anim { anim, .. } => !self.anim(*anim).parameters.is_empty(),
            Op::Block(block) => block.frame.is_some(),
            Op::Loop { .. } | Op::For { .. } | Op::When(_) | Op::States(_) => true,
            _ => false,
        })
    }

    /// The reverse of [`Self::path`].
    pub fn follow(&self, anim: AnimId, path: &[u32]) -> Option<CommandId> {
        path.iter().try_fold(self.anim(anim).command, |id, &step| self[id].op.child(step as usize))
    }
}
