//! Magpie in a window. The one argument, if there is one, is a folder to use instead of `assets/`.

mod window;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, process};

use macroquad::prelude::{Conf, get_frame_time, next_frame};
use magpie::{Game, SCREEN};

use window::{Painter, read_keys};

fn conf() -> Conf {
    let [window_width, window_height] = (SCREEN * 3.0).as_ivec2().to_array();
    Conf { window_title: "Magpie".into(), window_width, window_height, ..Conf::default() }
}

#[macroquad::main(conf)]
async fn main() {
    let assets = || Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    if let Err(error) = play(&env::args_os().nth(1).map_or_else(assets, PathBuf::from)).await {
        eprintln!("error: {error}");
        process::exit(1);
    }
}

async fn play(folder: &Path) -> Result<(), Box<dyn Error>> {
    let (mut game, painter) = (Game::new(folder)?, Painter::load(folder)?);
    while !game.has_quit() {
        game.update(&read_keys(), get_frame_time());
        painter.paint(&mut game);
        next_frame().await;
    }
    Ok(())
}
