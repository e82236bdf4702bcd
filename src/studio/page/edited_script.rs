//! A script that is being edited: its last good version, and what is wrong with the newest.

use animscript::{CompileError, Diagnostic, Script, Time};

use super::choices::{Choices, Input, Menu, first_call};
use super::moment;
use super::problem::Problem;
use super::shown_run::{ShownRun, sampling};
use super::state::State;
use crate::studio::art::Art;
use crate::studio::error::{Error, Result};
use crate::studio::notation::parse_call;
use crate::studio::recorder::Recorder;
use crate::studio::scenario::Scenario;
use crate::studio::simulation::{Action, warnings_of};

const MAX_PROBLEMS: usize = 20;
const MAX_INPUTS: usize = 1_000;

/// A clone is cheap, and can be run while the original takes the next edit.
#[derive(Clone, Default)]
pub struct EditedScript {
    last_good: Option<Script>,
    art: Art,
    /// The problems of the newest version.
    problems: Vec<Problem>,
}

impl EditedScript {
    pub fn last_good(&self) -> Option<&Script> {
        self.last_good.as_ref()
    }

    /// The newest version has compiled.
    pub fn accept(&mut self, script: Script, art: Art) {
        if script.anims().len() == 0 {
            return self.fail("the script has no statements to run yet");
        }
        self.problems = problems(script.warnings(), Some(&script));
        self.problems.extend(art.problems.iter().map(Problem::warning));
        (self.last_good, self.art) = (Some(script), art);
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
            state.menu = self.last_good().map(Menu::of).unwrap_or_default();
            // The page has a list and a field in place of the flag.
            let cause = |Error(text)| text.trim_start_matches("--anim: ").to_owned();
            state.refusal = self.record(scenario, choices, fps, &mut state).err().map(cause);
        }
        state
    }

    fn record(
        &self,
        mut scenario: Scenario,
        choices: Choices,
        fps: Option<f64>,
        state: &mut State,
    ) -> Result {
        let script = self.last_good();
        let chosen = choices.anim.as_deref().map(parse_call).transpose().map_err(Error)?;
        scenario.anim = chosen.or(scenario.anim).or_else(|| first_call(script?));
        state.call.clone_from(&scenario.anim);
        if let Some(seconds) = choices.inspect {
            let time = Time::from_secs(seconds).ok_or(Error(format!("{seconds} is not a time")))?;
            scenario.until = Some(time);
            scenario.actions.retain(|timed| !matches!(timed.action, Action::Save(_)));
        }
        self.add_inputs(&mut scenario, &choices.inputs, state)?;

        let plan = scenario.plan(script)?;
        if choices.inspect.is_some() {
            return moment::inspect(&plan).map(|lines| state.inspection = Some(lines));
        }
        let recording = Recorder::with_statements().record(&plan, &sampling(&plan, fps)?)?;
        state.problems.extend(problems(&recording.diagnostics, script));
        state.problems.extend(recording.warnings().map(Problem::warning));
        let run = ShownRun::new(&recording, &self.art, plan.origin());
        state.problems.extend(run.warnings().iter().map(Problem::warning));
        state.run = Some(run);
        Ok(())
    }

    /// Leaves the scenario with the actions that can be done, and tells the page of the others.
    fn add_inputs(&self, scenario: &mut Scenario, inputs: &[Input], state: &mut State) -> Result {
        if inputs.len() > MAX_INPUTS {
            return Err(Error(format!("a page can have at most {MAX_INPUTS} inputs")));
        }
        let parsed: Vec<_> = inputs.iter().map(Input::parse).collect();
        let of_flags = scenario.actions.len();
        scenario.actions.extend(parsed.iter().flatten().cloned());
        let faults = scenario.faults(self.last_good())?;

        let tried = scenario.actions.iter().zip(faults.iter().map(Option::as_ref));
        state.problems.extend(warnings_of(tried.take(of_flags)).into_iter().map(Problem::warning));
        let mut of_page =
            faults[of_flags..].iter().map(|fault| Some(fault.as_ref()?.cause.clone()));
        state.faults =
            parsed.into_iter().map(|input| input.err().or_else(|| of_page.next()?)).collect();

        let mut refusals = faults.iter().map(|it| it.as_ref().is_some_and(|it| it.is_refusal));
        scenario.actions.retain(|_| refusals.next() == Some(false));
        Ok(())
    }
}

fn problems(diagnostics: &[Diagnostic], script: Option<&Script>) -> Vec<Problem> {
    let problem =
        |it: &Diagnostic| Problem::of(it, script.and_then(|script| script.source(it.file())));
    diagnostics.iter().take(2 * MAX_PROBLEMS).map(problem).collect()
}
