//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use animscript::tools::is_script_name;
use animscript::{LoadedFile, Loader};
use walkdir::{DirEntry, WalkDir};

use super::engine_clip;
use super::failure::{Failure, Outcome};
use super::watchlist::Watchlist;

const MAX_MEBIBYTES: u64 = 512;

/// A file that the user named, which may be a pipe, or `-` for standard input.
pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = if is_stdin(path) {
        read_bounded(io::stdin())
    } else {
        File::open(path).and_then(read_bounded)
    };
    bytes.map_err(|error| Failure::Call(format!("cannot read {}: {error}", name_of(path))))
}

/// As [`read`], for a file that must be a script.
pub fn read_script(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = read(path)?;
    let Some(engine) = engine_clip::engine_of(&bytes) else { return Ok(bytes) };
    let name = name_of(path);
    Err(Failure::Call(format!("{name} is an animation clip of {engine}'s, not a script")))
}

/// The files that the user named, with the scripts under each folder in its place.
pub fn scripts_in(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            scripts.push(path.clone());
            continue;
        }
        let count = scripts.len();
        for script in scripts_under(path, usize::MAX) {
            scripts.push(script.map_err(|error| Failure::Call(error.to_string()))?);
        }
        if scripts.len() == count {
            return Err(Failure::Call(format!(
                "there is no .anim or .anim.txt script in {}",
                path.display()
            )));
        }
    }
    Ok(scripts)
}

/// The scripts under a folder, in order, but not those that are hidden or in caches and packages.
/// Links to folders are not followed, and the clips of game engines are passed over.
pub fn scripts_under(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = walkdir::Result<PathBuf>> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || is_cache())
    };
    let is_script = |path: &PathBuf| {
        is_script_name(&path.to_string_lossy()) && path.is_file() && !engine_clip::is_at(path)
    };
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let paths = entries.filter_entry(is_wanted).map(|entry| entry.map(DirEntry::into_path));
    paths.filter(move |path| path.as_ref().map_or(true, is_script))
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// The path from the current folder, if the file is under that.
pub fn short_name(path: &Path) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

/// The ending of a file's name, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Fails unless the output `path` ends in one of `extensions`, which also keeps a slip of the hand
/// from overwriting a script.
pub fn check_extension(path: &Path, extensions: &[&str]) -> Outcome {
    if extensions.contains(&extension(path).as_str()) {
        return Ok(());
    }
    Err(Failure::Call(format!("-o: {} must end in .{}", path.display(), extensions.join(" or ."))))
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_MEBIBYTES << 20 {
        return Err(io::Error::other(format!("it is larger than {MAX_MEBIBYTES} MiB")));
    }
    Ok(())
}

fn check_regular(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Leaves either the old file or the whole new one, whenever the program is stopped.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Outcome {
    let write = || -> io::Result<()> {
        // Renaming would replace a link or a device itself.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            check_regular(old)?;
            // Renaming would not ask. Some version control systems lock a file this way.
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        // Made by `File`, so that it gets the usual permissions and not those of a secret.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = &old {
            inherit_access(draft.as_file(), old)?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|error| Failure::Call(format!("cannot write {}: {error}", path.display())))
}

fn inherit_access(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    // Some file systems refuse any change, and give all files the same permissions.
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
}

/// Finds an import from the folder of the file that imports it.
#[derive(Clone)]
pub struct DiskLoader {
    /// The script itself keeps the name that the user typed, should an import lead back to it.
    root_name: String,
    root: Option<PathBuf>,
    current_folder: Option<PathBuf>,
    pub watchlist: Watchlist,
}

impl DiskLoader {
    pub fn new(root: &Path) -> Self {
        let watchlist = Watchlist::default();
        watchlist.add(root);
        Self {
            watchlist,
            root_name: name_of(root),
            root: root.canonicalize().ok(),
            current_folder: Path::new(".").canonicalize().ok(),
        }
    }

    /// Where an `import` leads.
    pub fn locate(importer: &str, path: &str) -> PathBuf {
        Path::new(importer).parent().unwrap_or(Path::new("")).join(path.replace('\\', "/"))
    }

    /// The canonical path of a regular file, and its contents.
    pub fn fetch(&self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        self.watchlist.add(path);
        let path = path.canonicalize()?;
        // Before it is opened, since opening a pipe waits for a writer.
        let metadata = fs::metadata(&path)?;
        check_regular(&metadata)?;
        check_size(metadata.len())?;
        let bytes = read_bounded(File::open(&path)?)?;
        Ok((path, bytes))
    }

    /// One name for each file, however it was reached.
    fn name(&self, canonical: &Path) -> String {
        if self.root.as_deref() == Some(canonical) {
            return self.root_name.clone();
        }
        let relative =
            self.current_folder.as_ref().and_then(|folder| canonical.strip_prefix(folder).ok());
        match relative {
            // A save holds the name, and must be the same on Windows.
            Some(relative) => relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            None => canonical.display().to_string(),
        }
    }
}

impl Loader for DiskLoader {
    fn load(&self, importer: &str, path: &str) -> io::Result<LoadedFile> {
        let (path, bytes) = self.fetch(&Self::locate(importer, path))?;
        Ok(LoadedFile::new(self.name(&path), bytes))
    }
}
