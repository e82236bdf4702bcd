//! Changes to one part of a JSON document, which mostly keep its shape.

use fastrand::Rng;
use serde_json::{Value, json};

#[rustfmt::skip]
const WHOLE_NUMBERS: [i64; 16] = [
    0, 0, 1, 2, 3, -1, 255, 256, 705_600_000, i32::MAX as i64, u32::MAX as i64, 1 << 32, 1 << 61,
    -(1 << 61), i64::MAX, i64::MIN,
];
const FRACTIONS: [f64; 10] = [0.0, 1.0, -1.0, 0.5, 1e-40, 1e-9, 1e12, 3.4e38, -3.4e38, 1e308];

/// `None` if the part that was picked could not be changed.
pub fn mutate(document: &mut Value, rng: &mut Rng) -> Option<()> {
    let mut paths = Vec::new();
    list_paths(document, "", &mut paths);
    let path = rng.choice(&paths)?;
    // Fields of one name mostly have one type, so this is how a variant becomes another.
    let likes: Vec<_> = paths.iter().filter(|it| field(it) == field(path)).collect();
    let like = document.pointer(rng.choice(likes)?)?.clone();

    let part = document.pointer_mut(path)?;
    match part {
        _ if *part != like && rng.u32(..3) == 0 => *part = like,
        Value::Null => *part = json!(rng.u8(..3)),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) if number.is_f64() => *part = json!(rng.choice(FRACTIONS)?),
        Value::Number(_) if rng.u32(..16) == 0 => {
            *part = rng.choice([json!(null), json!(u64::MAX)])?
        }
        Value::Number(_) if rng.bool() => *part = json!(rng.choice(WHOLE_NUMBERS)?),
        Value::Number(number) => *part = json!(number.as_i64()?.checked_add(rng.choice([-1, 1])?)?),
        Value::String(text) => {
            *text = rng.choice(["", "x", "main", "idle", "跳 1", "9"])?.to_owned()
        }
        Value::Array(items) if items.is_empty() => items.push(json!(rng.u8(..3))),
        Value::Array(items) => {
            let (at, other) = (rng.usize(..items.len()), rng.usize(..items.len()));
            match rng.u32(..4) {
                0 => items.clear(),
                1 => drop(items.remove(at)),
                2 => items.insert(other, items[at].clone()),
                _ => items.swap(at, other),
            }
        }
        Value::Object(fields) => {
            let name = rng.choice(fields.keys())?.clone();
            fields.remove(&name);
        }
    }
    Some(())
}

/// The last step of a JSON pointer that is no index.
fn field(path: &str) -> Option<&str> {
    path.rsplit('/').find(|step| step.parse::<usize>().is_err())
}

fn list_paths(part: &Value, path: &str, paths: &mut Vec<String>) {
    paths.push(path.to_owned());
    for (index, item) in part.as_array().into_iter().flatten().enumerate() {
        list_paths(item, &format!("{path}/{index}"), paths);
    }
    for (name, item) in part.as_object().into_iter().flatten() {
        list_paths(item, &format!("{path}/{name}"), paths);
    }
}
