//! A script that is being edited: its last good version, and what is wrong with the newest.

use animscript::{CompileError, Diagnostic, Script};

use super::choices::Choices;
use super::problem::Problem;
use super::shown_run::{ShownRun, sampling};
use super::state::State;
use crate::studio::error::Result;
use crate::studio::recorder::Recorder;
use crate::studio::scenario::Scenario;
use crate::studio::sheets::Sheets;

const MAX_PROBLEMS: usize = 20;

#[derive(Default)]
pub struct EditedScript {
    last_good: Option<Script>,
    sheets: Sheets,
    /// The problems of the newest version.
    problems: Vec<Problem>,
}

impl EditedScript {
    pub fn last_good(&self) -> Option<&Script> {
        self.last_good.as_ref()
    }

    /// The newest version has compiled.
    pub fn accept(&mut self, script: Script, sheets: Sheets) {
        if script.anims().len() == 0 {
            return self.fail("the script has no statements to run yet");
        }
        self.problems = problems(script.warnings(), Some(&script));
        self.problems.extend(sheets.problems.iter().map(Problem::warning));
        (self.last_good, self.sheets) = (Some(script), sheets);
    }

    /// The newest version has errors. `source` gives the text of a file from its name.
    pub fn reject(&mut self, error: &CompileError, source: impl Fn(&str) -> Option<String>) {
        let problem = |it: &Diagnostic| Problem::of(it, source(it.file()).as_deref());
        let mut diagnostics: Vec<_> = error.diagnostics().iter().collect();
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
        self.problems = diagnostics.into_iter().take(MAX_PROBLEMS).map(problem).collect();
    }

    /// The newest version cannot be run, for a cause that has no place in the script.
    pub fn fail(&mut self, cause: &str) {
        self.problems = vec![Problem::error(cause)];
    }

    pub fn can_run(&self, scenario: &Scenario) -> bool {
        self.last_good.is_some() || scenario.resume.is_some()
    }

    /// Runs the last good version from its start. With no `fps`, the run's length decides the rate.
    pub fn state(&self, scenario: Scenario, choices: Choices, fps: Option<f64>) -> State {
        let mut state = State { problems: self.problems.clone(), ..State::default() };
        if self.can_run(&scenario) {
            state.stale = self.problems.iter().any(|problem| problem.is_error);
            let chosen = choices.added_to(scenario, self.last_good());
            let recorded = chosen.and_then(|scenario| self.record(&scenario, fps, &mut state));
            state.refusal = recorded.err().map(|error| error.to_string());
        }
        state
    }

    fn record(&self, scenario: &Scenario, fps: Option<f64>, state: &mut State) -> Result {
        let script = self.last_good();
        let plan = scenario.plan(script)?;
        state.plan_warning = plan.warning().map(str::to_owned);
        let recording = Recorder::record(&plan, &sampling(&plan, fps)?)?;
        state.problems.extend(problems(&recording.diagnostics, script));
        state.problems.extend(plan.unheeded_actions().iter().map(Problem::warning));
        state.problems.extend(recording.warning().map(Problem::warning));
        state.run = Some(ShownRun::new(&recording, &self.sheets, script, scenario.anim_name()));
        Ok(())
    }
}

fn problems(diagnostics: &[Diagnostic], script: Option<&Script>) -> Vec<Problem> {
    let problem =
        |it: &Diagnostic| Problem::of(it, script.and_then(|script| script.source(it.file())));
    diagnostics.iter().take(2 * MAX_PROBLEMS).map(problem).collect()
}
