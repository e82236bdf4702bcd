//! `animscript timeline`.

use std::io::Write;
use std::path::PathBuf;

use animscript::studio::scenario::find_anim;
use animscript::studio::text::{printable, rounded};
use animscript::tools::OutlineEntry;
use clap::Args;

use super::failure::Outcome;
use super::files::DiskLoader;
use super::source;
use super::terminal::{self, FAINT, STRONG};

#[derive(Args)]
pub struct Timeline {
    /// The script; - is standard input
    file: PathBuf,
    /// The anim to list [default: all of them]
    #[arg(long, value_name = "NAME")]
    anim: Option<String>,
}

impl Timeline {
    pub fn execute(self) -> Outcome {
        let script = source::script(&self.file, DiskLoader::new(&self.file))?;
        let outlines: Vec<_> = match self.anim.as_deref() {
            Some(name) => vec![find_anim(&script, Some(name))?.outline()],
            None => script.outlines().collect(),
        };
        let widest = outlines.iter().flatten().flat_map(cells).map(|cell| cell.len()).max();
        let width = widest.unwrap_or(0).max("length".len());
        let columns = |cells: [String; 3]| cells.map(|cell| format!("{cell:>width$}")).join("  ");

        let mut out = terminal::stdout();
        writeln!(
            out,
            "{FAINT}{}  command{FAINT:#}",
            columns(["line", "start", "length"].map(str::to_owned))
        )?;
        for entry in outlines.iter().flatten() {
            let style = if entry.depth() == 0 { STRONG } else { anstyle::Style::new() };
            let (indent, text) = ("  ".repeat(entry.depth()), printable(entry.text()));
            write!(out, "{}  {indent}{style}{text}{style:#}", columns(cells(entry)))?;
            if entry.depth() == 0 {
                write!(out, "  {FAINT}// {}{FAINT:#}", printable(entry.file()))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// The line, the start and the length. What only a run can tell is `?`.
fn cells(entry: &OutlineEntry) -> [String; 3] {
    let [start, length] = [entry.start(), entry.length()]
        .map(|time| time.map_or_else(|| "?".to_owned(), |time| rounded(time.as_secs())));
    [
        entry.line().to_string(),
        start,
        if entry.is_endless() { "endless".to_owned() } else { length },
    ]
}
