//! Saves as JSON, which can be changed and compared field by field.

#[path = "../../../src/snapshot/schema.rs"]
mod schema;

use serde_json::Value;

/// The bytes before a save's body.
pub const HEADER: usize = 24;

pub fn with_header(body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    [&b"ANIMSAVE\x01\0\0\0"[..], &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat()
}

pub fn to_json(body: &[u8]) -> Option<Value> {
    serde_json::to_value(postcard::from_bytes::<schema::Save>(body).ok()?).ok()
}

pub fn from_json(document: Value) -> Option<Vec<u8>> {
    postcard::to_allocvec(&serde_json::from_value::<schema::Save>(document).ok()?).ok()
}

/// The first field in which two saves differ, with both its values.
pub fn difference(saves: [Vec<u8>; 2]) -> Option<String> {
    let [a, b] = saves.map(|save| to_json(&save[HEADER..]).unwrap());
    difference_at("/state", &a["state"], &b["state"]).or_else(|| difference_at("", &a, &b))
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
