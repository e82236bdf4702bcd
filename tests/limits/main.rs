//! Each limit just under it and just over, and scripts that try to get round them.

mod compile_time;
mod hostile_rhai;
mod hostile_runs;
mod hostile_texts;
mod mods;
mod prices;
mod run_time;
mod siege;
mod trial;
