//! `animscript lsp`, spoken to over the real protocol.

mod client;
#[path = "../support/folder.rs"]
#[expect(dead_code, reason = "other tests share it")]
mod folder;

mod assist;
mod capabilities;
mod completion;
mod diagnostics;
mod formatting;
mod functions;
mod navigation;
mod protocol;
mod rename;
mod unity;
