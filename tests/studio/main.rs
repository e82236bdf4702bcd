//! The studio as a web page would use it: with no command, files or terminal.

mod children;
mod isolation;
mod page;

// Built here a second time, the studio cannot reach the library's private items.
#[allow(dead_code, unused_imports)]
#[path = "../../src/studio/mod.rs"]
mod studio;
