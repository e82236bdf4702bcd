//! The `animscript` command, which uses the library from outside and does all of the IO.

// The commands share much, and no single one uses all that they share.
#[cfg_attr(
    not(all(feature = "live", feature = "plot", feature = "preview", feature = "render")),
    allow(dead_code, unused_imports)
)]
mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
