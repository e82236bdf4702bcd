//! The scripts of a folder: reading them, compiling them and noticing edits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use animscript::{Compiler, Diagnostic, LoadedFile, Script};

use crate::problem::Problem;

pub struct Scripts {
    folder: PathBuf,
    compiler: Compiler,
    /// The text of each file when it was last looked at, by name.
    sources: BTreeMap<String, String>,
}

impl Scripts {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let root = folder.to_owned();
        let compiler = Compiler::new().loader(move |_importer: &str, path: &str| {
            Ok(LoadedFile::new(path, fs::read(root.join(path))?))
        });
        let sources = read_sources(folder).map_err(|error| unreadable(folder, &error))?;
        Ok(Self { folder: folder.to_owned(), compiler, sources })
    }

    /// The files that are new or different since the last look. They are small enough to compare
    /// whole, which no editor's way of saving and no coarse file clock can fool.
    pub fn edited(&mut self) -> Vec<String> {
        // A file may vanish for a moment while it is saved. The next look will find it.
        let Ok(sources) = read_sources(&self.folder) else { return Vec::new() };
        let edited = sources.iter().filter(|&(name, text)| self.sources.get(name) != Some(text));
        let edited = edited.map(|(name, _)| name.clone()).collect();
        self.sources = sources;
        edited
    }

    /// Refuses a script with no `main`, and an empty file, which may have been caught in mid-save.
    pub fn compile(&self, name: &str) -> Result<Script, Problem> {
        let missing = || unreadable(&self.folder.join(name), &io::ErrorKind::NotFound.into());
        let source = self.sources.get(name).ok_or_else(missing)?;
        if source.is_empty() {
            return Err(Problem::plain(format!("{name} is empty")));
        }
        let script = self.compiler.compile(name, source).map_err(|error| {
            let first = error.diagnostics().iter().find(|diagnostic| diagnostic.is_error());
            first.map_or_else(|| Problem::plain(&error), |first| self.explain(first))
        })?;
        script.anim("main").map_err(|diagnostic| self.explain(&diagnostic))?;
        Ok(script)
    }

    pub fn explain(&self, diagnostic: &Diagnostic) -> Problem {
        Problem::located(diagnostic, self.sources.get(diagnostic.file()).map(String::as_str))
    }
}

fn read_sources(folder: &Path) -> io::Result<BTreeMap<String, String>> {
    let mut sources = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_script(&name) {
            sources.insert(name, String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
        }
    }
    Ok(sources)
}

fn is_script(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    // Editors keep their locks in hidden files with the same ending.
    !name.starts_with('.') && (name.ends_with(".anim") || name.ends_with(".anim.txt"))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::plain(format!("cannot read {}: {error}", path.display()))
}
