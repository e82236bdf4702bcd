//! `animscript fmt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use animscript::studio::text::{counted, printable};

use super::failure::{Failure, Outcome};
use super::terminal;
use super::{files, report};

#[derive(clap::Args)]
pub struct Fmt {
    /// The scripts, or folders of them; - formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

#[derive(PartialEq)]
enum Verdict {
    Tidy,
    Untidy,
    Faulty,
    Inaccessible,
}

impl Fmt {
    pub fn execute(self) -> Outcome {
        let scripts = files::scripts_in(&self.paths)?;
        let mut verdicts = Vec::new();
        for path in &scripts {
            verdicts.push(match self.format(path) {
                Ok(verdict) => verdict,
                Err(failure) if scripts.len() == 1 => return Err(failure),
                Err(failure) => {
                    failure.report();
                    Verdict::Inaccessible
                }
            });
        }
        let [tidy, untidy, faulty, inaccessible] =
            [Verdict::Tidy, Verdict::Untidy, Verdict::Faulty, Verdict::Inaccessible]
                .map(|wanted| verdicts.iter().filter(|&verdict| *verdict == wanted).count());
        if self.check || !scripts.iter().any(|path| files::is_stdin(path)) {
            let verb = if self.check { "would change" } else { "changed" };
            let skipped =
                if faulty > 0 { format!(", {faulty} left with errors") } else { String::new() };
            say(format!("{verb} {}, {tidy} already tidy{skipped}", counted(untidy, "file")));
        }
        if inaccessible > 0 {
            Err(Failure::Call(format!("{} could not be formatted", counted(inaccessible, "file"))))
        } else if faulty > 0 || (self.check && untidy > 0) {
            Err(Failure::Script)
        } else {
            Ok(())
        }
    }

    fn format(&self, path: &Path) -> Outcome<Verdict> {
        let (name, original) = (files::name_of(path), files::read_script(path)?);
        let formatted = match animscript::tools::format_bytes(&name, &original) {
            Ok(formatted) => formatted,
            Err(error) => {
                error.diagnostics().iter().for_each(report::show);
                return Ok(Verdict::Faulty);
            }
        };
        let verdict = if formatted == original { Verdict::Tidy } else { Verdict::Untidy };
        if files::is_stdin(path) && !self.check {
            let mut stdout = io::stdout().lock();
            stdout.write_all(&formatted).and_then(|()| stdout.flush())?;
        } else if verdict == Verdict::Untidy {
            if !self.check {
                files::write_atomically(path, &formatted)?;
            }
            say(printable(&name));
        }
        Ok(verdict)
    }
}

/// The work and its verdict do not depend on anyone reading about them.
fn say(line: String) {
    let _ = writeln!(terminal::stdout(), "{line}");
}
