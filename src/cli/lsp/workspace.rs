//! The files as the user sees them: what is open in the editor hides what is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use animscript::editor::{Bundle, File, Game, Place};
use gen_lsp_types::Uri;

use super::disk::{self, Disk};
use super::uri::System;
use crate::cli::files::DiskLoader;
use crate::cli::watchlist::Watchlist;
use crate::cli::{engine_clip, project};

#[derive(Default)]
pub struct Workspace {
    /// As the editor spells them.
    folders: Vec<PathBuf>,
    /// By the names of their files.
    open: BTreeMap<String, Document>,
    disk: Disk,
}

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub file: Rc<File>,
    /// `None` since something that it depends on has changed.
    loaded: Option<Loaded>,
    is_published: bool,
}

#[derive(Clone)]
pub struct Loaded {
    pub bundle: Rc<Bundle>,
    /// What is wrong with the declarations of the game's functions.
    pub faults: Vec<(Place, String)>,
    /// The names of the files that were looked for, found or not.
    needs: BTreeSet<String>,
    on_disk: Watchlist,
}

/// The name of the file at a URI. A buffer that is no file goes by its URI.
pub fn name_of(uri: &Uri) -> String {
    System::HERE.path(&uri.0).map_or_else(|| uri.0.clone(), |path| disk::name_of(Path::new(&path)))
}

pub fn declares_functions(file: &File) -> bool {
    file.short_name() == project::FILE_NAME
}

impl Workspace {
    pub fn set_folder(&mut self, uri: &str, is_in: bool) {
        let Some(folder) = System::HERE.path(uri).map(PathBuf::from) else { return };
        self.folders.retain(|known| *known != folder);
        self.folders.extend(is_in.then_some(folder));
    }

    pub fn document(&self, name: &str) -> Option<&Document> {
        self.open.get(name)
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str) {
        self.close(&uri);
        let name = name_of(&uri);
        let file = Rc::new(File::new(&name, text));
        self.invalidate(|loaded| loaded.needs.contains(&name));
        self.open.insert(name, Document { uri, version, file, loaded: None, is_published: false });
    }

    pub fn close(&mut self, uri: &Uri) {
        // A link that has been moved or deleted no longer leads to the name that it once did.
        let known = self.open.iter().find(|(_, document)| document.uri == *uri);
        let name = known.map_or_else(|| name_of(uri), |(name, _)| name.clone());
        self.open.remove(&name);
        self.invalidate(|loaded| loaded.needs.contains(&name));
    }

    /// Asking the disk works with every editor, and for files outside its folders.
    pub fn notice_saves(&mut self) {
        self.invalidate(|loaded| loaded.on_disk.has_changed());
    }

    fn invalidate(&mut self, is_stale: impl Fn(&Loaded) -> bool) {
        for document in self.open.values_mut() {
            if document.loaded.take_if(|loaded| is_stale(loaded)).is_some() {
                document.is_published = false;
            }
        }
    }

    pub fn has_unpublished(&self) -> bool {
        self.open.values().any(|document| !document.is_published)
    }

    /// The name of a document whose diagnostics are due, which the caller then sees to.
    pub fn next_unpublished(&mut self) -> Option<String> {
        let (name, document) = self.open.iter_mut().find(|(_, it)| !it.is_published)?;
        document.is_published = true;
        Some(name.clone())
    }

    /// The URI by which the editor knows a file, or would.
    pub fn uri(&self, name: &str) -> Uri {
        if let Some(document) = self.open.get(name) {
            return document.uri.clone();
        }
        // The editor's folder may be a link, and it should not open a file by two names.
        let inside = |folder: &PathBuf| {
            Some(folder.join(Path::new(name).strip_prefix(disk::name_of(folder)).ok()?))
        };
        let path = self.folders.iter().find_map(inside).unwrap_or_else(|| name.into());
        Uri(System::HERE.uri(&path.to_string_lossy()))
    }

    fn file(&mut self, name: &str) -> Option<Rc<File>> {
        self.open.get(name).map(|document| document.file.clone()).or_else(|| self.disk.file(name))
    }

    /// `None` for a file that cannot be read, or is a game engine's clip.
    pub fn load(&mut self, name: &str) -> Option<Loaded> {
        if let Some(loaded) = self.open.get(name).and_then(|document| document.loaded.clone()) {
            return Some(loaded);
        }
        let is_script = |file: &Rc<File>| engine_clip::engine_of(file.text().as_bytes()).is_none();
        let script = self.file(name).filter(is_script)?;
        let (mut needs, on_disk) = (BTreeSet::new(), Watchlist::default());
        let mut find = |path: &Path| {
            let name = disk::name_of(path);
            if !self.open.contains_key(&name) {
                on_disk.add(path);
            }
            let file = self.file(&name);
            needs.insert(name);
            file
        };
        // A buffer that is no file has no folder.
        let is_file = Path::new(name).is_absolute();
        let mut places = project::places(Path::new(name)).filter(|_| is_file);
        let (mut game, faults) =
            places.find_map(|place| game(&place, find(&place))).unwrap_or_default();
        game.compiler = game.compiler.loader(DiskLoader::new(Path::new(name)));
        let import = |importer: &File, path: &str| find(&DiskLoader::locate(importer.name(), path));
        let bundle = Rc::new(Bundle::gather(script, game, import));
        let loaded = Loaded { bundle, faults, needs, on_disk };
        if let Some(document) = self.open.get_mut(name) {
            document.loaded = Some(loaded.clone());
        }
        Some(loaded)
    }

    /// The names of the scripts that are open or in the editor's folders. An open script that is
    /// in none of them brings along those beside it.
    fn script_names(&self) -> BTreeSet<String> {
        let mut names: BTreeSet<_> =
            self.folders.iter().flat_map(|it| disk::scripts(it, usize::MAX)).collect();
        let strays = self.open.keys().filter(|name| !names.contains(*name));
        let beside: BTreeSet<_> = strays.filter_map(|name| Path::new(name).parent()).collect();
        names.extend(beside.into_iter().flat_map(|folder| disk::scripts(folder, 1)));
        let open = self.open.iter().filter(|(_, it)| !declares_functions(&it.file));
        names.extend(open.map(|(name, _)| name.clone()));
        names
    }

    /// A bundle for each of those scripts, and for each that they import.
    pub fn bundles(&mut self) -> Vec<Rc<Bundle>> {
        let mut known = self.script_names();
        let (mut pending, mut bundles): (Vec<_>, _) = (known.iter().cloned().collect(), Vec::new());
        while let Some(name) = pending.pop() {
            let Some(Loaded { bundle, .. }) = self.load(&name) else { continue };
            let scripts = bundle.files().iter().filter(|file| file.is_script());
            pending.extend(
                scripts.map(|it| it.name().to_owned()).filter(|it| known.insert(it.clone())),
            );
            bundles.push(bundle);
        }
        bundles
    }
}

/// What the file at `path` declares, and its faults, if it is there.
fn game(path: &Path, file: Option<Rc<File>>) -> Option<(Game, Vec<(Place, String)>)> {
    let Some(file) = file else {
        let why = path.exists().then(|| project::read(path).err()).flatten()?;
        let place = Place { file: Rc::new(File::new(&disk::name_of(path), "")), range: 0..0 };
        return Some((Game::default(), vec![(place, format!("it cannot be read: {why}"))]));
    };
    Some(Game::declared_in(&file))
}
