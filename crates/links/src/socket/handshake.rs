//! Opening a WebSocket, from either end.

use std::io::{self, Write};
use std::net::{IpAddr, TcpStream};
use std::time::{Duration, Instant};

use tungstenite::HandshakeError;
use tungstenite::WebSocket;
use tungstenite::handshake::HandshakeRole;
use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::uri::Authority;
use tungstenite::http::{HeaderMap, StatusCode, Uri, header};
use tungstenite::protocol::{Role, WebSocketConfig};

use super::{Socket, Stream};

/// Where a host speaks the JSON protocol.
pub const BOT_PATH: &str = "/bot";
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What a client asked for.
#[derive(Clone, Debug, Default)]
pub struct Knock {
    pub path: String,
    pub name: Option<String>,
    /// The one that it has come to play, if it says.
    pub game: Option<String>,
}

impl Socket {
    /// Accepts a WebSocket, unless another site's page opened it.
    pub fn answer(tcp: TcpStream, limit: usize) -> io::Result<(Self, Knock)> {
        let (on_loopback, mut plain) = (tcp.local_addr()?.ip().is_loopback(), tcp.try_clone()?);
        let mut knock = None;
        let screen = |request: &Request, response: Response| {
            let query = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
            let field = |wanted| {
                query.into_iter().find(|(key, _)| key == wanted).map(|(_, value)| value.into_owned())
            };
            knock =
                Some(Knock { path: request.uri().path().into(), name: field("name"), game: field("game") });
            if is_foreign_origin(request.headers()) || may_be_rebound(request.headers(), on_loopback) {
                let mut refusal =
                    ErrorResponse::new(Some("A page of another site cannot take a seat.\n".into()));
                *refusal.status_mut() = StatusCode::FORBIDDEN;
                return Err(refusal);
            }
            Ok(response)
        };
        let begun = tungstenite::accept_hdr_with_config(Stream::new(tcp)?, screen, Some(config(limit)));
        match (complete(begun, |handshake| handshake.get_mut().get_mut()), knock) {
            (Ok(web), knock) => Ok((Self::web(web, limit), knock.unwrap_or_default())),
            (Err(error), Some(_)) => Err(error),
            (Err(error), None) => {
                let _ = plain.write_all(
                    b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\r\nThis address takes a WebSocket.\n",
                );
                Err(error)
            }
        }
    }

    /// Takes over a connection on which a web server has answered the handshake.
    pub fn upgraded(tcp: TcpStream, limit: usize) -> io::Result<Self> {
        Ok(Self::web(WebSocket::from_raw_socket(Stream::new(tcp)?, Role::Server, Some(config(limit))), limit))
    }

    pub(super) fn knock(tcp: TcpStream, uri: &Uri, limit: usize) -> io::Result<Self> {
        let begun = tungstenite::client::client_with_config(uri, Stream::new(tcp)?, Some(config(limit)));
        let (web, _) = complete(begun, |handshake| handshake.get_mut().get_mut())?;
        Ok(Self::web(web, limit))
    }
}

fn config(limit: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(Socket::READ_BYTES)
        .max_frame_size(Some(limit))
        .max_message_size(Some(limit))
}

fn complete<Role: HandshakeRole>(
    mut progress: Result<Role::FinalResult, HandshakeError<Role>>,
    stream: fn(&mut tungstenite::handshake::MidHandshake<Role>) -> &mut Stream,
) -> io::Result<Role::FinalResult> {
    let until = Instant::now() + HANDSHAKE_TIME;
    loop {
        match progress {
            Ok(done) => return Ok(done),
            Err(HandshakeError::Failure(error)) => return Err(io::Error::other(error.to_string())),
            Err(HandshakeError::Interrupted(mut handshake)) => {
                let left = until.checked_duration_since(Instant::now());
                stream(&mut handshake)
                    .wait(Some(left.ok_or_else(|| io::Error::other("the WebSocket handshake timed out"))?))?;
                progress = handshake.handshake();
            }
        }
    }
}

/// Whether a page that this server did not serve made the request. Programs send no origin, or the server's own.
pub fn is_foreign_origin(headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| {
        let origin = Uri::try_from(origin.as_bytes()).ok().filter(|origin| origin.scheme().is_some());
        origin.is_none_or(|origin| origin.authority() != host(headers).as_ref())
    })
}

/// Whether the request names this machine by number or as localhost. A web site can point its own name at
/// 127.0.0.1, and its pages would then count as the server's own.
pub fn is_local_name(headers: &HeaderMap) -> bool {
    let is_local =
        |name: &str| name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    host(headers).is_some_and(|authority| is_local(authority.host()))
}

/// Whether this may be a page whose site has pointed its own name at us. Some libraries send an origin too, and on
/// a network they may use the machine's name, but a page cannot hide its browser's user agent.
fn may_be_rebound(headers: &HeaderMap, on_loopback: bool) -> bool {
    let is_browser =
        headers.get(header::USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"Mozilla/"));
    headers.contains_key(header::ORIGIN) && !is_local_name(headers) && (on_loopback || is_browser)
}

fn host(headers: &HeaderMap) -> Option<Authority> {
    Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_network_a_program_may_use_the_machines_name_and_a_page_may_not() {
        let request = |agent: &str| {
            let fields = [
                (header::HOST, "arena:3000"),
                (header::ORIGIN, "http://arena:3000"),
                (header::USER_AGENT, agent),
            ];
            HeaderMap::from_iter(fields.map(|(name, value)| (name, value.parse().unwrap())))
        };
        assert!(may_be_rebound(&request("Mozilla/5.0 (X11)"), false));
        assert!(!may_be_rebound(&request("Python/3.11"), false));
    }
}
