//! The forms in which a glTF file comes, and what is wrong with damaged ones.

use animscript::studio::recording::Layer;
use animscript::studio::skeleton::{Allowance, Character, Model, Sticks};
use serde_json::{Value, json};

use crate::rig::{HAND, Rig};
use crate::shown::Shown;

/// Where the hand is at the end of the first clip. `my rig.bin` is the only other file.
fn hand(bytes: &[u8], buffer: &[u8]) -> Result<[f32; 3], String> {
    let beside = |path: &str| (path == "my rig.bin").then(|| buffer.into()).ok_or("lost".into());
    let model = Model::read(bytes, &beside, &mut Allowance::default())?.into();
    let mut character = Character::new(std::sync::Arc::clone(&model));
    character.add_clip("a", &model, 0);
    Sticks::of(&character).ok_or("no bones")?;
    let layer = Layer { clip: "a".into(), progress: 1.0, weight: 1.0, ..Layer::default() };
    let hand = *character.points(&[layer]).get(HAND).ok_or("no hand")?;
    Ok(((hand * 100.0).round() / 100.0).into())
}

const LIFTED: Result<[f32; 3], String> = Ok([0.0, 3.0, 0.0]);

#[test]
fn the_buffer_may_be_a_chunk_an_address_or_a_file() {
    let rig = Rig::swinging();
    let marked = ["\u{feff}".into(), rig.embedded()].concat();
    let padded = [rig.glb(), vec![0; 3]].concat();
    for bytes in [rig.glb(), padded, rig.embedded(), marked, rig.gltf(Some("my%20rig.bin"))] {
        assert_eq!(hand(&bytes, &rig.buffer), LIFTED);
    }
}

#[test]
fn packed_rotations_are_read_and_what_moves_no_node_is_passed_over() {
    let mut rig = Rig::packed();
    let channels = rig.json["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({"sampler": 0, "target": {"path": "pointer", "extensions": {}}}));
    channels.push(json!({"sampler": 0, "target": {"node": 0, "path": "weights"}}));
    rig.json["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": 99}}]}]);
    assert_eq!(hand(&rig.glb(), &[]), LIFTED);
}

#[test]
fn a_fault_is_named() {
    for (place, value, fault) in [
        ("/nodes/2", json!({"children": [0]}), "a node is inside itself"),
        ("/nodes/2", json!({"children": [3]}), "node 3 has two parents"),
        ("/nodes", json!(vec![json!({}); 4097]), "it has more than 4096 nodes"),
        ("/animations/0/channels/0/target/node", json!(9), "node 9 does not exist"),
        ("/animations/0/samplers/0/interpolation", json!("CUBICSPLINE"), "of sampler 0 differ"),
        ("/accessors/1/count", json!(3), "accessor 1 does not fit its buffer view"),
        ("/accessors/1/count", json!(1u64 << 40), "more than 16777216 times and values"),
        ("/accessors/1/type", json!("VEC3"), "accessor 1 is damaged, or of the wrong type"),
        ("/bufferViews/1/byteOffset", json!(12), "accessor 1 runs past the end of its buffer"),
        ("/bufferViews/0/byteOffset", json!(20), "accessor 0 has times that are out of order"),
    ] {
        let mut rig = Rig::swinging();
        *rig.json.pointer_mut(place).unwrap() = value;
        let found = hand(&rig.glb(), &[]).unwrap_err();
        assert!(found.contains(fault), "{found}");
    }
}

fn places(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(i, it)| (i.to_string(), it)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().map(|(key, it)| (format!("{path}/{key}"), it));
    below.flat_map(|(path, it)| [places(it, &path), vec![path]].concat()).collect()
}

#[test]
fn no_damage_panics() {
    let whole = Rig::packed().glb();
    for at in 0..whole.len() {
        assert!(hand(&whole[..at], &[]).is_err());
        for byte in [0, 0xff] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            let _ = hand(&damaged, &[]);
        }
    }
    let numbers =
        [0, 1, 2, 4, 7, 252, 5121, 5125, 5126, u32::MAX.into(), u64::MAX].map(Value::from);
    for place in places(&Rig::packed().json, "") {
        for value in numbers.iter().cloned().chain([json!(null), json!([]), json!(3e38), json!("")])
        {
            let mut rig = Rig::packed();
            *rig.json.pointer_mut(&place).unwrap() = value;
            let _ = hand(&rig.glb(), &[]);
        }
    }
}

#[test]
fn a_model_that_cannot_be_read_gives_a_plain_body_and_a_warning() {
    let files = [("a.gltf", Rig::swinging().gltf(Some("a.bin")))];
    for stage in ["", "stage {}"] {
        let shown = Shown::at(&[0.5], &format!("{stage}\nimport \"a.gltf\"; play swing"), &files);
        let warning =
            "cannot show the skeleton of a.gltf: in animation 0, cannot read a.bin: it is missing";
        assert_eq!(shown.warnings(), [warning]);
        assert_eq!(json!(shown.scene().bodies(0))[0]["size"], json!([32.0, 32.0]));
    }
}
