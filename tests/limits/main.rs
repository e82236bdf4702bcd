//! Each limit just under it and just over, and scripts that try to get round them.

mod hostile_rhai;
mod hostile_runs;
mod run_time;
mod siege;
mod trial;
