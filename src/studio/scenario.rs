//! What a user asks to see, whichever version of the script is current.

use animscript::{Anim, Script, Time, Value};

use super::error::{Error, Result};
use super::simulation::{Origin, Plan, Save, TimedAction};

#[derive(Clone, Default)]
pub struct Scenario {
    /// `None` for the script's main anim.
    pub anim: Option<Call>,
    pub seed: u64,
    /// A save to go on from, in place of a script.
    pub resume: Option<Save>,
    pub actions: Vec<TimedAction>,
    pub until: Option<Time>,
}

/// An anim or a signal by name, with its arguments.
#[derive(Clone)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Value>,
}

impl Scenario {
    pub fn anim_name(&self) -> Option<&str> {
        self.anim.as_ref().map(|call| call.name.as_str())
    }

    /// A scenario that goes on from a save needs no script.
    pub fn plan(&self, script: Option<&Script>) -> Result<Plan> {
        let origin = match (&self.resume, script) {
            (Some(save), _) => Origin::Save(save.clone()),
            (None, Some(script)) => Origin::Anim {
                anim: find_anim(script, self.anim_name())?,
                arguments: self.anim.iter().flat_map(|call| call.arguments.clone()).collect(),
                seed: self.seed,
            },
            (None, None) => return Err(Error("there is no script to run".to_owned())),
        };
        Plan::new(origin, self.actions.clone(), self.until)
    }
}

/// The anim of this name, or with no name the script's main one.
pub fn find_anim(script: &Script, name: Option<&str>) -> Result<Anim> {
    name.map_or_else(|| script.main(), |name| script.anim(name)).map_err(|diagnostic| {
        let help = diagnostic.help().map(|help| format!("; {help}")).unwrap_or_default();
        Error(format!("--anim: {}{help}", diagnostic.message()))
    })
}
