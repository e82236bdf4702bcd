//! What the server knows of one editor.

use std::rc::Rc;

use animscript::editor::{Bundle, File, Place};
use gen_lsp_types::{
    DidChangeTextDocumentParams, Location, TextDocumentContentChangeEvent, TextDocumentIdentifier,
    TextDocumentPositionParams, TextEdit,
};
use lsp_server::Notification;
use serde_json::{Value, json};

use super::positions::Encoding;
use super::workspace::{self, Workspace};

/// An error is a reason to give the user.
pub type Answer<T> = Result<T, String>;

pub struct Session {
    pub workspace: Workspace,
    pub encoding: Encoding,
    /// What is yet to be sent.
    pub outbox: Vec<Notification>,
    /// As the editor gave them. Editors bend the types here, and few of the fields matter.
    capabilities: Value,
}

impl Session {
    /// From the parameters of `initialize`.
    pub fn new(mut parameters: Value) -> Self {
        let list =
            |pointer| parameters.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
        let mut workspace = Workspace::default();
        let folders = list("/workspaceFolders").map(|folder| &folder["uri"]);
        for uri in folders.chain([&parameters["rootUri"]]).filter_map(Value::as_str) {
            workspace.set_folder(uri, true);
        }
        let mut offered = list("/capabilities/general/positionEncodings").filter_map(Value::as_str);
        let encoding = offered.find_map(Encoding::named).unwrap_or_default();
        let capabilities = parameters.pointer_mut("/capabilities/textDocument").map(Value::take);
        Self {
            workspace,
            encoding,
            outbox: Vec::new(),
            capabilities: capabilities.unwrap_or_default(),
        }
    }

    /// The result of `initialize`.
    pub fn greeting(&self) -> Value {
        json!({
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
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "colorProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "documentFormattingProvider": true,
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    /// Whether the editor's list of formats, at a pointer into its capabilities, has Markdown.
    pub fn shows_markdown(&self, formats: &str) -> bool {
        let formats = self.capabilities.pointer(formats).and_then(Value::as_array);
        formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown"))
    }

    pub fn nests_symbols(&self) -> bool {
        self.capabilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true
    }

    pub fn notify<N: gen_lsp_types::Notification>(&mut self, parameters: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.to_string(), parameters));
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
