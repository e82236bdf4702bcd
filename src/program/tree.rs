//! The shape of the command tree.

use smallvec::{SmallVec, smallvec};

use super::{AnimId, Arm, Block, Command, CommandId, Op, Program, TreePlace};

impl Op {
    /// The statements and blocks straight inside this one, in source order.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn children(&self) -> SmallVec<[CommandId; 4]> {
        match self {
            Self::Anim { body, anim: _ }
            | Self::Fork(body)
            | Self::At { body, time: _, since: _ }
            | Self::Loop { body, count: _, escapable: _ }
            | Self::For { body, items: _, stagger: _ }
            | Self::With { body, actors: _ } => smallvec![*body],
            Self::Block(Block { statements, frame: _ })
            | Self::Parallel(statements)
            | Self::Race(statements) => SmallVec::from_slice(statements),
            Self::If { arms, otherwise } => {
                arms.iter().map(|arm| arm.1).chain(*otherwise).collect()
            }
            Self::Choose(options) => options.iter().map(|option| option.1).collect(),
            Self::WaitFor { otherwise, signal: _, timeout: _ } => {
                otherwise.iter().copied().collect()
            }
            Self::When(handler) => smallvec![handler.body],
            Self::States(states) => states.0.iter().map(Arm::body).collect(),
            Self::Break(_)
            | Self::Return
            | Self::Set(_)
            | Self::Tween(_)
            | Self::Offset(_)
            | Self::Spring(_)
            | Self::Follow(_)
            | Self::Play(_)
            | Self::Release { .. }
            | Self::Freeze(_)
            | Self::Base { .. }
            | Self::Wait(_)
            | Self::WaitForever
            | Self::WaitUntil(_)
            | Self::Emit { .. }
            | Self::Signal { .. }
            | Self::Run(_)
            | Self::Timeline(..)
            | Self::Stop(..)
            | Self::Mark(_)
            | Self::Skip
            | Self::Expect(_)
            | Self::Rhai(_) => SmallVec::new(),
        }
    }

    /// The anim that this starts or moves, if it has one.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn callee(&self) -> Option<AnimId> {
        match self {
            Self::Run(call) | Self::Timeline(_, call, _) => Some(call.anim),
            Self::Anim { .. }
            | Self::Block(_)
            | Self::Parallel(_)
            | Self::Race(_)
            | Self::Fork(_)
            | Self::At { .. }
            | Self::Loop { .. }
            | Self::For { .. }
            | Self::If { .. }
            | Self::Choose(_)
            | Self::With { .. }
            | Self::Break(_)
            | Self::Return
            | Self::Set(_)
            | Self::Tween(_)
            | Self::Offset(_)
            | Self::Spring(_)
            | Self::Follow(_)
            | Self::Play(_)
            | Self::Release { .. }
            | Self::Freeze(_)
            | Self::Base { .. }
            | Self::Wait(_)
            | Self::WaitForever
            | Self::WaitFor { .. }
            | Self::WaitUntil(_)
            | Self::Emit { .. }
            | Self::Signal { .. }
            | Self::When(_)
            | Self::States(_)
            | Self::Stop(..)
            | Self::Mark(_)
            | Self::Skip
            | Self::Expect(_)
            | Self::Rhai(_) => None,
        }
    }

    /// Whether the children run in chains of their own. `ops` gives what each of them is.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn runs_children_apart<'a>(&self, mut ops: impl Iterator<Item = &'a Self>) -> bool {
        match self {
            // Such a block gets a chain of its own, for what it started to hang on.
            Self::Block(_) => ops.any(Self::outlasts_its_turn),
            Self::For { stagger, items: _, body: _ } => stagger.is_some(),
            Self::Parallel(_)
            | Self::Race(_)
            | Self::With { .. }
            | Self::When(_)
            | Self::States(_) => true,
            Self::Anim { .. }
            | Self::Fork(_)
            | Self::At { .. }
            | Self::Loop { .. }
            | Self::If { .. }
            | Self::Choose(_)
            | Self::Break(_)
            | Self::Return
            | Self::Set(_)
            | Self::Tween(_)
            | Self::Offset(_)
            | Self::Spring(_)
            | Self::Follow(_)
            | Self::Play(_)
            | Self::Release { .. }
            | Self::Freeze(_)
            | Self::Base { .. }
            | Self::Wait(_)
            | Self::WaitForever
            | Self::WaitFor { .. }
            | Self::WaitUntil(_)
            | Self::Emit { .. }
            | Self::Signal { .. }
            | Self::Run(_)
            | Self::Timeline(..)
            | Self::Stop(..)
            | Self::Mark(_)
            | Self::Skip
            | Self::Expect(_)
            | Self::Rhai(_) => false,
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
        let outermost =
            op.runs_children_apart(children.iter().map(|id| &commands[id.0 as usize].op));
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
    /// The anim that a command is in.
    pub fn anim_of(&self, id: CommandId) -> AnimId {
        match self[self.outwards(id).last().unwrap_or(id)].op {
            Op::Anim { anim, .. } => anim,
            _ => unreachable!("only an anim has no parent"),
        }
    }

    /// A command and those that it is inside, from the inside out.
    pub fn outwards(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(id), |&id| self[id].place.parent)
    }

    /// The `base` statements of an anim, in source order.
    pub fn base_statements(&self, anim: AnimId) -> impl Iterator<Item = CommandId> {
        let commands = self.commands_of(anim).iter().zip(self.anim(anim).command.0..);
        commands.filter(|(it, _)| matches!(it.op, Op::Base { .. })).map(|(_, id)| CommandId(id))
    }
}
