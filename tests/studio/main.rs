//! The studio as a web page would use it: with no command, files or terminal.

#[path = "../support/art.rs"]
#[expect(dead_code, reason = "sheets are for the other tests")]
mod art;
#[path = "../support/rig.rs"]
mod rig;

mod shown;

mod children;
mod declared;
mod isolation;
mod limits;
mod models;
mod page;
mod skeleton;

// Built here a second time, the studio cannot reach the library's private items.
#[allow(dead_code, unused_imports)]
#[path = "../../src/studio/mod.rs"]
mod studio;
