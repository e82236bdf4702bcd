//! What a project says of its game: the functions that its scripts may call.

use std::path::{Path, PathBuf};

use animscript::Compiler;
use animscript::tools::Declarations;

use super::failure::{Failure, Outcome};
use super::files::{self, DiskLoader};
use super::watchlist::Watchlist;

pub const FILE_NAME: &str = "animscript.functions";

/// The compiler for the script at `path`.
pub fn compiler(path: &Path) -> Outcome<Compiler> {
    let Some(file) = places(path).find(|place| place.exists()) else { return Ok(Compiler::new()) };
    let name = files::short_name(&file);
    let text = read(&file).map_err(|why| Failure::Call(format!("cannot read {name}: {why}")))?;
    let declarations = Declarations::parse(&text);
    let Some(fault) = declarations.faults.first() else { return Ok(declarations.compiler()) };
    let (line, column) = fault.line_and_column(&text);
    Err(Failure::Call(format!("{name}:{line}:{column}: {}", fault.message)))
}

/// Makes `watchlist` notice when the script's functions are edited, or first declared.
pub fn watch(path: &Path, watchlist: &Watchlist) {
    places(path).for_each(|place| watchlist.add(&place));
}

/// Where the file may be, nearest first: in the script's folder, and in each around it.
pub fn places(script: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = script.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let places: Vec<_> = folder.ancestors().map(|folder| folder.join(FILE_NAME)).collect();
    places.into_iter()
}

/// The text of a file, or why it cannot be had.
pub fn read(path: &Path) -> Result<String, String> {
    let (_, bytes) = DiskLoader::new(path).fetch(path).map_err(|error| error.to_string())?;
    animscript::tools::decode(&bytes)
}
