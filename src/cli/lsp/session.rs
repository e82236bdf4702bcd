//! What the server knows of one editor.

use std::rc::Rc;

use animscript::editor::{Bundle, File, Place};
use gen_lsp_types::{
    DidChangeTextDocumentParams, Location, TextDocumentContentChangeEvent, TextDocumentIdentifier,
    TextDocumentPositionParams, TextEdit,
};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::capabilities::{Capabilities, FixForm};
use super::positions::Encoding;
use super::workspace::{self, Workspace};

/// An error is a reason to give the user.
pub type Answer<T> = Result<T, String>;

/// The command that applies a quick fix. Its argument is the edit.
pub const FIX_COMMAND: &str = "animscript.applyFix";

pub struct Session {
    pub workspace: Workspace,
    pub encoding: Encoding,
    pub capabilities: Capabilities,
    /// What is yet to be sent.
    pub outbox: Vec<Message>,
    requests_sent: i32,
}

impl Session {
    /// From the parameters of `initialize`.
    pub fn new(parameters: &Value) -> Self {
        let list =
            |pointer| parameters.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
        let mut workspace = Workspace::default();
        let folders = list("/workspaceFolders").map(|folder| &folder["uri"]);
        for uri in folders.chain([&parameters["rootUri"]]).filter_map(Value::as_str) {
            workspace.set_folder(uri, true);
        }
        let mut offered = list("/capabilities/general/positionEncodings").filter_map(Value::as_str);
        let encoding = offered.find_map(Encoding::named).unwrap_or_default();
        let capabilities = Capabilities::new(&parameters["capabilities"]);
        Self { workspace, encoding, capabilities, outbox: Vec::new(), requests_sent: 0 }
    }

    /// The result of `initialize`.
    pub fn greeting(&self) -> Value {
        let mut greeting = json!({
            "serverInfo": { "name": "animscript", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                // With the whole text each time, a message that is lost does no lasting harm.
                "textDocumentSync": { "openClose": true, "change": 1 },
                "completionProvider": { "triggerCharacters": [".", "\"", "/"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": true,
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "colorProvider": true,
                "documentFormattingProvider": true,
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        });
        let offers = &mut greeting["capabilities"];
        if self.capabilities.prepare_rename {
            offers["renameProvider"] = json!({ "prepareProvider": true });
        }
        match self.capabilities.fixes {
            Some(FixForm::Action) => {
                offers["codeActionProvider"] = json!({ "codeActionKinds": ["quickfix"] });
            }
            Some(FixForm::Command) => {
                offers["codeActionProvider"] = true.into();
                offers["executeCommandProvider"] = json!({ "commands": [FIX_COMMAND] });
            }
            None => {}
        }
        greeting
    }

    pub fn notify<N: gen_lsp_types::Notification>(&mut self, parameters: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.to_string(), parameters).into());
    }

    /// The editor's answer is not waited for.
    pub fn request<R: gen_lsp_types::Request>(&mut self, parameters: R::Params) {
        self.requests_sent += 1;
        let request = Request::new(self.requests_sent.into(), R::METHOD.to_string(), parameters);
        self.outbox.push(request.into());
    }

    pub fn change(&mut self, change: DidChangeTextDocumentParams) {
        use TextDocumentContentChangeEvent::*;
        let uri = change.text_document.text_document_identifier.uri;
        let Some(document) = self.workspace.document(&workspace::name_of(&uri)) else { return };
        let mut text = document.file.text().to_owned();
        for event in change.content_changes {
            match event {
                TextDocumentContentChangeWholeDocument(whole) => text = whole.text,
                TextDocumentContentChangePartial(part) => {
                    let bytes = self.encoding.bytes(&File::new("", &*text), part.range);
                    text.replace_range(bytes, &part.text);
                }
            }
        }
        self.workspace.open(uri, change.text_document.version, &text);
    }

    /// `None` for a file that cannot be read, or is no code.
    pub fn bundle(&mut self, document: &TextDocumentIdentifier) -> Option<Rc<Bundle>> {
        let bundle = self.workspace.load(&workspace::name_of(&document.uri))?.bundle;
        (!workspace::declares_functions(bundle.script())).then_some(bundle)
    }

    /// The bundle of a document, and a position as an offset in its script.
    pub fn locate(&mut self, at: &TextDocumentPositionParams) -> Option<(Rc<Bundle>, usize)> {
        let bundle = self.bundle(&at.text_document)?;
        let offset = self.encoding.offset(bundle.script(), at.position);
        Some((bundle, offset))
    }

    pub fn location(&self, Place { file, range }: &Place) -> Location {
        Location::new(self.workspace.uri(file.name()), self.encoding.range(file, range))
    }

    pub fn edit(&self, file: &File, bytes: &std::ops::Range<usize>, text: &str) -> TextEdit {
        TextEdit::new(self.encoding.range(file, bytes), text.to_owned())
    }
}
