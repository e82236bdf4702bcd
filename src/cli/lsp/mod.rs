//! `animscript lsp`: the protocol and the files. What the answers are is up to `animscript::editor`.

// Each module imports only from those listed before it.
mod capabilities;
mod positions;
mod transport;
mod uri;

mod cards;
mod disk;
mod workspace;

mod session;

mod assist;
mod diagnostics;
mod formatting;
mod navigation;

mod server;

use crate::cli::failure::Outcome;

#[derive(clap::Args)]
pub struct Lsp {
    /// Changes nothing; editors pass it to ask for standard input and output
    #[arg(long)]
    stdio: bool,
    /// Changes nothing; the server ends when the editor closes its input
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    client_process_id: Option<String>,
}

impl Lsp {
    pub fn execute(self) -> Outcome {
        server::serve()
    }
}
