//! The commands, and what they share.

// Each module imports only from those listed before it.
mod dots;
mod engine_clip;
mod terminal;
mod watchlist;

mod failure;
mod files;
mod markup;
mod overwrite;
mod project;
mod report;
mod source;

mod art_files;
mod effects;
mod output;
mod theme_flag;
mod waits;

mod scenario;

#[cfg(feature = "live")]
mod live;

mod verdict;

mod check;
mod completions;
#[cfg(feature = "live")]
mod eases;
mod explain;
mod fmt;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(feature = "plot")]
mod plot;
#[cfg(feature = "preview")]
mod preview;
#[cfg(feature = "render")]
mod render;
mod run;
mod test;
mod timeline;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Runs, shows and checks animation scripts.
#[derive(Parser)]
#[command(name = "animscript", version, after_help = EXIT_STATUS)]
#[allow(clippy::large_enum_variant, reason = "a process has only one")]
enum Command {
    /// Simulate a script, and show what happens and how its values move
    Run(run::Run),
    /// Watch a script in the browser while you edit it, or write that page to a file
    #[cfg(feature = "preview")]
    Preview(preview::Preview),
    /// Draw a run as a GIF, or one moment of it as a PNG
    #[cfg(feature = "render")]
    Render(render::Render),
    /// Draw a run's curves and clips as an SVG
    #[cfg(feature = "plot")]
    Plot(plot::Plot),
    /// Report every error and warning in scripts, without running them
    Check(check::Check),
    /// Run the tests in scripts
    Test(test::Test),
    /// Lay scripts out in the one style
    Fmt(fmt::Fmt),
    /// Explain an error or a warning, with a wrong and a right example
    Explain(explain::Explain),
    /// List the commands that a script compiles to, with their times
    Timeline(timeline::Timeline),
    /// Show every ease with its shape
    #[cfg(feature = "live")]
    Eases(eases::Eases),
    /// Serve an editor, over the Language Server Protocol on standard input and output
    #[cfg(feature = "lsp")]
    Lsp(lsp::Lsp),
    /// Print the script that completes this command in a shell
    Completions(completions::Completions),
}

const EXIT_STATUS: &str = "Exit status: 0; 1 for an error in a script or a failed test; 2 for a wrong call or a file that cannot be read.";

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(command) => command.execute(),
        #[cfg(feature = "render")]
        Command::Render(command) => command.execute(),
        #[cfg(feature = "plot")]
        Command::Plot(command) => command.execute(),
        #[cfg(feature = "preview")]
        Command::Preview(command) => command.execute(),
        #[cfg(feature = "live")]
        Command::Eases(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Fmt(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Timeline(command) => command.execute(),
        #[cfg(feature = "lsp")]
        Command::Lsp(command) => command.execute(),
        Command::Completions(command) => command.execute(Command::command()),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
