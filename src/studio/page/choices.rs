//! What the user has chosen on the page.

use animscript::Script;
use serde::Deserialize;

use crate::studio::error::{Error, Result};
use crate::studio::notation::{parse_call, parse_set, parse_signal};
use crate::studio::scenario::{Call, Scenario};

/// Each choice is written as the command's flag takes it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    anim: Option<String>,
    signals: Vec<String>,
    sets: Vec<String>,
}

impl Choices {
    pub fn added_to(self, mut scenario: Scenario, script: Option<&Script>) -> Result<Scenario> {
        if let Some(anim) = self.anim {
            scenario.anim = Some(parse_call(&anim).map_err(Error)?);
        }
        for signal in self.signals {
            scenario.actions.push(parse_signal(&signal).map_err(Error)?);
        }
        for set in self.sets {
            scenario.actions.push(parse_set(&set).map_err(Error)?);
        }
        // The page has a list to choose from, so any anim will do to begin with.
        if let Some(script) = script.filter(|script| script.main().is_err()) {
            let simplest = script.anims().min_by_key(|anim| anim.parameters().len());
            let call = simplest.map(|anim| Call { name: anim.name().into(), arguments: vec![] });
            scenario.anim = scenario.anim.or(call);
        }
        Ok(scenario)
    }
}
