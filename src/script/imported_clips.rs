//! Which sprite sheet or glTF file a clip came from.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Script;
use crate::clip::Clip;
use crate::program::{Import, Imported};

/// A clip that came from a sprite sheet, and the `import` that brought it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteClip<'a> {
    /// The declared actor or group that has the clip, or `None` for `self`.
    pub actor: Option<&'a str>,
    /// The clip's name.
    pub name: &'a str,
    /// The name of the file that holds the `import`, as the [`Loader`](crate::Loader) was given it.
    pub importer: &'a str,
    /// The path in the `import`.
    pub path: &'a str,
}

/// A clip that came from a glTF file, and the `import` that brought it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelClip<'a> {
    /// The declared actor or group that has the clip, or `None` for `self`.
    pub actor: Option<&'a str>,
    /// The clip's name.
    pub name: &'a str,
    /// The name of the file that holds the `import`, as the [`Loader`](crate::Loader) was given it.
    pub importer: &'a str,
    /// The path in the `import`.
    pub path: &'a str,
    /// Its place among the file's animations.
    pub index: usize,
}

impl Script {
    /// Every sprite clip of every actor. [`ShownClip::frame`](crate::ShownClip::frame) counts the
    /// frames of the sheet that is named here.
    pub fn sprite_clips(&self) -> impl Iterator<Item = SpriteClip<'_>> {
        let clips = self.imported_clips().filter(|(clip, _)| !clip.frames.is_empty());
        clips.map(|(_, ModelClip { actor, name, importer, path, .. })| SpriteClip {
            actor,
            name,
            importer,
            path,
        })
    }

    /// Every glTF clip of every actor, for an engine to find its own copy of.
    pub fn model_clips(&self) -> impl Iterator<Item = ModelClip<'_>> {
        self.imported_clips().filter(|(clip, _)| clip.frames.is_empty()).map(|(_, origin)| origin)
    }

    fn imported_clips(&self) -> impl Iterator<Item = (&Clip, ModelClip<'_>)> {
        let (program, origins) = (&self.program, self.clip_origins());
        let cast =
            program.cast.iter().map(|(&name, spec)| (Some(&**program.name(name)), &spec.member));
        let actors = [(None, &program.own)].into_iter().chain(cast);
        let clips = actors.flat_map(|(actor, spec)| spec.clips.iter().map(move |it| (actor, it)));
        clips.filter_map(move |(actor, clip)| {
            let &(Import { from, path, .. }, index) = origins.get(&address_of_name(clip))?;
            let importer = &program.sources.files[*from as usize].name;
            Some((&**clip, ModelClip { actor, name: &clip.name, importer, path, index }))
        })
    }

    /// The first import of each clip and its place there, by [`address_of_name`].
    fn clip_origins(&self) -> FxHashMap<usize, (&Import, usize)> {
        let mut origins = FxHashMap::default();
        for import in &self.program.sources.imports {
            let Imported::Clips(clips) = &import.content else { continue };
            for (index, clip) in clips.iter().enumerate() {
                origins.entry(address_of_name(clip)).or_insert((import, index));
            }
        }
        origins
    }
}

/// Files are often laid out alike, so equal clips prove nothing. But the compiler clones an
/// actor's clips from its import, and a clone has the very same name in memory.
fn address_of_name(clip: &Clip) -> usize {
    Arc::as_ptr(&clip.name).addr()
}

#[cfg(all(test, feature = "aseprite"))]
mod tests {
    use crate::script::{Compiler, LoadedFile};

    #[test]
    fn sheets_that_are_laid_out_alike_are_told_apart() {
        let sheet = r#"{"frames": [{"duration": 100}], "meta": {"frameTags": [
            {"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 0, "to": 0}]}}"#;
        let compiler =
            Compiler::new().loader(move |_: &str, path: &str| Ok(LoadedFile::new(path, sheet)));
        let source = r#"import "hero.json"; clip walk 2; clip plain 1
            actor guard { import "guard.json" }; play walk"#;
        let script = compiler.compile("a.anim", source).unwrap();
        let mut found: Vec<_> =
            script.sprite_clips().map(|it| (it.actor, it.name, it.path)).collect();
        found.sort();
        let expected = [
            (None, "idle", "hero.json"),
            (None, "walk", "hero.json"),
            (Some("guard"), "idle", "guard.json"),
            (Some("guard"), "walk", "guard.json"),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    #[cfg(feature = "gltf")]
    fn a_model_clip_knows_its_place_in_its_file() {
        let model = r#"{"asset": {"version": "2.0"},
            "animations": [{"name": "run", "samplers": []}, {"samplers": []}]}"#;
        let compiler =
            Compiler::new().loader(move |_: &str, path: &str| Ok(LoadedFile::new(path, model)));
        let script =
            compiler.compile("a.anim", r#"import "fox.gltf"; clip plain 1; play run"#).unwrap();
        let found: Vec<_> = script.model_clips().map(|it| (it.name, it.path, it.index)).collect();
        assert_eq!(found, [("run", "fox.gltf", 0), ("animation_1", "fox.gltf", 1)]);
        assert_eq!(script.sprite_clips().count(), 0);
    }
}
