//! Imports, by way of the asset server.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use animscript::{CompileError, Compiler, LoadedFile, Loader, Script};
use bevy::asset::io::AssetReaderError;
use bevy::asset::{AssetPath, LoadContext, ReadAssetBytesError};
use bevy::platform::collections::HashMap;

#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("{error:?}")]
    Compile {
        error: CompileError,
        /// Each import, and whether it could be read.
        imports: Vec<(AssetPath<'static>, bool)>,
    },
}

/// The asset that `import "path"` means in the file `importer`.
pub(crate) fn resolve(importer: &str, path: &str) -> io::Result<AssetPath<'static>> {
    let importer = AssetPath::try_parse(importer).map_err(io::Error::other)?;
    let path = importer.resolve_embed_str(path).map_err(io::Error::other)?;
    // The server checks the paths that it loads, but not those that a loader reads.
    if path.is_unapproved() && !importer.is_unapproved() {
        return Err(io::Error::other("it is outside the folder of the assets"));
    }
    Ok(path)
}

/// The files that a script imports, as far as they have been read.
#[derive(Clone, Default)]
pub(super) struct Imports(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    read: HashMap<AssetPath<'static>, io::Result<Vec<u8>>>,
    wanted: Vec<AssetPath<'static>>,
}

impl Imports {
    /// The compiler cannot wait for a file. So it tries once for each level of imports, and what
    /// it asked for in vain is read in between.
    pub async fn compile(
        &self,
        compiler: Compiler,
        source: &[u8],
        context: &mut LoadContext<'_>,
    ) -> Result<Script, LoadError> {
        let (compiler, name) = (compiler.loader(self.clone()), context.path().to_string());
        loop {
            let compiled = compiler.compile_bytes(&name, source);
            let wanted = std::mem::take(&mut self.files().wanted);
            if wanted.is_empty() {
                return compiled.map_err(|error| self.failure(error));
            }
            for path in wanted {
                let bytes = context.read_asset_bytes(&path).await.map_err(io_error);
                self.files().read.insert(path, bytes);
            }
        }
    }

    pub fn bytes(&self, path: &AssetPath<'static>) -> io::Result<Vec<u8>> {
        let Files { read, wanted } = &mut *self.files();
        match read.get(path) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => {
                if !wanted.contains(path) {
                    wanted.push(path.clone());
                }
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }

    fn failure(&self, error: CompileError) -> LoadError {
        let files = self.files();
        let imports = files.read.iter().map(|(path, bytes)| (path.clone(), bytes.is_ok()));
        LoadError::Compile { error, imports: imports.collect() }
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loader for Imports {
    fn load(&self, importer: &str, path: &str) -> io::Result<LoadedFile> {
        let path = resolve(importer, path)?;
        Ok(LoadedFile::new(path.to_string(), self.bytes(&path)?))
    }
}

fn io_error(error: ReadAssetBytesError) -> io::Error {
    match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
            io::ErrorKind::NotFound.into()
        }
        error => io::Error::other(error),
    }
}
