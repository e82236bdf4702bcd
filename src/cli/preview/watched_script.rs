//! The script on disk that the preview shows, loaded again whenever one of its files is saved.

use std::path::Path;
use std::time::Duration;

use animscript::studio::page::{Choices, EditedScript, State};
use animscript::studio::simulation::Sampling;

use crate::cli::effects::perform;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{self, DiskLoader};
use crate::cli::scenario::{ScenarioFlags, show_warnings};
use crate::cli::terminal::note;
use crate::cli::watchlist::Watchlist;
use crate::cli::{sheet_files, source};

/// How long an editor is given to finish writing.
const SETTLING: Duration = Duration::from_millis(25);

pub struct WatchedScript {
    flags: ScenarioFlags,
    fps: Option<f64>,
    watchlist: Watchlist,
    loads: u64,
    script: EditedScript,
}

impl WatchedScript {
    /// A script with errors opens, to be put right. A missing file or a wrong flag does not.
    pub fn open(flags: ScenarioFlags, fps: Option<f64>) -> Outcome<Self> {
        if flags.file.as_deref().or(flags.resume.as_deref()).is_some_and(files::is_stdin) {
            let cause = "standard input cannot be watched; name a file, or write a page with -o";
            return Err(Failure::Call(cause.to_owned()));
        }
        let (watchlist, script) = Default::default();
        let mut watched = Self { flags, fps, watchlist, loads: 0, script };
        watched.load()?;
        watched.check_flags_and_save()?;
        Ok(watched)
    }

    /// The saves that the flags ask for are written here, once, and by none of the page's runs.
    fn check_flags_and_save(&self) -> Outcome {
        self.flags.protect_inputs(None, &self.watchlist)?;
        let (scenario, script) = (self.flags.read()?, self.script.last_good());
        if !self.script.can_run(&scenario) {
            return Ok(());
        }
        let plan = Choices::default().added_to(scenario, script)?.plan(script)?;
        show_warnings(&plan);
        if !plan.has_saves() {
            return Ok(());
        }
        match perform(&plan, &Sampling::Ends, &mut ()) {
            Err(Failure::Script) => Ok(()),
            outcome => outcome,
        }
    }

    pub fn title(&self) -> String {
        self.flags.title()
    }

    /// Loads the script again if any of its files has changed, and names the version.
    pub fn version(&mut self) -> String {
        if self.watchlist.has_changed() {
            std::thread::sleep(SETTLING);
            if let Err(failure) = self.load() {
                self.script.fail(&cause(failure));
            }
        }
        format!("{}.{}", std::process::id(), self.loads)
    }

    fn load(&mut self) -> Outcome {
        let Some(path) = &self.flags.file else { return Ok(()) };
        let loader = DiskLoader::new(path);
        (self.watchlist, self.loads) = (loader.watchlist.clone(), self.loads + 1);
        match source::compile(path, loader.clone())? {
            Ok(script) => {
                let sheets = sheet_files::load(&script, &loader);
                self.script.accept(script, sheets);
            }
            Err(error) => self.script.reject(&error, |name| {
                let bytes = loader.fetch(Path::new(name)).map(|(_, bytes)| bytes);
                String::from_utf8(bytes.unwrap_or_default()).ok()
            }),
        }
        Ok(())
    }

    /// Runs the last good version from its start.
    pub fn state(&mut self, choices: Choices) -> State {
        let version = Some(self.version());
        let state = match self.flags.read() {
            Ok(scenario) => self.script.state(scenario, choices, self.fps),
            Err(failure) => State { refusal: Some(cause(failure)), ..State::default() },
        };
        state.plan_warning.iter().for_each(note);
        State { version, ..state }
    }
}

fn cause(failure: Failure) -> String {
    match failure {
        Failure::Call(cause) => cause,
        Failure::Script | Failure::ClosedPipe => "the run was cut short".to_owned(),
    }
}
