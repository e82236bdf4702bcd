//! What a run does whatever its output: it reports diagnostics and writes saves.

use animscript::Time;
use animscript::studio::Recorder;
use animscript::studio::recording::Recording;
use animscript::studio::simulation::{
    Observer, Plan, Record, Sampling, Simulation, Stop, simulate,
};

use super::failure::{Failure, Outcome};
use super::files;
use super::report::RunReport;
use super::terminal::note;

/// Runs the plan for `output`. Fails once it is over if the script has reported an error.
pub fn perform(
    plan: &Plan,
    sampling: &Sampling,
    output: &mut impl Observer<Error: Into<Failure>>,
) -> Outcome {
    let mut effects = Effects { output, report: RunReport::default() };
    let stop = simulate(plan, sampling, &mut effects);
    effects.report.finish();
    match stop {
        Ok(Stop { time, is_unfinished: true }) if plan.is_open_ended() => {
            note(format_args!("stopped at {time} s with no end in sight; --until T sets the time"));
        }
        Ok(_) => {}
        // Nobody wants the rest of the output, but the saves were asked for.
        Err(Failure::ClosedPipe) if plan.has_saves() => {
            simulate(plan, &Sampling::at(Vec::new()), &mut Saves)?;
        }
        Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    if effects.report.has_errors { Err(Failure::Script) } else { Ok(()) }
}

/// Records a run with its saves and its messages. Fails if the script does.
pub fn record(plan: &Plan, sampling: &Sampling, recorder: Recorder) -> Outcome<Recording> {
    let (recording, outcome) = record_despite_errors(plan, sampling, recorder);
    outcome.map(|()| recording)
}

pub fn record_despite_errors(
    plan: &Plan,
    sampling: &Sampling,
    mut recorder: Recorder,
) -> (Recording, Outcome) {
    let outcome = perform(plan, sampling, &mut recorder);
    let recording = recorder.into_recording();
    recording.warnings().for_each(note);
    (recording, outcome)
}

struct Effects<'a, O> {
    output: &'a mut O,
    report: RunReport,
}

impl<O: Observer<Error: Into<Failure>>> Observer for Effects<'_, O> {
    type Error = Failure;

    fn observe(&mut self, time: Time, record: &Record, simulation: &Simulation) -> Outcome {
        match record {
            Record::Diagnostic(diagnostic) => self.report.add(diagnostic),
            Record::Dropped(count) => note(format_args!("{count} events at {time} s were dropped")),
            _ => Saves.observe(time, record, simulation)?,
        }
        self.output.observe(time, record, simulation).map_err(Into::into)
    }

    fn finish(&mut self, stop: Stop) -> Outcome {
        self.output.finish(stop).map_err(Into::into)
    }
}

struct Saves;

impl Observer for Saves {
    type Error = Failure;

    fn observe(&mut self, _: Time, record: &Record, simulation: &Simulation) -> Outcome {
        match record {
            Record::Save(path) => {
                files::write_atomically(path.as_ref(), &simulation.runtime.save())
            }
            _ => Ok(()),
        }
    }
}
