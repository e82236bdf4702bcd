//! `.anim` files as assets.

mod imports;
mod retry;
#[cfg(feature = "sprite")]
mod sheets;

use std::sync::{Arc, PoisonError, RwLock};

use animscript::{Compiler, Script};
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;

#[cfg(feature = "animation")]
pub(crate) use imports::resolve;
use imports::{Imports, LoadError};

pub(crate) fn plugin(app: &mut App) {
    let compiler = app.world_mut().get_resource_or_init::<SharedCompiler>().clone();
    app.init_asset::<AnimScript>().register_asset_loader(ScriptLoader(compiler));
    app.add_plugins(retry::plugin);
}

/// A compiled `.anim` file with all that it imports.
///
/// For a script that is not a file, convert a [`Script`] and add that to the `Assets`. Give each
/// such script a name of its own, since a change replaces all the scripts of its name.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct AnimScript {
    script: Script,
    #[cfg(feature = "sprite")]
    pub(crate) sheets: sheets::Sheets,
}

impl AnimScript {
    /// The compiled script.
    pub fn script(&self) -> &Script {
        &self.script
    }
}

impl From<Script> for AnimScript {
    fn from(script: Script) -> Self {
        Self {
            script,
            #[cfg(feature = "sprite")]
            sheets: default(),
        }
    }
}

/// The compiler with the game's functions, which plugins may add after the loader is made.
#[derive(Resource, Clone, Default)]
pub(crate) struct SharedCompiler(Arc<RwLock<Compiler>>);

impl SharedCompiler {
    pub fn change(&self, change: impl FnOnce(Compiler) -> Compiler) {
        let mut compiler = self.0.write().unwrap_or_else(PoisonError::into_inner);
        *compiler = change(compiler.clone());
    }

    fn get(&self) -> Compiler {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[derive(TypePath)]
struct ScriptLoader(SharedCompiler);

impl AssetLoader for ScriptLoader {
    type Asset = AnimScript;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<AnimScript, LoadError> {
        let mut source = Vec::new();
        reader.read_to_end(&mut source).await?;
        let imports = Imports::default();
        let script = imports.compile(self.0.get(), &source, context).await?;
        for warning in script.warnings() {
            warn!("{warning:?}");
        }
        Ok(AnimScript {
            #[cfg(feature = "sprite")]
            sheets: sheets::Sheets::read(&script, &imports, context),
            script,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["anim", "anim.txt"]
    }
}
