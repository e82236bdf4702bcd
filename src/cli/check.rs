//! `animscript check`.

use std::io::{self, Write};
use std::path::PathBuf;

use animscript::Diagnostic;
use animscript::studio::text::counted;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::failure::{Failure, Outcome};
use super::files::{self, DiskLoader};
use super::output::write_json_line;
use super::terminal;
use super::{report, source};

#[derive(Args)]
pub struct Check {
    /// The scripts, or folders of them; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// With the source, on standard error
    Text,
    /// An object a line, on standard output
    Jsonl,
}

#[derive(Serialize)]
struct Line<'a> {
    severity: &'a str,
    code: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
    help: Option<&'a str>,
}

impl Check {
    pub fn execute(self) -> Outcome {
        let scripts = files::scripts_in(&self.paths)?;
        let (mut errors, mut warnings, mut unreadable) = (0, 0, 0);
        for path in &scripts {
            let compiled = match source::compile(path, DiskLoader::new(path)) {
                Ok(compiled) => compiled,
                Err(failure) if scripts.len() == 1 => return Err(failure),
                Err(failure) => {
                    failure.report();
                    unreadable += 1;
                    continue;
                }
            };
            for diagnostic in compiled
                .as_ref()
                .map_or_else(|error| error.diagnostics(), |script| script.warnings())
            {
                *if diagnostic.is_error() { &mut errors } else { &mut warnings } += 1;
                match self.format {
                    Format::Text => report::show(diagnostic),
                    Format::Jsonl => keep_the_verdict(write_line(diagnostic))?,
                }
            }
        }
        if unreadable > 0 {
            return Err(Failure::Call(format!(
                "{} could not be checked",
                counted(unreadable, "file")
            )));
        }
        if self.format == Format::Text {
            let [files, errors, warnings] =
                [(scripts.len(), "file"), (errors, "error"), (warnings, "warning")]
                    .map(|(count, noun)| counted(count, noun));
            keep_the_verdict(writeln!(
                terminal::stdout(),
                "checked {files}: {errors}, {warnings}"
            ))?;
        }
        if errors > 0 { Err(Failure::Script) } else { Ok(()) }
    }
}

fn write_line(diagnostic: &Diagnostic) -> io::Result<()> {
    let line = Line {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        code: diagnostic.code(),
        file: diagnostic.file(),
        line: diagnostic.line(),
        column: diagnostic.column(),
        message: diagnostic.message(),
        help: diagnostic.help(),
    };
    write_json_line(&mut io::stdout().lock(), &line)
}

/// A closed pipe must not turn a failed check into a passed one.
fn keep_the_verdict(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
