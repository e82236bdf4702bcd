//! What the user does to a run from outside.

use animscript::{Actor, Time, Value};

use super::state::Stage;
use crate::studio::error::{Error, Result};

const COMPONENTS: [&str; 8] = ["x", "y", "z", "w", "r", "g", "b", "a"];

#[derive(Clone)]
pub struct Cue {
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
    /// Only keeps the run going until its time.
    Look,
}

impl Cue {
    pub fn flag(&self) -> &'static str {
        match self.action {
            Action::Signal(..) => "--signal",
            Action::Set(..) => "--set",
            Action::Save(_) => "--save",
            Action::Look => "--at",
        }
    }

    /// The order among those of one time. A signal's handler sees the values that are set with the
    /// signal, and a save has both.
    pub(super) fn rank(&self) -> u8 {
        match self.action {
            Action::Set(..) => 0,
            Action::Signal(..) => 1,
            Action::Save(_) => 2,
            Action::Look => 3,
        }
    }

    /// Fails if the cue names an actor that the stage does not have.
    pub(super) fn check(&self, stage: &Stage) -> Result {
        self.targets(stage).map(drop)
    }

    /// Acts, and runs whatever that sets off.
    pub(super) fn apply(&self, stage: &mut Stage) -> Result {
        let (actors, name) = self.targets(stage)?;
        for actor in actors {
            let done = match &self.action {
                Action::Set(_, value) => stage.runtime.set_value(actor, name, value.clone()),
                Action::Signal(_, arguments) => stage.runtime.signal(actor, name, arguments),
                Action::Save(_) | Action::Look => Ok(()),
            };
            done.map_err(|error| self.refusal(&error.to_string()))?;
        }
        Ok(stage.runtime.tick(Time::ZERO)?)
    }

    /// The actors to act on, and the name without its prefix.
    fn targets(&self, stage: &Stage) -> Result<(Vec<Actor>, &str)> {
        let (Action::Signal(name, _) | Action::Set(name, _)) = &self.action else {
            return Ok((Vec::new(), ""));
        };
        let Some((prefix, rest)) = name.split_once('.') else {
            return Ok((vec![stage.lead], name));
        };
        let named = stage.actors().filter(|&(_, name)| name == prefix || group_of(name) == prefix);
        let actors: Vec<_> = named.map(|(actor, _)| actor).collect();
        if !actors.is_empty() {
            return Ok((actors, rest));
        }
        let is_component = matches!(self.action, Action::Set(..)) && COMPONENTS.contains(&rest);
        if is_component && stage.runtime.properties(stage.lead)?.any(|name| name == prefix) {
            return Ok((vec![stage.lead], name));
        }
        Err(self
            .refusal(&format!("there is no actor `{prefix}`; the script has {}", cast_list(stage))))
    }

    fn refusal(&self, cause: &str) -> Error {
        Error(format!("{} at {} s: {cause}", self.flag(), self.time))
    }
}

/// `coins` for `coins[2]`. Any other actor is a group of its own.
pub fn group_of(name: &str) -> &str {
    name.split_once('[').map_or(name, |(group, _)| group)
}

/// Such as "self, door, coins[0] to coins[7]".
fn cast_list(stage: &Stage) -> String {
    let names: Vec<_> = stage.actors().map(|(_, name)| name).collect();
    let groups =
        names.chunk_by(|one, other| group_of(one) == group_of(other)).map(|group| match group {
            [first, .., last] => format!("{first} to {last}"),
            _ => group.concat(),
        });
    groups.collect::<Vec<_>>().join(", ")
}
