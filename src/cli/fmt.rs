//! `animscript fmt`.

use crate::cli::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Fmt {}

impl Fmt {
    pub fn execute(self) -> Outcome {
        Err(Failure::Call("this command is not built yet".into()))
    }
}
