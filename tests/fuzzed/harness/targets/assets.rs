//! The readers of glTF, GLB, Aseprite and PNG files, and then the clips that they give.

use std::path::Path;

use animscript::{ClipRequest, Compiler, LoadedFile, SpriteSheet};
use fastrand::Rng;

use super::art;
use crate::harness::scripts::{NAME, SHEET};
use crate::harness::{Target, game, mutate_json};

pub const ASSETS: Target = Target { seeds, mutate, check };

const MODEL: &str = r#"{"asset": {"version": "2.0"},
  "accessors": [{"max": [0.7083333134651184]}, {"max": [2.5]}, {"max": [null, 1]}, {}],
  "animations": [{"name": "walk", "samplers": [{"input": 0}, {"input": 1}]},
                 {"name": "walk", "samplers": [{"input": 0}]}, {"name": "walk_2"}, {}]}"#;
const ARRAY_SHEET: &str = r#"{"frames": [
    {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 16.5},
    {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 0}],
  "meta": {"frameTags": [{"name": "a", "from": 0, "to": 1, "direction": "reverse", "repeat": 2}]}}"#;
/// The bytes of a GLB file before its JSON.
const HEADERS: usize = 20;

fn seeds(_repository: &Path) -> Vec<Vec<u8>> {
    let utf16 = SHEET.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let model = binary(MODEL.as_bytes(), &[]);
    [vec![MODEL.into(), model, SHEET.into(), ARRAY_SHEET.into(), utf16], art::seeds()].concat()
}

/// `rest` is the chunks after that of the JSON.
fn binary(json: &[u8], rest: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let whole = word(HEADERS + json.len() + rest.len());
    [b"glTF", &word(2)[..], &whole, &word(json.len()), b"JSON", json, rest].concat()
}

fn mutate(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut mutant = |json| {
        let mut document = serde_json::from_slice(json).ok()?;
        mutate_json::mutate(&mut document, rng)?;
        Some(document.to_string().into_bytes())
    };
    let [[b'g', b'l', b'T', b'F'], _, _, length, ..] = input.as_chunks().0 else {
        return mutant(input);
    };
    let (json, rest) = input.get(HEADERS..)?.split_at_checked(u32::from_le_bytes(*length) as _)?;
    Some(binary(&mutant(json)?, rest))
}

fn check(input: &[u8]) -> bool {
    let sheet = SpriteSheet::parse(input).ok();
    // One reader serves both endings of glTF.
    let played = ["model.glb", "sheet.json"].map(|file| play_clips(file, input, sheet.as_ref()));
    art::show(input) || played.contains(&true)
}

fn play_clips(file: &str, input: &[u8], sheet: Option<&SpriteSheet>) -> bool {
    let bytes = input.to_vec();
    let compiler =
        Compiler::new().loader(move |_: &str, path: &str| Ok(LoadedFile::new(path, bytes.clone())));
    let Ok(script) = compiler.compile(NAME, &format!("import \"{file}\"")) else { return false };
    let mut runtime = game::empty_runtime();
    let actor = runtime.add_actor();
    runtime.equip(actor, &script).unwrap();

    let (sprites, models) = (script.sprite_clips(), script.model_clips());
    let names = sprites.map(|clip| clip.name).chain(models.map(|clip| clip.name));
    for (track, name) in (0..4).zip(names) {
        let request = ClipRequest::new(name).track(track).passes(2).hold();
        runtime.play_clip(actor, request).unwrap_or_else(|error| panic!("{name:?}: {error}"));
    }
    for seconds in [0.0, 0.12, 0.7, 1e9] {
        runtime.tick(seconds).unwrap();
        for clip in runtime.clips(actor).unwrap() {
            assert!(clip.time <= clip.length, "{clip:?}");
            if let Some((frame, sheet)) = clip.frame.zip(sheet) {
                assert!((frame as usize) < sheet.frames.len(), "{clip:?} is not in the sheet");
            }
        }
    }
    let loaded = game::empty_runtime().load(&runtime.save());
    loaded.unwrap_or_else(|error| panic!("its own save is refused: {error}"));
    true
}
