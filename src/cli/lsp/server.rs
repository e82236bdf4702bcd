//! The loop that takes each message to what answers it.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use animscript::studio::text::printable;
use gen_lsp_types::{
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsNotification, PublishDiagnosticsParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value};

use super::session::{Answer, Session};
use super::{assist, diagnostics, formatting, navigation, transport};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::terminal::note;

/// How long after an edit its diagnostics wait, so that a completion that follows it goes first.
const TYPING_PAUSE: Duration = Duration::from_millis(5);
/// How often an idle server looks for files that were saved by other programs.
const DISK_POLL: Duration = Duration::from_millis(400);

type Reply = Result<Value, (ErrorCode, String)>;

enum Phase {
    Starting,
    Serving(Box<Session>),
    ShutDown,
}

pub fn serve() -> Outcome {
    let (inbox, mut phase) = (transport::listen(), Phase::Starting);
    loop {
        let is_behind = matches!(&phase, Phase::Serving(it) if it.workspace.has_unpublished());
        match inbox.recv_timeout(if is_behind { TYPING_PAUSE } else { DISK_POLL }) {
            Ok(Ok(Message::Notification(it))) if it.method == "exit" => {
                // The protocol asks for the status 1 if there was no `shutdown`.
                return if matches!(phase, Phase::ShutDown) {
                    Ok(())
                } else {
                    Err(Failure::Script)
                };
            }
            Ok(Ok(Message::Notification(it))) => {
                phase.with_session(|session| notified(session, it))?
            }
            Ok(Ok(Message::Request(request))) => phase.respond(request)?,
            Ok(Ok(Message::Response(_))) => {}
            Ok(Err(garbage)) => transport::refuse(garbage)?,
            Err(RecvTimeoutError::Timeout) => phase.with_session(catch_up)?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

impl Phase {
    /// A panic is a bug, and shows in the editor's log. It must not cost the user the server.
    fn with_session(&mut self, action: impl FnOnce(&mut Session)) -> io::Result<()> {
        let Self::Serving(session) = self else { return Ok(()) };
        let _ = panic::catch_unwind(AssertUnwindSafe(|| action(session)));
        session.outbox.drain(..).try_for_each(transport::send)
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let refusal = |code, why: &str| Err((code, why.to_owned()));
        let reply = match (&*self, &*method) {
            (Self::Starting, "initialize") => {
                let session = Session::new(&params);
                let greeting = session.greeting();
                *self = Self::Serving(Box::new(session));
                Ok(greeting)
            }
            (Self::Starting, _) => {
                refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Self::ShutDown, _) => refusal(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => {
                refusal(ErrorCode::InvalidRequest, "the server is running already")
            }
            (_, "shutdown") => {
                *self = Self::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                let mut reply =
                    refusal(ErrorCode::InternalError, "the server met a bug of its own");
                self.with_session(|session| reply = asked(session, &method, params))?;
                reply
            }
        };
        transport::send(match reply {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }
}

/// One document at a time, so that a request need not wait for all.
fn catch_up(session: &mut Session) {
    session.workspace.notice_saves();
    if let Some(name) = session.workspace.next_unpublished() {
        diagnostics::publish(session, &name);
    }
}

fn asked(session: &mut Session, method: &str, parameters: Value) -> Reply {
    session.workspace.notice_saves();
    let call = Call { session, parameters };
    match method {
        "textDocument/completion" => call.to(assist::completion),
        "textDocument/signatureHelp" => call.to(assist::signature_help),
        "textDocument/hover" => call.to(assist::hover),
        "textDocument/documentColor" => call.to(assist::colors),
        "textDocument/colorPresentation" => call.to(assist::color_spellings),
        "textDocument/formatting" => call.to(formatting::edits),
        "textDocument/codeAction" => call.to(diagnostics::quick_fixes),
        "workspace/executeCommand" => call.try_to(diagnostics::apply_fix),
        "textDocument/definition" => call.to(navigation::definition),
        "textDocument/references" => call.to(navigation::references),
        "textDocument/documentHighlight" => call.to(navigation::highlights),
        "textDocument/documentSymbol" => call.to(navigation::document_symbols),
        "workspace/symbol" => call.to(navigation::workspace_symbols),
        "textDocument/prepareRename" => call.try_to(navigation::prepare_rename),
        "textDocument/rename" => call.try_to(navigation::rename),
        _ => Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
    }
}

struct Call<'s> {
    session: &'s mut Session,
    parameters: Value,
}

impl Call<'_> {
    fn to<P: DeserializeOwned, R: Serialize>(self, handler: fn(&mut Session, P) -> R) -> Reply {
        self.try_to(|session, parameters| Ok(handler(session, parameters)))
    }

    fn try_to<P: DeserializeOwned, R: Serialize>(
        self,
        handler: impl FnOnce(&mut Session, P) -> Answer<R>,
    ) -> Reply {
        let parameters =
            from_value(self.parameters).map_err(|it| (ErrorCode::InvalidParams, it.to_string()))?;
        let result =
            handler(self.session, parameters).map_err(|why| (ErrorCode::RequestFailed, why))?;
        serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
    }
}

fn notified(session: &mut Session, Notification { method, params }: Notification) {
    let understood = match &*method {
        "textDocument/didOpen" => from_value(params).map(|it: DidOpenTextDocumentParams| {
            let document = it.text_document;
            session.workspace.open(document.uri, document.version, &document.text);
        }),
        "textDocument/didChange" => from_value(params).map(|change| session.change(change)),
        "textDocument/didClose" => from_value(params).map(|it: DidCloseTextDocumentParams| {
            let uri = it.text_document.uri;
            session.workspace.close(&uri);
            let none = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            session.notify::<PublishDiagnosticsNotification>(none);
        }),
        "workspace/didChangeWorkspaceFolders" => {
            from_value(params).map(|it: DidChangeWorkspaceFoldersParams| {
                for (folders, is_in) in [(it.event.removed, false), (it.event.added, true)] {
                    folders
                        .iter()
                        .for_each(|folder| session.workspace.set_folder(&folder.uri.0, is_in));
                }
            })
        }
        _ => Ok(()),
    };
    if let Err(error) = understood {
        note(printable(&format!("{method} was ignored: {error}")));
    }
}
