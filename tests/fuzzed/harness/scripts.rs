//! Scripts to start from, and the compiler that all targets use.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use animscript::{Compiler, LoadedFile, Script};

use super::generate;

/// Every script has this name, so that any can be reloaded in place of another.
pub const NAME: &str = "fuzz.anim";

pub const SHEET: &str = r#"{"frames": {
    "idle 0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100},
    "walk 1": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 50,
               "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 6, "h": 4}},
    "walk 2": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 250}},
  "meta": {"image": "sheet.png", "frameTags": [
    {"name": "idle", "from": 0, "to": 0, "direction": "forward"},
    {"name": "walk", "from": 1, "to": 2, "direction": "pingpong", "repeat": "3"},
    {"name": "jump", "from": 0, "to": 2, "direction": "pingpong_reverse"}]}}"#;

pub static COMPILER: LazyLock<Compiler> = LazyLock::new(|| {
    let loader = |_: &str, path: &str| match path {
        "other.anim" => Ok(LoadedFile::new(path, "anim fade(to = 0) { tween alpha to to }")),
        "other.rhai" => Ok(LoadedFile::new(path, "fn half(n) { n / 2.0 }")),
        "sheet.json" => Ok(LoadedFile::new(path, SHEET)),
        _ => Err(ErrorKind::NotFound.into()),
    };
    Compiler::new().loader(loader).function("inverse", |number: f64| 1.0 / number)
});

/// Short scripts that use the whole language between them.
pub static GENERATED: LazyLock<Vec<Script>> = LazyLock::new(|| {
    generated().take(24).map(|source| COMPILER.compile(NAME, &source).unwrap()).collect()
});

fn generated() -> impl Iterator<Item = String> {
    (0..).map(|seed| generate::script(seed, false)).filter(|source| source.len() < 3_000)
}

/// The repository's scripts without their comments, and some generated ones.
pub fn sources(repository: &Path) -> Vec<String> {
    let folders = ["scripts", "examples", "tests/conformance", "tests/data/saves"];
    let files = folders.into_iter().flat_map(|folder| scripts_in(repository.join(folder)));
    let without_comments = |path| {
        let source = fs::read_to_string(path).unwrap();
        source.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect()
    };
    let importer = "import \"other.anim\"\nimport \"other.rhai\"\nimport \"sheet.json\"\n\
                    play walk loop 2\nrun fade(half(inverse(4)))\n";
    files.map(without_comments).chain(generated().take(16)).chain([importer.to_owned()]).collect()
}

fn scripts_in(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else {
        return Vec::from_iter(path.extension().is_some_and(|it| it == "anim").then_some(path));
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(scripts_in).collect()
}
