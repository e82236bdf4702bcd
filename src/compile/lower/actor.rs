//! Actors, and the properties and clips that are declared for them.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lowerer::{CastMember, Lowerer, Setting};
use super::notes::NewClip;
use crate::clip::{Clip, ClipSet, Mark};
use crate::compile::load::{check_clips, weight};
use crate::diagnostic::{Code, Span, quoted};
use crate::program::{
    ActorSpec, CastSpec, ConstantContext, Context, Expr, ExprKind, Imported, Name, PropertySpec,
    Sources,
};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::time::Time;
use crate::value::{Kind, Value};

/// Such a `prop` is worked out for each member of its group.
const LARGEST_BY_INDEX: u32 = 256;

/// What each file's paths led to.
pub(super) struct Assets<'s>(FxHashMap<(u32, &'s str), &'s Imported>);

impl<'s> Assets<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        Self(sources.imports.iter().map(|it| ((it.from, &*it.path), &it.content)).collect())
    }

    fn get(&self, path: &'s ast::Expr) -> Option<&'s Imported> {
        self.0.get(&(path.span.file, path.as_literal()?.as_text()?)).copied()
    }
}

impl<'s> Lowerer<'s> {
    pub(super) fn declare_actor(
        &mut self,
        actor: &'s ast::Actor,
        parent: Option<Name>,
        assets: &Assets<'s>,
    ) {
        let (text, span) = (self.text(actor.name), actor.name);
        if text.eq_ignore_ascii_case("self") {
            let help = "declare its properties and clips at the top level";
            self.error(Code::Duplicate, span, "`self` is the script's own actor", help);
        }
        for member in &actor.members {
            match &member.kind {
                StatementKind::Import(path)
                    if matches!(assets.get(path), Some(Imported::File(_))) =>
                {
                    let help = "import code at the top level of the file";
                    self.error(Code::Misplaced, path.span, "an actor imports only clips", help);
                }
                StatementKind::Import(_)
                | StatementKind::Prop(_)
                | StatementKind::Clip(_)
                | StatementKind::Invalid => {}
                StatementKind::Actor(child) if actor.size.is_some() => {
                    let help = "declare it beside the group, as a group of the same size";
                    self.error(Code::Misplaced, child.name, "a group cannot have children", help);
                }
                StatementKind::Actor(_) => self.refuse_modifiers_and_hooks(member),
                _ => self.error(
                    Code::Misplaced,
                    member.span,
                    "an actor holds only `prop`, `clip`, `import` and `actor`",
                    format!("to act on it, write `with {text} {{ … }}` outside"),
                ),
            }
        }
        let group = actor.size.as_ref().map(|size| self.group_size(size));
        let member = self.actor_spec(actor.members.iter(), group.is_some(), assets);
        let spec = CastSpec { group, parent, member, span };
        match self.cast.get(text) {
            Some(first) if first.spec.span.file == span.file => {
                self.duplicate("actor", text, span, first.spec.span);
            }
            // Files that share an actor each declare that actor, and the importer has the last word.
            Some(_) => {}
            None => {
                let name = self.intern(text);
                self.cast.insert(text, CastMember { name, spec, is_needed: span.file == 0 });
            }
        }
        for member in &actor.members {
            if let StatementKind::Actor(child) = &member.kind {
                self.declare_actor(child, Some(self.cast[text].name), assets);
            }
        }
    }

    /// The declared actor or group of this name.
    pub(super) fn cast_member(&mut self, name: &str) -> Option<Name> {
        let member = self.cast.get_mut(name)?;
        member.is_needed = true;
        Some(member.name)
    }

    pub(super) fn finish_cast(&mut self) -> IndexMap<Name, CastSpec, FxBuildHasher> {
        // A family joins as a whole. Each parent comes before its children.
        let (mut eldest, mut needed) = (FxHashMap::default(), FxHashSet::default());
        for CastMember { name, spec, is_needed } in self.cast.values() {
            let ancestor = spec.parent.map_or(*name, |parent| eldest[&parent]);
            eldest.insert(*name, ancestor);
            needed.extend(is_needed.then_some(ancestor));
        }
        let members = std::mem::take(&mut self.cast).into_values();
        members
            .filter(|it| needed.contains(&eldest[&it.name]))
            .map(|it| (it.name, it.spec))
            .collect()
    }

    fn group_size(&mut self, size: &'s ast::Expr) -> u32 {
        let number = self.constant_number(size, "a group's size").unwrap_or_default();
        let most = f64::from(self.limits.group_size);
        if !(0.0..=most).contains(&number) {
            let message = format!("a group has from 0 to {most} members");
            let help = "the game may bind any number, or raise `Limits::group_size`";
            self.error(Code::OutOfRange, size.span, message, help);
        }
        number.min(most) as u32
    }

    /// Gathers the `import`s, `prop`s and `clip`s among `members`.
    pub(super) fn actor_spec(
        &mut self,
        members: impl Iterator<Item = &'s Statement> + Clone,
        is_group: bool,
        assets: &Assets<'s>,
    ) -> ActorSpec {
        let mut clips = ClipSet::default();
        for member in members.clone() {
            if let StatementKind::Import(path) = &member.kind
                && let Some(Imported::Clips(imported)) = assets.get(path)
                && self.count_clips(imported.iter().map(|clip| weight(clip)), path.span)
            {
                imported.iter().for_each(|clip| clips.insert(Clip::clone(clip)));
            }
        }
        let imported = clips.clone();
        let by_lowercase = LazyCell::new(|| imported.by_lowercase());
        let (mut properties, mut new_clips) = (Vec::new(), Vec::new());
        let mut declared = FxHashMap::default();
        for member in members {
            let (what, name, span) = match &member.kind {
                StatementKind::Prop(prop) => {
                    properties.extend(self.property(prop, is_group));
                    ("property", self.text(prop.name), prop.name)
                }
                StatementKind::Clip(clip) => {
                    let written = self.word(&clip.name).unwrap_or_default();
                    // Marks alone are meant for a clip that is there, found as `play` finds it.
                    let alike = || *by_lowercase.get(&written.to_lowercase())?;
                    let known =
                        imported.get(written).or_else(|| clip.length.is_none().then(alike)?);
                    let name = known.map_or(written, |known| &known.name);
                    new_clips.extend(known.is_none().then_some((written, clip.name.span)));
                    let weight = clips.get(name).map_or(1, |imported| weight(imported));
                    if self.count_clips([weight], clip.name.span) {
                        clips.insert(self.clip(clip, name, &clips));
                    }
                    ("clip", written, clip.name.span)
                }
                StatementKind::Import(_) => {
                    self.refuse_modifiers_and_hooks(member);
                    continue;
                }
                _ => continue,
            };
            self.refuse_modifiers_and_hooks(member);
            if let Some(first) = declared.insert((what, name), span) {
                self.duplicate(what, name, span, first);
            }
        }
        let (clips, imported) = (Arc::new(clips), imported.iter().count());
        let declared = declared.into_keys().filter(|key| key.0 == "clip").map(|key| key.1.into());
        let declared: Rc<FxHashSet<_>> = Rc::new(declared.collect());
        self.notes.new_clips.extend(new_clips.into_iter().map(|(name, span)| {
            let (among, declared) = (clips.clone(), declared.clone());
            NewClip { name: name.into(), span, among, imported, declared }
        }));
        ActorSpec { properties, clips }
    }

    /// Says whether there is room for more clips. The first that does not fit is an error.
    fn count_clips(&mut self, weights: impl IntoIterator<Item = usize>, span: Span) -> bool {
        check_clips(self.clips, self.limits).is_ok() && {
            self.clips += weights.into_iter().sum::<usize>();
            self.report.check(check_clips(self.clips, self.limits), span).is_some()
        }
    }

    fn property(&mut self, prop: &'s ast::Binding, is_in_group: bool) -> Option<PropertySpec> {
        let (text, before) = (self.text(prop.name), self.expression_size);
        let setting = if is_in_group { Setting::GroupProperty } else { Setting::Ordinary };
        let expr = self.in_setting(setting, |this| this.expr(&prop.value));
        let (value, by_index) = match expr.reads_locals() && depends_only_on_locals(&expr) {
            true => {
                (self.first_by_index(&expr, self.expression_size - before)?, Some(Box::new(expr)))
            }
            false => (self.require_constant(expr, "a `prop`'s value")?, None),
        };
        let Some(kind) = Kind::of(&value) else {
            let message = format!("a property cannot be {}", value.noun());
            self.error(Code::Type, prop.value.span, message, "a local can: use `let`");
            return None;
        };
        self.report.check(kind.fit(text, None, &value), prop.value.span)?;
        Some(PropertySpec {
            name: self.intern(text),
            kind,
            declared: Some(value),
            by_index,
            span: prop.name,
        })
    }

    /// The value of a `prop` for the first member. `size` is the number of its operations.
    fn first_by_index(&mut self, expr: &Expr, size: u32) -> Option<Value> {
        if size > LARGEST_BY_INDEX {
            let message =
                format!("a `prop` that reads `index` has at most {LARGEST_BY_INDEX} terms");
            self.error(Code::Limit, expr.span, message, "move a part of it into a `const`");
            return None;
        }
        let value =
            ConstantContext { max_size: PropertySpec::LARGEST_BY_INDEX, index: 0 }.value(expr);
        self.report.check(value, expr.span)
    }

    fn clip(&mut self, declared: &'s ast::Clip, name: &str, imported: &ClipSet) -> Clip {
        let known = imported.get(name);
        let mut clip =
            known.map_or_else(|| Clip::new(name, Clip::DEFAULT_LENGTH), |it| Clip::clone(it));
        let length =
            declared.length.as_ref().and_then(|it| self.constant_time(it, "a clip's length"));
        clip.length = length.unwrap_or(clip.length);
        clip.gives_length = length.is_some() || known.is_some();
        // Without a length here, the game will give one, and any time may be within the clip.
        let end = if clip.gives_length { clip.length } else { Time::MAX };
        for statement in &declared.marks {
            match &statement.kind {
                StatementKind::Mark(mark) => {
                    self.refuse_modifiers_and_hooks(statement);
                    clip.marks.extend(self.mark(mark, name, end));
                }
                StatementKind::Invalid => {}
                _ => {
                    let help = "for example: `mark hit at 0.25`";
                    self.error(Code::Misplaced, statement.span, "a clip holds only marks", help);
                }
            }
        }
        clip.marks.sort_by_key(|mark| mark.time);
        clip
    }

    fn mark(&mut self, mark: &'s ast::Mark, clip: &str, end: Time) -> Option<Mark> {
        let Some(written) = &mark.time else {
            let help = format!("write `mark {} at 0.25`, in seconds", self.text(mark.name.span));
            self.error(Code::Syntax, mark.name.span, "a clip's mark needs a time", help);
            return None;
        };
        let time = self.constant_time(written, "a mark's time")?;
        if time > end {
            let help = format!("{} lasts {end} s, and a mark's time is in seconds", quoted(clip));
            self.error(Code::OutOfRange, written.span, "this mark is past its clip's end", help);
        }
        Some(Mark { name: self.word(&mark.name)?.into(), time, declarer: None })
    }
}

fn depends_only_on_locals(expr: &Expr) -> bool {
    use ExprKind::{Cast, Own, Playing, Progress, Property, Random, Rhai};
    !matches!(
        expr.kind,
        Own | Cast(_) | Property(_) | Progress | Random(_) | Rhai(..) | Playing(..)
    ) && expr.operands().iter().all(depends_only_on_locals)
}
