//! Saves as JSON, which can be changed and compared field by field.

#[path = "../../../src/snapshot/additions.rs"]
mod additions;
#[path = "../../../src/snapshot/schema.rs"]
#[allow(dead_code, reason = "sections are changed here as bytes, not through their types")]
mod schema;

use serde_json::Value;

/// The bytes before a save's body.
pub const HEADER: usize = 24;

/// A tag and its rows.
type Section = (u32, Vec<u8>);

fn split(bytes: &[u8]) -> Option<(schema::Save, Vec<Section>)> {
    let ((save, mut rest), mut sections) = (postcard::take_from_bytes(bytes).ok()?, Vec::new());
    while !rest.is_empty() {
        let (section, after) = postcard::take_from_bytes(rest).ok()?;
        sections.push(section);
        rest = after;
    }
    Some((save, sections))
}

pub fn with_header(body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let version: u32 =
        if split(body).is_some_and(|(_, sections)| !sections.is_empty()) { 2 } else { 1 };
    [b"ANIMSAVE", &version.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), body]
        .concat()
}

pub fn to_json(body: &[u8]) -> Option<Value> {
    serde_json::to_value(split(body)?).ok()
}

pub fn from_json(document: Value) -> Option<Vec<u8>> {
    let (save, sections): (schema::Save, Vec<Section>) = serde_json::from_value(document).ok()?;
    Some(
        schema::encode(&save).into_iter().chain(sections.iter().flat_map(schema::encode)).collect(),
    )
}

/// The first field in which two saves differ, with both its values.
pub fn difference(saves: [Vec<u8>; 2]) -> Option<String> {
    let [a, b] = saves.map(|save| to_json(&save[HEADER..]).unwrap());
    difference_at("/state", &a[0]["state"], &b[0]["state"]).or_else(|| difference_at("", &a, &b))
}

fn difference_at(path: &str, a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|at| difference_at(&format!("{path}/{at}"), &a[at], &b[at]))
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.keys().find_map(|key| difference_at(&format!("{path}/{key}"), &a[key], &b[key]))
        }
        _ => (a != b).then(|| format!("{path} is {a} or {b}")),
    }
}
