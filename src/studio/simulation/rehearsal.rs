//! Finding the actions that cannot be done, the signals that nothing hears and the writes that
//! nothing reads.

use std::collections::{BTreeMap, BTreeSet};

use animscript::tools::{ScriptNames, closest};
use animscript::{Actor, Time};

use super::action::{Action, TimedAction};
use super::interrupt::Interrupt;
use super::origin::Origin;
use super::state::{Simulation, group_of};
use super::stop_time;
use crate::studio::error::{Error, Result};
use crate::studio::text::{clipped, suggesting};

/// The properties that the stage draws a body from, whether or not a script names them.
const STAGE_PROPERTIES: &[&str] =
    &["position", "rotation", "scale", "color", "alpha", "opacity", "visible", "text"];
const DECLARED_STAGE_PROPERTIES: &[&str] =
    &["size", "pivot", "shape", "radius", "image", "font_size", "z"];
const MAX_WARNINGS: usize = 20;
/// Telling whether a signal is heard costs as much as the cast is large. This bounds the signals
/// that are so tried, times the actors.
const MAX_TRIAL_WORK: usize = 50_000;
const MAX_NAME_WIDTH: usize = 80;

/// Why an action has no effect.
pub struct Fault {
    pub cause: String,
    /// Whether it cannot be done at all, so that a plan which has it fails.
    pub is_refusal: bool,
}

/// The fault of each action that has one, in a run that goes on without those that are refused.
pub fn rehearse(
    origin: &Origin,
    actions: &[TimedAction],
    until: Option<Time>,
    interrupt: &Interrupt,
) -> Result<Vec<Option<Fault>>> {
    let mut faults: Vec<_> = actions.iter().map(|_| None).collect();
    let mut inputs: Vec<_> =
        actions.iter().zip(&mut faults).filter(|(timed, _)| timed.name().is_some()).collect();
    inputs.sort_by_key(|(timed, _)| (timed.time, timed.rank()));
    if !inputs.is_empty() {
        let mut rehearsal = Rehearsal::new(origin, interrupt)?;
        for (timed, fault) in inputs {
            *fault = rehearsal.try_out(timed, until)?;
        }
    }
    Ok(faults)
}

/// A warning for the first action of each name that has a fault.
pub fn warnings_of<'a>(
    tried: impl Iterator<Item = (&'a TimedAction, Option<&'a Fault>)>,
) -> Vec<String> {
    let mut reported = BTreeSet::new();
    let warnings = tried.filter_map(|(timed, fault)| {
        let fault = fault?;
        reported.insert((timed.flag(), timed.name())).then(|| timed.remark(&fault.cause))
    });
    warnings.take(MAX_WARNINGS).collect()
}

/// A run that nobody sees.
struct Rehearsal {
    simulation: Simulation,
    names: ScriptNames,
    stage_properties: Vec<&'static str>,
    /// Each actor's properties before any `--set` has added to them.
    first_properties: BTreeMap<Actor, BTreeSet<String>>,
    trials_left: usize,
}

impl Rehearsal {
    fn new(origin: &Origin, interrupt: &Interrupt) -> Result<Self> {
        let simulation = Simulation::new(origin, interrupt)?;
        let names = match origin {
            Origin::Anim { anim, .. } => ScriptNames::of_script(anim),
            Origin::Save(save) => ScriptNames::of_save(&save.bytes, &save.compiler)
                .map_err(|error| Error(error.to_string()))?,
        };
        let mut stage_properties = STAGE_PROPERTIES.to_vec();
        if matches!(origin, Origin::Anim { script, .. } if script.stage().is_some()) {
            stage_properties.extend(DECLARED_STAGE_PROPERTIES);
        }
        let properties = |(actor, _)| {
            Ok((actor, simulation.runtime.properties(actor)?.map(str::to_owned).collect()))
        };
        let first_properties = simulation.actors().map(properties).collect::<Result<_>>()?;
        let trials_left = MAX_TRIAL_WORK / simulation.actors().len();
        Ok(Self { simulation, names, stage_properties, first_properties, trials_left })
    }

    fn try_out(&mut self, timed: &TimedAction, until: Option<Time>) -> Result<Option<Fault>> {
        let now = self.simulation.runtime.now();
        let outcome = match until {
            Some(until) if timed.time > until => Err(format!("the run stops at {until} s")),
            _ if timed.time < now => Err(format!("the run begins at {now} s")),
            _ => {
                stop_time::advance(&mut self.simulation, timed.time)?;
                self.perform(timed)
            }
        };
        Ok(match outcome {
            Ok(in_vain) => in_vain.map(|cause| Fault { cause, is_refusal: false }),
            Err(cause) => Some(Fault { cause, is_refusal: true }),
        })
    }

    /// Acts, and says why if that is in vain.
    fn perform(&mut self, timed: &TimedAction) -> Result<Option<String>, String> {
        let (actors, name) = timed.targets(&self.simulation)?;
        let written = timed.name().unwrap_or_default();
        let prefix = &written[..written.len() - name.len()];
        if let Action::Signal(..) = timed.action {
            return self.signal(timed, &actors, prefix, name);
        }
        timed.apply_to(&mut self.simulation.runtime, &actors, name)?;
        Ok(self.unread(&actors, prefix, name))
    }

    fn signal(
        &mut self,
        timed: &TimedAction,
        actors: &[Actor],
        prefix: &str,
        name: &str,
    ) -> Result<Option<String>, String> {
        let fault = format!("nothing listens for `{}`", prefixed(prefix, name));
        if !self.names.signals().any(|known| known == name) {
            let meant = closest(name, self.names.signals());
            return Ok(Some(suggesting(fault, meant.map(|meant| prefixed(prefix, meant)))));
        }
        if self.trials_left == 0 {
            return timed.apply_to(&mut self.simulation.runtime, actors, name).map(|()| None);
        }
        if self.is_heard(timed, actors, name)? {
            return Ok(None);
        }
        let before = self.simulation.runtime.snapshot();
        for (prefix, members) in self.groups().into_iter().take(self.trials_left) {
            if self.is_heard(timed, &members, name)? {
                self.simulation.runtime.restore(&before);
                return Ok(Some(suggesting(fault, Some(prefixed(&prefix, name)))));
            }
        }
        Ok(Some(format!("{fault} at that time, and a signal is not kept for later")))
    }

    /// Sends a signal. Hearing one costs a playback steps even if it then does nothing, and the
    /// checksum counts those.
    fn is_heard(
        &mut self,
        timed: &TimedAction,
        actors: &[Actor],
        name: &str,
    ) -> Result<bool, String> {
        self.trials_left -= 1;
        let runtime = &mut self.simulation.runtime;
        let before = runtime.checksum();
        timed.apply_to(runtime, actors, name)?;
        Ok(runtime.checksum() != before)
    }

    fn unread(&self, actors: &[Actor], prefix: &str, path: &str) -> Option<String> {
        let (property, component) = path.split_at(path.find('.').unwrap_or(path.len()));
        let is_used_on = |actors: &[Actor]| {
            let has_it = |actor| self.first_properties[actor].contains(property);
            self.names.may_use(property, actors.iter().any(has_it))
        };
        if self.stage_properties.contains(&property) || is_used_on(actors) {
            return None;
        }
        let elsewhere = self.groups().into_iter().find(|(_, members)| is_used_on(members));
        let meant = elsewhere.map(|(prefix, _)| prefixed(&prefix, path)).or_else(|| {
            let own = actors.first().into_iter().flat_map(|actor| &self.first_properties[actor]);
            let known = own.map(String::as_str).chain(self.names.read_by_rhai());
            let meant = closest(property, known.chain(self.stage_properties.iter().copied()))?;
            Some(prefixed(prefix, &format!("{meant}{component}")))
        });
        Some(suggesting(format!("nothing reads `{}`", prefixed(prefix, property)), meant))
    }

    /// Each actor or group, with the prefix that a flag gives it.
    fn groups(&self) -> Vec<(String, Vec<Actor>)> {
        let actors: Vec<_> = self.simulation.actors().collect();
        let group = |members: &[(Actor, &str)]| {
            let prefix = match group_of(members[0].1) {
                "self" => String::new(),
                name => format!("{name}."),
            };
            (prefix, members.iter().map(|&(actor, _)| actor).collect())
        };
        actors.chunk_by(|one, other| group_of(one.1) == group_of(other.1)).map(group).collect()
    }
}

fn prefixed(prefix: &str, name: &str) -> String {
    clipped(&format!("{prefix}{name}"), MAX_NAME_WIDTH)
}
