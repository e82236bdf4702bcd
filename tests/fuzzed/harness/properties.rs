//! Calls on properties by handle, and a copy of the watched ones that only `changed` keeps up.

use std::collections::BTreeMap;

use animscript::{Actor, Color, Error, Property, PropertyType, Quat, Runtime};

use super::choices::Choices;

#[derive(Clone, Default)]
pub struct Properties {
    /// The bits of every handle so far. A watched property's tag is its index here.
    handles: Vec<u64>,
    /// The last value that `changed` gave for each watched tag.
    copy: BTreeMap<usize, String>,
}

impl Properties {
    pub fn call(
        &mut self,
        runtime: &mut Runtime,
        (actor, name): (Actor, &str),
        choices: &mut Choices<'_>,
    ) -> Result<(), Error> {
        let [a, b] = [choices.number() as f32, choices.number() as f32];
        let at = (actor, name);
        match choices.below(11) {
            ..3 => self.typed_call(runtime, at, a, choices),
            3 => self.typed_call(runtime, at, [a, b], choices),
            4 | 5 => self.typed_call(runtime, at, [a, b, a], choices),
            6 => self.typed_call(runtime, at, [a, b, b, a], choices),
            7 => self.typed_call(runtime, at, Color { r: a, g: b, b, a }, choices),
            8 => self.typed_call(runtime, at, Quat { x: a, y: b, z: b, w: a }, choices),
            9 => self.typed_call(runtime, at, a == 1.0, choices),
            _ => self.typed_call(runtime, at, a.to_string(), choices),
        }
    }

    fn typed_call<T: PropertyType>(
        &mut self,
        runtime: &mut Runtime,
        (actor, name): (Actor, &str),
        value: T,
        choices: &mut Choices<'_>,
    ) -> Result<(), Error> {
        let action = choices.below(8);
        let property = match choices.below(8) {
            _ if action == 0 => return runtime.property::<T>(actor, name).map(drop),
            0 => Property::from_bits(choices.bits()),
            1 => Property::from_bits(choices.pick(&self.handles).copied().unwrap_or(0)),
            _ => runtime.existing_property::<T>(actor, name)?,
        };
        let tag = self.tag_of(property.to_bits());
        match action {
            1 | 2 => runtime.set(property, value),
            3 => runtime.unwatch(property).map(|()| drop(self.copy.remove(&tag))),
            _ => runtime.watch(property, tag).map(|()| {
                self.copy.entry(tag).or_default();
            }),
        }
    }

    fn tag_of(&mut self, bits: u64) -> usize {
        self.handles.iter().position(|&known| known == bits).unwrap_or_else(|| {
            self.handles.push(bits);
            self.handles.len() - 1
        })
    }

    /// Watches every property that there is.
    pub fn watch_all(&mut self, runtime: &mut Runtime) {
        for actor in runtime.actors().take(4).collect::<Vec<_>>() {
            let names: Vec<_> = runtime.properties(actor).unwrap().map(str::to_owned).collect();
            for (name, kind) in names.iter().flat_map(|name| (2..11).map(move |kind| (name, kind)))
            {
                // All but the property's own type are refused.
                let _ = self.call(runtime, (actor, name), &mut Choices(&[0, 0, kind, 7, 7]));
            }
        }
    }

    /// Brings the copy up to date. Returns where it then differs from what `get` gives.
    pub fn read_changes(&mut self, runtime: &mut Runtime) -> Vec<String> {
        let mut faults = Vec::new();
        self.read::<f32>(runtime, &mut faults);
        self.read::<[f32; 2]>(runtime, &mut faults);
        self.read::<[f32; 3]>(runtime, &mut faults);
        self.read::<[f32; 4]>(runtime, &mut faults);
        self.read::<Color>(runtime, &mut faults);
        self.read::<Quat>(runtime, &mut faults);
        self.read::<bool>(runtime, &mut faults);
        self.read::<String>(runtime, &mut faults);
        faults
    }

    fn read<T: PropertyType + Clone>(&mut self, runtime: &mut Runtime, faults: &mut Vec<String>) {
        let text = |value: T| format!("{:?}", value.into());
        runtime.beneath_offsets::<T>().for_each(drop);
        runtime.changed::<T>().for_each(|change| match self.copy.get_mut(&change.tag()) {
            Some(copy) => *copy = text(change.value()),
            None => faults.push(format!("tag {} changed, but is not watched", change.tag())),
        });
        for (&tag, copy) in &self.copy {
            if let Ok(value) = runtime.get(Property::<T>::from_bits(self.handles[tag])).map(text)
                && value != *copy
            {
                faults.push(format!("tag {tag} is {value}, but `changed` last gave {copy:?}"));
            }
        }
    }
}
