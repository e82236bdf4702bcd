//! The log, where a thousand entities with one fault are one line.

use std::fmt::Display;

use animscript::{Diagnostic, Error};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// The end of a message about an unknown name, with the nearest known one if any is near.
#[cfg(feature = "animation")]
pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = animscript::tools::closest(name, known);
    nearest.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default()
}

#[derive(Resource, Default)]
pub(crate) struct Problems(HashSet<String>);

impl Problems {
    const REMEMBERED: usize = 1024;

    /// Logs why a call was refused, if it was.
    pub fn check(&mut self, entity: Entity, outcome: Result<(), Error>) {
        match outcome {
            Ok(()) => {}
            Err(Error::Script(diagnostic)) => self.diagnose(entity, &diagnostic),
            Err(error) => self.error(entity, error),
        }
    }

    pub fn diagnose(&mut self, entity: Entity, diagnostic: &Diagnostic) {
        match diagnostic.is_error() {
            true => self.error(entity, format_args!("{diagnostic:?}")),
            false => self.warn(entity, format_args!("{diagnostic:?}")),
        }
    }

    pub fn error(&mut self, entity: Entity, message: impl Display) {
        if self.is_news(&message) {
            error!(%entity, "{message}");
        }
    }

    pub fn warn(&mut self, entity: Entity, message: impl Display) {
        if self.is_news(&message) {
            warn!(%entity, "{message}");
        }
    }

    /// After an edit, it is worth saying that a fault is still there.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    fn is_news(&mut self, message: &dyn Display) -> bool {
        if self.0.len() >= Self::REMEMBERED {
            self.forget();
        }
        self.0.insert(message.to_string())
    }
}
