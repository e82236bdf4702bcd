//! `animscript lsp`.

use crate::cli::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Lsp {}

impl Lsp {
    pub fn execute(self) -> Outcome {
        Err(Failure::Call("this command is not built yet".into()))
    }
}
