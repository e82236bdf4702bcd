//! A button for each signal and a field for each property that the anim listens to.

use animscript::tools::InputKind;
use indexmap::IndexMap;
use serde::Serialize;

use crate::studio::recording::Recording;
use crate::studio::simulation::{Origin, Reading, group_of};
use crate::studio::wording::describe;

/// The buttons and fields of one actor.
#[derive(Serialize)]
pub struct Controls {
    actor: String,
    signals: Vec<Signal>,
    properties: Vec<Property>,
}

#[derive(Serialize)]
struct Signal {
    name: String,
    parameters: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Property {
    name: String,
    is_switch: bool,
    /// Each frame in which the property changes, and the new value as a script would write it.
    changes: Vec<(usize, String)>,
}

pub fn of(origin: &Origin, recording: &Recording) -> Vec<Controls> {
    let Origin::Anim { anim, call, .. } = origin else { return Vec::new() };
    let inputs = anim.inputs_on(call.actor.as_deref().map_or("self", group_of));
    let controls = recording.cast.iter().enumerate().map(|(index, member)| {
        let (mut signals, mut properties) = (IndexMap::new(), Vec::new());
        let group = group_of(&member.name);
        for input in inputs.iter().filter(|it| it.actor.unwrap_or("self") == group) {
            if let InputKind::Signal { parameters } = input.kind {
                // Several statements may listen for it, and take different numbers of its arguments.
                let most = signals.entry(input.name).or_insert(0);
                *most = parameters.max(*most);
            } else if let Some(property) = member.properties.iter().position(|it| it == input.name)
            {
                properties.push(Property::new(input.name, recording.history(index, property)));
            }
        }
        let signal =
            |(name, parameters): (&str, usize)| Signal { name: name.to_owned(), parameters };
        let signals = signals.into_iter().map(signal).collect();
        Controls { actor: member.name.clone(), signals, properties }
    });
    controls.filter(|own| !own.signals.is_empty() || !own.properties.is_empty()).collect()
}

impl Property {
    fn new<'a>(name: &str, history: impl Iterator<Item = Option<&'a Reading>>) -> Self {
        let mut changes: Vec<_> =
            history.enumerate().filter_map(|(frame, value)| Some((frame, value?))).collect();
        changes.dedup_by_key(|&mut (_, value)| value);
        Self {
            name: name.to_owned(),
            is_switch: matches!(changes.last(), Some((_, Reading::Bool(_)))),
            changes: changes.into_iter().map(|(frame, value)| (frame, describe(value))).collect(),
        }
    }
}
