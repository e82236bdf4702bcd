//! The server on loopback. No request names a file: sprite sheets come inside the runs.

use std::io::{self, Cursor, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::time::Duration;

use animscript::studio::page::State;
use animscript::studio::simulation::Interrupt;
use tiny_http::{Header, Method, Request, Response};

use super::page;
use super::runs::Runs;
use super::watched_script::WatchedScript;
use crate::cli::failure::{Failure, Outcome};

/// Tried in order, so that a restart finds the pages that are still open.
const USUAL_PORTS: Range<u16> = 7464..7484;
/// How often the files are looked at while a run is under way and no page asks.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);
const MAX_BODY: u64 = 1 << 20;
const HEADERS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
];

type Reply = Response<Cursor<Vec<u8>>>;

pub struct Server {
    http: tiny_http::Server,
    port: u16,
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: Option<u16>) -> Outcome<Self> {
        match port {
            Some(port) => Self::bind_to(port),
            None => USUAL_PORTS
                .map(Self::bind_to)
                .find(Result::is_ok)
                .unwrap_or_else(|| Self::bind_to(0)),
        }
    }

    fn bind_to(port: u16) -> Outcome<Self> {
        let bind = || -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let port = listener.local_addr()?.port();
            Ok(Self { http: tiny_http::Server::from_listener(listener, None)?, port })
        };
        bind().map_err(|error| Failure::Call(format!("cannot listen on port {port}: {error}")))
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    pub fn serve(&self, mut watched: WatchedScript) -> Outcome {
        let mut runs = Runs::default();
        loop {
            let served = match self.http.recv_timeout(WATCH_INTERVAL) {
                Ok(Some(request)) => self.answer(request, &mut watched, &mut runs),
                nothing => nothing.map(drop),
            };
            served.map_err(|error| Failure::Call(format!("cannot go on serving: {error}")))?;
            if !runs.is_empty() {
                runs.keep_only(&watched.version());
            }
        }
    }

    fn answer(
        &self,
        mut request: Request,
        watched: &mut WatchedScript,
        runs: &mut Runs,
    ) -> io::Result<()> {
        let url = request.url().to_owned();
        let (path, page) = url.split_once('?').unwrap_or((&url, ""));
        let answer = match (request.method(), path) {
            _ if !self.is_meant(&request) => {
                reply(403, "text/plain", format!("this is {}", self.address()))
            }
            (Method::Get | Method::Head, "/") => {
                reply(200, "text/html", page::html(&watched.title(), &watched.opening())?)
            }
            (Method::Get, "/version") => reply(200, "text/plain", watched.version()),
            (Method::Post, "/run") => {
                match serde_json::from_reader(request.as_reader().take(MAX_BODY)) {
                    Ok(choices) => {
                        let (version, run) = watched.run(choices);
                        return runs.start(page.to_owned(), version, |interrupt| {
                            let state = run(interrupt.clone());
                            send(request, reply_with_run(&state, &interrupt));
                        });
                    }
                    Err(error) => reply(400, "text/plain", error.to_string()),
                }
            }
            _ => reply(404, "text/plain", "there is no such page".to_owned()),
        };
        send(request, answer);
        Ok(())
    }

    /// Any site can make a browser send requests to loopback, under the site's own name or with
    /// the site as their origin.
    fn is_meant(&self, request: &Request) -> bool {
        let values = |name| {
            let headers = request.headers().iter().filter(move |header| header.field.equiv(name));
            headers.map(|header| header.value.as_str())
        };
        let is_own = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
                && port == self.port.to_string()
        };
        matches!(values("Host").collect::<Vec<_>>()[..], [host] if is_own(host))
            && values("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }
}

/// An abandoned run has no content.
fn reply_with_run(state: &State, interrupt: &Interrupt) -> Reply {
    if interrupt.is_raised() {
        return reply(204, "text/plain", String::new());
    }
    match page::json(state) {
        Ok(json) => reply(200, "application/json", json),
        Err(error) => reply(500, "text/plain", error.to_string()),
    }
}

fn send(request: Request, reply: Reply) {
    // A page that has been closed is no reason to stop.
    let _ = request.respond(reply);
}

fn reply(status: u16, kind: &str, body: String) -> Reply {
    let kind = format!("{kind}; charset=utf-8");
    let headers = HEADERS.into_iter().chain([("Content-Type", kind.as_str())]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // With its length known, a large body need not go in small chunks.
    let reply =
        Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    headers.fold(reply, Response::with_header)
}
