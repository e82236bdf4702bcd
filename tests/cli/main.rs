//! The binary as a user meets it. The snapshots hold whole transcripts: each command, all that it
//! prints and its exit status.

mod check;
mod fmt;
#[path = "../support/folder.rs"]
mod folder;
mod formats;
mod imports;
mod run;
mod saves;
