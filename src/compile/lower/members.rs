//! All that is declared for one actor, in its own block and in the files that it includes.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::imports::Imports;
use super::lowerer::{Lowerer, Table};
use super::notes::NewClip;
use crate::clip::{Clip, ClipSet};
use crate::compile::load::{check_clips, check_source_size, clip_size};
use crate::diagnostic::{Code, Span, quoted};
use crate::program::{ActorSpec, Imported, PropertySpec};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::value::{Kind, Value};

/// What an actor has so far. A later file's declaration replaces an earlier one's.
#[derive(Default)]
struct Members<'s> {
    properties: Table<'s, PropertySpec>,
    clips: ClipSet,
    windows: Table<'s, Span>,
    blends: Table<'s, &'s ast::Blend>,
}

impl<'s> Lowerer<'s> {
    /// Gathers the imported clips, `prop`s, `clip`s and `blend`s among `statements`.
    pub(super) fn actor_spec(
        &mut self,
        statements: &'s [Statement],
        is_group: bool,
        imports: &Imports<'s>,
    ) -> ActorSpec {
        let mut files = self.included(statements, imports);
        files.push(statements);
        let (mut members, mut bones) = (Members::default(), Vec::new());
        for statement in files.iter().copied().flatten() {
            if let Some(path) = statement.imported_path()
                && let Some((Imported::Clips(imported), nodes)) = imports.get(statement)
                && self.count_clips(imported.iter().map(|clip| clip_size(clip)), path.span)
            {
                imported.iter().for_each(|clip| members.clips.insert(Clip::clone(clip)));
                bones.extend((!nodes.is_empty()).then(|| nodes.clone()));
            }
        }
        files.into_iter().for_each(|file| self.add_members(file, is_group, &mut members));

        let Members { mut properties, clips, windows, blends } = members;
        for (name, span) in windows {
            self.add_window_property(name, span, &mut properties);
        }
        let blends = self.declare_blends(&blends, &clips);
        ActorSpec {
            properties: properties.into_values().collect(),
            clips: Arc::new(clips),
            blends,
            bones,
        }
    }

    /// The top levels of the included files. Each is compiled again for each actor that has it.
    fn included(
        &mut self,
        statements: &'s [Statement],
        imports: &Imports<'s>,
    ) -> Vec<&'s [Statement]> {
        let first = statements.iter().find(|it| matches!(it.kind, StatementKind::Include(_)));
        let has_room = check_source_size(self.included_size, self.limits).is_ok();
        let Some(first) = first.filter(|_| has_room) else { return Vec::new() };
        let files = imports.included_by(statements);
        let size = |statement: &Statement| match statement.kind {
            StatementKind::Prop(_) | StatementKind::Clip(_) | StatementKind::Blend(_) => {
                statement.span.range().len()
            }
            _ => 1,
        };
        self.included_size += files.iter().copied().flatten().map(size).sum::<usize>();
        let fits = check_source_size(self.included_size, self.limits)
            .map_err(|problem| problem.label("each `include` counts as what it takes"));
        self.report.check(fits, first.span).map_or_else(Vec::new, |()| files)
    }

    fn add_members(
        &mut self,
        statements: &'s [Statement],
        is_group: bool,
        members: &mut Members<'s>,
    ) {
        let earlier = members.clips.clone();
        let by_lowercase = LazyCell::new(|| earlier.by_lowercase());
        let (mut new_clips, mut declared) = (Vec::new(), FxHashMap::default());
        for statement in statements {
            let (what, name, span) = match &statement.kind {
                StatementKind::Prop(prop) => {
                    let name = self.text(prop.name);
                    members.properties.extend(self.property(prop, is_group).map(|it| (name, it)));
                    ("property", name, prop.name)
                }
                StatementKind::Clip(clip) => {
                    let written = self.word(&clip.name).unwrap_or_default();
                    // Marks alone are meant for a clip that is there, found as `play` finds it.
                    let alike = || *by_lowercase.get(&written.to_lowercase())?;
                    let known =
                        earlier.get(written).or_else(|| clip.length.is_none().then(alike)?);
                    new_clips.extend(known.is_none().then_some((written, clip.name.span)));
                    self.add_clip(clip, known.map_or(written, |known| &known.name), members);
                    ("clip", written, clip.name.span)
                }
                StatementKind::Blend(blend) => {
                    let name = self.word(&blend.name).unwrap_or_default();
                    members.blends.insert(name, blend);
                    ("blend", name, blend.name.span)
                }
                StatementKind::Import(_) | StatementKind::Include(_) => {
                    self.refuse_modifiers_and_hooks(statement);
                    continue;
                }
                _ => continue,
            };
            self.refuse_modifiers_and_hooks(statement);
            if let Some(first) = declared.insert((what, name), span) {
                self.duplicate(what, name, span, first);
            }
        }
        // Only the script's own file gets warnings.
        if new_clips.first().is_some_and(|(_, span)| span.file == 0) {
            let (clips, imported) = (Arc::new(members.clips.clone()), earlier.iter().count());
            let declared =
                declared.into_keys().filter(|key| key.0 == "clip").map(|key| key.1.into());
            let declared: Rc<FxHashSet<_>> = Rc::new(declared.collect());
            self.notes.new_clips.extend(new_clips.into_iter().map(|(name, span)| {
                let (among, declared) = (clips.clone(), declared.clone());
                NewClip { name: name.into(), span, among, imported, declared }
            }));
        }
    }

    fn add_clip(&mut self, declared: &'s ast::Clip, name: &str, members: &mut Members<'s>) {
        let known = members.clips.get(name).map(|known| &**known);
        if self.count_clips([known.map_or(1, clip_size)], declared.name.span) {
            members.clips.insert(self.clip(declared, name, known));
        }
        for window in declared.windows() {
            members.windows.extend(self.word(&window.name).map(|name| (name, window.name.span)));
        }
    }

    /// Says whether there is room for more clips. The first that does not fit is an error.
    fn count_clips(&mut self, sizes: impl IntoIterator<Item = usize>, span: Span) -> bool {
        check_clips(self.clips, self.limits).is_ok() && {
            self.clips += sizes.into_iter().sum::<usize>();
            self.report.check(check_clips(self.clips, self.limits), span).is_some()
        }
    }

    fn add_window_property(
        &mut self,
        text: &'s str,
        span: Span,
        properties: &mut Table<'s, PropertySpec>,
    ) {
        let (name, declared) = (self.intern(text), Some(Value::Bool(false)));
        let property = properties.entry(text).or_insert_with(|| PropertySpec {
            name,
            kind: Kind::Bool,
            declared: declared.clone(),
            by_index: None,
            span,
        });
        if property.declared != declared || property.by_index.is_some() {
            let message = format!("{} is a window, so it starts as `false`", quoted(text));
            self.error(Code::Duplicate, property.span, message, "remove the `prop`, or rename one");
        }
    }
}
