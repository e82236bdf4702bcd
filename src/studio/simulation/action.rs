//! What the user does to a run from outside.

use animscript::{Actor, Runtime, Time, Value};

use super::state::Simulation;
use crate::studio::error::{Error, Result};

const COMPONENTS: [&str; 8] = ["x", "y", "z", "w", "r", "g", "b", "a"];

#[derive(Clone)]
pub struct TimedAction {
    pub time: Time,
    pub action: Action,
}

/// A name may begin with that of an actor or a group.
#[derive(Clone)]
pub enum Action {
    Signal(String, Vec<Value>),
    Set(String, Value),
    /// Asks the observer to save the run under this name.
    Save(String),
    /// Only keeps the run going until the given time.
    KeepRunning,
}

impl TimedAction {
    pub fn flag(&self) -> &'static str {
        match self.action {
            Action::Signal(..) => "--signal",
            Action::Set(..) => "--set",
            Action::Save(_) => "--save",
            Action::KeepRunning => "--at",
        }
    }

    /// The signal or the property, as the user wrote it.
    pub(super) fn name(&self) -> Option<&str> {
        match &self.action {
            Action::Signal(name, _) | Action::Set(name, _) => Some(name),
            Action::Save(_) | Action::KeepRunning => None,
        }
    }

    /// The order among those of one time. A signal's handler sees the values that are set with the
    /// signal, and a save has both.
    pub(super) fn rank(&self) -> u8 {
        match self.action {
            Action::Set(..) => 0,
            Action::Signal(..) => 1,
            Action::Save(_) => 2,
            Action::KeepRunning => 3,
        }
    }

    /// Fails if the action names an actor that the simulation does not have.
    pub(super) fn check(&self, simulation: &Simulation) -> Result {
        self.targets(simulation).map(drop)
    }

    /// Acts, and runs whatever that sets off.
    pub(super) fn apply(&self, simulation: &mut Simulation) -> Result {
        let (actors, name) = self.targets(simulation)?;
        self.apply_to(&mut simulation.runtime, &actors, name)
    }

    pub(super) fn apply_to(&self, runtime: &mut Runtime, actors: &[Actor], name: &str) -> Result {
        for &actor in actors {
            let done = match &self.action {
                Action::Set(_, value) => runtime.set_value(actor, name, value.clone()),
                Action::Signal(_, arguments) => runtime.signal(actor, name, arguments),
                Action::Save(_) | Action::KeepRunning => Ok(()),
            };
            done.map_err(|error| self.refusal(&error.to_string()))?;
        }
        Ok(runtime.tick(Time::ZERO)?)
    }

    /// The actors to act on, and the name without its prefix.
    pub(super) fn targets(&self, simulation: &Simulation) -> Result<(Vec<Actor>, &str)> {
        let Some(name) = self.name() else {
            return Ok((Vec::new(), ""));
        };
        let Some((prefix, rest)) = name.split_once('.') else {
            return Ok((vec![simulation.self_actor], name));
        };
        let named =
            simulation.actors().filter(|&(_, name)| name == prefix || group_of(name) == prefix);
        let actors: Vec<_> = named.map(|(actor, _)| actor).collect();
        if !actors.is_empty() {
            return Ok((actors, rest));
        }
        let is_component = matches!(self.action, Action::Set(..)) && COMPONENTS.contains(&rest);
        if is_component
            && simulation.runtime.properties(simulation.self_actor)?.any(|name| name == prefix)
        {
            return Ok((vec![simulation.self_actor], name));
        }
        let cast = cast_list(simulation);
        Err(self.refusal(&format!("there is no actor `{prefix}`; the script has {cast}")))
    }

    pub(super) fn remark(&self, text: &str) -> String {
        format!("{} at {} s: {text}", self.flag(), self.time)
    }

    fn refusal(&self, cause: &str) -> Error {
        Error(self.remark(cause))
    }
}

/// `coins` for `coins[2]`. Any other actor is a group of its own.
pub fn group_of(name: &str) -> &str {
    name.split_once('[').map_or(name, |(group, _)| group)
}

/// Such as "self, door, coins[0] to coins[7]".
fn cast_list(simulation: &Simulation) -> String {
    let names: Vec<_> = simulation.actors().map(|(_, name)| name).collect();
    let groups =
        names.chunk_by(|one, other| group_of(one) == group_of(other)).map(|group| match group {
            [first, .., last] => format!("{first} to {last}"),
            _ => group.concat(),
        });
    groups.collect::<Vec<_>>().join(", ")
}
