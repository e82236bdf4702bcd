//! Noticing that files have been saved.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// When a file was written and how long it is, or `None` if it is missing.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// The paths that were read or looked for. Clones share them.
///
/// Asking by path works on any file system, and with editors that save by renaming.
#[derive(Clone, Default)]
pub struct Watchlist(Arc<Mutex<BTreeMap<PathBuf, Stamp>>>);

impl Watchlist {
    /// Call it before reading the file, so that a save in between is not missed.
    pub fn add(&self, path: &Path) {
        self.stamps().entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.stamps().keys().cloned().collect()
    }

    pub fn has_changed(&self) -> bool {
        self.stamps().iter().any(|(path, known)| stamp(path) != *known)
    }

    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
}
