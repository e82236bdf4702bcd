//! Messages on standard input and output.
//!
//! `lsp_server`'s own reader ends at the first bad message, and allocates any length that it is told.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH_HEADER: &[u8] = b"content-length:";

/// Why some input is no message.
pub struct BadMessage {
    code: ErrorCode,
    id: Value,
    reason: String,
}

/// What comes in, until the input ends.
pub fn listen() -> Receiver<Result<Message, BadMessage>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(body)) = next_body(&mut input)
            && sender.send(decode(&body)).is_ok()
        {}
    });
    receiver
}

/// Passes over anything before a length, which may be what a wrong length has left behind.
fn next_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut length) = (Vec::new(), None);
    while input.read_until(b'\n', &mut line)? > 0 {
        let is_header = |window: &[u8]| window.eq_ignore_ascii_case(LENGTH_HEADER);
        if let Some(start) = line.windows(LENGTH_HEADER.len()).rposition(is_header) {
            let digits = String::from_utf8_lossy(&line[start + LENGTH_HEADER.len()..]);
            length = digits.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim_ascii().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
        line.clear();
    }
    Ok(None)
}

fn decode(body: &[u8]) -> Result<Message, BadMessage> {
    // Neovim sends a buffer's bytes as they are, in whatever encoding.
    let value: Value = serde_json::from_str(&String::from_utf8_lossy(body)).map_err(|error| {
        BadMessage { code: ErrorCode::ParseError, id: Value::Null, reason: error.to_string() }
    })?;
    let id = value.get("id").cloned().unwrap_or_default();
    let is_call = value.get("method").is_some();
    let is_reply = value.get("result").or(value.get("error")).is_some();
    match serde_json::from_value(value) {
        Ok(message @ Message::Request(_)) => Ok(message),
        Ok(message @ Message::Notification(_)) if id.is_null() => Ok(message),
        Ok(message @ Message::Response(_)) if is_reply && !is_call => Ok(message),
        _ => {
            let reason = "this is no request, response or notification".to_owned();
            Err(BadMessage { code: ErrorCode::InvalidRequest, id, reason })
        }
    }
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// A `Response` cannot have the id `null`, which this one may need.
pub fn refuse(BadMessage { code, id, reason }: BadMessage) -> io::Result<()> {
    let error = json!({ "code": code as i32, "message": reason });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
