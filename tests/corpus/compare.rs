//! Comparing today's records with the recorded ones, which later releases may add to.

use serde_json::Value;

/// The types of record that 260a2e0 prints.
const RELEASED_TYPES: [&str; 6] = ["clip", "dropped", "emit", "end", "print", "sample"];
/// Absolute for numbers up to 1, and relative for larger ones.
const TOLERANCE: f64 = 1e-4;

/// Describes the first record that differs. `ignored` names parts as a `Correction` does.
pub fn difference(recorded: &[Value], printed: &[Value], ignored: &[&str]) -> Option<String> {
    let [recorded, printed] = [recorded, printed].map(|records| comparable(records, ignored));
    let show = |record: Option<&Value>| record.map_or("nothing more".to_owned(), Value::to_string);
    (0..recorded.len().max(printed.len()))
        .map(|index| (recorded.get(index), printed.get(index)))
        .find(|pair| !matches!(pair, (Some(old), Some(new)) if agrees(old, new)))
        .map(|(old, new)| format!("recorded: {}\n   today: {}", show(old), show(new)))
}

/// The records without the added types and the ignored parts.
fn comparable(records: &[Value], ignored: &[&str]) -> Vec<Value> {
    let is_compared = |kind: &str| RELEASED_TYPES.contains(&kind) && !ignored.contains(&kind);
    let mut records = records.to_vec();
    records.retain(|record| record["type"].as_str().is_some_and(is_compared));
    for sample in records.iter_mut().filter(|record| record["type"] == "sample") {
        if let Some(values) = sample["values"].as_object_mut() {
            values.retain(|property, _| !ignored.contains(&property.as_str()));
        }
        if ignored.contains(&"clips") {
            sample["clips"].take();
        }
    }
    records
}

/// Whether `new` has all that `old` has. An object may have gained fields.
fn agrees(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(field, old)| new.get(field).is_some_and(|new| agrees(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| agrees(old, new))
        }
        _ => match (old.as_f64(), new.as_f64()) {
            (Some(old), Some(new)) => (old - new).abs() <= TOLERANCE * old.abs().max(1.0),
            _ => old == new,
        },
    }
}
