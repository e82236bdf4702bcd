//! An editor, as far as the server can tell. In a text, `‸` marks the cursor.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::Folder;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// An Aseprite sheet with the clips `idle` and `jump up`.
pub const SHEET: &str = r#"{"frames": [{"duration": 100}, {"duration": 250}], "meta": {"frameTags": [
    {"name": "idle", "from": 0, "to": 1}, {"name": "jump up", "from": 1, "to": 1}]}}"#;

pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    notifications: Vec<Value>,
    /// The open texts, by URI.
    texts: HashMap<String, String>,
    last_id: i64,
}

impl Editor {
    /// With these files on disk, and none of them open.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::uninitialised(files);
        editor.initialise(Self::full_capabilities());
        editor
    }

    /// All that the server makes use of.
    pub fn full_capabilities() -> Value {
        let markdown = json!(["markdown"]);
        let kinds = json!({ "valueSet": Vec::from_iter(1..=25) });
        json!({
            "workspace": { "symbol": { "symbolKind": kinds } },
            "textDocument": {
                "hover": { "contentFormat": markdown },
                "completion": {
                    "completionItem": { "documentationFormat": markdown },
                    "completionItemKind": kinds,
                },
                "signatureHelp": { "signatureInformation": {
                    "documentationFormat": markdown,
                    "parameterInformation": { "labelOffsetSupport": true },
                    "activeParameterSupport": true,
                }},
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
                "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
                "codeAction": {
                    "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } },
                    "isPreferredSupport": true,
                },
                "rename": { "prepareSupport": true },
            },
        })
    }

    pub fn new() -> Self {
        Self::with_files(&[])
    }

    pub fn uninitialised(files: &[(&str, &str)]) -> Self {
        let folder =
            files.iter().fold(Folder::with_script(""), |it, (name, text)| it.with(name, text));
        let mut command = folder.command("lsp --stdio");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, stdout) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Some(message) = read(&mut stdout)
                && sender.send(message).is_ok()
            {}
        });
        let (notifications, texts) = Default::default();
        Self { folder, server, input, output, notifications, texts, last_id: 0 }
    }

    pub fn initialise(&mut self, capabilities: Value) -> Value {
        let parameters = json!({ "rootUri": self.uri(""), "capabilities": capabilities });
        let result = self.request("initialize", parameters).unwrap();
        self.notify("initialized", json!({}));
        result
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.to_owned();
        }
        let path = format!("{}/{name}", self.folder.path().display()).replace('\\', "/");
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// The next message that is no notification.
    pub fn response(&mut self) -> Value {
        loop {
            match self.output.recv_timeout(PATIENCE).expect("a response") {
                message if message.get("method").is_some() => self.notifications.push(message),
                response => return response,
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }),
        );
        let response = self.response();
        assert_eq!(response["id"], self.last_id);
        response.get("result").cloned().ok_or_else(|| response["error"].clone())
    }

    /// The parameters of the first notification that fits, now or later.
    pub fn notification(&mut self, fits: impl Fn(&str, &Value) -> bool) -> Value {
        loop {
            let is_it = |it: &Value| fits(it["method"].as_str().unwrap(), &it["params"]);
            match self.notifications.iter().position(is_it) {
                Some(index) => return self.notifications.remove(index)["params"].take(),
                None => self
                    .notifications
                    .push(self.output.recv_timeout(PATIENCE).expect("a notification")),
            }
        }
    }

    /// Opens or changes a file, and gives the parameters that point at its cursor.
    pub fn write(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace('‸', ""));
        self.last_id += 1;
        let mut document = json!({ "uri": uri, "version": self.last_id });
        if self.texts.insert(uri.clone(), text.clone()).is_some() {
            let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", change);
        } else {
            (document["text"], document["languageId"]) = (text.into(), "animscript".into());
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        let before = marked.split('‸').next().unwrap().replace("\r\n", "\n");
        let lines: Vec<_> = before.split(['\n', '\r']).collect();
        let character = lines.last().unwrap().encode_utf16().count();
        json!({ "textDocument": { "uri": uri }, "position": { "line": lines.len() - 1, "character": character } })
    }

    /// Asks about the cursor of a new text of `a.anim`.
    pub fn ask(&mut self, method: &str, marked: &str) -> Value {
        self.ask_with(method, marked, json!({})).unwrap()
    }

    pub fn ask_with(&mut self, method: &str, marked: &str, more: Value) -> Result<Value, Value> {
        let mut parameters = self.write("a.anim", marked);
        parameters.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.request(&format!("textDocument/{method}"), parameters)
    }

    /// The next diagnostics of a file.
    pub fn published(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        let found =
            self.notification(|method, it| method.ends_with("Diagnostics") && it["uri"] == uri);
        list(&found["diagnostics"]).to_vec()
    }

    /// Writes a file, and gives each of its diagnostics as its code and the text that it marks.
    pub fn check(&mut self, name: &str, text: &str) -> Vec<String> {
        self.write(name, text);
        let (uri, version) = (self.uri(name), self.last_id);
        let found = self.notification(|_, it| it["uri"] == uri && it["version"] == version);
        let brief = |it: &Value| {
            format!("{} {}", it["code"].as_str().unwrap_or("-"), &text[bytes(text, &it["range"])])
        };
        list(&found["diagnostics"]).iter().map(brief).collect()
    }

    /// The name and the text of the file at a URI.
    pub fn file(&self, uri: &str) -> (String, String) {
        let name = uri.strip_prefix(&self.uri("")).unwrap_or(uri).replace("%20", " ");
        let saved = || std::fs::read_to_string(self.folder.path().join(&name)).unwrap();
        let text = self.texts.get(uri).cloned().unwrap_or_else(saved);
        (name, text.trim_start_matches('\u{feff}').to_owned())
    }

    /// Each as `FILE:LINE TEXT`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let brief = |location: &Value| {
            let ((name, text), range) =
                (self.file(location["uri"].as_str().unwrap()), &location["range"]);
            format!(
                "{name}:{} {}",
                range["start"]["line"].as_u64().unwrap() + 1,
                &text[bytes(&text, range)]
            )
        };
        list(locations).iter().map(brief).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn read(stdout: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    stdout.read_line(&mut header).ok()?;
    let length = header.strip_prefix("Content-Length: ")?.trim().parse::<u64>().unwrap();
    Some(serde_json::from_reader(stdout.take(length + "\r\n".len() as u64)).unwrap())
}

/// `null` is an empty list.
pub fn list(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { value.as_array().unwrap() }
}

/// The bytes of a range in UTF-16.
pub fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let wanted =
            [&position["line"], &position["character"]].map(|it| it.as_u64().unwrap() as usize);
        let mut at = [0, 0];
        for (index, character) in text.char_indices() {
            if at == wanted {
                return index;
            }
            let ends_line =
                character == '\n' || character == '\r' && !text[index..].starts_with("\r\n");
            at = if ends_line { [at[0] + 1, 0] } else { [at[0], at[1] + character.len_utf16()] };
        }
        assert_eq!(at, wanted, "it is not in {text:?}");
        text.len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        result.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    result
}
