//! `animscript preview`.

// Each module imports only from those listed before it.
mod page;
mod runs;
mod watched_script;

mod server;

use std::io::Write;
use std::path::{Path, PathBuf};

use animscript::studio::Recorder;
use animscript::studio::page::{ShownRun, State, first_call, sampling};
use clap::Args;

use super::failure::Outcome;
use super::scenario::{ScenarioFlags, parse_fps};
use super::{art_files, effects, files, terminal};
use server::Server;
use watched_script::WatchedScript;

#[derive(Args)]
pub struct Preview {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// Write one self-contained .html page with a recorded run, and serve nothing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The port to serve on [default: 7464, or the next free one]
    #[arg(long, value_name = "N", conflicts_with = "output")]
    port: Option<u16>,
    /// Frames to record a second; more make slow motion smoother [default: 120 up to 5 s, else 60]
    #[arg(long, value_name = "N", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: Option<f64>,
}

impl Preview {
    pub fn execute(self) -> Outcome {
        if let Some(output) = &self.output {
            return self.export(output);
        }
        let watched = WatchedScript::open(self.scenario, self.fps)?;
        let server = Server::bind(self.port)?;
        writeln!(terminal::stdout(), "{}", server.address())?;
        terminal::note("open this address in a browser; Ctrl-C stops the preview");
        server.serve(watched)
    }

    fn export(&self, output: &Path) -> Outcome {
        files::check_extension(output, &["html", "htm"])?;
        let script = self.scenario.script(Some(output))?;
        let plan = self.scenario.plan(script.as_ref(), &[])?;
        let recording =
            effects::record(&plan, &sampling(&plan, self.fps)?, Recorder::with_statements())?;
        let (art, _) = art_files::load_and_report(script.as_ref());
        let mut run = ShownRun::new(&recording, &art, plan.origin());
        art_files::report(run.warnings());
        run.make_portable(|name| {
            Path::new(name).file_name().unwrap_or_default().display().to_string()
        });
        let call = self.scenario.anim.clone().or_else(|| first_call(script.as_ref()?));
        let state = State { run: Some(run), call, ..State::default() };
        files::write_atomically(output, page::html(&self.scenario.title(), &state)?.as_bytes())
    }
}
