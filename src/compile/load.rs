//! Parsing a script and everything that it imports.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::assets::{self, Bones};
use crate::clip::{Clip, ClipSet};
use crate::diagnostic::{Code, Fallible, Problem, SourceFile, Span, decode, quoted};
use crate::limits::Limits;
use crate::program::{Import, Imported, Sources};
use crate::syntax::ast::{Expr, with_members};
use crate::syntax::{self, Parsed};

/// Each level is a recursion, below that of the parser.
const MAX_IMPORT_DEPTH: usize = 32;

/// Finds a file, from the name of the importing file and the path that is written in it.
pub(crate) type Fetch<'a> = dyn FnMut(&str, &str) -> Fallible<Fetched> + 'a;

pub(crate) enum Fetched {
    File { name: String, bytes: Vec<u8> },
    Clips(ClipSet, Bones),
}

pub(super) enum Content {
    Script(Rc<Parsed>),
    Rhai,
}

#[derive(Default)]
pub(super) struct Loaded {
    pub sources: Sources,
    /// One for each of the sources' files.
    pub contents: Vec<Content>,
    /// One for each of the sources' imports.
    pub bones: Vec<Bones>,
    /// Whether declarations may be missing, so that checking names would only mislead.
    pub is_incomplete: bool,
}

/// `parsed` is the root's tree, if the caller has it already.
pub(super) fn load(
    root: SourceFile,
    parsed: Option<Rc<Parsed>>,
    fetch: &mut Fetch<'_>,
    limits: &Limits,
    report: &mut Report,
) -> Loaded {
    let mut importer = Importer {
        fetch,
        report,
        loaded: Loaded::default(),
        by_name: FxHashMap::default(),
        open: Vec::new(),
        limits,
        used: Usage { source_size: root.text.len(), ..Usage::default() },
        has_given_up: false,
    };
    match check_source_size(root.text.len(), limits) {
        Ok(()) => _ = importer.add_script(root, parsed),
        Err(problem) => {
            importer.add(SourceFile::new(&root.name, "".into()), Content::Script(Rc::default()));
            importer.report.add(problem.at(Span::default()));
            importer.loaded.is_incomplete = true;
        }
    }
    importer.loaded
}

struct Importer<'a, 'f> {
    fetch: &'a mut Fetch<'f>,
    report: &'a mut Report,
    loaded: Loaded,
    by_name: FxHashMap<Arc<str>, u32>,
    /// The files whose imports are being followed, outermost first.
    open: Vec<u32>,
    limits: &'a Limits,
    used: Usage,
    /// Past a limit, no more is read.
    has_given_up: bool,
}

#[derive(Default)]
struct Usage {
    source_size: usize,
    asset_size: usize,
    imports: usize,
    clips: usize,
}

pub(crate) fn check_source_size(bytes: usize, limits: &Limits) -> Fallible {
    within(bytes, limits.source_size, "bytes of code", "source_size")
}

pub(super) fn check_clips(count: usize, limits: &Limits) -> Fallible {
    within(count, limits.clips, "clips and sprite frames", "clips")
}

/// What a clip counts as in [`check_clips`].
pub(super) fn clip_size(clip: &Clip) -> usize {
    1 + clip.frames.len()
}

fn within(amount: usize, most: usize, what: &str, field: &str) -> Fallible {
    if amount <= most {
        return Ok(());
    }
    Err(Problem::limit(format!("this script has more than {most} {what}"), field))
}

impl Importer<'_, '_> {
    fn add(&mut self, file: SourceFile, content: Content) -> u32 {
        let index = self.loaded.contents.len() as u32;
        self.by_name.insert(file.name.clone(), index);
        self.loaded.sources.files.push(file);
        self.loaded.contents.push(content);
        index
    }

    fn add_script(&mut self, file: SourceFile, parsed: Option<Rc<Parsed>>) -> u32 {
        let text = file.text.clone();
        let index = self.add(file, Content::Script(Rc::default()));
        let parsed = parsed.unwrap_or_else(|| Rc::new(syntax::parse(&text, index)));
        parsed.problems.iter().for_each(|problem| self.report.add(problem.clone()));
        self.report.mark_damaged(parsed.damaged.clone());
        self.loaded.is_incomplete |= parsed.is_garbled;

        self.open.push(index);
        let mut followed = FxHashSet::default();
        for path in with_members(&parsed.statements).filter_map(|(it, _)| it.imported_path()) {
            let Some(text) = path.as_literal().and_then(|path| path.as_text()) else { continue };
            if self.has_given_up || self.report.is_full() {
                self.loaded.is_incomplete = true;
            } else if followed.insert(text) {
                self.follow(index, text, path);
            }
        }
        self.open.pop();
        self.loaded.contents[index as usize] = Content::Script(parsed);
        index
    }

    fn follow(&mut self, from: u32, path: &str, written: &Expr) {
        match self.import(from, path, written.span) {
            Ok((content, bones)) => {
                self.loaded.bones.push(bones);
                self.loaded.sources.imports.push(Import { from, path: path.to_owned(), content });
            }
            Err(problem) => {
                self.has_given_up |= problem.code == Code::Limit;
                self.report.add(problem.at(written.span));
                self.loaded.is_incomplete |= is_code(path);
            }
        }
    }

    fn import(&mut self, from: u32, path: &str, span: Span) -> Fallible<(Imported, Bones)> {
        let unknown = || {
            Problem::new(Code::Import, format!("{} cannot be imported", quoted(path)))
                .help("`import` takes .anim, .rhai, .glb, .gltf and Aseprite's .json files")
        };
        // Before it is opened, since a script could name any file of the player's.
        if !is_code(path) && !assets::is_asset(path) {
            return Err(unknown());
        }
        self.used.imports += 1;
        within(self.used.imports, self.limits.imports, "imports", "imports")?;
        let importer = self.name(from).clone();
        let (name, bytes) = match (self.fetch)(&importer, path)? {
            Fetched::File { name, bytes } => (name, bytes),
            Fetched::Clips(clips, bones) => return Ok((self.add_clips(clips)?, bones)),
        };
        if !is_code(path) {
            self.used.asset_size += bytes.len();
            within(self.used.asset_size, self.limits.asset_size, "bytes of assets", "asset_size")?;
            let asset = assets::read_clips(path, &bytes).ok_or_else(unknown)??;
            if let Some(warning) = asset.warning {
                self.report.add(warning.at(span));
            }
            return Ok((self.add_clips(asset.clips)?, asset.bones));
        }
        Ok((Imported::File(self.add_code(&name, path, &bytes)?), Bones::default()))
    }

    fn add_code(&mut self, name: &str, path: &str, bytes: &[u8]) -> Fallible<u32> {
        if let Some(&known) = self.by_name.get(name) {
            return self.refuse_circle(known).map(|()| known);
        }
        if self.open.len() > MAX_IMPORT_DEPTH {
            let message = format!("imports go more than {MAX_IMPORT_DEPTH} deep here");
            return Err(Problem::new(Code::Limit, message));
        }
        refuse_unity_clip(path, bytes)?;
        // UTF-16 is at most twice as long as its text.
        check_source_size(self.used.source_size + bytes.len() / 2, self.limits)?;
        let text = match decode(bytes) {
            Ok(text) => text,
            Err(fault) => {
                self.used.source_size += fault.text.len();
                let file = SourceFile::new(name, fault.text.as_str().into());
                let index = self.add(file, Content::Script(Rc::default()));
                return Err(fault.problem(index));
            }
        };
        self.used.source_size += text.len();
        check_source_size(self.used.source_size, self.limits)?;
        syntax::check_size(&text)?;
        let file = SourceFile::new(name, text.into());
        Ok(match is_rhai_name(path) {
            true => self.add(file, Content::Rhai),
            false => self.add_script(file, None),
        })
    }

    fn add_clips(&mut self, clips: ClipSet) -> Fallible<Imported> {
        self.used.clips += clips.iter().map(|clip| clip_size(clip)).sum::<usize>();
        check_clips(self.used.clips, self.limits).map(|()| Imported::Clips(clips))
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

fn refuse_unity_clip(path: &str, bytes: &[u8]) -> Fallible {
    if !is_unity_clip(bytes) {
        return Ok(());
    }
    let message = format!("{} is an animation clip of Unity's, not a script", quoted(path));
    Err(Problem::new(Code::Import, message)
        .help("give its name and its length with `clip`, and have the game play it"))
}

/// Whether a file is one of Unity's own `.anim` clips, which are YAML.
pub fn is_unity_clip(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).starts_with(b"%YAML")
}

pub(crate) fn is_code(path: &str) -> bool {
    is_script_name(path) || is_rhai_name(path)
}

/// Whether a file's name ends in `.anim` or `.anim.txt`, in any letter case.
pub fn is_script_name(path: &str) -> bool {
    has_extension(path, "anim")
}

/// Whether a file's name ends in `.rhai` or `.rhai.txt`, in any letter case.
pub fn is_rhai_name(path: &str) -> bool {
    has_extension(path, "rhai")
}

/// A further `.txt` does not count, since Unity loads text only from endings that it knows.
fn has_extension(path: &str, extension: &str) -> bool {
    let without = |path, ending| {
        let (stem, actual) = str::rsplit_once(path, '.')?;
        actual.eq_ignore_ascii_case(ending).then_some(stem)
    };
    without(without(path, "txt").unwrap_or(path), extension).is_some()
}
