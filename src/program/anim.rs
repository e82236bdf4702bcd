//! Anims and what they are started with.

use std::sync::Arc;

use super::{Command, CommandId, Expr, Name, Program};
use crate::diagnostic::{Code, Fallible, Problem};
use crate::value::Value;

/// An index into [`Program::anims`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AnimId(pub u32);

pub(crate) struct AnimSpec {
    /// The anim's [`super::Op::Anim`].
    pub command: CommandId,
    pub parameters: Box<[Parameter]>,
    pub slot: Option<Name>,
    pub realtime: bool,
    /// Whether a `playing` names the anim, so that live conditions must learn of its starts and ends.
    pub is_asked_about: bool,
}

impl AnimSpec {
    /// An anim with no parameters and no modifiers.
    pub fn plain(command: CommandId) -> Self {
        Self {
            command,
            parameters: Box::default(),
            slot: None,
            realtime: false,
            is_asked_about: false,
        }
    }
}

pub(crate) struct Parameter {
    pub name: Arc<str>,
    /// Evaluated as the anim starts, in its frame, where the earlier parameters are set.
    pub default: Option<Expr>,
}

impl Program {
    #[inline]
    pub fn anim(&self, id: AnimId) -> &AnimSpec {
        &self.anims[id.0 as usize]
    }

    pub fn anim_name(&self, id: AnimId) -> &Arc<str> {
        self.anims.get_index(id.0 as usize).expect("ids come from this table").0
    }

    /// The anim's root, and then all inside it.
    pub fn commands_of(&self, id: AnimId) -> &[Command] {
        let start = |index| Some(self.anims.get_index(index)?.1.command.0 as usize);
        let end = start(id.0 as usize + 1).unwrap_or(self.commands.len());
        &self.commands[self.anim(id).command.0 as usize..end]
    }

    /// The anims from here on are tests.
    pub fn first_test(&self) -> AnimId {
        AnimId((self.anims.len() - self.tests.len()) as u32)
    }

    pub fn is_in_test(&self, id: CommandId) -> bool {
        let first = self.anims.get_index(self.first_test().0 as usize);
        first.is_some_and(|(_, test)| id >= test.command)
    }

    pub fn find_anim(&self, name: &str) -> Option<AnimId> {
        self.anims.get_index_of(name).map(|index| AnimId(index as u32))
    }

    /// Tells by the names of a script and an anim whether that is this anim, in any version.
    pub fn is_version_of(&self, id: AnimId) -> impl Fn(&str, &str) -> bool + Copy {
        move |script, anim| anim == &**self.anim_name(id) && script == self.file_name()
    }

    /// What an actor's timeline of an anim goes by, so that it outlives a reload or a save.
    pub fn timeline_name(&self, id: AnimId) -> (Arc<str>, Arc<str>) {
        (self.sources.files[0].name.clone(), self.anim_name(id).clone())
    }

    /// Checks the number of the arguments that are given by position at run time.
    #[inline]
    pub fn check_arguments(&self, id: AnimId, arguments: &[Value]) -> Fallible {
        let parameters = &self.anim(id).parameters;
        let Some(left_out) = parameters.get(arguments.len()..) else {
            let (name, most, given) = (self.anim_name(id), parameters.len(), arguments.len());
            let message =
                format!("too many arguments for `{name}`: it takes {most}, but was given {given}");
            return Err(Problem::new(Code::Arguments, message));
        };
        match left_out.iter().find(|parameter| parameter.default.is_none()) {
            Some(parameter) => Err(self.missing_argument(id, parameter)),
            None => Ok(()),
        }
    }

    #[cold]
    pub fn missing_argument(&self, id: AnimId, Parameter { name, .. }: &Parameter) -> Problem {
        let anim = self.anim_name(id);
        Problem::new(Code::Arguments, format!("`{anim}` needs a value for `{name}`"))
            .help(format!("pass one, or give it a default: `anim {anim}({name} = 1)`"))
    }
}

/// What has become of an anim in a new version of its script, and which it is there.
#[derive(Clone, Copy)]
pub(crate) enum AnimChange {
    Unchanged(AnimId),
    Changed(AnimId),
    Gone,
}
