//! Loads a broken script again when one of its imports is mended.
//!
//! The asset server follows the imports of a load only if it succeeded. So while a script is
//! broken, its imports are held as assets of their own, for the sake of their events.

use std::convert::Infallible;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::AnimScript;
use super::imports::LoadError;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<Import>().register_asset_loader(ImportLoader).add_systems(Last, retry);
}

#[derive(Asset, TypePath)]
struct Import;

#[derive(TypePath)]
struct ImportLoader;

impl AssetLoader for ImportLoader {
    type Asset = Import;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Import, Infallible> {
        Ok(Import)
    }
}

struct Broken {
    path: AssetPath<'static>,
    /// Each import, and whether it could be read.
    imports: Vec<(Handle<Import>, bool)>,
}

fn retry(
    server: Res<AssetServer>,
    mut failures: MessageReader<AssetLoadFailedEvent<AnimScript>>,
    mut edits: MessageReader<AssetEvent<Import>>,
    mut broken: Local<HashMap<AssetId<AnimScript>, Broken>>,
) {
    if !server.watching_for_changes() {
        return;
    }
    for AssetLoadFailedEvent { id, path, error } in failures.read() {
        if let AssetLoadError::AssetLoaderError(error) = error
            && let Some(LoadError::Compile { imports, .. }) = error.error().downcast_ref()
        {
            let imports = imports.iter().map(|(path, was_read)| (server.load(path), *was_read));
            broken.insert(*id, Broken { path: path.clone(), imports: imports.collect() });
        }
    }
    broken.retain(|&id, _| !server.is_loaded(id) && server.is_managed(id));

    for edit in edits.read() {
        let is_news = |(import, was_read): &(Handle<Import>, bool)| {
            edit.is_modified(import) || edit.is_added(import) && !was_read
        };
        for script in broken.values().filter(|script| script.imports.iter().any(is_news)) {
            server.reload(&script.path);
        }
    }
}
