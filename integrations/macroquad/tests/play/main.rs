//! The game, played through with scripted input.

mod cutscene;
mod level;
mod menu;
mod player;
mod reload;
