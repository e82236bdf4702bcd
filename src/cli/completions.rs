//! `animscript completions`.

use crate::cli::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Completions {}

impl Completions {
    pub fn execute(self, _: clap::Command) -> Outcome {
        Err(Failure::Call("this command is not built yet".into()))
    }
}
