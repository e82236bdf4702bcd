//! Parsing a script and everything that it imports.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::assets;
use crate::clip::ClipSet;
use crate::diagnostic::{Code, Fallible, Problem, SourceFile, decode, quoted};
use crate::program::{Import, Imported, Sources};
use crate::syntax::ast::{Expr, Statement, StatementKind};
use crate::syntax::{self, Parsed};

const MAX_IMPORT_DEPTH: usize = 32;
const MAX_FILES: usize = 1024;

/// Finds a file, from the name of the importing file and the path that is written in it.
pub(crate) type Fetch<'a> = dyn FnMut(&str, &str) -> Fallible<Fetched> + 'a;

pub(crate) enum Fetched {
    File { name: String, bytes: Vec<u8> },
    Clips(ClipSet),
}

pub(super) enum Content {
    Script(Vec<Statement>),
    Rhai,
}

#[derive(Default)]
pub(super) struct Loaded {
    pub sources: Sources,
    /// One for each of the sources' files.
    pub contents: Vec<Content>,
    /// Whether declarations may be missing, so that checking names would only mislead.
    pub is_incomplete: bool,
}

pub(super) fn load(root: SourceFile, fetch: &mut Fetch<'_>, report: &mut Report) -> Loaded {
    let mut importer = Importer {
        fetch,
        report,
        loaded: Loaded::default(),
        by_name: FxHashMap::default(),
        open: Vec::new(),
    };
    importer.add_script(root);
    importer.loaded
}

struct Importer<'a, 'f> {
    fetch: &'a mut Fetch<'f>,
    report: &'a mut Report,
    loaded: Loaded,
    by_name: FxHashMap<Arc<str>, u32>,
    /// The files whose imports are being followed, outermost first.
    open: Vec<u32>,
}

impl Importer<'_, '_> {
    fn add(&mut self, file: SourceFile, content: Content) -> u32 {
        let index = self.loaded.contents.len() as u32;
        self.by_name.insert(file.name.clone(), index);
        self.loaded.sources.files.push(file);
        self.loaded.contents.push(content);
        index
    }

    fn add_script(&mut self, file: SourceFile) -> u32 {
        let text = file.text.clone();
        let index = self.add(file, Content::Script(Vec::new()));
        let Parsed { statements, problems, damaged, is_garbled } = syntax::parse(&text, index);
        problems.into_iter().for_each(|problem| self.report.add(problem));
        self.report.mark_damaged(damaged);
        self.loaded.is_incomplete |= is_garbled;

        self.open.push(index);
        let mut followed = FxHashSet::default();
        for path in imports(&statements) {
            let Some(text) = path.as_literal().and_then(|path| path.as_text()) else { continue };
            if followed.insert(text) {
                self.follow(index, text, path);
            }
        }
        self.open.pop();
        self.loaded.contents[index as usize] = Content::Script(statements);
        index
    }

    fn follow(&mut self, from: u32, path: &str, written: &Expr) {
        match self.import(from, path) {
            Ok(content) => {
                self.loaded.sources.imports.push(Import { from, path: path.to_owned(), content });
            }
            Err(problem) => {
                self.report.add(problem.at(written.span));
                self.loaded.is_incomplete |= is_code(path);
            }
        }
    }

    fn import(&mut self, from: u32, path: &str) -> Fallible<Imported> {
        let importer = self.name(from).clone();
        let (name, bytes) = match (self.fetch)(&importer, path)? {
            Fetched::File { name, bytes } => (name, bytes),
            Fetched::Clips(clips) => return Ok(Imported::Clips(clips)),
        };
        if !is_code(path) {
            let unknown =
                Problem::new(Code::Import, format!("{} cannot be imported", quoted(path)))
                    .help("`import` takes .anim, .rhai, .glb, .gltf and Aseprite's .json files");
            return assets::read_clips(path, &bytes).ok_or(unknown)?.map(Imported::Clips);
        }
        if let Some(&known) = self.by_name.get(name.as_str()) {
            return self.refuse_circle(known).map(|()| Imported::File(known));
        }
        if self.open.len() > MAX_IMPORT_DEPTH || self.loaded.contents.len() >= MAX_FILES {
            let message = format!(
                "imports may go {MAX_IMPORT_DEPTH} deep and reach {MAX_FILES} files, but no more"
            );
            return Err(Problem::new(Code::Limit, message));
        }
        let text = match decode(&bytes) {
            Ok(text) => text,
            Err(fault) => {
                let file = SourceFile::new(&name, fault.text.as_str().into());
                let index = self.add(file, Content::Script(Vec::new()));
                return Err(fault.problem(index));
            }
        };
        syntax::check_size(&text)?;
        let file = SourceFile::new(&name, text.into());
        Ok(Imported::File(match has_extension(path, "rhai") {
            true => self.add(file, Content::Rhai),
            false => self.add_script(file),
        }))
    }

    fn refuse_circle(&self, file: u32) -> Fallible {
        let Some(start) = self.open.iter().position(|&open| open == file) else { return Ok(()) };
        let names = self.open[start..].iter().chain([&file]).map(|&file| &**self.name(file));
        let circle = names.collect::<Vec<_>>().join(" → ");
        Err(Problem::new(Code::Import, format!("these imports go in a circle: {circle}"))
            .help("move what the files share into a file of its own"))
    }

    fn name(&self, file: u32) -> &Arc<str> {
        &self.loaded.sources.files[file as usize].name
    }
}

/// The paths that are imported at the top level, and inside actors.
fn imports(statements: &[Statement]) -> impl Iterator<Item = &Expr> {
    let declarations = statements.iter().flat_map(|statement| match &statement.kind {
        StatementKind::Actor(actor) => &actor.members[..],
        _ => std::slice::from_ref(statement),
    });
    declarations.filter_map(|statement| match &statement.kind {
        StatementKind::Import(path) => Some(path),
        _ => None,
    })
}

fn is_code(path: &str) -> bool {
    has_extension(path, "anim") || has_extension(path, "rhai")
}

pub(super) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, actual)| actual.eq_ignore_ascii_case(extension))
}
