//! A compiled script: an immutable tree of commands, one for each statement and block.

mod anim;
mod blend;
mod command;
mod evaluate;
mod expr;
mod motion;
mod obstacle;
mod plain;
mod play;
mod positions;
mod shortcut;
mod stagger;
mod steering;
mod tree;

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use anim::{AnimChange, AnimId, AnimSpec, Parameter};
pub(crate) use blend::{Blend, BlendId, BlendMember};
pub(crate) use command::{
    Address, Arm, Assignee, Assignment, Block, Call, Captured, Command, CommandId, Handler, Hook,
    HookCode, Moment, Op, Prefix, States, TreePlace,
};
pub(crate) use evaluate::{ConstantContext, Context, compute};
pub(crate) use expr::{Expr, ExprKind, Local, Place};
pub(crate) use motion::{
    CurveExpr, End, Facing, Feel, Hold, Key, Keys, Offset, OffsetKind, Pace, Repeat, Spring,
    Target, Tween, Way, check_bounce, check_key_time, curve_named,
};
pub(crate) use obstacle::Obstacle;
pub(crate) use plain::{Operand, Plain, PlainTarget, Point};
pub(crate) use play::{After, BaseRule, ClipChoice, Play};
pub(crate) use positions::Positions;
pub(crate) use shortcut::{NumberTween, PlainStep, Shortcut, Shortcuts};
pub(crate) use stagger::{Origin, Spacing, Stagger, row_length};
pub(crate) use steering::{Goal, Route, Steering, share_of};
pub(crate) use tree::link;

use crate::assets::Bones;
use crate::clip::{ClipSet, Declarer};
use crate::diagnostic::{Diagnostic, Fallible, Problem, SourceFile, Span};
use crate::ease::Curve;
use crate::hooks::Sandbox;
use crate::value::{Component, Kind, Value};

/// The name of the script that an animation from code runs as.
pub(crate) const CODE_SCRIPT: &str = "<code>";

/// The index of a property, actor, signal, event or slot name in [`Program::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(pub u32);

pub(crate) struct Program {
    pub sources: Sources,
    pub names: IndexSet<Arc<str>, FxBuildHasher>,
    /// Each anim's commands are together, a statement before those inside it.
    pub commands: Vec<Command>,
    /// One for each command.
    pub shortcuts: Arc<[Shortcuts]>,
    pub plain: Vec<Plain>,
    pub anims: IndexMap<Arc<str>, AnimSpec, FxBuildHasher>,
    /// The names of the tests, if they are compiled. They are the last of `anims`.
    pub tests: Vec<Arc<str>>,
    /// What the script gives the actor that it is started on.
    pub own: ActorSpec,
    /// The `actor` declarations.
    pub cast: IndexMap<Name, CastSpec, FxBuildHasher>,
    /// Those of all actors. One that two actors include is here twice.
    pub blends: Vec<Blend>,
    /// The `prop`s of the `stage`, if the script declares one.
    pub stage: Option<Vec<(&'static str, Value)>>,
    /// The kind of each property name where the file shows it, for actors that lack the property.
    pub kinds: FxHashMap<Name, Kind>,
    /// The `curve` declarations, for an ease that a text names.
    pub curves: IndexMap<Box<str>, Curve, FxBuildHasher>,
    pub sandbox: Sandbox,
}

/// All that is needed to compile a script again without its loader.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Sources {
    /// The script's own file, then those it imports. A [`Span`] holds an index into these.
    pub files: Vec<SourceFile>,
    pub imports: Vec<Import>,
}

/// What one `import` led to.
#[derive(Debug, PartialEq)]
pub(crate) struct Import {
    /// The file in which it stands.
    pub from: u32,
    /// The path as it is written there.
    pub path: String,
    pub content: Imported,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Imported {
    File(u32),
    Clips(ClipSet),
}

#[derive(Default)]
pub(crate) struct ActorSpec {
    /// Every property that the file declares for this actor or can be seen to use on it.
    pub properties: Vec<PropertySpec>,
    pub clips: Arc<ClipSet>,
    /// No clip in `clips` has exactly the name of one of these.
    pub blends: IndexMap<Arc<str>, BlendId, FxBuildHasher>,
    /// Those of each imported model.
    pub bones: Vec<Bones>,
}

pub(crate) struct PropertySpec {
    pub name: Name,
    pub kind: Kind,
    /// The value of the `prop`. Without one, `kind` is only the best guess from the uses.
    pub declared: Option<Value>,
    /// The value of a group's `prop`, if that reads `index`. `declared` is then the first member's.
    pub by_index: Option<Box<Expr>>,
    pub span: Span,
}

impl PropertySpec {
    /// The longest text that can be built from `index`.
    pub const LARGEST_BY_INDEX: usize = 1024;

    /// The value that the `prop` gives to the member of a group at `index`.
    pub fn value_for(&self, index: usize) -> Fallible<Option<Cow<'_, Value>>> {
        let Some(expr) = &self.by_index else {
            return Ok(self.declared.as_ref().map(Cow::Borrowed));
        };
        let value = ConstantContext { max_size: Self::LARGEST_BY_INDEX, index }.value(expr);
        let value = value.map_err(|it| it.label(format!("where `index` is {index}")))?;
        Ok(Some(Cow::Owned(value)))
    }
}

pub(crate) struct CastSpec {
    /// The size of a group that the game leaves unbound, or `None` for a single actor.
    pub group: Option<u32>,
    /// The actor that this one is declared inside.
    pub parent: Option<Name>,
    pub member: ActorSpec,
    pub span: Span,
}

impl Program {
    pub fn file_name(&self) -> &str {
        &self.sources.files[0].name
    }

    pub fn name(&self, name: Name) -> &Arc<str> {
        &self.names[name.0 as usize]
    }

    pub fn find_name(&self, text: &str) -> Option<Name> {
        self.names.get_index_of(text).map(|index| Name(index as u32))
    }

    /// Has each declared clip and mark say which part of this script it is from.
    pub fn sign_clips(&mut self) {
        let script = &self.sources.files[0].name;
        let cast = self
            .cast
            .iter_mut()
            .map(|(name, cast)| (Some(self.names[name.0 as usize].clone()), &mut cast.member));
        for (actor, spec) in cast.chain([(None, &mut self.own)]) {
            spec.clips =
                Arc::new(spec.clips.declared_by(&Declarer { script: script.clone(), actor }));
        }
    }

    /// What this script declares for its own actor, and then for each of the others.
    pub fn actor_specs(&self) -> impl Iterator<Item = &ActorSpec> + Clone {
        [&self.own].into_iter().chain(self.cast.values().map(|cast| &cast.member))
    }

    /// What this script declares for an actor of its cast, or else for its own.
    pub fn actor_spec(&self, name: Option<&str>) -> Option<&ActorSpec> {
        name.map_or(Some(&self.own), |name| Some(&self.cast.get(&self.find_name(name)?)?.member))
    }

    /// The kind that a property gets on an actor that lacks it.
    pub fn guess_kind(&self, name: &str) -> Kind {
        let known = self.find_name(name).and_then(|name| self.kinds.get(&name));
        known.copied().unwrap_or_else(|| Kind::usual_for(name))
    }

    /// Every name, with the kind that a property of that name would get.
    pub fn possible_properties(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.names.iter().map(|name| (&**name, self.guess_kind(name)))
    }

    /// What a property, or a component of it, reads as on an actor that lacks it.
    pub fn unwritten(&self, name: &str, component: Option<Component>) -> Fallible<Value> {
        let kind = self.guess_kind(name);
        let kind = component.map_or(kind, |component| kind.max(component.implied_kind()));
        let whole = kind.value(kind.initial(name));
        component.map_or(Ok(whole.clone()), |component| component.of(&whole))
    }
}

impl std::ops::Index<CommandId> for Program {
    type Output = Command;

    #[inline]
    fn index(&self, id: CommandId) -> &Command {
        &self.commands[id.0 as usize]
    }
}

impl Sources {
    pub fn slice(&self, span: Span) -> &str {
        self.files[span.file as usize].slice(span)
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.files[span.file as usize].line_of(span.start as usize) + 1
    }

    pub fn diagnostic(&self, problem: Problem) -> Diagnostic {
        let file = problem.span.map_or(0, |span| span.file);
        Diagnostic::new(problem, &self.files[file as usize])
    }
}
