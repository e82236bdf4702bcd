//! Keeping properties and the fields of objects the same.

use animscript::{Actor, Value};
use animscript_sampling::Row;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::compiler::names_and_kinds;
use crate::error::Fallible;
use crate::host::Writer;
use crate::runtime::Runtime;
use crate::value;

#[wasm_bindgen]
impl Runtime {
    pub fn mirror(
        &mut self,
        actor: u64,
        name: &str,
        kind: u8,
        settle: bool,
        tag: u32,
    ) -> Fallible<u64> {
        Ok(self.inner.mirror(Actor::from_bits(actor), name, (value::kind(kind), settle), tag)?)
    }

    pub fn unmirror(&mut self, actor: u64) -> Fallible {
        Ok(self.inner.unmirror(Actor::from_bits(actor))?)
    }

    #[wasm_bindgen(js_name = propertyCount)]
    pub fn property_count(&self) -> usize {
        self.inner.property_count()
    }

    #[wasm_bindgen(js_name = unmirroredActors)]
    pub fn unmirrored_actors(&self) -> Vec<u64> {
        self.inner.unmirrored_actors().map(Actor::to_bits).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "[name: string, kind: number][]")]
    pub fn properties(&self, actor: u64) -> Fallible<Array> {
        Ok(names_and_kinds(&mut self.inner.kinds(Actor::from_bits(actor))?))
    }

    #[wasm_bindgen(js_name = possibleProperties, unchecked_return_type = "[name: string, kind: number][]")]
    pub fn possible_properties(&self) -> Array {
        names_and_kinds(&mut self.inner.possible_properties())
    }

    pub fn absorb(
        &mut self,
        property: u64,
        value: JsValue,
        components: u8,
        take_over: bool,
    ) -> Fallible {
        Ok(self.inner.absorb(property, &value::from_js(value), components, take_over)?)
    }

    #[wasm_bindgen(js_name = setValue)]
    pub fn set_value(&mut self, actor: u64, name: &str, value: JsValue) -> Fallible {
        Ok(self.inner.set_value(Actor::from_bits(actor), name, value::from_js(value))?)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn value(&self, actor: u64, name: &str) -> Fallible<JsValue> {
        Ok(value::to_js(&self.inner.value(Actor::from_bits(actor), name)?))
    }

    /// Gives the writer one property, if it has a value.
    #[wasm_bindgen(js_name = writeOne)]
    pub fn write_one(&self, writer: &Writer, property: u64, tag: u32) -> Fallible {
        match self.inner.mirrored_value(property)? {
            Some(Value::Text(text)) => writer.write_text(tag, &text),
            Some(value) => writer.write_rows(&row(tag, &value)),
            None => {}
        }
        Ok(())
    }

    /// Gives the writer all that has changed.
    #[wasm_bindgen(js_name = writeChanges)]
    pub fn write_changes(&mut self, writer: &Writer) {
        let samples = &mut self.samples;
        samples.take(&mut self.inner);
        self.inner.for_each_written(|tag, value| match value {
            Value::Text(text) => writer.write_text(tag, &text),
            _ => samples.rows.push(row(tag, &value)),
        });
        writer.write_numbers(&samples.tags, &samples.numbers, samples.has_new_tags);
        writer.write_rows(samples.rows.as_flattened());
    }
}

fn row(tag: u32, value: &Value) -> Row {
    let (kind, components) = value::components(value);
    animscript_sampling::row(tag, kind, components)
}
