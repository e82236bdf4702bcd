//! The loader of saves. An input is a save without its header, which is made to fit.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use animscript::{Error, Script};
use fastrand::Rng;

use crate::harness::game::{self, Game};
use crate::harness::saves::{self, HEADER};
use crate::harness::scripts::{self, COMPILER, NAME};
use crate::harness::{Target, mutate_json};

pub const SAVE: Target = Target { seeds, mutate, check };

/// What the game starts and reloads after it has loaded.
static NEWER: LazyLock<Script> =
    LazyLock::new(|| COMPILER.compile(NAME, "tween x to 1, position to 2; play idle").unwrap());

fn seeds(repository: &Path) -> Vec<Vec<u8>> {
    let mut all = vec![fs::read(repository.join("tests/data/saves/version-1.save")).unwrap()];
    for (index, source) in scripts::sources(repository).iter().enumerate() {
        let Ok(script) = COMPILER.compile(NAME, source) else { continue };
        let mut game = Game::starting(&[], &script);
        game.runtime.tick(0.3).unwrap();
        all.push(game.runtime.save());
        // The plan's odd calls are no ticks, so this leaves work on the agenda.
        game.play(&game::plan(index)[3..6]);
        all.push(game.runtime.save());
    }
    all.into_iter().map(|save| save[HEADER..].to_vec()).collect()
}

fn mutate(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let document = saves::to_json(input)?;
    let attempt = |_| {
        let mut document = document.clone();
        mutate_json::mutate(&mut document, rng)?;
        saves::from_json(document)
    };
    (0..4).find_map(attempt)
}

fn check(input: &[u8]) -> bool {
    let mut runtime = game::empty_runtime();
    match runtime.load_with(&saves::with_header(input), &COMPILER) {
        Ok(()) => {}
        Err(Error::Save(_)) => {
            assert!(runtime.is_empty(), "a refused save has left something behind");
            return false;
        }
        Err(other) => panic!("{other}"),
    }
    runtime.save();
    let mut game = Game::new(runtime, &[], &NEWER);
    game.watch_all();
    game.play(&game::plan(input.len() % 64)[input.len() % 4..]);
    game.runtime.save();
    game.clear();
    true
}
