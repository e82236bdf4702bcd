//! `animscript explain`.

use crate::cli::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Explain {}

impl Explain {
    pub fn execute(self) -> Outcome {
        Err(Failure::Call("this command is not built yet".into()))
    }
}
