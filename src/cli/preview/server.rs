//! The server on loopback. No request names a file: sprite sheets come inside the runs.

use std::io::{Cursor, Read};
use std::net::{Ipv4Addr, TcpListener};

use animscript::studio::page::Choices;
use tiny_http::{Header, Method, Request, Response};

use super::page;
use super::watched_script::WatchedScript;
use crate::cli::failure::{Failure, Outcome};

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
    pub fn bind(port: u16) -> Outcome<Self> {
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
        loop {
            let mut request = (self.http.recv())
                .map_err(|error| Failure::Call(format!("cannot go on serving: {error}")))?;
            let reply = self.answer(&mut request, &mut watched)?;
            // A page that has been closed is no reason to stop.
            let _ = request.respond(reply);
        }
    }

    fn answer(&self, request: &mut Request, watched: &mut WatchedScript) -> Outcome<Reply> {
        if !self.is_meant(request) {
            return Ok(reply(403, "text/plain", format!("this is {}", self.address())));
        }
        let path = request.url().split('?').next().unwrap_or_default();
        Ok(match (request.method(), path) {
            (Method::Get | Method::Head, "/") => {
                let state = watched.state(Choices::default());
                reply(200, "text/html", page::html(&watched.title(), &state)?)
            }
            (Method::Get, "/version") => reply(200, "text/plain", watched.version()),
            (Method::Post, "/take") => {
                match serde_json::from_reader(request.as_reader().take(MAX_BODY)) {
                    Ok(choices) => {
                        reply(200, "application/json", page::json(&watched.state(choices))?)
                    }
                    Err(error) => reply(400, "text/plain", error.to_string()),
                }
            }
            _ => reply(404, "text/plain", "there is no such page".to_owned()),
        })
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

fn reply(status: u16, kind: &str, body: String) -> Reply {
    let kind = format!("{kind}; charset=utf-8");
    let headers = HEADERS.into_iter().chain([("Content-Type", kind.as_str())]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // With its length known, a large body need not go in small chunks.
    let reply =
        Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    headers.fold(reply, Response::with_header)
}
