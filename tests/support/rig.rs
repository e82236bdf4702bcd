//! A glTF file with a small skeleton.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

/// The nodes. The chest is 1 above the hips, and the hand 1 along +x from there. The foot is 1
/// below the hips, which are 1 above the origin.
pub const HIPS: usize = 0;
pub const CHEST: usize = 1;
pub const HAND: usize = 2;
pub const FOOT: usize = 3;

/// A node, a path, an interpolation, the times and the numbers of the values.
pub type Channel<'a> = (usize, &'a str, &'a str, &'a [f32], &'a [f32]);

pub struct Rig {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Rig {
    pub fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "nodes": [
                {"name": "hips", "translation": [0, 1, 0], "children": [CHEST, FOOT]},
                {"name": "chest", "translation": [0, 1, 0], "children": [HAND]},
                {"name": "hand", "translation": [1, 0, 0]},
                {"name": "foot", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1]},
            ],
            "skins": [{"joints": [HIPS, CHEST, HAND, FOOT]}],
            "animations": [], "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }
    }

    /// Has the clip `swing`, which turns the chest a quarter about z in 1 s, and so lifts the hand.
    pub fn swinging() -> Self {
        let turn = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.5f32.sqrt(), 0.5f32.sqrt()];
        Self::new().clip("swing", &[(CHEST, "rotation", "LINEAR", &[0.0, 1.0], &turn)])
    }

    /// Its rotations are 16-bit integers, and the last is sparse.
    pub fn packed() -> Self {
        let mut rig = Self::swinging();
        let shorts = |numbers: [i16; 4]| numbers.map(i16::to_le_bytes).concat();
        let whole = rig.view(&shorts([0, 0, 0, i16::MAX]).repeat(2));
        let (indices, values) = (rig.view(&[1]), rig.view(&shorts([0, 0, 23170, 23170])));
        rig.json["bufferViews"][whole]["byteStride"] = 8.into();
        rig.json["accessors"][1] = json!({
            "bufferView": whole, "byteOffset": 0, "componentType": 5122, "normalized": true,
            "count": 2, "type": "VEC4",
            "sparse": {
                "count": 1,
                "indices": {"bufferView": indices, "byteOffset": 0, "componentType": 5121},
                "values": {"bufferView": values, "byteOffset": 0},
            },
        });
        rig
    }

    pub fn clip(mut self, name: &str, channels: &[Channel]) -> Self {
        let (mut links, mut samplers) = (Vec::new(), Vec::new());
        for &(node, path, interpolation, times, values) in channels {
            let input = self.accessor(times, 1);
            self.json["accessors"][input]["max"] = json!([times.last()]);
            let output = self.accessor(values, if path == "rotation" { 4 } else { 3 });
            links.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers
                .push(json!({"input": input, "output": output, "interpolation": interpolation}));
        }
        self.push("animations", json!({"name": name, "channels": links, "samplers": samplers}));
        self
    }

    fn accessor(&mut self, numbers: &[f32], width: usize) -> usize {
        let view = self.view(&numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1];
        let count = numbers.len() / width;
        let accessor =
            json!({"bufferView": view, "componentType": 5126, "count": count, "type": kind});
        self.push("accessors", accessor)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    /// With its buffer at this address.
    pub fn gltf(&self, uri: Option<&str>) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        json.to_string().into_bytes()
    }

    pub fn embedded(&self) -> Vec<u8> {
        let digits = BASE64_STANDARD.encode(&self.buffer);
        self.gltf(Some(&format!("data:application/octet-stream;base64,{digits}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.gltf(None);
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (total, buffer) = (word(28 + json.len() + self.buffer.len()), &self.buffer);
        let header = [*b"glTF", word(2), total, word(json.len()), *b"JSON"];
        [header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", buffer].concat()
    }
}
