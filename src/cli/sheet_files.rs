//! Reading the sprite sheets that a script imports, and their images.

use std::io;
use std::path::Path;

use animscript::studio::sheets::{Sheet, Sheets};
use animscript::studio::text::printable;
use animscript::{Script, SpriteSheet};

use super::files::DiskLoader;
use super::terminal::note;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub fn load(script: &Script, loader: &DiskLoader) -> Sheets {
    Sheets::load(script, DiskLoader::locate, |path| {
        read(path, loader)
            .map_err(|error| format!("cannot show the frames of {}: {error}", path.display()))
    })
}

/// Loads the sheets, and tells the user of any problems.
pub fn load_and_report(script: Option<&Script>) -> Sheets {
    let sheets = script.map(|script| load(script, &DiskLoader::new(script.name().as_ref())));
    let sheets = sheets.unwrap_or_default();
    sheets.problems.iter().for_each(|problem| note(printable(problem)));
    sheets
}

/// Only the last part of the image's path counts: the rest is from the artist's machine, and
/// must not lead to other files on this one.
fn read(path: &Path, loader: &DiskLoader) -> io::Result<Sheet> {
    let (path, json) = loader.fetch(path)?;
    let SpriteSheet { image, frames, .. } = SpriteSheet::parse(&json)?;
    let named = image.as_deref().and_then(|image| image.rsplit(['/', '\\']).next());
    let namesake = path.with_extension("png");
    let wanted = named.map_or_else(|| namesake.clone(), |name| path.with_file_name(name));
    let name = wanted.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let fault = |fault: &str| io::Error::other(format!("its image {name} {fault}"));

    let (found, png) = (loader.fetch(&wanted).or_else(|_| loader.fetch(&namesake)))
        .map_err(|error| fault(&format!("cannot be read from beside it: {error}")))?;
    if found.parent() != path.parent() {
        return Err(fault("is a link to another folder"));
    }
    if !png.starts_with(PNG_SIGNATURE) {
        return Err(fault("is not a PNG file"));
    }
    Ok(Sheet { name, png, frames })
}
