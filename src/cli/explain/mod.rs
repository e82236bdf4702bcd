//! `animscript explain`.

mod manual;

mod lookup;

use std::io::{self, Write};

use clap::Args;

use super::failure::Outcome;
use super::terminal::{self, MOTION, STRONG};
use manual::{Entry, entries};

#[derive(Args)]
pub struct Explain {
    /// The code in the brackets of a message, such as unknown-ease. Without one, all are listed
    #[arg(value_parser = lookup::CodeParser, hide_possible_values = true)]
    code: Option<String>,
}

impl Explain {
    pub fn execute(self) -> Outcome {
        let out = &mut terminal::stdout();
        match self.code {
            Some(code) => Ok(write_entry(out, &lookup::find(&code)?)?),
            None => Ok(write_list(out)?),
        }
    }
}

fn write_list(out: &mut impl Write) -> io::Result<()> {
    let entries: Vec<_> = entries().collect();
    let width = entries.iter().map(|entry| entry.code.len()).max().unwrap_or_default();
    for group in entries.chunk_by(|one, other| one.severity == other.severity) {
        writeln!(out, "{STRONG}{}s{STRONG:#}", group[0].severity)?;
        for Entry { code, summary, .. } in group {
            writeln!(out, "  {MOTION}{code:width$}{MOTION:#}  {summary}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "`animscript explain CODE` tells more, with a wrong and a right example.")
}

fn write_entry(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    let Entry { severity, code, summary, lesson } = entry;
    writeln!(out, "{STRONG}{severity}[{code}]: {summary}{STRONG:#}\n")?;
    let mut in_example = false;
    for line in lesson.lines() {
        if line.starts_with("```") {
            in_example = !in_example;
        } else if in_example && !line.is_empty() {
            writeln!(out, "    {MOTION}{line}{MOTION:#}")?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
