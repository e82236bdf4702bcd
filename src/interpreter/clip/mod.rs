//! Clips and tracks: `play`, `release` and `base`.

mod base;
mod play;
mod renew;
mod track;
