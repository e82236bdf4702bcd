//! The tables against the grammar, the editors and the manual. `tests/promises/words.rs` tries them
//! against the compiler.

mod lists;
mod readings;
mod released;
