//! The files that the editor does not have open.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use animscript::editor::File;
use animscript::tools::{is_rhai_name, is_script_name};

use super::uri;
use crate::cli::files::{self, DiskLoader};
use crate::cli::watchlist::Watchlist;
use crate::cli::{engine_clip, project};

const CLIPS: [&str; 3] = ["glb", "gltf", "json"];

/// Each file as it was when last read, or `None` if it could not be.
#[derive(Default)]
pub struct Disk(HashMap<String, (Watchlist, Option<Rc<File>>)>);

impl Disk {
    pub fn file(&mut self, name: &str) -> Option<Rc<File>> {
        if let Some((_, file)) = self.0.get(name).filter(|(stamp, _)| !stamp.has_changed()) {
            return file.clone();
        }
        let (path, stamp) = (Path::new(name), Watchlist::default());
        stamp.add(path);
        let file = if is_code(name) || path.ends_with(project::FILE_NAME) {
            project::read(path).ok().map(|text| File::new(name, text))
        } else if holds_clips(path) {
            DiskLoader::new(path)
                .fetch(path)
                .ok()
                .and_then(|(_, bytes)| File::of_clips(name, &bytes))
        } else {
            None
        };
        let file = file.map(Rc::new);
        self.0.insert(name.to_owned(), (stamp, file.clone()));
        file
    }
}

fn is_code(name: &str) -> bool {
    is_script_name(name) || is_rhai_name(name)
}

fn holds_clips(path: &Path) -> bool {
    CLIPS.contains(&&*files::extension(path))
}

/// One name for each file, however it was reached, and whether or not it has been saved yet.
pub fn name_of(path: &Path) -> String {
    let mut resolved = PathBuf::new();
    let saved = path
        .ancestors()
        .find_map(|it| Some((it.canonicalize().ok()?, path.strip_prefix(it).ok()?)));
    let (start, rest) = saved.unwrap_or((PathBuf::new(), path));
    for part in start.components().chain(rest.components()) {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
    }
    uri::plain(&resolved.to_string_lossy())
}

/// The names of the scripts under a folder, as far as it can be read.
pub fn scripts(folder: &Path, depth: usize) -> impl Iterator<Item = String> {
    files::scripts_under(folder, depth).flatten().map(|path| name_of(&path))
}

/// What an `import` can name in a folder, in order. A folder ends in `/`.
pub fn importable(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
        let is_known =
            holds_clips(&path) || is_code(&name) && path.is_file() && !engine_clip::is_at(&path);
        match path.is_dir() {
            _ if name.starts_with('.') => None,
            true => Some(name + "/"),
            false => is_known.then_some(name),
        }
    };
    let mut names: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).collect();
    names.sort();
    names
}
